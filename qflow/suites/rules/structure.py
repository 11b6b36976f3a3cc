"""Dimension 1: the file is a table of cases, each with an id and the cells that make it a test."""

import re
from collections.abc import Iterator

from qflow.suites.cases import Case, Column, ReadError, Suite
from qflow.suites.findings import Severity
from qflow.suites.reading.header import ENRICHED
from qflow.suites.rules.base import Dimension, Problem, Rule, RuleContext

_ID = re.compile(r"[A-Z][A-Z0-9]*+(?:-[A-Z0-9]++(?=-))*+-\d++[A-Za-z]?")
_NUMBERED_ID = re.compile(r"(.+-)(\d{1,9})[A-Za-z]?")
_REQUIRED = {
    Column.TITLE: "say in one line what the case proves",
    Column.STEPS: "list the actions, one to a line",
    Column.ASSERTIONS: "state what must be true after the last step, one result to a line",
}
_NEAREST_PRIORITY = {
    **dict.fromkeys(("blocker", "highest", "urgent", "1"), "Critical"),
    **dict.fromkeys(("major", "important", "2"), "High"),
    **dict.fromkeys(("normal", "med", "moderate", "3"), "Medium"),
    **dict.fromkeys(("minor", "lowest", "trivial", "4", "p4"), "Low"),
}


def _about(case: Case, column: Column, message: str, fix: str) -> Problem:
    return Problem(message, fix, column, 0, len(case[column]), case)


def _from_flaw(flaw: ReadError, case: Case | None = None) -> Problem:
    start, end = (0, 0) if flaw.at is None else (flaw.at, flaw.at + 1)
    return Problem(flaw.message, flaw.fix, None, start, end, case, line=flaw.line, text=flaw.text)


def _wrong_header(suite: Suite, _: RuleContext) -> Iterator[Problem]:
    if suite.header_flaw:
        yield _from_flaw(suite.header_flaw)


def _free_ids(suite: Suite) -> Iterator[str]:
    """Ids that continue the suite's own numbering."""
    numbered = [match for case in suite.cases if (match := _NUMBERED_ID.fullmatch(case.id))]
    prefix, digits = max((match.groups() for match in numbered), key=lambda id: int(id[1]), default=("CASE-", "000"))
    for step in range(1, len(suite.cases) + 1):
        yield f"{prefix}{int(digits) + step:0{len(digits)}}"


def _missing_ids(suite: Suite, _: RuleContext) -> Iterator[Problem]:
    free = _free_ids(suite)
    for case in suite.cases:
        if Column.ID in case.cells and case.is_blank(Column.ID):
            yield _about(case, Column.TITLE, "the row has no id", f"give it an unused id, such as {next(free)}")


def _repeated_ids(suite: Suite, _: RuleContext) -> Iterator[Problem]:
    first_with: dict[str, Case] = {}
    for case in suite.cases:
        first = first_with.setdefault(case.id, case)
        if first is not case and not case.is_blank(Column.ID):
            message = f"{case.id} is already used on line {first.line}"
            fix = "remove this row if it is a copy; if it is another case, enter it as a new one with an unused id"
            yield _about(case, Column.ID, message, fix)._replace(related=(first,))


def _malformed_id(case: Case, _: RuleContext) -> Iterator[Problem]:
    if not case.is_blank(Column.ID) and not _ID.fullmatch(case.id):
        fix = "use the form CART-001 for new cases; if other records cite this id, keep it and waive S-004"
        yield _about(case, Column.ID, f"the id `{case.id}` is not of the form PREFIX-NNN", fix)


def _unknown_priority(case: Case, _: RuleContext) -> Iterator[Problem]:
    if Column.PRIORITY not in case.cells:
        return
    written = case[Column.PRIORITY].strip()
    if not case.priority:
        fix = f"write {_NEAREST_PRIORITY.get(written.lower(), 'Critical, High, Medium or Low')}"
        yield _about(case, Column.PRIORITY, f"`{written[:40]}` is not a priority" if written else "no priority", fix)
    elif written.lower() != case.priority.lower():
        problem = _about(case, Column.PRIORITY, f"{written} is read as {case.priority}", f"write {case.priority}")
        yield problem._replace(severity=Severity.INFORMATIONAL)


def _empty_cells(case: Case, _: RuleContext) -> Iterator[Problem]:
    empty = [column for column in _REQUIRED if column in case.cells and case.is_blank(column)]
    names = ["Expected Result" if case.legacy and column is Column.ASSERTIONS else column for column in empty]
    if empty:
        message = f"{' and '.join(names)} {'is' if len(empty) == 1 else 'are'} empty"
        yield Problem(message, "; ".join(_REQUIRED[column] for column in empty), empty[0])


def _broken_records(suite: Suite, _: RuleContext) -> Iterator[Problem]:
    cases = {
        line: case for case in reversed(suite.cases) if case.damaged for line in range(case.line, case.last_line + 1)
    }
    for flaw in suite.record_flaws:
        yield _from_flaw(flaw, cases.get(flaw.line))


_HEADER = ",".join(ENRICHED)
_ROW = "EX-001,Open the cart,Cart,Low,,,Cart has items,,{},[DOM] Cart heading is visible,,,none,,Manual"

RULES = (
    Rule(
        "S-001",
        Severity.BLOCKER,
        Dimension.STRUCTURE,
        "Header is neither the enriched nor the legacy one",
        "Runners find cells by column name, so a missing column breaks every case. A file that cannot be read at all "
        "is reported here too.",
        "Column order, case and spacing; extra columns; title rows above the header; names mapped in `columns`.",
        bad="ID,Title,Section,Priority,Business_Rule\n",
        good=f"{_HEADER}\n",
        check_suite=_wrong_header,
    ),
    Rule(
        "S-002",
        Severity.BLOCKER,
        Dimension.STRUCTURE,
        "Row without an id",
        "Results, selections and other cases refer to a case by its id.",
        "Empty rows, and headings with text in the first cell alone.",
        bad={"ID": ""},
        good={"ID": "CART-001"},
        check_suite=_missing_ids,
    ),
    Rule(
        "S-003",
        Severity.BLOCKER,
        Dimension.STRUCTURE,
        "Id used twice in one file",
        "The result of one case overwrites that of the other.",
        "The same id in another file.",
        bad=[{"ID": "CART-001"}, {"ID": "CART-001"}],
        good=[{"ID": "CART-001"}, {"ID": "CART-002"}],
        check_suite=_repeated_ids,
    ),
    Rule(
        "S-004",
        Severity.HIGH,
        Dimension.STRUCTURE,
        "Id is not of the form PREFIX-NNN",
        "Tools and people find a case in text by that form.",
        "Several prefix parts (`CART-GQL-001`), and a variant letter (`CART-001B`).",
        bad={"ID": "cart_1"},
        good={"ID": "CART-GQL-001B"},
        check_case=_malformed_id,
    ),
    Rule(
        "S-005",
        Severity.HIGH,
        Dimension.STRUCTURE,
        "Priority is not Critical, High, Medium or Low",
        "Selections and several rules depend on the priority.",
        "P0 to P3 are read as those four, and are only informational.",
        bad={"Priority": "Urgent"},
        good={"Priority": "Critical"},
        check_case=_unknown_priority,
    ),
    Rule(
        "S-006",
        Severity.HIGH,
        Dimension.STRUCTURE,
        "Empty Title, Steps or Assertions",
        "A case with no steps cannot run, and one with no assertions cannot fail.",
        bad={"Assertions": ""},
        good={"Assertions": "[DOM] 'Cart' heading is visible"},
        check_case=_empty_cells,
    ),
    Rule(
        "S-007",
        Severity.BLOCKER,
        Dimension.STRUCTURE,
        "Broken quoting, or a row with the wrong number of cells",
        "A strict CSV reader loses the whole file, and a lax one shifts cells or invents rows. qflow reviews what it "
        "can recover of the record, and never edits it.",
        bad=f"{_HEADER}\n" + _ROW.format('"[ACT] click "Cart" link"'),
        good=f"{_HEADER}\n" + _ROW.format('"[ACT] click ""Cart"" link"'),
        check_suite=_broken_records,
    ),
)
