"""Puts new cell values into a suite's bytes, and leaves every other byte as it was."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property

from qflow.suites.cases import Case, Cell, Column
from qflow.suites.config import Config
from qflow.suites.edits import CellEdit
from qflow.suites.reading.columns import ColumnNames
from qflow.suites.reading.header import find_header
from qflow.suites.reading.reader import is_markdown
from qflow.suites.reading.text import decode
from qflow.text.diffs import differences
from qflow.text.splices import LINE_BREAK, Splice, first_line_break, spliced

_NEVER_EDITED = (Column.ID, Column.TITLE, Column.STATUS)
_FORMULA_START = ("=", "+", "-", "@")


def edited(case: Case, edits: Iterable[CellEdit]) -> Case | None:
    """The case as it would read after the edits; None if they overlap, change nothing or touch a protected cell."""
    splices = defaultdict(list)
    for edit in edits:
        if (
            case.damaged
            or edit.column in _NEVER_EDITED
            or edit.column not in case.cells
            or case.holds_formula(edit.column)
        ):
            return None
        splices[edit.column].append(edit.splice)
    try:
        texts = {column: spliced(case[column], each, line_break="\n") for column, each in splices.items()}
    except ValueError:
        return None
    cells = {
        column: case.cells[column]._replace(text=_never_a_formula(text, case[column]))
        for column, text in texts.items()
        if text != case[column]
    }
    return replace(case, cells={**case.cells, **cells}, memo={}) if cells else None


def _never_a_formula(new: str, old: str) -> str:
    """Put a space before new text that a spreadsheet would run as a formula."""
    return f" {new}" if new.startswith(_FORMULA_START) and new[:2] != old[:2] else new


class SuiteWriter:
    """Rewrites cells of one text file, in the quoting and line ends that the file already has."""

    def __init__(self, data: bytes, config: Config, file: str) -> None:
        decoded = decode(data, config.encoding)
        assert decoded, "only a file that gave cases is edited"
        self._decoded = decoded
        self._is_exact = decoded.encode(decoded.text) == data
        header = None if is_markdown(file) else find_header(decoded.text, ColumnNames(config.columns))
        self._separator = header.scanner.separator if header else ""
        after_header = decoded.text[header.record.cells[-1].end : header.record.end] if header else ""
        self._record_break = first_line_break(after_header) or "\n"

    def obstacle(self, old: Case, new: Case) -> str:
        """Why the edited case cannot be written; empty if it can."""
        text, encoding = "".join(cell.text for cell in new.cells.values()), self._decoded.encoding
        if not self._is_exact or text.encode(encoding, "replace").decode(encoding) != text:
            return "the file's encoding cannot hold it"
        return "" if all(self._splices(old, new)) else "the file's layout has no sure place for it"

    def write(self, pairs: Iterable[tuple[Case, Case]]) -> bytes:
        """The file with each case, as it was read, replaced by its edited form."""
        splices = (splice for old, new in pairs for splice in self._splices(old, new) if splice)
        return self._decoded.encode(spliced(self._decoded.text, splices))

    def _splices(self, old: Case, new: Case) -> Iterator[Splice | None]:
        raw = {column: self._decoded.text[cell.start : cell.end] for column, cell in old.cells.items()}
        line_break = first_line_break("".join(raw.values())) or self._record_break
        all_quoted = all(value.startswith('"') for value in raw.values() if value)
        for column, cell in old.cells.items():
            if new[column] != cell.text and cell.end:
                yield Splice(cell.start, cell.end, self._cell(raw[column], new[column], line_break, all_quoted))
            elif new[column] != cell.text:
                yield from self._reworded_lines(cell, new[column].split("\n"))

    def _reworded_lines(self, cell: Cell, new_lines: Sequence[str]) -> Iterator[Splice | None]:
        """Splices for a cell made from several places in the file. None for a line that cannot be located."""
        if len(new_lines) != cell.text.count("\n") + 1:
            yield None
        for (old, line), new in zip(cell.lines(), new_lines, strict=False):
            number, dot, rest = old.partition(". ")
            if number.isdecimal() and new.startswith(number + dot):
                old, new = rest, new.partition(". ")[2]
            if old != new:
                start, end = self._line_starts[line - 1], self._line_starts[line]
                physical = self._decoded.text[start:end]
                if self._separator and old not in physical:
                    old, new = old.replace('"', '""'), new.replace('"', '""')
                at = start + physical.find(old)
                yield Splice(at, at + len(old), new) if old and physical.count(old) == 1 else None

    @cached_property
    def _line_starts(self) -> list[int]:
        text = self._decoded.text
        return [0, *(found.end() for found in LINE_BREAK.finditer(text)), len(text)]

    def _cell(self, raw: str, value: str, line_break: str, all_quoted: bool) -> str:
        value = _with_breaks_of(raw, value, first_line_break(raw) or line_break)
        quoted = raw.lstrip(" ").startswith('"') and raw.rstrip(" ").endswith('"')
        if not (quoted or all_quoted or any(mark in value for mark in (self._separator, '"', "\n", "\r"))):
            return value
        before, after = (raw.partition('"')[0], raw.rpartition('"')[2]) if quoted else ("", "")
        return before + '"' + value.replace('"', '""') + '"' + after


def _with_breaks_of(raw: str, value: str, line_break: str) -> str:
    """`value` with the file's line breaks. In a cell that mixes kinds, each line that stays keeps its own."""
    old_breaks = LINE_BREAK.findall(raw)
    if len(set(old_breaks)) < 2:
        return value.replace("\n", line_break)
    old_lines = LINE_BREAK.split(raw.strip(" ")[1:-1].replace('""', '"'))[:-1]
    *lines, last = value.split("\n")
    breaks = list(old_breaks)
    for old, new in reversed(differences(old_lines, lines)):
        breaks[old] = (old_breaks[old] + [line_break] * len(lines[new]))[: len(lines[new])]
    return "".join(line + ending for line, ending in zip(lines, breaks, strict=True)) + last
