"""Dimension 2: steps that two people, or two agents, would carry out in the same way."""

import re
from collections.abc import Iterator

from qflow.suites.cases import Case, Column, SuiteFormat
from qflow.suites.rules.base import CRITICAL, HIGH, Problem, RuleContext, case_rule, derived
from qflow.suites.rules.common.intent import runnable_steps
from qflow.suites.rules.common.problems import at_step, shortened
from qflow.suites.rules.common.vagueness import states_an_outcome
from qflow.suites.script import Line
from qflow.suites.script.actions import (
    CHECKING,
    POINTING,
    TYPING,
    VERBS,
    StepClause,
    clauses,
    is_action,
    is_check,
    kind_of,
)
from qflow.suites.script.prose import LABEL
from qflow.text.words import vocabulary

_ACTING_KINDS = vocabulary("ACT NAV SAVE KEY CLICK FILL GRID FORM WIDGET ADMIN STOREFRONT")
_CONTROLS = vocabulary(
    "button field link icon dropdown input checkbox toggle control box selector textarea slider picker bar arrow symbol"
)
_OPERATING = POINTING | TYPING | vocabulary("clear select toggle choose uncheck tick hover open set change edit")
_CONTROL = re.compile(rf"(?<![\w/§¤+()-])((?:[\w/§¤+()-]+ ){{1,4}})({'|'.join(sorted(_CONTROLS))})\b")
_PHRASE_START = vocabulary("the a an in into on via from with to using or for at")
_EXACT = re.compile(
    r"data-test|aria-|role=|\bid=|[ (][#.][a-z]|\b(?:address|url) bar"
    r"|\b(?:first|second|third|last|\d(?:st|nd|rd|th))\b(?! name)"
)
_NAMED_AFTER = re.compile(
    r"\W{0,2}(?:(?:labell?ed|named|titled|for|next to|beside|with text|of) )?(?:§|[A-Z])|[:=] ?[§¤]"
)
# Also a control that an earlier step has found, and a link that is not on the page.
_NAMED_ELSEWHERE = re.compile(r"\([^()]{0,20}[§+×]| on [A-Z]\w+ field| again\b| link (?:from|in) (?:the )?e-?mail")
_DEMANDING = vocabulary("verify check double-check ensure validate confirm sure")
# As often a noun or a menu entry as an order.
_MOSTLY_NOUNS = vocabulary(
    "search filter sort import export block lock build return archive refund merge seed hit push book pay transfer"
)
_NOUN_LIKE = _MOSTLY_NOUNS | vocabulary(
    "copy reset complete start type log place sign run switch change edit update upload download trigger invite "
    "register login logout toggle clone duplicate provision increase decrease attempt scroll refresh open close "
    "clear set"
)
_DETERMINERS = vocabulary("the a an it them to in as § ¤ for all any each one new back again with by from page")


@case_rule("D-001", CRITICAL, "Step without a type tag", fix=derived("step_tags"))
def untagged_steps(case: Case, _: RuleContext) -> Iterator[Problem]:
    steps = runnable_steps(case)
    if not case.is_enriched and not any(step.tag for step in steps):
        return
    for step in steps:
        if not step.tag:
            tag = f"[{kind}]" if (kind := kind_of(step)) else "[NAV], [ACT], [WAIT] or [ASSERT]"
            fix = "move it to Assertions" if kind == "ASSERT" and step is steps[-1] else f"start it with {tag}"
            yield at_step(step, f'step "{shortened(step.text)}" has no type tag', fix)


@case_rule("D-002", CRITICAL, "Control described instead of named")
def described_controls(case: Case, _: RuleContext) -> Iterator[Problem]:
    for step in runnable_steps(case):
        if (
            _CONTROLS.isdisjoint(step.words)
            or kind_of(step) not in _ACTING_KINDS
            or step.tag == "KEY"
            or _EXACT.search(step.text)
        ):
            continue
        for clause in clauses(step.prose):
            if clause.verb in _OPERATING and (control := _described_control(clause, step.prose)):
                fix = f"give its label in quotes, or a selector: {clause.verb} '<label>'"
                yield at_step(step, f'"{control}" describes a control without naming it', fix, control)
                break


def _described_control(clause: StepClause, prose: str) -> str:
    found = _CONTROL.search(clause.rest)
    if not found or _NAMED_AFTER.match(clause.rest, found.end()):
        return ""
    description = found[1].split()
    opening = max((index + 1 for index, word in enumerate(description) if word in _PHRASE_START), default=0)
    phrase = " ".join(description[opening:])
    pointing = clause.verb in POINTING
    if LABEL in (clause.rest if pointing else phrase) or _NAMED_ELSEWHERE.search(prose):
        return ""
    if not phrase:
        return f"the {found[2]}" if pointing and clause.rest.endswith(f"the {found[2]}") else ""
    return f"{phrase} {found[2]}" if phrase.islower() else ""


@case_rule("D-003", HIGH, "Check with no word on how")
def checks_without_criterion(case: Case, _: RuleContext) -> Iterator[Problem]:
    for step in runnable_steps(case):
        if _DEMANDING.isdisjoint(step.words) or step.tag == "WAIT" or step.body or "(" in step.prose:
            continue
        if case.format is SuiteFormat.OWN and _has_expected_result(case, step):
            continue
        if step.words[0] in _DEMANDING and states_an_outcome(step.prose.partition(" ")[2]):
            continue
        parts = clauses(step.prose)
        for index, clause in enumerate(parts):
            if clause.verb not in _DEMANDING or not is_check(clause):
                continue
            # "Check the inbox and verify that the message arrived" does give an outcome.
            if not any(states_an_outcome(part.rest) for part in parts[index:] if part.verb in CHECKING):
                message = f'"{shortened(step.text)}" does not say what outcome to expect'
                yield at_step(step, message, f"after “{clause.verb}”, state the value, text or state that must be seen")
                break


def _has_expected_result(case: Case, step: Line) -> bool:
    """Its own or a later step's, or the whole case's."""
    pairs = [pair for pair in case.step_results if not pair.by_number]
    return any(step.start < pair.step.end for pair in pairs) if pairs else not case.is_blank(Column.ASSERTIONS)


@case_rule("D-005", HIGH, "Two actions in one step")
def compound_steps(case: Case, _: RuleContext) -> Iterator[Problem]:
    for step in runnable_steps(case):
        if step.tag and step.tag not in _ACTING_KINDS:
            continue
        later = step.words[1:]
        parts = clauses(step.prose) if "and" in later or "then" in later or not VERBS.isdisjoint(later) else ()
        if len(parts) < 2:
            continue
        actions = [part for index, part in enumerate(parts) if _is_own_action(part, parts[index - 1], index == 0)]
        if len(actions) > 1 and is_action(actions[0].verb):
            verbs = [_phrasal(action) for action in actions]
            message = f"one step holds {len(verbs)} actions: {', '.join(verbs)}"
            yield at_step(step, message, f"start a new step at “{verbs[1]}”")


def _phrasal(clause: StepClause) -> str:
    particle = clause.rest.partition(" ")[0]
    return f"{clause.verb} {particle}" if clause.verb in ("log", "sign") and particle in ("in", "out") else clause.verb


def _is_own_action(clause: StepClause, previous: StepClause, first: bool) -> bool:
    if first:
        return is_action(clause.verb)
    if not is_action(clause.verb) and clause.verb not in _DEMANDING:
        return False
    following = clause.rest.partition(" ")[0]
    one_gesture = clause.verb == "drop" or (previous.verb in ("select", "hover") and not previous.rest)
    from_menu = previous.verb == "right-click" and clause.joint in (">", "->", "→")
    if one_gesture or from_menu or clause.joint == ":" or (following in _CONTROLS and clause.verb not in _OPERATING):
        return False
    if clause.verb in _NOUN_LIKE:
        ordered = clause.joint in (";", "then", "and", "and then", "&")
        return following in _DETERMINERS or (ordered and bool(following) and clause.verb not in _MOSTLY_NOUNS)
    return True


@case_rule("D-006", HIGH, "Final verdict in Steps")
def verdict_in_steps(case: Case, _: RuleContext) -> Iterator[Problem]:
    steps = [step for step in runnable_steps(case) if step.tag not in ("LOG", "TEARDOWN", "END_LOOP")]
    if steps and steps[-1].tag == "ASSERT":
        message = f'the last step, "{shortened(steps[-1].text)}", is a verdict and gates nothing'
        yield at_step(steps[-1], message, "move it to Assertions; keep [ASSERT] for checks that a later step needs")
