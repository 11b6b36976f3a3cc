"""Collects the fields and steps of one case, from rows or from a document, and makes a `Case` of them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from qflow.suites.cases import Case, Cell, Column, ManifestEntry, StepResult, SuiteFormat
from qflow.suites.reading.columns import Certainty, ColumnNames
from qflow.suites.reading.items import ListItem, items_of, plain_lines
from qflow.text.splices import Span

_LONGEST_ID = 200
_LONGEST_TITLE_AS_ID = 80
_NAMES = ColumnNames({})
_GHERKIN_JOINTS = ("and", "but")

Part = tuple[list[ListItem], list[ListItem]]


@dataclass
class CaseBuilder:
    line: int
    last_line: int = 0
    format: SuiteFormat = SuiteFormat.OWN
    fields: dict[Column, Cell] = field(default_factory=dict)
    additions: dict[Column, dict[str, Cell]] = field(default_factory=dict)
    # Steps and their results: one pair of cells, or a pair for each step.
    parts: list[tuple[Cell | None, Cell | None]] = field(default_factory=list)
    damaged: bool = False
    # How it is laid out, the file's own name for each column, and the names that allow another reading.
    layout: str = "a row"
    labels: dict[Column, str] = field(default_factory=dict)
    doubts: dict[Column, str] = field(default_factory=dict)

    def text(self, column: Column) -> str:
        return self.fields[column].text.strip() if column in self.fields else ""

    def add(self, column: Column, cell: Cell, label: str) -> None:
        """A field keeps its first value, except those to which each step may add."""
        self.last_line = max(self.last_line, cell.line_at(len(cell.text)))
        self.labels.setdefault(column, label)
        if column is Column.STEPS:
            self.parts.append((cell, None))
        elif column is Column.ASSERTIONS:
            steps = self.parts.pop()[0] if self.parts and self.parts[-1][1] is None else None
            self.parts.append((steps, cell))
        elif not self.text(column):
            self.fields[column] = cell
        elif column in (Column.TEST_DATA, Column.PRECONDITIONS) and cell.text.strip() not in ("", self.text(column)):
            self.additions.setdefault(column, {}).setdefault(cell.text, cell)

    @property
    def has_script(self) -> bool:
        return any(cell and cell.text.strip() for part in self.parts for cell in part)

    def build(self, entry: ManifestEntry, sheet: str, terms: Mapping[str, str]) -> Case:
        cells, results = dict(self.fields), tuple[StepResult, ...]()
        for column, added in self.additions.items():
            cells[column] = Cell.of_lines([line for cell in (cells[column], *added.values()) for line in cell.lines()])
        if self.format is SuiteFormat.OWN:
            cells = {column: _kept(cell, [*plain_lines(cell)]) for column, cell in cells.items()}
        parts = [part for steps, expected in self.parts for part in self._split(steps, expected)]
        for side, column in enumerate((Column.STEPS, Column.ASSERTIONS)):
            items = [item for part in parts for item in part[side]]
            sources = [cell for part in self.parts if (cell := part[side])]
            if items or sources:
                cells[column] = _kept(sources[0] if sources else Cell("", self.line), items)
        if len(parts) == 1:
            results = tuple(_by_number(*parts[0]))
        elif any(expected for _, expected in parts[1:]):
            # A result in the first row alone is a merged cell, and is the whole case's.
            results = tuple(_by_part(parts))
        named = (" ".join(cells[column].text.split()) for column in (Column.TITLE, Column.STEPS) if column in cells)
        id = self.text(Column.ID)[:_LONGEST_ID] or next(filter(None, named), "")[:_LONGEST_TITLE_AS_ID]
        last_line = max(self.line, self.last_line)
        return Case(entry, id, self.line, last_line, cells, self.format, self.damaged, sheet, results, terms)

    def _split(self, steps: Cell | None, expected: Cell | None) -> list[Part]:
        """The items of a pair of cells. Results that stand among the steps are moved to their own side."""
        if self.format is not SuiteFormat.OWN:
            actions, results = (
                [ListItem(*line) for line in cell.lines()] if cell and cell.text else [] for cell in (steps, expected)
            )
            return [(actions, results)]
        results = items_of(expected) if expected else []
        if not steps or results:
            return [(items_of(steps) if steps else [], results)]
        return [
            (items_of(Cell.of_lines(actions)), items_of(Cell.of_lines(results))) for actions, results in _unmixed(steps)
        ]


def _unmixed(steps: Cell) -> list[tuple[list[tuple[str, int]], list[tuple[str, int]]]]:
    """Separate steps from results, at each "Expected:" and at Gherkin's "Then"."""
    lines = [*plain_lines(steps)]
    is_gherkin = any(line.text.lower().startswith(("given ", "when ")) for line in lines)
    parts: list[tuple[list[tuple[str, int]], list[tuple[str, int]]]] = [([], [])]
    is_result = awaits_result = False
    for text, line, _ in lines:
        label, colon, value = text.partition(":")
        keyword = text.partition(" ")[0].lower() if is_gherkin else ""
        if colon and any(m[:3:2] == (Certainty.NAMED, Column.ASSERTIONS) for m in _NAMES.named(label)):
            text, is_result, awaits_result = value.strip(), True, not value.strip()
        else:
            is_result = awaits_result or keyword == "then" or (is_result and keyword in _GHERKIN_JOINTS)
            awaits_result = False
        if not is_result and parts[-1][1]:
            parts.append(([], []))
        if text and not (is_gherkin and keyword.rstrip(":") in ("scenario", "feature")):
            parts[-1][is_result].append((text, line))
    return parts


def _kept(source: Cell, items: Sequence[ListItem]) -> Cell:
    """The cell as it is in the file if reading changed nothing, so that it can be edited in place."""
    cell = Cell.of_lines([(item.written, item.line) for item in items]) if items else Cell("", source.line)
    return source if cell.text == source.text else cell


def _spans(items: Sequence[ListItem]) -> list[Span]:
    spans, start = [], 0
    for item in items:
        spans.append(Span(start, start + len(item.written)))
        start = spans[-1].end + 1
    return spans


def _by_part(parts: Sequence[Part]) -> Iterator[StepResult]:
    steps, results = (iter(_spans([item for part in parts for item in part[side]])) for side in (0, 1))
    step = None
    for actions, expected in parts:
        if own := [next(steps) for _ in actions]:
            step = Span(own[0].start, own[-1].end)
        if (own := [next(results) for _ in expected]) and step:
            yield StepResult(step, Span(own[0].start, own[-1].end))


def _by_number(steps: Sequence[ListItem], results: Sequence[ListItem]) -> Iterator[StepResult]:
    """Pair results with steps by number: results 2 and 5 of five steps, or 1 to 5, but not 1 and 2."""
    spans = {step.number: span for step, span in zip(steps, _spans(steps), strict=True) if step.number}
    numbers = [result.number for result in results]
    is_mere_list = numbers == list(range(1, len(numbers) + 1)) and len(numbers) != len(steps)
    if len(steps) > 1 and spans.keys() >= set(numbers) and not is_mere_list:
        for number, span in zip(numbers, _spans(results), strict=True):
            yield StepResult(spans[number], span, by_number=True)
