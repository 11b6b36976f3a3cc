"""Records and cells with their places in the file, which the `csv` module cannot give and edits need."""

import re
from functools import partial
from typing import NamedTuple

from qflow.secrets import mask
from qflow.suites.cases import Cell
from qflow.text.splices import LINE_BREAK, first_line_break

MOST_CELLS = 2_000
_LONGEST_FIRST_ROW = 20_000
# Twice as fast as calling the class, for the commonest object of a review.
_new_cell = partial(tuple.__new__, Cell)


def with_plain_breaks(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


class Record(NamedTuple):
    cells: list[Cell]
    # Where the next record starts.
    end: int
    next_line: int
    # Where the quoting breaks, if it does. The cells are then those before it.
    broken_at: int | None = None

    @property
    def is_blank(self) -> bool:
        return self.broken_at is None and not any(cell.text.strip() for cell in self.cells)


class RecordScanner:
    """Reads well-formed records, starting at any offset."""

    def __init__(self, text: str, separator: str) -> None:
        self.text = text
        self.separator = separator
        mark = re.escape(separator)
        # Some tools leave a carriage return at the end of a cell. It ends a row only where the first row's does.
        stray = "" if first_line_break(text[:_LONGEST_FIRST_ROW]) == "\r" else rf"(?:\r(?={mark}))?"
        quoted, bare = r' *"([^"]*+(?:""[^"]*+)*+)" *', rf'(?!")([^{mark}\r\n]*+){stray}'
        self._cell = re.compile(rf"(?:{quoted}|{bare})({mark}|\r\n|\r|\n|\Z)")

    def record(self, start: int, line: int, most_cells: int = MOST_CELLS) -> Record:
        cells: list[Cell] = []
        while len(cells) < most_cells and (match := self._cell.match(self.text, start)):
            quoted, bare, ending = match.groups()
            value = bare if quoted is None else with_plain_breaks(quoted.replace('""', '"'))
            end, following = match.span(3)
            cells.append(_new_cell((value, line, start, end, ())))
            line += value.count("\n") if quoted else 0
            start = following
            if ending != self.separator:
                return Record(cells, start, line + 1)
        return Record(cells, start, line, broken_at=start)

    def around(self, offset: int) -> tuple[str, int]:
        """The text on both sides of an offset, within its physical line, and where in that the offset is."""
        # Secrets are masked first: the end of one would not be recognised.
        before = LINE_BREAK.split(mask(self.text[max(offset - 400, 0) : offset])[-60:])[-1]
        return before + LINE_BREAK.split(mask(self.text[offset : offset + 400])[:100])[0], len(before)
