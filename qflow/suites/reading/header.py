"""Finds the header among title rows, and with it the separator and what each column is."""

import re
from collections.abc import Mapping
from itertools import chain, islice
from typing import NamedTuple

from qflow.suites.cases import Column, ReadError
from qflow.suites.reading.records import Record, RecordScanner
from qflow.text.splices import LINE_BREAK

ENRICHED = tuple(Column)[:15]
LEGACY = (
    *(Column.ID, Column.TITLE, Column.SECTION, Column.TYPE, Column.PRIORITY, Column.ESTIMATE),
    *(Column.PRECONDITIONS, Column.STEPS, Column.ASSERTIONS, Column.REFERENCES, Column.STATUS),
)
_ESSENTIAL = (Column.ID, Column.TITLE, Column.STEPS, Column.ASSERTIONS)
_ENRICHED_ONLY = frozenset(ENRICHED) - frozenset(LEGACY)
_NOT_LETTERS = re.compile(r"[\W_]+")
_SEPARATORS = ",;\t|"
_MOST_TITLE_LINES = 50
_LONGEST_HEADER = 20_000


def _key(name: str) -> str:
    """A header name without case, spacing, punctuation or a plural ending."""
    return _NOT_LETTERS.sub("", name.casefold()).removesuffix("s")


_SPELLINGS = {_key(column): column for column in Column} | {
    _key(name): column
    for column, names in {
        Column.ID: ("Case ID", "Test ID", "Test Case ID", "TC ID"),
        Column.TITLE: ("Case Title", "Test Title", "Test Case Title", "Test Name", "Test Case Name"),
        Column.EDGE_CASE_REFS: ("Edge Case References", "Edge Cases"),
        Column.STEPS: ("Test Steps",),
        Column.ASSERTIONS: ("Expected Result", "Expected", "Expected Outcome"),
        Column.REFERENCES: ("Refs",),
    }.items()
    for name in names
}


class Header(NamedTuple):
    scanner: RecordScanner
    record: Record
    positions: dict[Column, int]
    flaw: ReadError | None

    @property
    def names(self) -> dict[Column, str]:
        return {column: self.record.cells[position].text.strip() for column, position in self.positions.items()}

    @property
    def is_legacy(self) -> bool:
        return _is_legacy(self.positions)


def find_header(text: str, mapping: Mapping[str, str]) -> Header | None:
    """The first line that names an id column and another of ours, or any three. `mapping` is theirs to ours."""
    mapped = {_key(theirs): _SPELLINGS[_key(ours)] for theirs, ours in mapping.items()}
    starts = chain([0], (match.end() for match in LINE_BREAK.finditer(text)))
    for line, start in enumerate(islice(starts, _MOST_TITLE_LINES), 1):
        for scanner in (
            RecordScanner(text, mark) for mark in _SEPARATORS if mark in text[start : start + _LONGEST_HEADER]
        ):
            record = scanner.record(start, line)
            keys = [_key(cell.text[:100]) for cell in record.cells]
            positions = _positions(keys, mapped)
            if record.broken_at is None and len(positions) >= (2 if Column.ID in positions else 3):
                is_mapped = any(key in mapped for key in keys)
                return Header(scanner, record, positions, _flaw(record, keys, positions, is_mapped))
    return None


def _positions(keys: list[str], mapped: Mapping[str, Column]) -> dict[Column, int]:
    """Config outranks our own spellings, and the first of two columns outranks the second."""
    positions: dict[Column, int] = {}
    for spellings in (mapped, _SPELLINGS):
        for position, key in enumerate(keys):
            if key in spellings and (spellings is mapped or key not in mapped):
                positions.setdefault(spellings[key], position)
    return positions


def _is_legacy(positions: Mapping[Column, int]) -> bool:
    if Column.STEPS not in positions:
        return not positions.keys() & _ENRICHED_ONLY
    return len(positions.keys() & _ENRICHED_ONLY) * 2 < len(_ENRICHED_ONLY)


def _flaw(record: Record, keys: list[str], positions: dict[Column, int], is_mapped: bool) -> ReadError | None:
    legacy = _is_legacy(positions)
    wanted = _ESSENTIAL if is_mapped else LEGACY if legacy else ENRICHED
    line, shown = record.cells[0].line, ",".join(cell.text for cell in record.cells)
    missing = [
        "Expected Result" if legacy and column is Column.ASSERTIONS else column
        for column in wanted
        if column not in positions
    ]
    if missing:
        fix = f"add {', '.join(missing)} to the header, or map your own names under `review-suite.columns`"
        form = "" if is_mapped else " of the legacy format" if legacy else " of the enriched format"
        count = f"{len(missing)} columns" if len(missing) > 1 else "a column"
        return ReadError(line, f"the header lacks {count}{form}: {', '.join(missing)}", fix, text=shown)
    for column, position in positions.items():
        if keys.count(keys[position]) > 1:
            return ReadError(
                line, f"the header has {column} twice", f"rename or remove one {column} column", text=shown
            )
    return None
