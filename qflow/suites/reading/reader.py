"""Turns a suite file into cases."""

from dataclasses import replace

from qflow.suites.cases import Case, Cell, Column, ManifestEntry, ReadError, Suite
from qflow.suites.config import Config
from qflow.suites.reading.header import ENRICHED, LEGACY, Header, find_header
from qflow.suites.reading.rows import Row, read_rows
from qflow.suites.reading.text import decode

# The most that Google Sheets allows; Excel allows less.
LONGEST_CELL = 50_000
_WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def is_table(file: str) -> bool:
    return file.lower().endswith((".csv", ".tsv"))


def read_suite(data: bytes, entry: ManifestEntry, config: Config) -> Suite:
    """Never raises: what cannot be read becomes a flaw of the suite."""
    if data.startswith(_WORKBOOK_SIGNATURES):
        return unreadable(entry, "the file is a workbook, not CSV", "save it as CSV UTF-8")
    if data.startswith(b"version https://git-lfs"):
        return unreadable(entry, "the file is a Git LFS pointer", "store it in git itself: run `git lfs untrack`")
    if not (decoded := decode(data, config.encoding)):
        return unreadable(entry, "the file is not text", "save it as CSV UTF-8, or set `review-suite.encoding`")
    if not (header := find_header(decoded.text, config.columns)):
        fix = f"start the file with {','.join(ENRICHED)}, or map your own names under `review-suite.columns`"
        return unreadable(entry, "no header row was found" if decoded.text.strip() else "the file is empty", fix)
    cases: list[Case] = []
    flaws = []
    for row in map(_within_limit, read_rows(header)):
        if row.flaw:
            flaws.append(row.flaw)
        if not row.cells:
            continue
        case = _case(row, header, entry)
        if config.columns and cases and _continues(case, cases[-1]):
            cases[-1] = _extended(cases[-1], case)
        else:
            cases.append(case)
    return Suite(entry, tuple(cases), header.names, header.is_legacy, header.flaw, tuple(flaws))


def unreadable(entry: ManifestEntry, message: str, fix: str) -> Suite:
    return Suite(entry, (), header_flaw=ReadError(1, message, fix))


def _within_limit(row: Row) -> Row:
    if not row.cells or row.cells[-1].end - row.cells[0].start <= LONGEST_CELL:
        return row
    longest = max(row.cells, key=lambda cell: len(cell.text))
    if len(longest.text) <= LONGEST_CELL:
        return row
    message = f"a cell is longer than the limit of {LONGEST_CELL:,} characters"
    flaw = ReadError(longest.line, message, "split the case, or move the data to a fixture")
    return Row(row.cells, row.flaw or flaw, damaged=True, aligned=False)


def _case(row: Row, header: Header, entry: ManifestEntry) -> Case:
    positions = header.positions if row.aligned else _salvageable(row, header)
    cells = {column: row.cells[position] for column, position in positions.items() if position < len(row.cells)}
    case_id = cells[Column.ID].text.strip() if Column.ID in cells else ""
    last = row.cells[-1]
    last_line = last.line + last.text.count("\n")
    return Case(entry, case_id[:200], row.cells[0].line, last_line, cells, header.is_legacy, row.damaged)


def _salvageable(row: Row, header: Header) -> dict[Column, int]:
    """The columns of a miscounted row that can still be trusted."""
    width = len(header.record.cells)
    for form in (ENRICHED, LEGACY):
        if width < len(row.cells) == len(form) and tuple(header.positions) == form[:width]:
            return {column: position for position, column in enumerate(form)}
    return {column: position for column, position in header.positions.items() if column is Column.ID}


def _continues(row: Case, case: Case) -> bool:
    """Exports with a row for each step leave the id blank on later rows, or repeat it."""
    same = row.id in ("", case.id) and (not row.title or (row.id == case.id and row.title == case.title))
    return same and row.is_whole and case.is_whole


def _extended(case: Case, row: Case) -> Case:
    cells = dict(case.cells)
    for column in (Column.STEPS, Column.ASSERTIONS, Column.TEST_DATA):
        if not row.is_blank(column):
            cells[column] = row.cells[column] if case.is_blank(column) else _joined(cells[column], row.cells[column])
    return replace(case, cells=cells, last_line=row.last_line, damaged=True)


def _joined(first: Cell, second: Cell) -> Cell:
    later = (*first.later_rows, (len(first.text) + 1, second.line))
    return first._replace(text=f"{first.text}\n{second.text}", later_rows=later)
