"""What a page's markup adds to its accessibility tree. Most sites mark a toast or a modal only by a class."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, NamedTuple

from qflow.text.words import split_camel_case, vocabulary, words

_WRAPPING = vocabulary("root container wrapper wrap inner outer")
# `has-sidebar` is no sidebar, and `flex-row` no row.
_UTILITIES = vocabulary("has with no not without tw d hover focus group justify")


class Box(NamedTuple):
    x: int = 0
    y: int = 0
    width: int = 0
    height: int = 0


@dataclass
class Markup:
    # The words of its tag, classes and id; and of each of those the last, which says what the element is.
    hints: set[str] = field(default_factory=set)
    heads: set[str] = field(default_factory=set)
    aliases: list[str] = field(default_factory=list)
    states: set[str] = field(default_factory=set)
    selectors: set[str] = field(default_factory=set)
    form: int = 0
    # Whether each element with this very box can be seen.
    opaque: set[bool] = field(default_factory=set)


def markup_by_box(rows: Sequence[Mapping[str, Any]], boxes: Collection[Box]) -> dict[Box, Markup]:
    """`rows` come from markup.js. The tree drops a wrapper around one node, which then inherits its markup."""
    found: dict[Box, Markup] = {}
    inside: dict[int, set[Box]] = {}
    for index in reversed(range(len(rows))):
        row, box = rows[index], Box(*rows[index]["box"])
        own = {box} if box in boxes else inside.get(index, set())
        inside.setdefault(row["parent"], set()).update(own)
        if len(own) == 1 or row["selectors"]:
            markup = found.setdefault(next(iter(own)) if len(own) == 1 else box, Markup())
            hints, heads = _read(row["names"])
            markup.opaque.update([row["opaque"]] * (box in boxes))
            markup.form = markup.form or row.get("form", 0)
            markup.hints |= hints | _read(row.get("icon") or "")[0]
            markup.heads |= heads
            markup.aliases += row["aliases"]
            # What a folded wrapper holds may have escaped from it, and has a row of its own.
            markup.states.update(state for state in row["states"] if state != "unseen" or box in boxes)
            markup.selectors.update(row["selectors"])
    return found


@lru_cache(maxsize=8192)
def _read(names: str) -> tuple[frozenset[str], frozenset[str]]:
    parted = ([word for word in words(split_camel_case(name)) if word not in _WRAPPING] for name in names.split())
    kept = [name for name in parted if name and name[0] not in _UTILITIES and name != ["flex", "row"]]
    return frozenset(word for name in kept for word in name), frozenset(name[-1] for name in kept)
