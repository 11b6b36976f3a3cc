"""Reads a table of cases, in which a case may take one row or a row for each step."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from qflow.suites.cases import Cell, Column, SuiteFormat
from qflow.suites.reading.builder import CaseBuilder
from qflow.suites.reading.columns import (
    ESSENTIAL,
    ROW_KIND,
    SCRIPT,
    STEP_NUMBER,
    ColumnNames,
    choose_columns,
    key_of,
)
from qflow.suites.reading.content import are_phrases, are_steps, is_ordinal, looks_like_case_id, most
from qflow.suites.reading.header import format_of
from qflow.suites.reading.items import items_of
from qflow.suites.reading.rows import Row

# The id and the title come first.
_FIELDS = tuple(column for column in Column if column not in SCRIPT)
_NOT_CASES = frozenset(map(key_of, ("Precondition", "Test Set", "Test Plan", "Shared Steps", "Story", "Bug", "Epic")))


class _TableRow(NamedTuple):
    source: Row
    id: str
    title: str
    number: str
    parts: list[tuple[Cell | None, Cell | None]]

    @property
    def is_scripted(self) -> bool:
        """Whether the table has a column for steps or results."""
        return any(cell for part in self.parts for cell in part)

    @property
    def has_script(self) -> bool:
        return any(cell and cell.text.strip() for part in self.parts for cell in part)


class CaseTable:
    def __init__(self, header: Sequence[Cell], rows: Sequence[Row], names: ColumnNames) -> None:
        self._header = header
        self._rows = rows
        values: list[list[str]] = [[] for _ in header]
        for row in rows:
            filled = [
                (each, text) for each, cell in zip(values, row.cells, strict=False) if (text := cell.text.strip())
            ]
            for each, text in filled if len(filled) > 1 and row.aligned else ():
                each.append(text)
        matches = [names.likely(cell.text) for cell in header]
        self._columns = choose_columns(matches, values)
        self._positions = dict(self._columns.positions)
        if Column.ID not in self._positions and values[0] and most(values[0], looks_like_case_id):
            self._positions = {role: each for role, each in self._positions.items() if each != [0]} | {Column.ID: [0]}
        ids, titles = (values[self._positions[role][0]] if role in self._positions else [] for role in ESSENTIAL[:2])
        self._has_ids = bool(ids)
        self._has_row_numbers = bool(ids) and all(map(is_ordinal, ids))
        if self._has_row_numbers and len(set(ids[:2])) == 2 and 1 < len(titles) == ids.count(ids[0]) < len(ids):
            # The numbers start again with each title, so they count steps.
            self._positions[STEP_NUMBER], self._has_ids = self._positions.pop(Column.ID), False
        self._doubtful = [*self._columns.doubtful]
        self._take_unknown_columns(
            {at: each for at, each in enumerate(values) if not matches[at] and are_phrases(each)}
        )
        self.format = format_of(self.names, len(header))

    def _take_unknown_columns(self, free: dict[int, list[str]]) -> None:
        """Give unknown columns of phrases the roles that are still missing, by content and position."""
        at = {role: each[0] for role, each in self._positions.items()}

        def take(column: Column, positions: Iterable[int]) -> None:
            if column not in at and not self._columns.numbered and (found := [*positions]):
                at[column], self._positions[column] = found[0], found[:1]
                self._doubtful.append(column)
                del free[found[0]]

        before_steps = at.get(STEP_NUMBER, at.get(Column.STEPS, at.get(Column.ASSERTIONS, len(self._header))))
        take(Column.STEPS, (each for each in free if each - 1 == at.get(STEP_NUMBER)))
        take(Column.STEPS, (each for each in free if each > at.get(Column.TITLE, 1) and are_steps(free[each])))
        take(Column.TITLE, (each for each in free if at.get(Column.ID, -1) < each < before_steps))
        after_steps = (at.get(Column.STEPS), at.get(Column.TEST_DATA) if Column.STEPS in at else None)
        take(Column.ASSERTIONS, (each for each in free if each - 1 in after_steps))

    @cached_property
    def names(self) -> dict[Column, str]:
        """The table's own heading for each column that it has."""
        positions = {role: each[0] for role, each in self._positions.items()}
        for numbered in self._columns.numbered:
            positions = {**numbered, **positions}
        return {
            column: " ".join(self._header[positions[column]].text.split()) for column in Column if column in positions
        }

    @property
    def doubts(self) -> dict[Column, str]:
        return {column: self.names[column] for column in self._doubtful if self.names.get(column)}

    @property
    def holds_only_steps(self) -> bool:
        """Whether nothing in the table names a case."""
        return Column.TITLE not in self._columns.positions and (self._has_row_numbers or not self._has_ids)

    def add_steps_to(self, case: CaseBuilder) -> None:
        for row in self._read_rows():
            if row.has_script:
                self._extend(case, row, _FIELDS[2:])

    def cases(self, section: Cell | None = None) -> Iterator[CaseBuilder]:
        """The table's cases. Under a heading, rows with neither id nor title are a case each."""
        is_flat = section and self.holds_only_steps and not self._has_ids
        groups = [[row] for row in self._read_rows()] if is_flat else self._groups()
        # A row numbered 2, with no steps, is the heading of rows 2.1 and 2.2.
        parents = {rows[0].id.rpartition(".")[0] for rows in groups} - {""}
        for rows in groups:
            first = rows[0]
            filled = [cell for cell in first.source.cells if cell.text.strip()]
            is_named = first.title and (first.id if self._has_ids else len(filled) > 1 or not first.is_scripted)
            is_named = is_named and first.id not in parents
            if not (is_named or first.source.damaged or any(row.has_script for row in rows)):
                section = section if is_ordinal(filled[0].text) and len(filled) == 1 else filled[-1]
                continue
            case = CaseBuilder(first.source.cells[0].line, format=self.format, doubts=self.doubts)
            case.layout = "several rows" if len(rows) > 1 else case.layout
            for row in rows:
                self._extend(case, row, _FIELDS)
            # A section is often written once, in a merged cell.
            section = case.fields[Column.SECTION] if case.text(Column.SECTION) else section
            if section and self.format is SuiteFormat.OWN and not case.text(Column.SECTION):
                case.add(Column.SECTION, Cell(section.text, case.line), "")
            yield case

    def _groups(self) -> list[list[_TableRow]]:
        groups: list[list[_TableRow]] = []
        for row in self._read_rows():
            if groups and self._continues(groups[-1], row):
                groups[-1].append(row)
            else:
                groups.append([row])
        return groups

    def _continues(self, group: Sequence[_TableRow], row: _TableRow) -> bool:
        first = group[0]
        if first.id and not row.id and row.has_script and len(group) == 1 and not first.has_script:
            return True
        if (row.id and row.id != first.id) or (row.title and row.title != first.title) or not row.source.aligned:
            return False
        if not (row.id or row.title):
            if first.id or first.title:
                return row.has_script or STEP_NUMBER in self._positions
            return bool(row.number) and row.number != first.number
        if row.number:
            return row.number != first.number
        # A row that repeats the id or the title is a further step, unless it is a whole case or a copy.
        steps, first_steps = (each.parts[0][0] if each.parts else None for each in (row, first))
        numbers = [item.number for item in items_of(steps)] if steps else []
        is_copy = bool(row.title and steps and first_steps and steps.text == first_steps.text and len(group) == 1)
        return bool(steps) and row.has_script and numbers[:2] != [1, 2] and not is_copy

    def _read_rows(self) -> Iterator[_TableRow]:
        for row in self._rows:
            if key_of(self._text(row, ROW_KIND)[:30]) in _NOT_CASES:
                continue
            parts = [(self._cell(row, Column.STEPS), self._cell(row, Column.ASSERTIONS))]
            if self._columns.numbered:
                each = [
                    (_at(row, numbered.get(Column.STEPS)), _at(row, numbered.get(Column.ASSERTIONS)))
                    for numbered in self._columns.numbered
                ]
                parts = [(parts[0][0], None), *each, (None, parts[0][1])]
            texts = (self._text(row, role) for role in (Column.ID, Column.TITLE, STEP_NUMBER))
            id, title, number = texts
            yield _TableRow(row, id, title, number, parts if row.aligned else [])

    def _extend(self, case: CaseBuilder, row: _TableRow, fields: Sequence[Column]) -> None:
        for column in fields if row.source.aligned else (Column.ID,):
            if column in self._positions and (cell := self._cell(row.source, column)):
                case.add(column, cell, self.names[column])
        case.parts += row.parts
        case.labels = {column: self.names[column] for column in SCRIPT if column in self.names} | case.labels
        case.damaged |= row.source.damaged
        case.last_line = row.source.cells[-1].line_at(len(row.source.cells[-1].text))

    def _cell(self, row: Row, role: str) -> Cell | None:
        """The first of the role's cells that is filled. A short row's missing cells are empty."""
        cells = [_at(row, position) or Cell("", row.cells[0].line) for position in self._positions.get(role, ())]
        return next((cell for cell in cells if cell.text.strip()), cells[0] if cells else None)

    def _text(self, row: Row, role: str) -> str:
        cell = self._cell(row, role)
        return cell.text.strip() if cell else ""


def _at(row: Row, position: int | None) -> Cell | None:
    return row.cells[position] if position is not None and position < len(row.cells) else None
