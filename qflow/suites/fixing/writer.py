"""Puts new cell values into a suite's bytes, and leaves every other byte as it was."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

from qflow.suites.cases import Case, Column
from qflow.suites.config import Config
from qflow.suites.edits import CellEdit
from qflow.suites.reading.columns import ColumnNames
from qflow.suites.reading.header import find_header
from qflow.suites.reading.text import decode
from qflow.text.diffs import differences
from qflow.text.splices import LINE_BREAK, Splice, first_line_break, spliced

_NEVER_EDITED = (Column.ID, Column.TITLE, Column.STATUS)
_FORMULA_START = ("=", "+", "-", "@")
_QUOTED = re.compile(r'( *)"(.*)"( *)', re.DOTALL)


def edited(case: Case, edits: Iterable[CellEdit]) -> Case | None:
    """The case as it would read after the edits; None if they overlap, change nothing or touch what they must not."""
    splices = defaultdict(list)
    for edit in edits:
        if (
            case.damaged
            or edit.column in _NEVER_EDITED
            or not (edit.column in case.cells and case.cells[edit.column].end)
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
    """A spreadsheet runs a cell that starts like a formula, unless a space comes first."""
    return f" {new}" if new.startswith(_FORMULA_START) and new[:2] != old[:2] else new


class SuiteWriter:
    """Rewrites cells of one file, in the quoting and line ends that the file already has."""

    def __init__(self, data: bytes, config: Config) -> None:
        decoded = decode(data, config.encoding)
        header = decoded and find_header(decoded.text, ColumnNames(config.columns))
        assert decoded and header, "only a file that gave cases is edited"
        self._decoded = decoded
        self._separator = header.scanner.separator
        self._record_break = first_line_break(decoded.text[header.record.cells[-1].end : header.record.end]) or "\n"
        self.is_exact = decoded.encode(decoded.text) == data

    def can_encode(self, case: Case) -> bool:
        text = "".join(cell.text for cell in case.cells.values())
        return text.encode(self._decoded.encoding, "replace").decode(self._decoded.encoding) == text

    def write(self, pairs: Iterable[tuple[Case, Case]]) -> bytes:
        """The file with each case, as it was read, replaced by its edited form."""
        text = self._decoded.text
        replacements = []
        for old, new in pairs:
            raw = {column: text[cell.start : cell.end] for column, cell in old.cells.items()}
            line_break = first_line_break("".join(raw.values())) or self._record_break
            all_quoted = all(value.startswith('"') for value in raw.values() if value)
            for column, cell in old.cells.items():
                if new[column] != cell.text:
                    value = self._cell(raw[column], new[column], line_break, all_quoted)
                    replacements.append(Splice(cell.start, cell.end, value))
        return self._decoded.encode(spliced(text, replacements))

    def _cell(self, raw: str, value: str, line_break: str, all_quoted: bool) -> str:
        value = _with_breaks_of(raw, value, first_line_break(raw) or line_break)
        quoted = _QUOTED.fullmatch(raw)
        if not (quoted or all_quoted or any(mark in value for mark in (self._separator, '"', "\n", "\r"))):
            return value
        before, after = (quoted[1], quoted[3]) if quoted else ("", "")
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
