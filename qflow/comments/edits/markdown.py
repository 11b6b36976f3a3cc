"""The lists and tables of a Markdown plan, by line."""

import re
from bisect import bisect_right
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import pairwise

from qflow.comments.edits.plan_file import PlanFile
from qflow.text.markdown import tokens
from qflow.text.splices import Span
from qflow.text.words import words

MARKER = re.compile(r"(?P<indent>[ \t]*)(?P<bullet>(?:[-*+]|\d{1,3}[.)]) +|#{1,6} +)?(?P<box>\[[ xX]\] +)?")
_PIPE = re.compile(r"(?<!\\)\|")


@dataclass(eq=False)
class PlanItem:
    """A list item; `last` takes in its children, and `own_last` only its own wrapped text."""

    first: int
    last: int
    own_last: int
    siblings: list["PlanItem"]
    parent: "PlanItem | None"
    children: list["PlanItem"] = field(default_factory=list)


@dataclass(frozen=True)
class PlanTable:
    header: int
    last: int

    @property
    def rows(self) -> range:
        return range(self.header + 2, self.last + 1)


@dataclass
class MarkdownLayout:
    items: list[PlanItem] = field(default_factory=list)
    tables: list[PlanTable] = field(default_factory=list)
    paragraphs: list[tuple[int, int]] = field(default_factory=list)

    def item_at(self, line: int) -> PlanItem | None:
        """The innermost item that holds the line."""
        index = bisect_right(self.items, line, key=lambda item: item.first)
        item = self.items[index - 1] if index else None
        while item and item.last < line:
            item = item.parent
        return item

    def table_at(self, line: int) -> PlanTable | None:
        index = bisect_right(self.tables, line, key=lambda table: table.header)
        return self.tables[index - 1] if index and line <= self.tables[index - 1].last else None

    def paragraph_at(self, line: int) -> tuple[int, int]:
        index = bisect_right(self.paragraphs, line, key=lambda paragraph: paragraph[0])
        return self.paragraphs[index - 1] if index and line <= self.paragraphs[index - 1][1] else (line, line)


@lru_cache(maxsize=64)
def layout(plan: PlanFile) -> MarkdownLayout:
    found = MarkdownLayout()
    open_items: list[PlanItem] = []
    open_lists: list[list[PlanItem]] = []
    for token in [] if plan.is_yaml else tokens(plan.text):
        first, last = (token.map[0] + 1, plan.last_filled(token.map[0] + 1, token.map[1])) if token.map else (0, 0)
        if token.type.endswith("_list_open"):
            open_lists.append(open_items[-1].children if open_items else [])
        elif token.type.endswith("_list_close"):
            open_lists.pop()
        elif token.type == "list_item_open":
            item = PlanItem(first, last, first, open_lists[-1], open_items[-1] if open_items else None)
            for collection in (open_lists[-1], open_items, found.items):
                collection.append(item)
        elif token.type == "list_item_close":
            open_items.pop()
        elif token.type == "table_open":
            found.tables.append(PlanTable(first, last))
        elif token.type == "paragraph_open":
            found.paragraphs.append((first, last))
            if open_items and open_items[-1].first == first:
                open_items[-1].own_last = last
    return found


def marker(line: str) -> re.Match[str]:
    """What stands before a line's text: its indent, its bullet or heading mark, and its checkbox."""
    found = MARKER.match(line)
    assert found
    return found


def padded_cells(plan: PlanFile, row: int) -> list[Span]:
    line, start = plan.line(row), plan.start_of(row)
    edges = [-1, *(pipe.start() for pipe in _PIPE.finditer(line)), len(line)]
    spans = [Span(start + left + 1, start + right) for left, right in pairwise(edges)]
    return [span for index, span in enumerate(spans) if 0 < index < len(spans) - 1 or plan.read(span).strip()]


def cells(plan: PlanFile, row: int) -> list[Span]:
    return [trimmed(plan, cell) for cell in padded_cells(plan, row)]


def column(plan: PlanFile, table: PlanTable, *names: str) -> int | None:
    """The first whose title has a word that starts with one of the names."""
    titles = (f" {plain(plan.read(cell))}" for cell in cells(plan, table.header))
    return next(
        (index for index, title in enumerate(titles) if any(f" {plain(name)}" in title for name in names)), None
    )


def cell_under(plan: PlanFile, row: int, *names: str) -> Span | None:
    table = layout(plan).table_at(row)
    index = column(plan, table, *names) if table and row in table.rows else None
    return None if index is None else next(iter(cells(plan, row)[index:]), None)


def new_row(plan: PlanFile, table: PlanTable, values: list[str]) -> str:
    """Padded to the header's widths where the table's rows are."""
    widths = [cell.end - cell.start for cell in padded_cells(plan, table.header)]
    padded = len(plan.line(table.last)) == len(plan.line(table.header))
    texts = (f" {escape_pipes(value)} ".ljust(width * padded) for value, width in zip(values, widths, strict=True))
    return f"{marker(plan.line(table.header))['indent']}|{'|'.join(texts)}|"


def escape_pipes(text: str) -> str:
    return _PIPE.sub(r"\\|", text)


def trimmed(plan: PlanFile, span: Span) -> Span:
    text = plan.read(span)
    start = span.start + (len(text) - len(text.lstrip()) if text.strip() else min(len(text), 1))
    return Span(start, start + len(text.strip()))


def plain(text: str) -> str:
    """Lower-case words alone, for comparing names."""
    return " ".join(words(text.replace("&", " and ").replace("(s)", "")))
