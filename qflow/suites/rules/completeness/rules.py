"""Dimension 3: a case says where it starts, what it needs, what it expects and what it leaves behind."""

import re
from collections.abc import Iterator

from qflow.suites.cases import Case, Column
from qflow.suites.findings import Severity
from qflow.suites.rules.base import Dimension, Problem, Rule, RuleContext
from qflow.suites.rules.common.fragments import Fragments
from qflow.suites.rules.common.intent import is_placeholder, topic_words
from qflow.suites.rules.common.problems import at_match, shortened
from qflow.suites.rules.completeness import cleanup, cross_layer, failure_signals
from qflow.suites.rules.data_validity.placeholders import is_generated
from qflow.suites.script import script_of
from qflow.suites.script.data import bindings, captured_names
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


def missing_preconditions(case: Case, _: RuleContext) -> Iterator[Problem]:
    if not case.is_blank(Column.PRECONDITIONS) and case[Column.PRECONDITIONS].strip(" \n.").lower() not in _NOTHING:
        return
    smoke = "smoke" in topic_words(case) or "smoke" in case.entry.tags or "smoke" in case.file.lower()
    if not smoke or _SIGNS_IN.found_in(case[Column.STEPS]):
        fix = "say who is signed in, and what data must exist before the first step"
        yield Problem("Preconditions do not describe a starting state", fix, Column.PRECONDITIONS)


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
        yield problem._replace(severity=Severity.INFORMATIONAL) if from_environment else problem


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


RULES = (
    Rule(
        "C-001",
        Severity.HIGH,
        Dimension.COMPLETENESS,
        "No preconditions",
        "Without a starting state, the result depends on whatever the last run left behind.",
        "Smoke cases that start anonymous.",
        bad={"Preconditions": "none"},
        good={"Preconditions": "Signed in as {{USER_EMAIL}}; the cart is empty"},
        check_case=missing_preconditions,
    ),
    Rule(
        "C-002",
        Severity.HIGH,
        Dimension.COMPLETENESS,
        "Variable in Steps that Test_Data does not bind",
        "Test_Data is where a reader learns what the case needs before it can run.",
        "Values captured or generated at run time. A variable that the environment defines is only informational.",
        bad={"Steps": "[ACT] fill 'Coupon': {{coupon}}"},
        good={"Steps": "[ACT] fill 'Coupon': {{coupon}}", "Test_Data": "coupon=@td(COUPON.code)"},
        check_case=unbound_variables,
    ),
    Rule(
        "C-003",
        Severity.HIGH,
        Dimension.COMPLETENESS,
        "Fewer than two tagged assertions",
        "One observation can hold by accident: a success message does not show that anything was stored.",
        bad={"Assertions": "[DOM] 'Cart' heading is visible"},
        good={"Assertions": "[DOM] 'Cart' heading is visible\n[STATE] the cart holds 1 item"},
        check_case=too_few_assertions,
    ),
    *cross_layer.RULES,
    failure_signals.RULE,
    cleanup.RULE,
    Rule(
        "C-008",
        Severity.HIGH,
        Dimension.COMPLETENESS,
        "Preconditions need another case to have run",
        "Such a case cannot run alone or in parallel, and it fails whenever the other one does.",
        "`state from <ID> (the state, spelled out)`, and a mere mention of a case.",
        bad={"Preconditions": "Run CART-004 first"},
        good={"Preconditions": "state from CART-004 (the cart holds two items)"},
        check_case=depends_on_order,
    ),
)
