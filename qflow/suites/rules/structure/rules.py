"""Dimension 1: the file is a table of cases, each with an id and the cells that make it a test."""

import re
from collections import Counter
from collections.abc import Iterator

from qflow.report.console import count
from qflow.suites.cases import PRIORITIES, Case, Column, ReadError, Suite, SuiteFormat
from qflow.suites.reading.columns import ColumnNames
from qflow.suites.reading.content import expects
from qflow.suites.reading.reader import is_markdown
from qflow.suites.rules.base import BLOCKER, HIGH, INFORMATIONAL, MEDIUM, Problem, RuleContext, suite_rule
from qflow.suites.rules.structure.conventions import departures, id_form, priority_form

_ID = re.compile(r"[A-Z][A-Z0-9]*+(?:-[A-Z0-9]++(?=-))*+-\d++[A-Za-z]?")
_NUMBERED_ID = re.compile(r"(.*?)(\d{1,9})[A-Za-z]?")
_REQUIRED = {
    Column.TITLE: "say in one line what the case proves",
    Column.STEPS: "list the actions, one to a line",
    Column.ASSERTIONS: "state what must be true after the last step, one result to a line",
}


def _about(case: Case, column: Column, message: str, fix: str) -> Problem:
    return Problem(message, fix, column, 0, len(case[column]), case)


def _from_flaw(flaw: ReadError, case: Case | None = None) -> Problem:
    start, end = (0, 0) if flaw.at is None else (flaw.at, flaw.at + 1)
    return Problem(flaw.message, flaw.fix, None, start, end, case, line=flaw.line, text=flaw.text)


@suite_rule("S-001", BLOCKER, "File that cannot be read, or enriched header that lacks a column")
def wrong_header(suite: Suite, _: RuleContext) -> Iterator[Problem]:
    if suite.header_flaw:
        yield _from_flaw(suite.header_flaw)


def _free_ids(suite: Suite) -> Iterator[str]:
    """Ids that continue the suite's own numbering."""
    numbered = [match for case in suite.cases if (match := _NUMBERED_ID.fullmatch(case.id))]
    prefix, digits = max((match.groups() for match in numbered), key=lambda id: int(id[1]), default=("CASE-", "000"))
    for step in range(1, len(suite.cases) + 1):
        yield f"{prefix}{int(digits) + step:0{len(digits)}}"


def _with(suite: Suite, column: Column) -> list[Case]:
    return [case for case in suite.cases if column in case.cells]


@suite_rule("S-002", BLOCKER, "Row without an id")
def missing_ids(suite: Suite, _: RuleContext) -> Iterator[Problem]:
    free = _free_ids(suite)
    cases = _with(suite, Column.ID)
    if suite.format is SuiteFormat.OWN:
        cases = [case for case, _ in departures(cases, lambda case: case.is_blank(Column.ID))]
    for case in cases:
        if case.is_blank(Column.ID):
            yield _about(case, Column.TITLE, "the row has no id", f"give it an unused id, such as {next(free)}")


def _is_a_variant(case: Case, above: Case) -> bool:
    """Whether the row tries the case above it, under its id and title, with other steps or data."""
    is_same_case = (case.id, case.title) == (above.id, above.title)
    return is_same_case and any(case[column] != above[column] for column in case.cells)


@suite_rule("S-003", BLOCKER, "Id used twice in one file")
def repeated_ids(suite: Suite, _: RuleContext) -> Iterator[Problem]:
    cases = [case for case in suite.cases if not case.is_blank(Column.ID)]
    first_with: dict[tuple[str, str], Case] = {}
    for before, case, after in zip([None, *cases], cases, [*cases[1:], None], strict=False):
        # A team may count anew in each section, or wherever its first two ids come again.
        if before and suite.format is SuiteFormat.OWN:
            starts_section = before[Column.SECTION] != case[Column.SECTION]
            repeats_start = after and after.id == cases[1].id and before.id != case.id
            if case.id == cases[0].id and (starts_section or repeats_start):
                first_with = {}
            if _is_a_variant(case, before):
                continue
        first = first_with.setdefault((case.sheet, case.id), case)
        if first is not case:
            message = f"{case.id} is already used on line {first.line}"
            fix = "remove this row if it is a copy; if it is another case, enter it as a new one with an unused id"
            yield _about(case, Column.ID, message, fix)._replace(related=(first,))


@suite_rule("S-004", HIGH, "Id is not of the form PREFIX-NNN")
def malformed_ids(suite: Suite, _: RuleContext) -> Iterator[Problem]:
    cases = [case for case in suite.cases if not case.is_blank(Column.ID)]
    keep = "if other records cite this id, keep it and waive S-004"
    if suite.format is SuiteFormat.OWN:
        odd = departures(cases, id_form)
        uses = Counter(id_form(case) for case, _ in odd)
        # Three ids of one form are a series of their own.
        for case, usual in (pair for pair in odd if uses[id_form(pair[0])] < 3):
            message = f"the id `{case.id}` is not of the form that the others have"
            yield _about(case, Column.ID, message, f"write it like `{usual.id}`; {keep}")
        return
    for case in cases:
        if not _ID.fullmatch(case.id):
            fix = f"use the form CART-001 for new cases; {keep}"
            yield _about(case, Column.ID, f"the id `{case.id}` is not of the form PREFIX-NNN", fix)


@suite_rule("S-005", HIGH, "Priority is not Critical, High, Medium or Low")
def unknown_priorities(suite: Suite, _: RuleContext) -> Iterator[Problem]:
    if suite.format is SuiteFormat.OWN:
        for case, usual in departures(_with(suite, Column.PRIORITY), priority_form):
            if not usual.is_blank(Column.PRIORITY):
                written = case[Column.PRIORITY].strip()[:40]
                message = f"the priority `{written}` is unlike the others" if written else "no priority"
                yield _about(case, Column.PRIORITY, message, f"write one like `{usual[Column.PRIORITY].strip()}`")
        return
    for case in _with(suite, Column.PRIORITY):
        written = case[Column.PRIORITY].strip()
        if not case.priority:
            message = f"`{written[:40]}` is not a priority" if written else "no priority"
            nearest = PRIORITIES.get(written.lower(), "Critical, High, Medium or Low")
            yield _about(case, Column.PRIORITY, message, f"write {nearest}")
        elif written.lower() != case.priority.lower():
            problem = _about(case, Column.PRIORITY, f"{written} is read as {case.priority}", f"write {case.priority}")
            yield problem._replace(severity=INFORMATIONAL)


def _is_unscripted(case: Case) -> bool:
    """Whether an export says that the case has no written steps."""
    kinds = (case[Column.TYPE].strip().lower(), case.status)
    return case.is_blank(Column.STEPS) and any(kind in ("generic", "exploratory", "automated") for kind in kinds)


def _lacks(case: Case, column: Column) -> bool:
    """In a team's own file, a step or a checklist's line may itself say what to expect."""
    if column is Column.ASSERTIONS and case.format is SuiteFormat.OWN and case.is_blank(column):
        # With no place for a result and no id, it may be a line of a checklist or a section on setting up.
        is_surely_a_case = column in case.cells or not case.is_blank(Column.ID) or not is_markdown(case.file)
        return is_surely_a_case and not expects(case[Column.STEPS] or case.title)
    return case.is_blank(column)


@suite_rule("S-006", HIGH, "Empty Title, Steps or Assertions")
def empty_cells(suite: Suite, _: RuleContext) -> Iterator[Problem]:
    cases, required = suite.cases, list(_REQUIRED)
    if is_own := suite.format is SuiteFormat.OWN:
        cases = tuple(c for c in cases if c.is_whole and not _is_unscripted(c))
        required = [column for column in required if sum(case.is_blank(column) for case in cases) * 2 <= len(cases)]
        # "Input" stands in for the steps, and a case may need none.
        if ColumnNames({}).role_of(suite.header.get(Column.STEPS, ""), may_guess=False) == Column.TEST_DATA:
            required = [column for column in required if column is not Column.STEPS]
        if (blank := sum(_lacks(case, Column.ASSERTIONS) for case in cases)) * 2 > len(cases):
            fix = "say what must be true after the steps; if a column does, map it under `review-suite.columns`"
            message = f"{blank} of {count(len(cases), 'case')} have no expected result"
            yield Problem(message, fix, line=cases[0].line, severity=MEDIUM)
    for case in cases:
        # In a document, a case leaves out the field itself.
        given = {*case.cells, Column.ASSERTIONS} if is_own else case.cells
        # In a workbook, one title may be merged over several cases.
        merged = {Column.TITLE} if is_own and case.sheet else set()
        empty = [column for column in required if column in given and column not in merged and _lacks(case, column)]
        names = ["Expected Result" if not case.is_enriched and c is Column.ASSERTIONS else c for c in empty]
        if empty:
            message = f"{' and '.join(names)} {'is' if len(empty) == 1 else 'are'} empty"
            # A person can run a case that has its result.
            severity = MEDIUM if is_own and Column.ASSERTIONS not in empty else None
            fix = "; ".join(_REQUIRED[column] for column in empty)
            yield Problem(message, fix, empty[0], case=case, severity=severity)


@suite_rule("S-007", BLOCKER, "Broken quoting, or a row with the wrong number of cells")
def broken_records(suite: Suite, _: RuleContext) -> Iterator[Problem]:
    cases = {
        line: case for case in reversed(suite.cases) if case.damaged for line in range(case.line, case.last_line + 1)
    }
    for flaw in suite.record_flaws:
        yield _from_flaw(flaw, cases.get(flaw.line))
