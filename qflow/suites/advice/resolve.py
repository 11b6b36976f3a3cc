"""Has a model settle the calls that need judgement. It must quote the case, and it cannot open the gate."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from qflow.llm.gateway import Answer, Gateway, ModelTask, Question
from qflow.report.console import clip
from qflow.suites.advice.doubts import OpenQuestion, doubts_in
from qflow.suites.cases import Case, Column, Suite
from qflow.suites.config import Config
from qflow.suites.findings import Finding
from qflow.suites.review.folding import finding_of
from qflow.suites.rules.base import Problem
from qflow.suites.rules.registry import RULES

_FIXES = {
    "C-008": "describe the state that the case needs, or write: state from <ID> (<that state>)",
    "DV-016": "assert a relation or a pattern, or take the value from @td()",
    "GRD-002": "assert the meaning of the message, or tag the line {DOC} or {OBSERVED} once its wording is confirmed",
    "DUP-001": "merge the two cases, or make clear what role, setting or data differs",
    "DUP-002": "keep the case in one of the two suites",
}
_SHOWN = (Column.TITLE, Column.PRECONDITIONS, Column.TEST_DATA, Column.STEPS, Column.ASSERTIONS)
_TASK = ModelTask(
    "You review test cases. The context states one rule. For each item, decide whether its `text`, read as part of "
    "its `case`, breaks that rule; if there is an `other` case, whether the two test the same scenario. "
    "Answer `unsure` unless it is clear.",
    {
        "verdict": {"type": "string", "enum": ["defect", "fine", "unsure"]},
        "quote": {"type": "string", "description": "The words of `text` that decide it, copied exactly."},
        "reason": {"type": "string", "description": "One short sentence."},
    },
    tokens=120,
)


class ResolvedDoubts(NamedTuple):
    # The rules' own findings that still stand.
    kept: list[Finding]
    added: list[Finding]
    # Each with the model's reason.
    dismissed: list[tuple[Finding, str]]


def shown(case: Case) -> Question:
    return {column.value: clip(case[column], 2_000) for column in _SHOWN}


class DoubtResolver:
    def __init__(self, gateway: Gateway, config: Config, cases: Mapping[tuple[str, int], Case]) -> None:
        self._gateway = gateway
        self._config = config
        self._cases = cases

    def settle(
        self, findings: Sequence[Finding], suites: Sequence[Suite], gates: Callable[[Finding], bool]
    ) -> ResolvedDoubts:
        """Ask about disputed findings and open doubts. A finding for which `gates` is true is never dismissed."""
        disputed = {finding: doubt for finding in findings if (doubt := self._doubt_about(finding))}
        flagged = {(finding.rule, finding.file, finding.case_line) for finding in findings}
        open_doubts = [
            doubt
            for suite in suites
            for doubt in doubts_in(suite)
            if (doubt.rule, doubt.case.file, doubt.case.line) not in flagged
            and not self._config.levels.is_off(doubt.rule)
        ]
        answers = self._ask([*disputed.values(), *open_doubts])
        settled = ResolvedDoubts([], self._confirmed(open_doubts, answers), [])
        for finding in findings:
            answer = answers.get(disputed[finding]) if finding in disputed else None
            if not answer or answer["verdict"] != "fine":
                settled.kept.append(finding)
            elif gates(finding):
                # The case's author writes what the model reads, and so could talk it into this.
                opinion = f"{self._gateway.name} finds no defect ({clip(answer['reason'], 200)}): if so, waive it"
                settled.kept.append(finding._replace(fix=f"{finding.fix}. {opinion}"))
            else:
                settled.dismissed.append((finding, f"{self._gateway.name}: {clip(answer['reason'], 200)}"))
        return settled

    def _doubt_about(self, finding: Finding) -> OpenQuestion | None:
        case = self._cases.get((finding.file, finding.case_line))
        if finding.rule not in _FIXES or not case or not finding.column:
            return None
        other = next((self._cases.get((place.file, place.line)) for place in finding.related), None)
        text = "\n".join((finding.text, *(text for _, text in finding.repeats)))
        is_half_a_pair = finding.rule.startswith("DUP") and not other
        return None if is_half_a_pair else OpenQuestion(finding.rule, case, Column(finding.column), text, other)

    def _ask(self, doubts: Sequence[OpenQuestion]) -> dict[OpenQuestion, Answer]:
        """Ask the model, and keep the answers whose quotation is in the case."""
        answers = {}
        for code in _FIXES:
            rule = RULES[code]
            group = [doubt for doubt in doubts if doubt.rule == code]
            items = [
                {
                    "text": doubt.text,
                    "case": shown(doubt.case),
                    **({"other": shown(doubt.other)} if doubt.other else {}),
                }
                for doubt in group
            ]
            docs = RULES.docs[rule.code]
            context = {"rule": rule.title, "why": docs.reason, "exempt": docs.exemptions}
            for doubt, answer in zip(group, self._gateway.ask_each(_TASK, items, context), strict=True):
                if answer and len(answer["quote"].strip()) > 1 and answer["quote"] in doubt.text:
                    answers[doubt] = answer
        return answers

    def _confirmed(self, doubts: Sequence[OpenQuestion], answers: Mapping[OpenQuestion, Answer]) -> list[Finding]:
        problems: dict[tuple[str, Case], list[Problem]] = {}
        for doubt in doubts:
            if (answer := answers.get(doubt)) and answer["verdict"] == "defect":
                start = max(doubt.case[doubt.column].find(doubt.text), 0) + doubt.text.index(answer["quote"])
                message = f"{clip(answer['reason'], 200)} (judged by {self._gateway.name})"
                problem = Problem(message, _FIXES[doubt.rule], doubt.column, start, start + len(answer["quote"]))
                related = (doubt.other,) if doubt.other else ()
                problems.setdefault((doubt.rule, doubt.case), []).append(problem._replace(related=related))
        return [finding_of(RULES[code], group, case, self._config) for (code, case), group in problems.items()]
