"""Finds the tables of cases, and the forms of labels and values, among the rows of a sheet."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import NamedTuple

from qflow.suites.cases import Cell, Column
from qflow.suites.reading.columns import ESSENTIAL, SCRIPT, Certainty, ColumnNames, is_header, key_of
from qflow.suites.reading.content import is_ordinal, looks_like_case_id, names_several_cases, split_id
from qflow.suites.reading.rows import Row
from qflow.suites.reading.tables import CaseTable

# Guessing at headings is slow, and a table's first header is near the top.
_MOST_TITLE_ROWS = 50
# So near the top, a header need not have one name that is listed.
_MOST_UNNAMED = 3
_LONGEST_SUBHEADING = 20


class LabelledText(NamedTuple):
    label: str
    # A `Column`, another role of columns.toml, or empty if the label is not known.
    role: str
    value: Cell


class GridReader:
    """Reads the sheets or tables of one file in order, since a table may go on without its header."""

    def __init__(self, names: ColumnNames) -> None:
        self._names = names
        self._labels: set[str] = set()
        self._header: Row | None = None

    def read(self, rows: Sequence[Row]) -> Iterator[LabelledText | CaseTable]:
        rows = self._with_header([row for row in rows if _filled(row)])
        start = 0
        while start < len(rows):
            header = next((at for at in range(start, len(rows)) if self._is_header(rows, at)), len(rows))
            yield from self._form(rows[start:header])
            if header == len(rows):
                return
            two_tiers = self._with_second_tier(*rows[header : header + 3])
            self._header, first = (two_tiers, header + 2) if two_tiers else (rows[header], header + 1)
            start = next((at for at in range(first, len(rows)) if self._ends_table(rows[at])), len(rows))
            body = [row for row in rows[first:start] if not self._is_header_cut_short(row)]
            table = CaseTable(self._header.cells, body, self._names)
            if header and table.holds_only_steps and _announces_a_case(rows[header - 1]):
                yield LabelledText(Column.TITLE, Column.TITLE, _filled(rows[header - 1])[0])
            yield table

    def _with_header(self, rows: list[Row]) -> list[Row]:
        """Turns a table that has a column for each case, and gives one that was split its header back."""
        if rows and self._header and len(rows[0].cells) == len(self._header.cells) and _opens_with_id(rows[0]):
            return [self._header, *rows]
        if not 2 < len(rows) < _MOST_TITLE_ROWS or min(len(_filled(row)) for row in rows) < 3:
            return rows
        labels = [self._names.named(row.cells[0].text) for row in rows]
        has_script = {*SCRIPT} <= {match.role for each in labels for match in each}
        if has_script and not any(self._names.named(row.cells[2].text) for row in rows):
            return [Row([*column]) for column in zip(*(row.cells for row in rows), strict=False)]
        return rows

    def _with_second_tier(self, header: Row, *below: Row) -> Row | None:
        """The header, if the row below holds short headings that divide a merged one."""
        if len(below) < 2 or below[0].cells[0].text.strip() or not below[1].cells[0].text.strip():
            return None
        pairs = [*zip_longest(header.cells, below[0].cells, fillvalue=Cell("", 0))]
        is_merged = any(lower.text.strip() and not upper.text.strip() for upper, lower in pairs)
        if not is_merged or any(len(lower.text) > _LONGEST_SUBHEADING for _, lower in pairs):
            return None
        return Row([lower if self._names.named(lower.text) else upper for upper, lower in pairs])

    def _is_header(self, rows: Sequence[Row], at: int) -> bool:
        headings = [cell.text for cell in _filled(rows[at])]
        named = [self._names.named(heading) for heading in headings]
        if is_header(named) or self._repeats_header(headings):
            return True
        if at >= _MOST_TITLE_ROWS or len(headings) < 2:
            return False
        # Whatever its headings are, rows that open with TC-1 and TC-2 are cases.
        below = rows[at + 1 : at + 3]
        is_above_ids = len(headings) > 2 and len(below) > 1 and all(map(_opens_with_id, below))
        # A form gives its expected result a row of its own.
        has_result = any(each[0][:3:2] == (Certainty.NAMED, Column.ASSERTIONS) for each in named[2:] if each)
        is_likely = (any(named) or at < _MOST_UNNAMED) and is_header([*map(self._names.likely, headings)])
        return is_likely or (has_result and len(below) > 1) or (is_above_ids and not _opens_with_id(rows[at]))

    def _repeats_header(self, headings: list[str]) -> bool:
        earlier = [cell.text for cell in _filled(self._header)] if self._header else []
        return len(headings) == len(earlier) > 2 and headings[0] == earlier[0]

    def _is_header_cut_short(self, row: Row) -> bool:
        """Whether the row has the header's first headings again, and leaves the other columns as they were."""
        if not self._header or row.cells[0].text != self._header.cells[0].text:
            return False
        headings, earlier = ([cell.text for cell in _filled(each)] for each in (row, self._header))
        return 2 < len(headings) < len(earlier) and headings == earlier[: len(headings)]

    def _ends_table(self, row: Row) -> bool:
        """A table ends at a form's first label, or at a header in which nearly every heading is known."""
        if self._is_header_cut_short(row):
            return False
        headings = [cell.text for cell in _filled(row)]
        if self._repeats_header(headings) or key_of(headings[0][:60]) in self._labels:
            return True
        named = [self._names.named(heading) for heading in headings]
        sure = [each[0] for each in named if each and each[0].certainty <= Certainty.NAMED and not each[0].number]
        opens_surely = bool(named[0]) and named[0][0] in sure and named[0][0].role in ESSENTIAL[:2]
        return (opens_surely or len(sure) * 2 > len(named)) and is_header(named)

    def _form(self, rows: Sequence[Row]) -> Iterator[LabelledText]:
        """A value follows its label in the same row, and may go on in the rows below."""
        fields: list[tuple[str, str, list[Cell]]] = []
        for row in rows:
            filled = _filled(row)
            may_continue = bool(fields) and (filled[0] is not row.cells[0] or is_ordinal(filled[0].text))
            is_open = may_continue and fields[-1][1] in (*SCRIPT, Column.PRECONDITIONS)
            follows_label = False
            for cell in filled:
                if not follows_label and (role := self._names.role_of(cell.text, cell.text.rstrip().endswith(":"))):
                    fields.append((cell.text, role, []))
                    follows_label, is_open = True, False
                elif follows_label or (is_open and not is_ordinal(cell.text)):
                    fields[-1][2].append(cell)
                    follows_label = False
        for label, role, cells in (field for field in fields if field[2]):
            self._labels |= {key_of(label)} if role in tuple(Column) else set()
            yield LabelledText(label, role, Cell.of_lines([line for cell in cells for line in cell.lines()]))


def _filled(row: Row) -> list[Cell]:
    return [cell for cell in row.cells if cell.text.strip()]


def _announces_a_case(row: Row) -> bool:
    """Whether the row is one cell such as "Test case 2: sign in"."""
    first, *others = (cell.text.strip() for cell in _filled(row))
    is_a_test = looks_like_case_id(split_id(first)[0]) or first.lower().startswith("test case ")
    return is_a_test and not others and not names_several_cases(first)


def _opens_with_id(row: Row) -> bool:
    return looks_like_case_id(row.cells[0].text.strip())
