"""Cuts an edit into the line ranges that GitHub can show as one-click suggestions."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from hashlib import sha256

from qflow.report.markdown import fence_for
from qflow.secrets import mask
from qflow.text.diffs import Difference, differences

_MOST_LINES = 100
_MOST_CHARACTERS = 20_000
# Changes that are closer than this are read, and accepted, together.
_NEARBY_LINES = 4
# What a formatter leaves as it is: all but spacing, quotes, separators and brackets.
_TOKEN = re.compile(r"""\w+|[^\w\s'",;\\(){}\[\]]""")


@dataclass(frozen=True)
class Suggestion:
    path: str
    #: Counted from 1, in the commit that the suggestion is made on.
    first: int
    old: tuple[str, ...]
    new: tuple[str, ...]
    #: The last line of every other place in the file that has the same old lines.
    lookalikes: frozenset[int] = field(default=frozenset(), compare=False)

    @property
    def last(self) -> int:
        return self.first + len(self.old) - 1

    @property
    def digest(self) -> str:
        """The same wherever later commits move the lines."""
        return sha256(repr((self.path, self.old, self.new)).encode()).hexdigest()[:16]

    @property
    def block(self) -> str:
        text = "".join(f"{line}\n" for line in self.new)
        fence = fence_for(text)
        return f"{fence}suggestion\n{text}{fence}"


def parts_of(files: Mapping[str, tuple[bytes, bytes]], current: Mapping[str, bytes]) -> list[Suggestion | None]:
    """The parts of an edit that can each be accepted alone, placed in the `current` files.

    None stands for a part that cannot be a suggestion. `files` has each file's old and new content.
    """
    parts: list[Suggestion | None] = []
    coupled: list[Suggestion | None] = []
    for path, contents in files.items():
        try:
            old, new, now = (_lines(content) for content in (*contents, current.get(path, b"")))
        except UnicodeDecodeError:
            return [None]
        if old[1:] and new[1:] and not (old[-1] or new[-1]):
            old, new = old[:-1], new[:-1]
        alone, together = _split(old, new)
        moves = differences(old, now)
        parts += [_placed(_suggestion(path, old, new, part), moves, now) for part in alone] if old != new else [None]
        coupled += [_placed(_suggestion(path, old, new, part), moves, now) for part in together]
    return parts + (coupled if len(coupled) < 2 else [None])


def _lines(content: bytes) -> list[str]:
    """After a last line break comes an empty line, which no diff on GitHub has."""
    return [line.removesuffix("\r") for line in content.decode().split("\n")]


def _split(old: Sequence[str], new: Sequence[str]) -> tuple[list[Difference], list[Difference]]:
    """The changes of layout, which stand alone, and at most one stretch that holds all the other changes."""
    hunks: list[Difference] = []
    for one in differences(old, new):
        is_near = hunks and one.old.start - hunks[-1].old.stop < _NEARBY_LINES
        hunks.append(_joined(hunks.pop(), one) if is_near else one)
    others = [index for index, hunk in enumerate(hunks) if _substance(old[hunk.old]) != _substance(new[hunk.new])]
    if not others:
        return hunks, []
    return hunks[: others[0]] + hunks[others[-1] + 1 :], [_joined(hunks[others[0]], hunks[others[-1]])]


def _joined(first: Difference, last: Difference) -> Difference:
    return Difference(slice(first.old.start, last.old.stop), slice(first.new.start, last.new.stop))


def _substance(lines: Sequence[str]) -> tuple[Counter[str], list[int]]:
    """The tokens, and the brackets and long strings that are left open for other lines to close."""
    text = "\n".join(lines)
    brackets = [text.count(opening) - text.count(closing) for opening, closing in ("()", "[]", "{}")]
    return Counter(_TOKEN.findall(text)), [*brackets, *(text.count(quote * 3) % 2 for quote in "'\"")]


def _suggestion(path: str, old: Sequence[str], new: Sequence[str], part: Difference) -> Suggestion:
    first, before, after = part.old.start + 1, old[part.old], new[part.new]
    # A suggestion replaces at least one line, and one of blank lines alone may be read as a deletion.
    if not before or (after and not "".join(after).strip()):
        if first > 1:
            return Suggestion(path, first - 1, (old[first - 2], *before), (old[first - 2], *after))
        following = old[part.old.stop : part.old.stop + 1]
        return Suggestion(path, first, (*before, *following), (*after, *following))
    return Suggestion(path, first, tuple(before), tuple(after))


def _placed(suggestion: Suggestion, moves: Sequence[Difference], now: Sequence[str]) -> Suggestion | None:
    """At its lines in the current file. None if they have changed, or if a comment would not keep its text exactly."""
    text = "\n".join([*suggestion.old, *suggestion.new])
    if len(suggestion.old) > _MOST_LINES or len(text) > _MOST_CHARACTERS or mask(text) != text:
        return None
    if any(character in text for character in "\0\r\ufeff"):
        return None
    if any(move.old.start < suggestion.last and move.old.stop >= suggestion.first for move in moves):
        return None
    above = [move for move in moves if move.old.stop < suggestion.first]
    placed = replace(suggestion, first=suggestion.first + (above[-1].new.stop - above[-1].old.stop if above else 0))
    ends = (end for end, line in enumerate(now, 1) if line == placed.old[-1] and end != placed.last)
    return replace(placed, lookalikes=frozenset(e for e in ends if tuple(now[e - len(placed.old) : e]) == placed.old))
