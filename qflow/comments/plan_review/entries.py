"""A plan as a tree of labelled entries, the same for lists, tables and YAML."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from qflow.report.console import clip
from qflow.text.splices import Span
from qflow.text.words import words

# A group is a bold line that serves as a heading.
EntryKind = Literal["heading", "group", "paragraph", "item", "row", "cell", "key"]
_LINK = re.compile(r"\]\([^()\s]*\)|https?://\S+|<br ?/?>")
_NUMBERING = re.compile(r"^(?:section )?(?:(?:[ivx]+|\d+) )+")
_ASIDE = re.compile(r"\([^()]*\)|\[optional\]")


@dataclass(eq=False)
class Entry:
    """`text` is as written, from offset `start`, without its bullet and box. `value` is its end, after the label."""

    kind: EntryKind
    line: int
    start: int
    text: str
    label: str = ""
    value: str = ""
    # Whether the label is set off by markup, and not only by a colon.
    is_marked: bool = True
    # The offset of the mark in its box, and whether that is ticked.
    box: int | None = None
    ticked: bool | None = None
    level: int = 0
    # The last line, with those of its children.
    last: int = 0
    parent: "Entry | None" = field(default=None, repr=False)
    children: list["Entry"] = field(default_factory=list, repr=False)

    @cached_property
    def name(self) -> str:
        """The label's words, without numbering and asides."""
        return _NUMBERING.sub("", " ".join(words(_ASIDE.sub("", self.label.lower().replace("&", " and ")))))

    @property
    def span(self) -> Span:
        return Span(self.start, self.start + len(self.text))

    @property
    def value_span(self) -> Span:
        return Span(self.span.end - len(self.value), self.span.end)

    @property
    def content(self) -> str:
        """Its value and all that stands under it."""
        return "\n".join(filter(None, [self.value, *(entry.text for entry in self.below())]))

    def place_of(self, found: re.Match[str]) -> Span:
        """Of a match in its value."""
        return Span(self.value_span.start + found.start(), self.value_span.start + found.end())

    def add(self, child: "Entry") -> "Entry":
        child.parent, child.last = self, max(child.last, child.line)
        self.children.append(child)
        for ancestor in child.above():
            ancestor.last = max(ancestor.last, child.last)
        return child

    def below(self) -> Iterator["Entry"]:
        for child in self.children:
            yield child
            yield from child.below()

    def above(self) -> Iterator["Entry"]:
        entry = self.parent
        while entry:
            yield entry
            entry = entry.parent


def prose(text: str) -> str:
    """On one line, without addresses and emphasis."""
    return " ".join(_LINK.sub(" ", text).replace("*", "").split())


def quote(*texts: str) -> str:
    return ", ".join(f"“{clip(prose(text).rstrip('.:'), 60)}”" for text in texts)
