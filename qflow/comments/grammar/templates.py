"""Matches templates against tokens.

    remove            a word                    [a b]       optional
    QUOTE             a kind of token           (a | b c)   a choice
    REMOVE            a class of the lexicon    X+          one or more, as few as will do
    <old:QUOTE>       fills a slot              <old>       the same as <old:TEXT>

A class that lists its entries by meaning fills the slot of its own name with that meaning.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Literal, NamedTuple

from qflow.comments.grammar.tokens import ProseToken

MOST_REPEATS = 30
_PIECE = re.compile(r"<\w+[:>]|[\[\]()|>+]|[^\s\[\]()|>+]+")

# A slot's name, with the tokens or the meaning that fill it.
Slots = tuple[tuple[str, range | str], ...]
Matches = list[tuple[int, Slots]]
Entries = Sequence[str] | Mapping[str, Sequence[str]]


class TemplateNode(NamedTuple):
    kind: Literal["key", "sequence", "choice", "repeat", "slot"]
    name: str = ""
    parts: tuple["TemplateNode", ...] = ()


@cache
def parse_template(template: str) -> TemplateNode:
    return _choice(iter(_PIECE.findall(template)))


def _choice(pieces: Iterator[str]) -> TemplateNode:
    options: list[list[TemplateNode]] = [[]]
    for piece in pieces:
        if piece in ")]>":
            break
        if piece == "|":
            options.append([])
        elif piece == "+":
            options[-1].append(TemplateNode("repeat", parts=(options[-1].pop(),)))
        elif piece == "[":
            options[-1].append(TemplateNode("choice", parts=(_choice(pieces), TemplateNode("sequence"))))
        elif piece[0] == "<":
            inner = _choice(pieces) if piece[-1] == ":" else TemplateNode("key", "TEXT")
            options[-1].append(TemplateNode("slot", piece[1:-1], (inner,)))
        else:
            options[-1].append(_choice(pieces) if piece == "(" else TemplateNode("key", piece))
    nodes = [option[0] if len(option) == 1 else TemplateNode("sequence", parts=tuple(option)) for option in options]
    return nodes[0] if len(nodes) == 1 else TemplateNode("choice", parts=tuple(nodes))


class Lexicon:
    def __init__(self, classes: Mapping[str, Entries]) -> None:
        self.classes = classes
        self._indexes: dict[str, dict[str, list[tuple[TemplateNode, Slots]]]] = {}

    def index(self, name: str) -> dict[str, list[tuple[TemplateNode, Slots]]]:
        """A class's entries, by the keys that they can start with."""
        if name not in self._indexes:
            entries = self.classes[name]
            index = self._indexes[name] = defaultdict(list)
            for meaning, templates in entries.items() if isinstance(entries, Mapping) else [("", entries)]:
                for node in map(parse_template, templates):
                    for key in self.first_keys(node):
                        index[key].append((node, ((name.lower(), meaning),) if meaning else ()))
        return self._indexes[name]

    def first_keys(self, node: TemplateNode) -> set[str]:
        """Holds "" if the node can match no tokens at all."""
        if node.kind == "key":
            return set(self.index(node.name)) if node.name in self.classes else {node.name}
        if node.kind != "sequence":
            return set().union(*map(self.first_keys, node.parts))
        keys = {""}
        for part in node.parts:
            keys = keys - {""} | self.first_keys(part)
            if "" not in keys:
                break
        return keys


@dataclass
class TemplateMatcher:
    lexicon: Lexicon
    tokens: Sequence[ProseToken]

    def __post_init__(self) -> None:
        self._known: dict[tuple[str, int], Matches] = {}

    def at(self, name: str, start: int) -> Matches:
        """Each way in which a class, a word or a kind of token matches from here: where it ends, and its slots."""
        if start >= len(self.tokens):
            return []
        keys = self.tokens[start].keys
        if name not in self.lexicon.classes:
            return [(start + 1, ())] if name in keys else []
        index = self.lexicon.index(name)
        if index.keys().isdisjoint(keys):
            return []
        if (name, start) not in self._known:
            # A word itself comes before its kinds, which are in capitals.
            entries = dict.fromkeys(entry for key in sorted(keys & index.keys(), reverse=True) for entry in index[key])
            self._known[name, start] = [
                (end, slots + meaning) for node, meaning in entries for end, slots in self.match(node, start)
            ]
        return self._known[name, start]

    def match(self, node: TemplateNode, start: int) -> Matches:
        if node.kind == "key":
            return self.at(node.name, start)
        if node.kind == "choice":
            return [found for part in node.parts for found in self.match(part, start)]
        if node.kind == "slot":
            inner = self.match(node.parts[0], start)
            return [(end, (*slots, (node.name, range(start, end)))) for end, slots in inner]
        reached: Matches = [(start, ())]
        if node.kind == "sequence":
            for part in node.parts:
                if not (reached := self._extended(reached, part)):
                    break
            return reached
        every: dict[int, Slots] = {}
        for _ in range(MOST_REPEATS):
            fresh = {end: slots for end, slots in reversed(self._extended(reached, node.parts[0])) if end not in every}
            if not (reached := sorted(fresh.items())):
                break
            every.update(reached)
        return list(every.items())

    def _extended(self, reached: Matches, part: TemplateNode) -> Matches:
        return [(end, slots + more) for at, slots in reached for end, more in self.match(part, at)]
