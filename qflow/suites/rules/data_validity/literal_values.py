"""DV-016 to DV-018: exact values that belong to one environment, or that nobody explained."""

import re
from collections.abc import Iterator

from qflow.suites.cases import Case, Column, per_case
from qflow.suites.rules.base import HIGH, MEDIUM, Problem, RuleContext, case_rule
from qflow.suites.rules.common.fragments import Fragments
from qflow.suites.rules.common.intent import DELIBERATE, is_placeholder, runnable_steps
from qflow.suites.rules.common.problems import at_line, at_match, line_around
from qflow.suites.rules.data_validity.value_patterns import ValuePattern, find_shapes
from qflow.suites.script import Line, script_of

_AMOUNT_AND_CODE = (
    r"((?<=USD |EUR |GBP )\d[\d,]{0,12}\.\d\d\b|(?<![\w.,$€£])\d[\d,]{0,12}\.\d\d(?= ?(?:USD|EUR|GBP|€)))"
)
_EXACT_VALUES = (
    ValuePattern("price", "", r"[$€£] ?(\d[\d,]*(?:\.\d+)?)"),
    *(ValuePattern("price", code, _AMOUNT_AND_CODE) for code in ("USD", "EUR", "GBP", "€")),
    ValuePattern("price", "=", r"(?:[Aa]mount|[Pp]rice|[Tt]otal)\)? ?==? ?(\d+\.\d\d|\d{2,})\b(?! ?[*×x%])"),
    ValuePattern(
        "order number", "rder", r"rder(?:[ .]number| no\.?)? ?(?:is |[=:#] ?)?['\"#]?([A-Z]{0,3}\d{5}[\d-]*)\b"
    ),
    ValuePattern("count", "totalCount", r"totalCount ?==? ?(\d{2,}|[4-9])\b"),
    ValuePattern(
        "count", "", r"([1-9](?<![\w.=<>≥≤-].)\d{1,8}) (?:products|results|categories|brands|locations|orders)\b"
    ),
    ValuePattern("slug", "slug", r"slug ?(?:==?|is|equals) ?['\"]?(/?[a-z0-9]+(?:[-/][a-z0-9]+)+)"),
    ValuePattern(
        "title", "title", r"""(?:[Pp]roduct|[Cc]ategory|[Pp]age) title (?:is|=|equals|reads) ['"]([^'"{@\n]{4,80})"""
    ),
)
_ILLUSTRATION = re.compile(
    r"\[(?:NOTE|EVIDENCE)\]|\bexample:"
    r"|(?:e\.g\.|example|such as|like|format|[<>≤≥]=?|at least|at most|up to|than|under|over|first|top)[^;()]{0,24}$",
    re.IGNORECASE,
)
_OWN_PRICE = re.compile(r"(?:price|amount|discount|total|cost)\w{0,40}=\$?\d", re.IGNORECASE)

_CODE = (
    r"""(?:[_ ]?[Cc]ode)?['"]?(?: field)?(?: ?[:=] ?| with | )\\?['"]?((?=[A-Z_-]*\d|[A-Z]{5})[A-Z][A-Z0-9_-]{3,})\b"""
)
_STREETS = "St|Street|Ave|Avenue|Rd|Road|Blvd|Boulevard|Ln|Lane|Dr|Drive|Way"
_FIXTURE_VALUES = (
    ValuePattern("coupon code", "oupon", f"oupon{_CODE}"),
    ValuePattern("coupon code", "romo", f"romo{_CODE}"),
    ValuePattern("postal address", "", rf"([1-9](?<!\w.)\d{{0,4}} (?:[A-Z0-9][a-z.]* ){{1,3}}(?:{_STREETS}))\b"),
    ValuePattern("card number", "ard", r"([3-6](?<!\w.)\d{3}(?:[ -]?\d{4}){2}[ -]?\d{3,4})\b"),
)
_EXCUSED = Fragments("one-off, because, on purpose, deliberate, intentional, e.g., create ")
_TICKET = re.compile(r"[A-Z]+(?:-[A-Z]+)*-\d+$")

_MAGIC = re.compile(
    r"(?P<timeout>(?<![\w.$-])\d+(?:[.-]\d+)? ?(?:ms|s|secs?|seconds?|milliseconds|mins?|minutes?)\b)"
    r"|\b(?:qty|quantity)(?: to| of)?(?: ?[=:] ?| )(?P<quantity>\d{2,})\b",
    re.IGNORECASE,
)
_HAS_NUMBER = re.compile(r"[0-9](?: ?(?:m?s\b|sec|mi)|(?<=[yo=:f][ =][0-9])[0-9])")
_REASON = re.compile(
    r"\b(?:for|until|so|because|per|to (?!\d)\w+|SLA|budget|limit|max\w*|min(?:imum)?|threshold|debounce|timeout|stock"
    r"|expir\w+|TTL|tier|boundary|pack|configured|default|auto-\w+)\b|[—=]|\([A-Za-z]|[A-Z]{2}[_-][A-Z\d]",
    re.IGNORECASE,
)


@case_rule("DV-016", HIGH, "Assertion on an exact value of the environment")
def exact_assertions(case: Case, _: RuleContext) -> Iterator[Problem]:
    for kind, found in find_shapes(_EXACT_VALUES, case[Column.ASSERTIONS]):
        if _is_foreign(case, kind, found):
            fix = "assert a relation instead (a sum, an order, a pattern), or compare with @td() or a captured value"
            problem = at_match(Column.ASSERTIONS, found, f"the {kind} {found[1]} holds in one environment only", fix, 1)
            yield problem._replace(severity=MEDIUM) if kind == "price" and _sets_prices(case) else problem


def _is_foreign(case: Case, kind: str, found: re.Match[str]) -> bool:
    """Whether the value is asserted of the environment, and is not zero, an example or the case's own input."""
    before, _ = line_around(found.string, found.start())
    if not found[1].strip("0.,") or _ILLUSTRATION.search(before):
        return False
    given = (Column.STEPS, Column.TEST_DATA, Column.PRECONDITIONS)
    return kind == "price" or not any(found[1] in case[column] for column in given)


@per_case
def _sets_prices(case: Case) -> bool:
    """A price that Test_Data gives is under the case's control, though it is still a copy that can drift."""
    return bool(_OWN_PRICE.search(case[Column.TEST_DATA]))


@case_rule("DV-017", MEDIUM, "Literal coupon, postal address or card number")
def literal_fixture_values(case: Case, context: RuleContext) -> Iterator[Problem]:
    aliases = context.references.aliases
    for column in () if is_placeholder(case) else (Column.STEPS, Column.TEST_DATA):
        for kind, found in find_shapes(_FIXTURE_VALUES, case[column]):
            before, after = line_around(found.string, found.start(1))
            if (
                DELIBERATE.search(before[-40:] + found[1])
                or _EXCUSED.found_in(before + after)
                or _TICKET.match(found[1])
            ):
                continue
            known = aliases.references_to(found[1]) if aliases else []
            fix = f"use @td({known[0]})" if known else "move it to a fixture and use @td(), or note why it is a one-off"
            yield at_match(column, found, f"the {kind} “{found[1]}” is written out", fix, 1)


@case_rule("DV-018", MEDIUM, "Timeout, quantity or threshold with no name or reason")
def magic_numbers(case: Case, _: RuleContext) -> Iterator[Problem]:
    for column, lines in ((Column.STEPS, runnable_steps(case)), (Column.ASSERTIONS, script_of(case).assertions)):
        for line in lines if _HAS_NUMBER.search(case[column]) else ():
            found = _MAGIC.search(line.prose) if _HAS_NUMBER.search(line.prose) else None
            if found and not _is_explained(case, line, found):
                number = found[found.lastgroup or 0]
                fix = "say what the number is for, or give it a name in Test_Data"
                yield at_line(column, line, f"nothing says why the {found.lastgroup} is {number}", fix, number)


def _is_explained(case: Case, line: Line, found: re.Match[str]) -> bool:
    if line.tag in ("MATH", "FORMAT", "PERF", "NOTE", "EVIDENCE"):
        return True
    around = line.prose[: found.start()].removesuffix("for ") + line.prose[found.end() :]
    digits = re.sub(r"\D.*", "", found[found.lastgroup or 0])
    declared = re.search(
        rf"(?<!\d){digits}(?!\d)", f"{case.title} {case[Column.TEST_DATA]} {case[Column.PRECONDITIONS]}"
    )
    about_limits = found.lastgroup == "quantity" and (_REASON.search(case.title) or int(digits[:9]) <= 10)
    return bool(declared or about_limits or _REASON.search(around))
