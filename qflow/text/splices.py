"""Replaces stretches of a text and leaves the rest exactly as it was."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import AnyStr, NamedTuple

LINE_BREAK = re.compile(r"\r\n?|\n")


class Span(NamedTuple):
    start: int
    end: int


@dataclass(frozen=True, order=True)
class Splice:
    """Puts `text` in place of `[start:end]`. Offsets count characters in a `str`, and bytes in `bytes`."""

    start: int
    end: int
    text: str = ""

    def overlaps(self, other: "Splice") -> bool:
        """Whether the two cannot both be made. Equal splices can: they are made once."""
        return self != other and self.start < other.end and other.start < self.end


def spliced(content: AnyStr, splices: Iterable[Splice], line_break: str | None = None) -> AnyStr:
    """Insertions at one place keep their order. New lines end in `line_break`, if one is given."""
    pieces: list[AnyStr] = []
    position = 0
    for splice in sorted(dict.fromkeys(splices), key=lambda splice: (splice.start, splice.end)):
        if not position <= splice.start <= splice.end <= len(content):
            raise ValueError(f"{splice} overlaps another splice or lies outside the text")
        text = LINE_BREAK.sub(line_break, splice.text) if line_break else splice.text
        pieces += [content[position : splice.start], text.encode() if isinstance(content, bytes) else text]
        position = splice.end
    return content[:0].join(pieces) + content[position:]


def first_line_break(text: str) -> str:
    """Empty for a text of one line."""
    found = LINE_BREAK.search(text)
    return found[0] if found else ""
