"""Dimension 10: what an assertion expects comes from somewhere."""

import re
from collections.abc import Iterator

from qflow.suites.cases import Case, Column, Suite
from qflow.suites.rules.base import BLOCKER, CRITICAL, HIGH, INFORMATIONAL, Problem, RuleContext, case_rule, suite_rule
from qflow.suites.rules.common.fragments import Fragments
from qflow.suites.rules.common.problems import at_assertion, shortened
from qflow.suites.script import Line, script_of
from qflow.suites.script.prose import LABEL, QUOTED
from qflow.text.words import vocabulary, words

_PROMOTED = vocabulary("reviewed automated manual semi-automated")
_NOTES = vocabulary("NOTE EVIDENCE")
_TAGS = "{SPEC}, {BL}, {DOC} or {OBSERVED}"
_MESSAGES = vocabulary("message error toast notification alert warning banner validation prompt tooltip confirmation")
_MESSAGE_TAGS = vocabulary("TOAST ALERT VALIDATION")
_LOOSE = Fragments("e.g., equivalent, similar, such as,  like , meaning, indicat, mention, § or §, §/§, § / §")
_DENIED = re.compile(r"\b(?:no|not|never|without|after|click\w*|on)\b(?: \w+){0,2} ?$", re.IGNORECASE)
_CONTROL = vocabulary("button link field tab checkbox option section column page panel widget toggle status")


@suite_rule("GRD-001", BLOCKER, "Assertion with no source")
def ungrounded(suite: Suite, _: RuleContext) -> Iterator[Problem]:
    untagged_cases = 0
    for case in suite.cases:
        lines = [line for line in script_of(case).assertions if line.tag not in _NOTES]
        if any(line.provenance for line in lines):
            yield from (problem._replace(case=case) for line in lines if (problem := _ungrounded(case, line)))
        elif lines:
            untagged_cases += 1
    if untagged_cases:
        message = f"{untagged_cases} of {len(suite.cases)} cases give no provenance for their assertions"
        yield Problem(message, f"end each assertion with its source: {_TAGS}", severity=INFORMATIONAL)


def _ungrounded(case: Case, line: Line) -> Problem | None:
    if not line.provenance:
        message = f'"{shortened(line.text)}" has no provenance, unlike other assertions of the case'
        return at_assertion(line, message, f"end it with its source: {_TAGS}")._replace(severity=HIGH)
    if line.provenance != "HYPOTHESIS":
        return None
    fix = "confirm it with --verify, or find its source and change the tag"
    problem = at_assertion(line, f'"{shortened(line.text)}" is only a hypothesis', fix)
    return problem if case.status.partition(" (")[0] in _PROMOTED else problem._replace(severity=HIGH)


@case_rule("GRD-002", CRITICAL, "Quoted message with no source")
def invented_messages(case: Case, _: RuleContext) -> Iterator[Problem]:
    fix = "assert what the message means, or confirm its wording and tag the line {DOC} or {OBSERVED}"
    for line, quotation in invented_wordings(case):
        yield at_assertion(line, f"the wording {shortened(quotation)} has no source", fix, quotation)


def invented_wordings(case: Case) -> Iterator[tuple[Line, str]]:
    for line in script_of(case).assertions:
        if (
            LABEL not in line.prose
            or line.words[0] == "no"
            or line.provenance in ("DOC", "OBSERVED")
            or line.tag in _NOTES
        ):
            continue
        if (line.tag in _MESSAGE_TAGS or not _MESSAGES.isdisjoint(line.words)) and not _LOOSE.found_in(line.prose):
            yield from ((line, found[0]) for found in QUOTED.finditer(line.text) if _is_message(case, found))


def _is_message(case: Case, quotation: re.Match[str]) -> bool:
    """Whether the quotation is a sentence that the product must show, and not a label or the case's own input."""
    text, line = quotation[0][1:-1], quotation.string
    if len(text.split()) < 2 or text.istitle() or text.startswith(("{{", "@td", "<", "...")):
        return False
    after = case.in_standard_terms(line[quotation.end() :][:40])
    if (after[:2].lstrip().isalpha() and not _CONTROL.isdisjoint(words(after)[:1])) or _DENIED.search(
        line[max(0, quotation.start() - 40) : quotation.start()]
    ):
        return False
    entered = any(text in step.text for step in script_of(case).steps if step.tag == "ACT")
    return not entered and text not in case[Column.TEST_DATA]
