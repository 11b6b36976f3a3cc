"""Finds a CSV file's header among its title rows, and with it the separator and the format."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, islice

from qflow.errors import QflowError
from qflow.suites.cases import Column, ReadError, SuiteFormat
from qflow.suites.reading.columns import Certainty, ColumnNames, is_header, key_of
from qflow.suites.reading.records import MOST_CELLS, Record, RecordScanner
from qflow.text.splices import LINE_BREAK

ENRICHED = tuple(Column)[:15]
LEGACY = (
    *(Column.ID, Column.TITLE, Column.SECTION, Column.TYPE, Column.PRIORITY, Column.ESTIMATE),
    *(Column.PRECONDITIONS, Column.STEPS, Column.ASSERTIONS, Column.REFERENCES, Column.STATUS),
)
# Other teams have test data and cleanup too, but not two of these.
_ENRICHED_ONLY = {Column.BUSINESS_RULE, Column.EDGE_CASE_REFS, Column.CROSS_LAYER_CHECKS, Column.FAILURE_SIGNALS}
# With more extra columns than this, the legacy ones are part of a tool's full export.
_MOST_EXTRA_COLUMNS = 3
_VARIANTS = {
    Column.TITLE: ("Name",),
    Column.EDGE_CASE_REFS: ("Edge Case",),
    Column.ASSERTIONS: ("Expected",),
    Column.REFERENCES: ("Refs",),
}
TOO_WIDE = f"the header is over the limit of {MOST_CELLS:,} columns"
_COLUMNS = frozenset(Column)
_SEPARATORS = ",;\t|"
_MOST_TITLE_LINES = 50
_LONGEST_HEADER = 20_000


@dataclass(frozen=True)
class Header:
    scanner: RecordScanner
    record: Record
    # Of the columns that have a sure name.
    positions: dict[Column, int]
    is_configured: bool

    @property
    def names(self) -> dict[Column, str]:
        return {column: self.record.cells[position].text.strip() for column, position in self.positions.items()}

    @cached_property
    def format(self) -> SuiteFormat:
        return format_of(self.positions, sum(bool(cell.text.strip()) for cell in self.record.cells))

    @property
    def flaw(self) -> ReadError | None:
        """The S-001 of an enriched or legacy header: a column that is missing or repeated."""
        line, shown = self.record.cells[0].line, ",".join(cell.text for cell in self.record.cells)
        names = self.names
        missing = [column for column in ENRICHED if not _is_spelled(column, names.get(column, ""))]
        if missing and self.format is SuiteFormat.ENRICHED:
            fix = f"add {', '.join(missing)} to the header, or map your own names under `review-suite.columns`"
            count = f"{len(missing)} columns" if len(missing) > 1 else "a column"
            message = f"the header lacks {count} of the enriched format: {', '.join(missing)}"
            return ReadError(line, message, fix, text=shown)
        keys = [key_of(cell.text[:100]) for cell in self.record.cells]
        for column, position in self.positions.items():
            if keys.count(keys[position]) > 1:
                fix = f"rename or remove one {column} column"
                return ReadError(line, f"the header has {column} twice", fix, text=shown)
        return None


def _is_spelled(column: Column, name: str) -> bool:
    """Whether the name is the enriched format's own for the column, and no translation or synonym of it."""
    return any(key_of(word) in key_of(name) for word in (column, *_VARIANTS.get(column, ())))


def format_of(columns: Collection[Column], width: int) -> SuiteFormat:
    if len(_ENRICHED_ONLY.intersection(columns)) > 1:
        return SuiteFormat.ENRICHED
    is_legacy = set(LEGACY) <= set(columns) and width <= len(LEGACY) + _MOST_EXTRA_COLUMNS
    return SuiteFormat.LEGACY if is_legacy else SuiteFormat.OWN


def find_header(text: str, names: ColumnNames) -> Header | None:
    """Of the first lines, the header that names most columns. Title rows may name a few too."""
    starts = chain([0], (match.end() for match in LINE_BREAK.finditer(text)))
    best, most = None, 0
    for line, start in enumerate(islice(starts, _MOST_TITLE_LINES), 1):
        for mark in (mark for mark in _SEPARATORS if mark in text[start : start + _LONGEST_HEADER]):
            scanner = RecordScanner(text, mark)
            record = scanner.record(start, line)
            is_too_wide = record.broken_at is not None and len(record.cells) >= MOST_CELLS
            if is_too_wide and not best and is_header([names.named(cell.text) for cell in record.cells]):
                raise QflowError(TOO_WIDE, "remove the surplus columns")
            # Guessing is slow, so below the first line one name must be listed.
            if record.broken_at is not None or not (line == 1 or any(names.named(c.text) for c in record.cells)):
                continue
            matches = [names.likely(cell.text) for cell in record.cells]
            filled = [each for each, cell in zip(matches, record.cells, strict=True) if cell.text.strip()]
            if is_header(filled) and sum(map(bool, matches)) > most:
                positions: dict[Column, int] = {}
                for match, position in sorted((each[0], position) for position, each in enumerate(matches) if each):
                    if match.certainty <= Certainty.NAMED and not match.number and match.role in _COLUMNS:
                        positions.setdefault(Column(match.role), position)
                is_configured = any(each[0].certainty is Certainty.CONFIGURED for each in matches if each)
                ordered = dict(sorted(positions.items(), key=lambda item: item[1]))
                best, most = Header(scanner, record, ordered, is_configured), sum(map(bool, matches))
        if best and {Column.STEPS, Column.ASSERTIONS, Column.BUSINESS_RULE} & best.positions.keys():
            break
    return best
