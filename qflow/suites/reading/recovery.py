"""Gets past a broken record, and saves its cells where they can be told apart with confidence."""

import re
from itertools import pairwise
from typing import NamedTuple

from qflow.suites.cases import Cell
from qflow.suites.reading.records import MOST_CELLS, RecordScanner, with_plain_breaks
from qflow.text.splices import LINE_BREAK

CASE_ID = r"[A-Z][A-Z0-9]{0,20}(?:-[A-Z0-9]{1,20}){0,8}-\d{1,9}[A-Za-z]?"
_TRAILING_ID = re.compile(rf"{CASE_ID}\Z")
_ESCAPED_QUOTE = re.compile(r'\\"|""')
_MOST_SURPLUS_CELLS = 200


class RecordShape(NamedTuple):
    width: int
    id_position: int


def next_record_start(scanner: RecordScanner, start: int, layout: RecordShape) -> int:
    """The next line that begins with a case id, or that is a whole record."""
    mark = re.escape(scanner.separator)
    begins_case = re.compile(rf'(?:[^{mark}\r\n]*+{mark}){{{layout.id_position}}}("?){CASE_ID}\1{mark}(?! [a-z])')
    for line_break in LINE_BREAK.finditer(scanner.text, start):
        if begins_case.match(scanner.text, line_break.end()) or _is_whole(scanner, line_break.end(), layout):
            return line_break.end()
    return len(scanner.text)


def _is_whole(scanner: RecordScanner, start: int, layout: RecordShape) -> bool:
    record = scanner.record(start, 0, layout.width)
    if record.broken_at is not None or len(record.cells) != layout.width:
        return False
    return not re.search(r'["\[\]\n]|\S \S+ \S', record.cells[layout.id_position].text)


def split_loosely(scanner: RecordScanner, start: int, end: int, line: int, doubles_quotes: bool = True) -> list[Cell]:
    """Split a broken record leniently: a quote ends a cell only where a separator and a new cell follow it."""
    mark = re.escape(scanner.separator)
    end = start + len(scanner.text[start:end].rstrip("\r\n"))
    doubled = '""|' if doubles_quotes else ""
    inside = rf'[^"\\]++|\\"(?!{mark}"|\Z)|{doubled}\\|"(?!{mark}(?! )|\Z)'
    cell = re.compile(rf'"(?P<quoted>(?:{inside})*+)(?:"|\Z)|(?P<bare>[^{mark}]*+)')
    cells: list[Cell] = []
    while start <= end and len(cells) < MOST_CELLS and (match := cell.match(scanner.text, start, end)):
        value = match["bare"] if match["quoted"] is None else _ESCAPED_QUOTE.sub('"', match["quoted"])
        cells.append(Cell(with_plain_breaks(value), line, start, match.end()))
        line += cells[-1].text.count("\n")
        start = match.end() + 1
    return cells


def split_joined(cells: list[Cell], layout: RecordShape) -> list[list[Cell]] | None:
    """The records of a line that lost the break between two or more cases."""
    step = layout.width - 1
    if layout.id_position or not step or len(cells) <= layout.width or (len(cells) - 1) % step:
        return None
    rows = [cells[first : first + layout.width] for first in range(0, len(cells) - 1, step)]
    for row, following in pairwise(rows):
        shared = row[-1]
        if not (case_id := _TRAILING_ID.search(shared.text.rstrip('"'))):
            return None
        row[-1] = shared._replace(text=shared.text[: case_id.start()].strip('"'))
        following[0] = shared._replace(text=case_id[0])
    return rows


def rejoin_split(cells: list[Cell], layout: RecordShape, scanner: RecordScanner) -> list[Cell] | None:
    """Join again the cells that an unquoted separator cut in two, if that gives exactly the right number."""
    if not 0 <= len(cells) - layout.width <= _MOST_SURPLUS_CELLS:
        return None
    for was_cut in (_follows_prose, _leaves_bracket_open, _leaves_quote_open):
        if len(cells) <= layout.width:
            break
        joined = cells[:1]
        for cell in cells[1:]:
            if was_cut(joined[-1].text, cell.text):
                joined[-1] = _rejoined(joined[-1], cell, scanner)
            else:
                joined.append(cell)
        cells = joined
    return cells if len(cells) == layout.width else None


def _rejoined(first: Cell, second: Cell, scanner: RecordScanner) -> Cell:
    """Join two cells into one, with the separator and the quotes beside it as text."""
    before = '"' if scanner.text[first.start] == '"' == scanner.text[first.end - 1] else ""
    after = '"' if scanner.text.startswith('"', second.start) else ""
    return first._replace(text=first.text + before + scanner.separator + after + second.text, end=second.end)


def _follows_prose(_: str, after: str) -> bool:
    return after.startswith(" ")


def _leaves_bracket_open(before: str, _: str) -> bool:
    return sum(map(before.count, "([{")) > sum(map(before.count, ")]}"))


def _leaves_quote_open(before: str, _: str) -> bool:
    return before.count('"') % 2 == 1
