"""Turns a suite file into cases."""

from dataclasses import replace

from qflow.errors import QflowError
from qflow.suites.cases import Case, Column, ManifestEntry, ReadError, Suite, SuiteFormat
from qflow.suites.config import Config
from qflow.suites.reading.columns import NAME_THE_COLUMNS, ColumnNames
from qflow.suites.reading.header import ENRICHED, LEGACY, Header, find_header
from qflow.suites.reading.language import is_english
from qflow.suites.reading.rows import Row, read_rows
from qflow.suites.reading.text import decode

_ZIP, _OLD_WORKBOOK = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_TABLES, _WORKBOOKS, _MARKDOWN = (".csv", ".tsv"), (".xlsx", ".xlsm"), (".md", ".markdown")


def is_table(file: str) -> bool:
    return file.lower().endswith(_TABLES)


def is_markdown(file: str) -> bool:
    return file.lower().endswith(_MARKDOWN)


def may_be_suite(file: str) -> bool:
    """Whether the file has the suffix of a format that is read."""
    return file.lower().endswith(_TABLES + _WORKBOOKS + _MARKDOWN)


def read_suite(data: bytes, entry: ManifestEntry, config: Config, saved_as: str = "") -> Suite:
    """Read a suite in any format. What cannot be read becomes a flaw of the suite, never an exception."""
    if data.startswith(_OLD_WORKBOOK):
        return unreadable(entry, "the file is an old or a locked workbook", "save it as xlsx, with no password")
    if data.startswith(b"version https://git-lfs"):
        return unreadable(entry, "the file is a Git LFS pointer", "store it in git itself: run `git lfs untrack`")
    try:
        suite = _read(data, entry, config, saved_as or entry.file)
    except QflowError as error:
        return unreadable(entry, error.cause, error.help)
    return replace(suite, is_english=is_english(suite.cases))


def unreadable(entry: ManifestEntry, message: str, fix: str) -> Suite:
    return Suite(entry, (), header_flaw=ReadError(1, message, fix))


def _text_of(data: bytes, config: Config) -> str:
    if not (decoded := decode(data, config.encoding)):
        raise QflowError("the file is not text", "save it as UTF-8, or set `review-suite.encoding`")
    if not decoded.text.strip():
        raise QflowError("the file is empty", NAME_THE_COLUMNS)
    return decoded.text


def _read(data: bytes, entry: ManifestEntry, config: Config, file: str) -> Suite:
    if data.startswith(_ZIP) or file.lower().endswith(_WORKBOOKS):
        from qflow.suites.reading.layouts import workbook_suite

        return workbook_suite(data, entry, config)
    if is_markdown(file):
        from qflow.suites.reading.layouts import markdown_suite

        return markdown_suite(_text_of(data, config), entry, config)
    if not (header := find_header(_text_of(data, config), ColumnNames(config.columns))):
        raise QflowError("no header row was found", NAME_THE_COLUMNS)
    is_strict = header.format is not SuiteFormat.OWN and not header.is_configured
    rows = [*read_rows(header, is_strict)]
    flaws = tuple(row.flaw for row in rows if row.flaw)
    if is_strict:
        cases = tuple(_case(row, header, entry, config) for row in rows if row.cells)
        return Suite(entry, cases, header.names, header.format, header.flaw, flaws)
    from qflow.suites.reading.layouts import csv_suite

    return replace(csv_suite(header, rows, entry, config), record_flaws=flaws)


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
