"""Text that only a language model can supply, and the checks that it must pass before it becomes an edit."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from qflow.comments.classification import Category
from qflow.comments.edits import ranks
from qflow.comments.edits.determine import NEEDS_PROSE
from qflow.comments.edits.fields import PlanField, field_at, rewrite
from qflow.comments.edits.plan_edit import PlanEdit, Undetermined, digest, quoted
from qflow.comments.edits.plan_file import PlanFile
from qflow.comments.edits.scenarios import Scenario, add_scenario
from qflow.comments.outcome import CommentOutcome, CommentStatus
from qflow.comments.plan_review.word_lists import word_lists
from qflow.comments.repository import PlanRepository
from qflow.comments.research.evidence import Confidence
from qflow.comments.research.researcher import answer_edit
from qflow.llm.gateway import Gateway, ModelTask
from qflow.text.words import content_words

_STYLE = (
    "A scenario is one plain sentence that starts with Verify, Test, Validate or Confirm and states an outcome that a "
    "user can observe, with no internal mechanism and no vague word. Use only facts that you are given. Give an empty "
    "`scenario` if they are not enough."
)
_REWRITE = ModelTask(
    f"Rewrite each test scenario as its review comment asks, in at most 25 words, keeping what it tests. {_STYLE}",
    {"scenario": {"type": "string"}},
)
_WRITE = ModelTask(
    f"Write the test scenario that each review comment says is missing, in 5 to 10 words. {_STYLE}",
    {"scenario": {"type": "string"}},
)
_ANSWER = ModelTask(
    "For each reviewer's question, write one or two plain sentences for the test plan that answer it from the "
    "`evidence` alone. Give an empty `text` if the evidence does not answer it.",
    {"text": {"type": "string"}},
)
_REWRITTEN_UNDER = ("A", "A.2", "C")
_PLAIN_TEXT = re.compile(r"(?!.*(?:://|www\.))[\w ,.;:'’%/()+-]+")


class Drafter:
    """With no model it changes nothing. `memory` holds earlier replies, so that a proposal keeps its text."""

    def __init__(
        self, gateway: Gateway | None, repository: PlanRepository, memory: Mapping[str, str] | None = None
    ) -> None:
        self.gateway = gateway
        self._repository = repository
        self._earlier = memory or {}
        self.memory: dict[str, str] = {}

    def extend(self, outcomes: Sequence[CommentOutcome]) -> list[CommentOutcome]:
        results = list(outcomes)
        if self.gateway is None:
            return results
        words = word_lists(self._repository.config.plan_rules.words)
        for task in (_REWRITE, _WRITE, _ANSWER):
            plans = {
                index: plan
                for index, outcome in enumerate(outcomes)
                if (plan := self._repository.read(outcome.comment.path or "")) and _task(outcome, plan) is task
            }
            questions = [_question(task, outcomes[index], plan) for index, plan in plans.items()]
            for index, question, text in zip(plans, questions, self._ask(self.gateway, task, questions), strict=True):
                is_plain = task is _ANSWER or not (words["vague"].find(text) or words["internals"].find(text))
                if text and is_plain and (drafted := _checked(task, outcomes[index], plans[index], question, text)):
                    results[index], self.memory[digest(question)] = drafted, text
        return results

    def _ask(self, gateway: Gateway, task: ModelTask, questions: list[dict[str, Any]]) -> Iterable[str]:
        new = [question for question in questions if digest(question) not in self._earlier]
        replies = zip(new, gateway.ask_each(task, new), strict=True)
        texts = {digest(question): reply[next(iter(task.fields))].strip() for question, reply in replies if reply}
        return ({**self._earlier, **texts}.get(digest(question), "") for question in questions)


def _task(outcome: CommentOutcome, plan: PlanFile) -> ModelTask | None:
    judgement = outcome.judgement
    if outcome.answer and outcome.answer.evidence and outcome.change:
        return _ANSWER
    if outcome.status is not CommentStatus.NEEDS_AUTHOR or outcome.note != NEEDS_PROSE:
        return None
    if judgement.category is Category.MISSING_SCENARIO and not re.search(r"\bACs?\b|criteri|assert", judgement.request):
        return _WRITE
    return _REWRITE if judgement.rule in _REWRITTEN_UNDER and _scenario_at(outcome, plan) else None


def _scenario_at(outcome: CommentOutcome, plan: PlanFile) -> PlanField | None:
    line = outcome.comment.line or 0
    field = field_at(plan, line) if line and not outcome.comment.start_line else None
    is_row = outcome.judgement.section == "III" and plan.line(line).lstrip().startswith("|")
    return field if field and (is_row or field.label == "title" or ranks.is_scenario(plan, line)) else None


def _question(task: ModelTask, outcome: CommentOutcome, plan: PlanFile) -> dict[str, Any]:
    judgement = outcome.judgement
    question = {"comment": judgement.request[:2000], "line": judgement.target_text[:2000]}
    if outcome.answer and outcome.answer.evidence:
        return question | {"evidence": outcome.answer.evidence.text}
    lines = zip(plan.lines, plan.outline.sections, strict=False)
    overview = " ".join(line for line, section in lines if section == "Overview" or "summary" in section)
    rule = judgement.guidance if task is _REWRITE else None
    return question | {"feature": overview[:2000], "rule": rule}


def _checked(
    task: ModelTask, outcome: CommentOutcome, plan: PlanFile, question: Mapping[str, Any], text: str
) -> CommentOutcome | None:
    if not _PLAIN_TEXT.fullmatch(text):
        return None
    if task is _ANSWER:
        assert outcome.answer
        # Every figure has to come from the evidence: the question may be where a wrong one was planted.
        if len(text) > 400 or not _is_grounded(
            text, question["evidence"], f"{question['evidence']} {question['line']}"
        ):
            return None
        confidence = Confidence.LOW if outcome.answer.confidence is Confidence.LOW else Confidence.MEDIUM
        reasoning = f"Reworded from {quoted(question['evidence'])}."
        answer = replace(outcome.answer, text=text, confidence=confidence, reasoning=reasoning)
        return replace(outcome, answer=answer, change=answer_edit(answer, plan, outcome.comment), by_model=True)
    is_scenario = text.startswith(("Verify ", "Test ", "Validate ", "Confirm "))
    if not is_scenario or not 5 <= len(text.split()) <= (25 if task is _REWRITE else 10):
        return None
    about = question["line"] if task is _REWRITE else question["comment"]
    if not _is_grounded(text, f"{about} {plan.text}", plan.text) or len(content_words(text) & content_words(about)) < 2:
        return None
    try:
        change = _scenario_change(task, outcome, plan, text)
    except Undetermined:
        return None
    return (
        replace(outcome, status=CommentStatus.READY, note="", change=change, by_model=True) if change.splices else None
    )


def _is_grounded(text: str, facts: str, vocabulary: str) -> bool:
    """Whether its figures are among the facts, and at least half of its words are in the vocabulary."""
    words = content_words(text)
    figures_hold = set(re.findall(r"\d+(?:\.\d+)*", text)) <= set(re.findall(r"\d+(?:\.\d+)*", facts))
    return figures_hold and 2 * len(words & content_words(vocabulary)) >= len(words)


def _scenario_change(task: ModelTask, outcome: CommentOutcome, plan: PlanFile, text: str) -> PlanEdit:
    if task is _WRITE:
        return add_scenario(plan, outcome.comment.line or 0, Scenario(text))
    field = _scenario_at(outcome, plan)
    assert field
    return PlanEdit(Category.RULE_VIOLATION, f"rewrote the scenario as {quoted(text)}", rewrite(plan, field.span, text))
