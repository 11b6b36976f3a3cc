"""The rows below a header. A broken record yields a flaw, and what could be saved of it."""

import csv
import re
from collections.abc import Iterator
from io import StringIO
from typing import NamedTuple

from qflow.report.console import count
from qflow.suites.cases import Cell, Column, ReadError
from qflow.suites.reading import recovery
from qflow.suites.reading.header import Header
from qflow.suites.reading.records import MOST_CELLS, Record, RecordScanner, with_plain_breaks
from qflow.suites.reading.recovery import CASE_ID, RecordShape

# The most that Google Sheets allows; Excel allows less.
LONGEST_CELL = 50_000
_NOT_A_NOTE = re.compile(rf'{CASE_ID}\Z|[<=>|]{{7}}|\[|.*"', re.DOTALL)
_CONFLICT_MARKERS = ("<<<<<<< ", ">>>>>>> ", "||||||| ")


class Row(NamedTuple):
    cells: list[Cell]
    flaw: ReadError | None = None
    damaged: bool = False
    # False if the cells could not be matched to the columns.
    aligned: bool = True


def read_rows(header: Header, is_strict: bool) -> Iterator[Row]:
    """The rows below the header. Unless `is_strict`, short rows, notes and repeated headers are kept."""
    scanner, start, line = header.scanner, header.record.end, header.record.next_line
    names = [cell.text for cell in header.record.cells]
    layout = RecordShape(len(names), header.positions.get(Column.ID, 0))
    widths = _accepted_widths(header)
    # A form's rows of labels and values may be wider than its table of steps.
    width = max(len(names), *(len(row.cells) for row in rows_above(header)), 0)
    while start < len(scanner.text):
        record = scanner.record(start, line)
        is_unbroken = record.broken_at is None
        if record.is_blank or (is_strict and (_is_note(record) or _repeats_header(record, names))):
            pass
        elif is_unbroken and (len(record.cells) in widths if is_strict else not _is_shifted(record, width)):
            yield _within_limit(Row(record.cells))
        elif not (is_strict or is_unbroken) and (lenient := _as_a_spreadsheet_reads(scanner, start, line, len(names))):
            flaw = _misquoted(scanner, record, lenient.end, "")
            yield Row(lenient.cells, flaw, damaged=True)
            record = lenient
        else:
            end = record.end if is_unbroken and not is_strict else recovery.next_record_start(scanner, start, layout)
            yield from map(_within_limit, _recover(scanner, record, (start, end), line, layout))
            record = Record([], end, line + with_plain_breaks(scanner.text[start:end]).count("\n"))
        start, line = record.end, record.next_line


def rows_above(header: Header) -> Iterator[Row]:
    start, line = 0, 1
    while start < header.record.cells[0].start and (record := header.scanner.record(start, line)).broken_at is None:
        yield Row(record.cells)
        start, line = record.end, record.next_line


def _as_a_spreadsheet_reads(scanner: RecordScanner, start: int, line: int, width: int) -> Record | None:
    """A record with stray quotes, if ignoring them gives the right number of cells."""
    lines = StringIO(scanner.text[start : start + LONGEST_CELL], newline="")
    reader = csv.reader(lines, delimiter=scanner.separator)
    cells = [Cell(with_plain_breaks(text), line) for text in next(reader)]
    return Record(cells, start + lines.tell(), line + reader.line_num) if len(cells) == width else None


def _is_shifted(record: Record, width: int) -> bool:
    """Whether a separator in a cell's text has pushed the later cells out of their columns."""
    surplus = record.cells[width:]
    return bool(surplus) and (any(cell.text.strip() for cell in surplus) or any(map(_follows_comma, record.cells)))


def _follows_comma(cell: Cell) -> bool:
    return cell.text.startswith(" ") and cell.end - cell.start == len(cell.text) and not cell.text.isspace()


def _within_limit(row: Row) -> Row:
    if not row.cells or row.cells[-1].end - row.cells[0].start <= LONGEST_CELL:
        return row
    longest = max(row.cells, key=lambda cell: len(cell.text))
    if len(longest.text) <= LONGEST_CELL:
        return row
    message = f"a cell is longer than the limit of {LONGEST_CELL:,} characters"
    flaw = ReadError(longest.line, message, "split the case, or move the data to a fixture")
    return Row(row.cells, row.flaw or flaw, damaged=True, aligned=False)


def _accepted_widths(header: Header) -> set[int]:
    """The header's width, with or without unnamed columns at its end; or one more, if every row ends in a separator."""
    cells = header.record.cells
    named = max(position for position, cell in enumerate(cells, 1) if cell.text.strip())
    first = header.scanner.record(header.record.end, 0)
    second = header.scanner.record(first.end, 0)
    padded = len(first.cells) == len(second.cells) > named and not first.cells[-1].text + second.cells[-1].text
    return set(range(named, max(len(cells), len(first.cells) if padded else 0) + 1))


def _is_note(record: Record) -> bool:
    """A heading, comment or total between the cases: text in the first cell alone."""
    if record.broken_at is not None:
        return False
    first, *others = record.cells
    if first.text.startswith("# "):
        return len(others) < 3 or not others[0].text
    return not any(cell.text.strip() for cell in others) and not _NOT_A_NOTE.match(first.text.strip())


def _repeats_header(record: Record, names: list[str]) -> bool:
    return len(record.cells) == len(names) and all(
        cell.text.lstrip("\ufeff") == name for cell, name in zip(record.cells, names, strict=True)
    )


def _recover(
    scanner: RecordScanner, record: Record, span: tuple[int, int], line: int, layout: RecordShape
) -> Iterator[Row]:
    cells = recovery.split_loosely(scanner, *span, line)
    if len(cells) >= MOST_CELLS:
        yield Row([], ReadError(line, f"the row reaches the limit of {MOST_CELLS:,} cells", "remove the surplus cells"))
        return
    if (shown := scanner.around(span[0])[0]).startswith(_CONFLICT_MARKERS) or shown == "=======":
        flaw = ReadError(line, "a merge conflict marker is left in the file", "resolve the conflict", text=shown)
        yield Row([], flaw)
        return
    case_id = cells[layout.id_position].text.strip()[:60] if layout.id_position < len(cells) else ""
    if rows := recovery.split_joined(cells, layout):
        hidden = rows[1][0]
        fix = f"put a line break before {hidden.text}"
        flaw = ReadError(
            hidden.line, f"{hidden.text} starts on the same record", fix, case_id, *scanner.around(hidden.end - 2)
        )
        yield from (Row(row, flaw if row is rows[0] else None, damaged=True) for row in rows)
        return
    if record.broken_at is None:
        flaw = _miscounted(record, len(cells) == layout.width, layout.width, case_id, shown)
    else:
        flaw = _misquoted(scanner, record, span[1], case_id)
    undoubled = recovery.split_loosely(scanner, *span, line, doubles_quotes=False)
    aligned = recovery.rejoin_split(cells, layout, scanner) or recovery.rejoin_split(undoubled, layout, scanner)
    yield Row(aligned or cells, flaw, damaged=True, aligned=aligned is not None)


def _miscounted(record: Record, spans_lines: bool, width: int, case_id: str, shown: str) -> ReadError:
    found, line = len(record.cells), record.cells[0].line
    if spans_lines:
        fix = "put double quotes around the cell that holds a line break"
    elif found > width:
        fix = "put double quotes around each cell that holds a separator, or add the columns to the header"
    else:
        fix = f"add {count(width - found, 'more cell')}, so that each value is under its own column"
    return ReadError(line, f"the row has {count(found, 'cell')} and the header has {width}", fix, case_id, shown)


def _misquoted(scanner: RecordScanner, record: Record, end: int, case_id: str) -> ReadError:
    start = record.end
    inside = re.compile(r'"(?:[^"]++|"")*+').match(scanner.text, start)
    if not inside or inside.end() >= end:
        message, fix, at = "a quoted cell is never closed", "end the cell with a double quote", start
    elif scanner.text[inside.end() - 1] == "\\":
        message, fix, at = "a quote is escaped with a backslash", 'write "" for each \\" in the cell', inside.end()
    else:
        message, fix, at = "a quoted cell holds a bare quote", 'write "" for each " inside the cell', inside.end()
    line = record.next_line + with_plain_breaks(scanner.text[start:at]).count("\n")
    return ReadError(line, message, fix, case_id, *scanner.around(at))
