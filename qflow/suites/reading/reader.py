"""Turns a suite file into cases."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import PurePosixPath

from qflow.errors import QflowError
from qflow.suites.cases import Case, Column, ManifestEntry, ReadError, Suite, SuiteFormat
from qflow.suites.config import Config
from qflow.suites.reading.collector import CaseCollector
from qflow.suites.reading.columns import ESSENTIAL, ColumnNames
from qflow.suites.reading.header import ENRICHED, LEGACY, Header, find_header
from qflow.suites.reading.language import is_english
from qflow.suites.reading.rows import Row, read_rows, rows_above
from qflow.suites.reading.text import decode

_ZIP, _OLD_WORKBOOK = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_NAME_THE_COLUMNS = (
    "give it columns for a title, steps and an expected result, or map yours under `review-suite.columns`"
)
_NOT_SUITES = ("bug", "defect")


def is_table(file: str) -> bool:
    return file.lower().endswith((".csv", ".tsv"))


def is_markdown(file: str) -> bool:
    return _READERS.get(PurePosixPath(file).suffix.lower()) is _read_markdown


def may_be_suite(file: str) -> bool:
    """By its suffix alone."""
    return PurePosixPath(file).suffix.lower() in _READERS


def read_suite(data: bytes, entry: ManifestEntry, config: Config, saved_as: str = "") -> Suite:
    """Never raises: what cannot be read becomes a flaw of the suite."""
    if data.startswith(_OLD_WORKBOOK):
        return unreadable(entry, "the file is an old or a locked workbook", "save it as xlsx, with no password")
    if data.startswith(b"version https://git-lfs"):
        return unreadable(entry, "the file is a Git LFS pointer", "store it in git itself: run `git lfs untrack`")
    suffix = ".xlsx" if data.startswith(_ZIP) else PurePosixPath(saved_as or entry.file).suffix.lower()
    read = _READERS.get(suffix, _read_csv)
    try:
        suite = read(data, entry, config)
    except QflowError as error:
        return unreadable(entry, error.cause, error.help)
    return replace(suite, is_english=is_english(suite.cases))


def unreadable(entry: ManifestEntry, message: str, fix: str) -> Suite:
    return Suite(entry, (), header_flaw=ReadError(1, message, fix))


def _text_of(data: bytes, config: Config) -> str:
    if not (decoded := decode(data, config.encoding)):
        raise QflowError("the file is not text", "save it as UTF-8, or set `review-suite.encoding`")
    if not decoded.text.strip():
        raise QflowError("the file is empty", _NAME_THE_COLUMNS)
    return decoded.text


def _read_csv(data: bytes, entry: ManifestEntry, config: Config) -> Suite:
    names = ColumnNames(config.columns)
    if not (header := find_header(_text_of(data, config), names)):
        raise QflowError("no header row was found", _NAME_THE_COLUMNS)
    is_strict = header.format is not SuiteFormat.OWN and not header.is_configured
    rows = [*read_rows(header, is_strict)]
    flaws = tuple(row.flaw for row in rows if row.flaw)
    if is_strict:
        cases = tuple(_case(row, header, entry, config) for row in rows if row.cells)
        return Suite(entry, cases, header.names, header.format, header.flaw, flaws)
    collector = CaseCollector(names)
    collector.add_rows([*rows_above(header), Row(header.record.cells), *rows])
    suite = _suite(entry, "CSV", collector, [case.build(entry, "", config.terms) for case in collector.finish()])
    # A header alone is a suite that has no cases yet.
    return replace(suite, header=suite.header or header.names, record_flaws=flaws)


def _read_workbook(data: bytes, entry: ManifestEntry, config: Config) -> Suite:
    from qflow.suites.reading.workbook import read_sheets

    collector, cases = CaseCollector(ColumnNames(config.columns)), list[Case]()
    # A list of bugs has steps and expected results too.
    for sheet, rows in sorted(read_sheets(data), key=lambda each: each[0].lower().startswith(_NOT_SUITES)):
        if not (cases and sheet.lower().startswith(_NOT_SUITES)):
            collector.add_rows(rows)
            cases += [case.build(entry, sheet, config.terms) for case in collector.finish()]
    if not cases:
        raise QflowError("no sheet has a table of cases", _NAME_THE_COLUMNS)
    return _suite(entry, "a workbook", collector, cases)


def _read_markdown(data: bytes, entry: ManifestEntry, config: Config) -> Suite:
    from qflow.suites.reading.markdown import read_markdown

    collector = CaseCollector(ColumnNames(config.columns))
    read_markdown(_text_of(data, config), collector)
    if not (cases := [case.build(entry, "", config.terms) for case in collector.finish()]):
        raise QflowError("no table of cases was found, and no heading with steps under it", _NAME_THE_COLUMNS)
    return _suite(entry, "Markdown", collector, cases)


_READERS: dict[str, Callable[[bytes, ManifestEntry, Config], Suite]] = {
    ".csv": _read_csv,
    ".tsv": _read_csv,
    ".xlsx": _read_workbook,
    ".xlsm": _read_workbook,
    ".md": _read_markdown,
    ".markdown": _read_markdown,
}


def _suite(entry: ManifestEntry, medium: str, collector: CaseCollector, cases: Sequence[Case]) -> Suite:
    # Beside a table of real cases, one with neither steps nor results is an index or a summary.
    cases = [case for case in cases if case.damaged or case.cells.keys() & ESSENTIAL[2:]] or cases
    format = cases[0].format if cases else SuiteFormat.OWN
    return Suite(entry, tuple(cases), collector.header, format, reading=_reading(medium, collector) if cases else "")


def _reading(medium: str, collector: CaseCollector) -> str:
    """How the file was read, in one line."""
    labels = {Column.ID: "id", Column.TITLE: "title", Column.STEPS: "steps", Column.ASSERTIONS: "expected result"}
    found = [
        f"{label} `{collector.header[column]}`" if collector.header.get(column) else f"no {label}"
        for column, label in labels.items()
        if collector.header.get(column) != ""
    ]
    line = f"{medium} with {' and '.join(collector.layouts)}: {', '.join(found)}"
    if doubts := ", ".join(f'"{name}": {column}' for column, name in collector.doubts.items()):
        line += f". If that is wrong, set `review-suite.columns`; this reading is `{{{doubts}}}`"
    return line


def _case(row: Row, header: Header, entry: ManifestEntry, config: Config) -> Case:
    positions = header.positions if row.aligned else _salvageable(row, header)
    cells = {column: row.cells[position] for column, position in positions.items() if position < len(row.cells)}
    case_id = cells[Column.ID].text.strip() if Column.ID in cells else ""
    last = row.cells[-1]
    last_line = last.line + last.text.count("\n")
    return Case(
        entry, case_id[:200], row.cells[0].line, last_line, cells, header.format, row.damaged, terms=config.terms
    )


def _salvageable(row: Row, header: Header) -> dict[Column, int]:
    """The columns of a miscounted row that can still be trusted."""
    width = len(header.record.cells)
    for form in (ENRICHED, LEGACY):
        if width < len(row.cells) == len(form) and tuple(header.positions) == form[:width]:
            return {column: position for position, column in enumerate(form)}
    return {column: position for column, position in header.positions.items() if column is Column.ID}
