"""Reads a suite in whatever layout its team gave it, and says how it was read."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import dropwhile

from qflow.errors import QflowError
from qflow.suites.cases import Column, ManifestEntry, Suite
from qflow.suites.config import Config
from qflow.suites.reading.builder import CaseBuilder
from qflow.suites.reading.columns import NAME_THE_COLUMNS, SCRIPT, Certainty, ColumnNames
from qflow.suites.reading.content import is_ordinal, looks_like_case_id, looks_like_id, split_id
from qflow.suites.reading.finder import find_cases
from qflow.suites.reading.grid import GridReader
from qflow.suites.reading.header import Header
from qflow.suites.reading.rows import Row, rows_above

_LISTS_OF_BUGS = ("bug", "defect")
_MARK_CASES = "give each case a heading, with `Steps:` and `Expected result:` under it"
_SHOWN = {Column.ID: "id", Column.TITLE: "title", Column.STEPS: "steps", Column.ASSERTIONS: "expected result"}


def csv_suite(header: Header, rows: Sequence[Row], entry: ManifestEntry, config: Config) -> Suite:
    names = ColumnNames(config.columns)
    cases = find_cases(GridReader(names).read([*rows_above(header), Row(header.record.cells), *rows]), names)
    # A header alone is a suite that has no cases yet.
    empty = Suite(entry, (), header.names, header.format)
    return _suite(entry, "CSV", [(case, "") for case in cases], config) if cases else empty


def workbook_suite(data: bytes, entry: ManifestEntry, config: Config) -> Suite:
    from qflow.suites.reading.workbook import read_sheets

    names, cases = ColumnNames(config.columns), list[tuple[CaseBuilder, str]]()
    # A list of bugs has steps and expected results too.
    for sheet, rows in sorted(read_sheets(data), key=lambda each: each[0].lower().startswith(_LISTS_OF_BUGS)):
        if not (cases and sheet.lower().startswith(_LISTS_OF_BUGS)):
            cases += [(case, sheet) for case in find_cases(GridReader(names).read(rows), names)]
    if not cases:
        raise QflowError("no sheet has a table of cases", NAME_THE_COLUMNS)
    return _suite(entry, "a workbook", cases, config)


def markdown_suite(text: str, entry: ManifestEntry, config: Config) -> Suite:
    from qflow.suites.reading.markdown import read_markdown

    names = ColumnNames(config.columns)
    if not (cases := find_cases(read_markdown(text, names), names)):
        raise QflowError("no table of cases was found, and no heading with steps under it", NAME_THE_COLUMNS)
    if len(cases) == 1 and _is_an_afterword(cases[0], text.splitlines()):
        cause = f"only the section at line {cases[0].line} has a result, and nothing marks the text above it as cases"
        raise QflowError(cause, _MARK_CASES)
    return _suite(entry, "Markdown", [(case, "") for case in cases], config)


def _is_an_afterword(case: CaseBuilder, lines: Sequence[str]) -> bool:
    """Whether it has no label for steps, and follows most of a document that gives no case an id."""
    has_ids = case.text(Column.ID) or any(looks_like_case_id(split_id(line)[0]) for line in lines[: case.line])
    return not (has_ids or case.labels.get(Column.STEPS) or "row" in case.layout) and case.line * 2 > len(lines)


def _suite(entry: ManifestEntry, medium: str, found: Sequence[tuple[CaseBuilder, str]], config: Config) -> Suite:
    titles_by_id: dict[str, set[str]] = {}
    for case in (case for case, _ in found if Column.STEPS in case.labels and case.has_script):
        titles_by_id.setdefault(case.text(Column.ID), set()).add(case.text(Column.TITLE))
    found = [(case, sheet) for case, sheet in found if not _is_listed_again(case, titles_by_id)] or found
    if any(looks_like_id(case.text(Column.ID)) for case, _ in found):
        found = [(case, sheet) for case, sheet in found if not _explains_the_fields(case)]
    from_first = [*dropwhile(lambda each: _only_describes(each[0]), found)]
    found = from_first if from_first and from_first[0][0].labels.keys() >= {*SCRIPT} else found
    builders = [case for case, _ in found]
    header = _merged(case.labels for case in builders)
    cases = tuple(case.build(entry, sheet, config.terms) for case, sheet in found)
    names = ColumnNames(config.columns)
    marks = [_is_marked_as_a_case(case, names) for case in builders if Column.ASSERTIONS in case.labels]
    reading = _reading(medium, builders, header)
    return Suite(entry, cases, header, cases[0].format, reading=reading, is_marked_as_cases=sum(marks) * 2 > len(marks))


def _is_marked_as_a_case(case: CaseBuilder, names: ColumnNames) -> bool:
    """By its id, an expected result, steps with some result, or Gherkin. "Result" alone is anyone's word."""
    labels = [case.labels.get(column, "") for column in SCRIPT]
    steps, result = (
        [match.certainty <= Certainty.NAMED for match in names.named(label) if match.role == column]
        for label, column in zip(labels, SCRIPT, strict=True)
    )
    is_gherkin = bool(labels[0]) and labels[1] == "Then"
    return looks_like_case_id(case.text(Column.ID)) or any(result) or (any(steps) and bool(result)) or is_gherkin


def _is_listed_again(case: CaseBuilder, titles_by_id: Mapping[str, set[str]]) -> bool:
    """Whether this is an entry of an index or of a record of results. `titles_by_id` has the cases with steps."""
    id, title = case.text(Column.ID), case.text(Column.TITLE)
    # A description may have been taken for the steps, which are in a table of their own that has only ids.
    is_summary = Column.STEPS in case.doubts and bool(title) and "" in titles_by_id.get(id, ())
    repeats_id = (
        (is_summary or Column.STEPS not in case.labels) and bool(id) and id in titles_by_id and not is_ordinal(id)
    )
    repeats_both = not case.has_script and bool(title) and title in titles_by_id.get(id, ())
    is_index = "row" in case.layout and case.labels.keys().isdisjoint(SCRIPT)
    return not case.damaged and (repeats_id or repeats_both or is_index)


def _explains_the_fields(case: CaseBuilder) -> bool:
    """Whether it is a legend, which has a phrase such as "a unique key" where a case has its id."""
    return "row" not in case.layout and " " in case.text(Column.ID) and not looks_like_id(case.text(Column.ID))


def _only_describes(case: CaseBuilder) -> bool:
    """Whether it is a row of a table of scenarios, which has no column for a result and no sure one for steps."""
    return Column.ASSERTIONS not in case.labels and Column.STEPS in case.doubts


def _merged(names: Iterable[dict[Column, str]]) -> dict[Column, str]:
    """The commonest name of each column."""
    merged: dict[Column, str] = {}
    for (column, name), _ in Counter(item for each in names for item in each.items()).most_common():
        merged[column] = merged.get(column) or name
    return merged


def _reading(medium: str, cases: Sequence[CaseBuilder], header: dict[Column, str]) -> str:
    """How the file was read, in one line."""
    layouts = dict.fromkeys(f"{case.layout} for each case" for case in cases)
    if "several rows for each case" in layouts:
        layouts = {"a row for each step": None} | {layout: None for layout in layouts if "row" not in layout}
    found = [
        f"{shown} `{header[column]}`" if column in header else f"no {shown}"
        for column, shown in _SHOWN.items()
        if header.get(column) != ""
    ]
    line = ": ".join(filter(None, (f"{medium} with {' and '.join(layouts)}", ", ".join(found))))
    if doubts := ", ".join(f'"{name}": {column}' for column, name in _merged(case.doubts for case in cases).items()):
        line += f". If that is wrong, set `review-suite.columns`; this reading is `{{{doubts}}}`"
    return line
