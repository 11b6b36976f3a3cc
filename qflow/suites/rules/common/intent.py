"""What kind of test a case is meant to be."""

import re

from qflow.suites.cases import Case, Column, per_case
from qflow.suites.rules.common.fragments import Fragments
from qflow.suites.script import Line, script_of
from qflow.suites.script.prose import words_of
from qflow.text.words import vocabulary

NEGATIVE = vocabulary(
    "negative invalid error errors expired rejected rejects reject rejection fail fails failed failure denied denial "
    "denies deny unauthorized unauthorised unauthenticated forbidden wrong incorrect missing malformed non-existent "
    "nonexistent unknown bogus duplicate declined blocked blocks cannot can't prevent prevents prevented prevention "
    "exceeds exceeding exceeded mismatch mismatched weak lockout locked xss injection unsupported oversized corrupt "
    "validation insufficient unavailable restricted refused 400 401 403 404"
)
_BAD_INPUT = vocabulary(
    "invalid wrong incorrect malformed non-existent nonexistent bogus missing already duplicate rejected denied "
    "restricted fails validation 400 401 403 404 409"
)
_PLACEHOLDER_TAGS = vocabulary("MANUAL-BLOCKED DEPRECATED")
_REFUSAL = re.compile(
    r"validation error|error (?:message|is|shown|appears)|\b(?:is|are) (?:rejected|denied|refused)"
    r"|\b40[0134]\b|\bfails\b",
    re.IGNORECASE,
)
_EXPECTS_ERRORS = Fragments("non-empty, nonempty, not empty, http 4, http 5")
_SCAFFOLDING = re.compile(r"setup|clean|teardown|restore|reset|(?:^|_)(?:pre|post|me|seed|discover)(?:_|$)", re.I)
_OUTAGE = re.compile(
    r"\b(?:simulat|mock|stub|intercept|throttl|offline|outage|unreachable|times? out|timeout handling|is down"
    r"|server error|(?:returns?|responds? with|answers?|force) (?:an? )?(?:HTTP )?5(?:0\d|xx))",
    re.IGNORECASE,
)
# A value, or the words around it, that is wrong on purpose.
DELIBERATE = re.compile(
    r"wrong|invalid|incorrect|bogus|fake|malformed|non.?existent|not.?exist|no.?such|unknown|unregistered|mismatch"
    r"|evil|malicious|attacker|dummy|(?<![a-z])bad|nope|negative",
    re.IGNORECASE,
)


@per_case
def topic_words(case: Case) -> frozenset[str]:
    """The words of the title and the section."""
    return frozenset(words_of(f"{case.title} {case[Column.SECTION]}"))


def is_negative(case: Case) -> bool:
    """Whether the case is about something being refused."""
    return not NEGATIVE.isdisjoint(topic_words(case))


def asserts_refusal(case: Case) -> bool:
    """Whether an assertion, or a check among the steps, wants something to be refused."""
    script = script_of(case)
    lines = (line for line in (*script.assertions, *script.steps) if not NEGATIVE.isdisjoint(line.words))
    affirmed = (line for line in lines if "no" not in line.words and "without" not in line.words)
    return any(_REFUSAL.search(line.text) for line in affirmed) or any(
        expects_errors(case, operation.label) for operation in script.operations
    )


@per_case
def tries_bad_input(case: Case) -> bool:
    """Whether some step is meant to be refused, whatever the case as a whole is about."""
    return any(not _BAD_INPUT.isdisjoint(step.words) for step in script_of(case).steps) or asserts_refusal(case)


@per_case
def is_placeholder(case: Case) -> bool:
    """Whether Steps only say why the case cannot run."""
    steps = script_of(case).steps
    return bool(steps) and steps[0].tag in _PLACEHOLDER_TAGS


@per_case
def runnable_steps(case: Case) -> tuple[Line, ...]:
    return () if is_placeholder(case) else script_of(case).steps


def expects_errors(case: Case, label: str) -> bool:
    """Whether an assertion wants the operation to fail."""
    return any(
        line.tag == "ERRORS" and line.label in (label, "") and _EXPECTS_ERRORS.found_in(line.text[:30])
        for line in script_of(case).assertions
    )


@per_case
def provokes_outage(case: Case) -> bool:
    """Whether a server error or a timeout may be what the case sets out to cause."""
    columns = (Column.TITLE, Column.PRECONDITIONS, Column.STEPS)
    return any(_OUTAGE.search(case[column]) for column in columns)


def is_scaffolding(label: str) -> bool:
    """Whether an operation's label says that it only prepares or tidies up."""
    return bool(_SCAFFOLDING.search(label))
