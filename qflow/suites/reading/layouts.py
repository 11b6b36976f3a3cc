"""Reads a suite in whatever layout its team gave it, and says how it was read."""

from collections.abc import Sequence
from dataclasses import replace

from qflow.errors import QflowError
from qflow.suites.cases import Case, Column, ManifestEntry, Suite, SuiteFormat
from qflow.suites.config import Config
from qflow.suites.reading.collector import CaseCollector
from qflow.suites.reading.columns import ESSENTIAL, NAME_THE_COLUMNS, ColumnNames
from qflow.suites.reading.header import Header
from qflow.suites.reading.rows import Row, rows_above

_LISTS_OF_BUGS = ("bug", "defect")


def csv_suite(header: Header, rows: Sequence[Row], entry: ManifestEntry, config: Config) -> Suite:
    collector = CaseCollector(ColumnNames(config.columns))
    collector.add_rows([*rows_above(header), Row(header.record.cells), *rows])
    suite = _suite(entry, "CSV", collector, [case.build(entry, "", config.terms) for case in collector.finish()])
    # A header alone is a suite that has no cases yet.
    return replace(suite, header=suite.header or header.names)


def workbook_suite(data: bytes, entry: ManifestEntry, config: Config) -> Suite:
    from qflow.suites.reading.workbook import read_sheets

    collector, cases = CaseCollector(ColumnNames(config.columns)), list[Case]()
    # A list of bugs has steps and expected results too.
    for sheet, rows in sorted(read_sheets(data), key=lambda each: each[0].lower().startswith(_LISTS_OF_BUGS)):
        if not (cases and sheet.lower().startswith(_LISTS_OF_BUGS)):
            collector.add_rows(rows)
            cases += [case.build(entry, sheet, config.terms) for case in collector.finish()]
    if not cases:
        raise QflowError("no sheet has a table of cases", NAME_THE_COLUMNS)
    return _suite(entry, "a workbook", collector, cases)


def markdown_suite(text: str, entry: ManifestEntry, config: Config) -> Suite:
    from qflow.suites.reading.markdown import read_markdown

    collector = CaseCollector(ColumnNames(config.columns))
    read_markdown(text, collector)
    if not (cases := [case.build(entry, "", config.terms) for case in collector.finish()]):
        raise QflowError("no table of cases was found, and no heading with steps under it", NAME_THE_COLUMNS)
    return _suite(entry, "Markdown", collector, cases)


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
