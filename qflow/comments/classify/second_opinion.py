"""Asks a language model about the comments that the classifier was unsure of."""

from collections.abc import Sequence

from qflow.comments.classification import DECISIONS, Category, Classification, CommentRoute
from qflow.comments.classify.classifier import MAX_PROSE, ClassifierContext
from qflow.comments.classify.guidance import classified_as
from qflow.comments.classify.kinds import KINDS, LEARNED, CommentKind
from qflow.llm.gateway import Gateway, ModelTask, Question
from qflow.report.console import clip

_NEARBY_LINES = 15
_TASK = ModelTask(
    "Each item is a review comment on a software test plan, with the text that it points at. Name its kind. "
    "If any part of it is a matter of scope, requirement or approval, that is its kind. If in doubt, it is `unclear`. "
    "The context may hold the repository's own review rules, which come first. The kinds are for a comment that:\n"
    + "\n".join(f"{name}: {KINDS[name].meaning}" for name in LEARNED),
    {"kind": {"type": "string", "enum": list(LEARNED)}},
    tokens=40,
)


def reconsider(
    judgements: Sequence[Classification], context: ClassifierContext, gateway: Gateway | None
) -> list[Classification]:
    """The same judgements, but for doubtful ones on which the model gives an answer that it may give."""
    doubtful = {position: judgement for position, judgement in enumerate(judgements) if _is_doubtful(judgement)}
    if gateway is None or not doubtful:
        return list(judgements)
    answers = dict(zip(doubtful, ask(list(doubtful.values()), context, gateway), strict=True))
    return [_revised(judgement, answers.get(position)) for position, judgement in enumerate(judgements)]


def ask(judgements: Sequence[Classification], context: ClassifierContext, gateway: Gateway) -> list[CommentKind | None]:
    questions = [_question(judgement, context) for judgement in judgements]
    shared = {"review_rules": clip(context.agents_md or "", 24_000)}
    return [KINDS[answer["kind"]] if answer else None for answer in gateway.ask_each(_TASK, questions, shared)]


def _is_doubtful(judgement: Classification) -> bool:
    if judgement.category is None or judgement.category in DECISIONS or judgement.repeats:
        return False
    other_routes = any(category.route is not judgement.route for category in judgement.alternatives)
    return other_routes or judgement.category is Category.AMBIGUOUS


def _question(judgement: Classification, context: ClassifierContext) -> Question:
    plan, line = context.plan_of(judgement.comment), judgement.comment.line or 0
    nearby = slice(max(line - _NEARBY_LINES, 0), line and line + _NEARBY_LINES)
    lines = (
        text
        for text, section in zip(plan.lines[nearby], plan.outline.sections[nearby], strict=False)
        if section == judgement.section or not plan.outline.headings
    )
    return {
        "comment": clip(judgement.request, MAX_PROSE),
        "line": judgement.target_text,
        "section": judgement.section,
        "section_text": clip("\n".join(lines), 3000),
    }


def _revised(judgement: Classification, kind: CommentKind | None) -> Classification:
    """A model may always hand a comment to a person. Otherwise it picks among what the classifier thought likely."""
    if kind is None or kind.category is judgement.category:
        return judgement
    may_be_a_decision = judgement.route is CommentRoute.NEEDS_HUMAN and not DECISIONS.isdisjoint(judgement.alternatives)
    if kind.route is CommentRoute.NEEDS_HUMAN or (kind.category in judgement.alternatives and not may_be_a_decision):
        return classified_as(judgement, kind, f"The comment {kind.meaning}, in the model's second opinion.")
    return judgement
