"""Where the keys, values and list items of a YAML description stand in its text."""

from __future__ import annotations

import json
import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import TYPE_CHECKING

import yaml

from qflow.comments.classification import UNKNOWN_SECTION
from qflow.text.splices import Span

if TYPE_CHECKING:
    from qflow.comments.edits.plan_file import PlanFile

MAX_DEPTH = 100


@dataclass(eq=False)
class YamlEntry:
    """A key with its value, a list item, or a whole document."""

    key: str | None
    first: int
    column: int
    parent: YamlEntry | None
    # A scalar's text between its quotes, or all of a collection.
    span: Span
    # A scalar's quote or block mark, "[" for a flow collection, else "".
    style: str = ""
    value: str | None = None
    last: int = 0
    path: str = ""
    children: list[YamlEntry] = field(default_factory=list)

    def child(self, key: str) -> YamlEntry | None:
        return next((child for child in self.children if re.fullmatch(key, child.key or "", re.IGNORECASE)), None)

    def lineage(self) -> Iterator[YamlEntry]:
        entry: YamlEntry | None = self
        while entry:
            yield entry
            entry = entry.parent

    @property
    def is_item(self) -> bool:
        return self.key is None and self.parent is not None


def entries(plan: PlanFile) -> list[YamlEntry] | None:
    """In document order; None if the text is not YAML."""
    found, fault = _parsed(plan)
    return None if fault else found


def key_paths(plan: PlanFile) -> dict[int, str]:
    """The deepest path that starts on each line, up to the first fault."""
    found, fault = _parsed(plan)
    starts = {}
    for entry in found:
        if not (entry.parent and entry.parent.style and entry.first in starts):
            starts[entry.first] = entry.path or UNKNOWN_SECTION
    return starts | {fault: UNKNOWN_SECTION}


@lru_cache(maxsize=64)
def _parsed(plan: PlanFile) -> tuple[list[YamlEntry], int]:
    """The entries, and the line of a fault or 0. Events are read, so an alias is never expanded."""
    found: list[YamlEntry] = []
    stack: list[tuple[YamlEntry, bool]] = []
    key: YamlEntry | None = None
    try:
        for event in yaml.parse(plan.text, Loader=getattr(yaml, "CSafeLoader", yaml.SafeLoader)):
            if isinstance(event, yaml.CollectionEndEvent):
                closed = stack.pop()[0]
                closed.span = Span(closed.span.start, _span(plan, event).end)
                closed.last = plan.number_at(closed.span.end - 1) if closed.style else closed.children[-1].last
            elif isinstance(event, yaml.NodeEvent):
                entry = _entry(plan, event, stack[-1][0] if stack else None)
                if stack and stack[-1][1] and key is None and not isinstance(event, yaml.CollectionStartEvent):
                    key = entry
                    continue
                if key:
                    entry.key, entry.first, entry.column, key = key.value or "", key.first, key.column, None
                found.append(entry)
                if entry.parent:
                    step = f"[{len(entry.parent.children)}]" if entry.is_item else f".{entry.key}"
                    entry.path = (entry.parent.path + step).removeprefix(".")
                    entry.parent.children.append(entry)
                if isinstance(event, yaml.CollectionStartEvent):
                    stack.append((entry, isinstance(event, yaml.MappingStartEvent)))
                if len(stack) > MAX_DEPTH:
                    return [], 1
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        return found, mark.line + 1 if mark else 1
    return found, 0


def _span(plan: PlanFile, event: yaml.Event) -> Span:
    assert event.start_mark and event.end_mark
    start, end = (plan.start_of(mark.line + 1) + mark.column for mark in (event.start_mark, event.end_mark))
    return Span(start, end)


def _entry(plan: PlanFile, event: yaml.NodeEvent, parent: YamlEntry | None) -> YamlEntry:
    span = _span(plan, event)
    first = plan.number_at(span.start)
    entry = YamlEntry(None, first, span.start - plan.start_of(first), parent, span, last=first)
    if isinstance(event, yaml.CollectionStartEvent):
        entry.style = "[" if event.flow_style else ""
    elif isinstance(event, yaml.ScalarEvent):
        entry.style, entry.value = event.style or "", event.value
        entry.last = plan.last_filled(first, plan.number_at(max(span.end - 1, span.start)))
        if entry.style in ("'", '"'):
            entry.span = Span(plan.text.index(entry.style, span.start) + 1, span.end - 1)
        elif entry.style and entry.last > first:
            start, end = plan.span(first + 1, entry.last)
            entry.span = Span(end - len(plan.text[start:end].lstrip()), end)
    return entry


def entry_at(plan: PlanFile, line: int) -> YamlEntry | None:
    """The innermost entry that holds the line, leaving a flow collection whole."""
    found = entries(plan) or []
    index = bisect_right(found, line, key=lambda entry: entry.first)
    holders = (entry for entry in (found[index - 1].lineage() if index else ()) if line <= entry.last)
    return next((entry for entry in holders if not (entry.parent and entry.parent.style)), None)


def scalar_at(plan: PlanFile, span: Span) -> YamlEntry | None:
    found = entries(plan) or []
    index = bisect_right(found, span.start, key=lambda entry: entry.span.start)
    entry = found[index - 1] if index else None
    return entry if entry and entry.value is not None and span.end <= entry.span.end else None


def escaped(text: str, style: str) -> str:
    """Text as it must be written inside a scalar of this style."""
    if style == '"':
        return json.dumps(text, ensure_ascii=False)[1:-1]
    return text.replace("'", "''") if style == "'" else text


def scalar(text: str, style: str) -> str:
    """A whole one-line scalar, in the given style if that can hold the text."""
    if style not in ("'", '"'):
        if re.fullmatch(r"[\w(/][^#:,\[\]{}\n]*", text.replace("://", "")):
            return text
        style = '"'
    return style + escaped(text, style) + style


def as_item(plan: PlanFile, like: YamlEntry, lines: list[str]) -> list[str]:
    """Lines indented as a list item next to `like`."""
    dash = plan.line(like.first)[: like.column]
    return [dash + lines[0], *(" " * len(dash) + line for line in lines[1:])]
