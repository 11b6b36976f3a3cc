"""Dimension 3: a case says where it starts, what it needs, what it expects and what it leaves behind."""

import re
from collections.abc import Iterator

from qflow.suites.cases import Case, Column
from qflow.suites.rules.base import HIGH, INFORMATIONAL, MEDIUM, Problem, RuleContext, case_rule, derived
from qflow.suites.rules.common.fragments import Fragments
from qflow.suites.rules.common.intent import is_placeholder, topic_words
from qflow.suites.rules.common.problems import at_match, shortened
from qflow.suites.rules.data_validity.placeholders import is_generated
from qflow.suites.script import script_of
from qflow.suites.script.data import bindings, captured_names, failure_signals
from qflow.suites.script.prose import VARIABLE

_NOTHING = frozenset({"none", "n/a", "na", "no", "nothing", "tbd", "no preconditions"})
_SIGNS_IN = Fragments(
    "sign in, sign-in, signin, signed in, signed-in, log in, log-in, login, logged in, logged-in, [auth"
)

_CASE_ID = re.compile(r"(?<![\w-])(?!BL-|ECL-)[A-Z][A-Z0-9]*(?:-[A-Z][A-Z0-9]*)*-\d{2,3}[A-Za-z]?(?:-[A-Z]+)?(?![\w-])")
_RUN_IT = re.compile(
    r"\b(?:run|ran|running|execut\w+|complet\w+|perform\w*|finish\w*|pass(?:ed|ing)|continu\w+)"
    r"(?: (?:immediately|directly|right|after|before|from|of|test|case|steps?|the))* $",
    re.IGNORECASE,
)
_HAS_RUN = re.compile(
    r"\)?(?: (?:must|should|needs?|has|have|had|was|is|to|be|been|already|just|successfully|previously|steps)\b)*+"
    r" (?:run|ran|executed?|pass(?:ed|es)?|completed?|completes|finished|done|succeeded|performed|carried out|first)\b"
)
_FOLLOWS_IT = re.compile(
    r"\b(?:after|following|follows(?: on from)?|requires?|(?:depends?|dependent|relies|builds) (?:up)?on|dependency:"
    r"|pre-?req(?:uisite)?s?:|left (?:over )?(?:by|from)|(?:created|made|added) (?:in|by|during)"
    r"|reuses? (?:the )?(?:data|state|records?) (?:from|of))(?: test| case)* $",
    re.IGNORECASE,
)
_NOT_A_CASE = re.compile(r" (?:\w+ )?(?:fix|deployed|seeded|product|fixture|merged)\b")
_EARLIER_TEST = re.compile(
    r"\b(?:after|from|in|by|requires|on) (?:running )?(?:the )?(?:previous|prior|preceding|earlier|above) "
    r"(?:test|case|scenario)\b|\b(?:previous|prior|preceding) (?:test case|test|case) (?:must|has|passed|completed)",
    re.IGNORECASE,
)
_DENIED = re.compile(r"\b(?:no|not|without|clear|remove|standalone)\b[^.;\n]*$", re.IGNORECASE)


@case_rule("C-001", HIGH, "No preconditions")
def missing_preconditions(case: Case, _: RuleContext) -> Iterator[Problem]:
    if not case.is_blank(Column.PRECONDITIONS) and case[Column.PRECONDITIONS].strip(" \n.").lower() not in _NOTHING:
        return
    smoke = "smoke" in topic_words(case) or "smoke" in case.entry.tags or "smoke" in case.file.lower()
    if not smoke or _SIGNS_IN.found_in(case[Column.STEPS]):
        fix = "say who is signed in, and what data must exist before the first step"
        yield Problem("Preconditions do not describe a starting state", fix, Column.PRECONDITIONS)


@case_rule("C-002", HIGH, "Variable in Steps that Test_Data does not bind")
def unbound_variables(case: Case, context: RuleContext) -> Iterator[Problem]:
    if "{{" not in case[Column.STEPS] or is_placeholder(case):
        return
    settled = {*bindings(case), *VARIABLE.findall(case[Column.TEST_DATA])}
    for found in VARIABLE.finditer(case[Column.STEPS]):
        name = found[1]
        if name in settled or name in captured_names(case) or is_generated(name, case):
            continue
        settled.add(name)
        # A variable of the environment resolves anyway, so the binding would only document it.
        from_environment = name in context.references.variables.names
        binding = f"{name.lower()}={found[0]}" if from_environment else f"{name}=<value>"
        problem = at_match(Column.STEPS, found, f"Test_Data does not bind {found[0]}", f"add {binding} to Test_Data")
        yield problem._replace(severity=INFORMATIONAL) if from_environment else problem


@case_rule("C-003", HIGH, "Fewer than two tagged assertions")
def too_few_assertions(case: Case, _: RuleContext) -> Iterator[Problem]:
    lines = script_of(case).assertions
    tagged = sum(1 for line in lines if line.tag not in ("", "NOTE"))
    if tagged >= 2:
        return
    message = "the case has only one tagged assertion" if tagged else "the case has no tagged assertion"
    fix = "start each assertion with its kind, such as [DOM] or [STATE]"
    if len(lines) < 2:
        fix = f'assert both what is shown ([DOM]) and what is stored ([STATE]) after "{shortened(case.title)}"'
    yield Problem(message, fix, Column.ASSERTIONS, 0, lines[0].text_end if lines else 0)


@case_rule("C-006", HIGH, "Fewer than two failure signals", fix=derived("failure_signals"))
def too_few_signals(case: Case, _: RuleContext) -> Iterator[Problem]:
    count = len(failure_signals(case))
    if count < 2:
        message = "the case has only one failure signal" if count else "the case has no failure signal"
        fix = "say what a tester would see if an assertion did not hold"
        yield Problem(message, fix, Column.FAILURE_SIGNALS, 0, len(case[Column.FAILURE_SIGNALS]))


@case_rule("C-007", MEDIUM, "Empty Cleanup", fix=derived("cleanup"))
def missing_cleanup(case: Case, _: RuleContext) -> Iterator[Problem]:
    if case.is_blank(Column.CLEANUP):
        yield Problem("Cleanup is empty", "say how to undo what the steps change, or write “none”", Column.CLEANUP)


@case_rule("C-008", HIGH, "Preconditions need another case to have run")
def depends_on_order(case: Case, _: RuleContext) -> Iterator[Problem]:
    text = case[Column.PRECONDITIONS]
    for found in _CASE_ID.finditer(text) if "-" in text else ():
        if found[0] != case.id and _orders(case, found):
            fix = f"describe the state itself, or write: state from {found[0]} (<the state it leaves>)"
            yield at_match(Column.PRECONDITIONS, found, f"the case depends on when {found[0]} is run", fix)
    earlier = _EARLIER_TEST.search(text) if "test" in text or "case" in text or "scenario" in text else None
    if earlier and not _DENIED.search(text[max(0, earlier.start() - 60) : earlier.start()]):
        fix = "describe the state itself, so that the case can run alone"
        yield at_match(Column.PRECONDITIONS, earlier, "the case needs an earlier one to have run", fix)


def _orders(case: Case, mention: re.Match[str]) -> bool:
    text = mention.string
    before = text[max(0, mention.start() - 60) : mention.start()]
    if before.lower().endswith("state from ") or _NOT_A_CASE.match(text, mention.end()):
        return False
    if _RUN_IT.search(before) or _HAS_RUN.match(text, mention.end()):
        return True
    # "After" and "requires" are said of tickets too, so the id must look like this suite's.
    sibling = mention[0].partition("-")[0] == case.id.partition("-")[0] or "-0" in mention[0]
    return sibling and bool(_FOLLOWS_IT.search(before)) and not _DENIED.search(before)
