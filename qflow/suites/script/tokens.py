"""A line as a sequence of words, quotations, addresses and marks, each of which knows where it stands."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from qflow.suites.script.addresses import ADDRESS
from qflow.suites.script.english import ENGLISH
from qflow.suites.script.prose import QUOTED

LONGEST_LINE = 600
_TOKEN = re.compile(
    rf"""(?P<quote>{QUOTED.pattern})
    |(?P<mark>[,;:()—–→]|->|[=>](?!=)|[.!?](?=\s|$))
    |(?:@td\([^()]*\)|\{{\{{[^{{}}]*\}}\}}|[^\s,;:()—→.!?]|[,:.!?]+(?=[^\s,;:()'"“.!?]))+""",
    re.VERBOSE,
)
_NUMBERS = {word: number for number, word in enumerate(ENGLISH["numbers"].split())} | {"single": 1}
_RELATIVES = {(",", word) for word in ("which", "who", "whose", "where")}
_SHORTENED = {"ca": "can", "wo": "will"}


class TokenKind(Enum):
    WORD = auto()
    QUOTE = auto()
    MARK = auto()


class Token(NamedTuple):
    kind: TokenKind
    # What forms are matched against: a word in lower case, and nothing for a quotation.
    key: str
    # Without quotation marks, as is its place.
    text: str
    start: int
    end: int
    # A name of the page that is read as a quotation, but has no marks.
    is_bare: bool = False

    @property
    def number(self) -> int | None:
        return int(self.key) if self.key.isdecimal() else _NUMBERS.get(self.key)

    @property
    def is_address(self) -> bool:
        return bool(ADDRESS.match(self.text)) and (self.kind is not TokenKind.QUOTE or " " not in self.text)

    @property
    def is_literal(self) -> bool:
        """Whether it can only be meant to the letter: a quotation, a variable, a number, an identifier."""
        if self.kind is not TokenKind.WORD:
            return self.kind is TokenKind.QUOTE
        letters = self.text.replace("-", "").replace("'", "").replace("’", "").replace("/", "")
        return bool(letters) and letters != "&" and not letters.isalpha()


@dataclass(frozen=True)
class TokenRun:
    """Some of the tokens of the line `written`."""

    written: str
    tokens: tuple[Token, ...]

    @classmethod
    def of(cls, written: str) -> "TokenRun":
        phrase = cls(written, tuple(_tokens(written)))
        return phrase[:-1] if phrase.keys[-1:] in ((".",), (";",), ("!",)) else phrase

    def __len__(self) -> int:
        return len(self.tokens)

    def __getitem__(self, part: slice) -> "TokenRun":
        return TokenRun(self.written, self.tokens[part])

    def __add__(self, other: "TokenRun") -> "TokenRun":
        return TokenRun(self.written, self.tokens + other.tokens)

    @cached_property
    def keys(self) -> tuple[str, ...]:
        return tuple(token.key for token in self.tokens)

    @property
    def is_quote(self) -> bool:
        return len(self) == 1 and self.tokens[0].kind is TokenKind.QUOTE

    @property
    def quotes(self) -> list[Token]:
        return [token for token in self.tokens if token.kind is TokenKind.QUOTE]

    @property
    def span(self) -> tuple[int, int]:
        """Of a lone quotation, its inside."""
        return (self.tokens[0].start, self.tokens[0].end) if self.is_quote else self._outer

    @property
    def text(self) -> str:
        return self.written[slice(*self.span)]

    @property
    def as_written(self) -> str:
        start, end = self._outer
        marks = sorted(at for token in self.tokens if token.is_bare for at in (token.start, token.end))
        return '"'.join(self.written[one:other] for one, other in pairwise([start, *marks, end]))

    @property
    def _outer(self) -> tuple[int, int]:
        if not self.tokens:
            return 0, 0
        first, last = self.tokens[0], self.tokens[-1]
        before, after = (each.kind is TokenKind.QUOTE and not each.is_bare for each in (first, last))
        return first.start - before, last.end + after

    def split(self, separators: Collection[str]) -> list["TokenRun"]:
        cuts = [-1, *(index for index, key in enumerate(self.keys) if key in separators), len(self)]
        return [self[start + 1 : end] for start, end in pairwise(cuts) if end > start + 1]

    def without_asides(self) -> tuple["TokenRun", list["TokenRun"]]:
        """The phrase without what stands in brackets, after a dash or in a relative clause, and those parts."""
        keys = self.keys
        starts = (at for at, key in enumerate(keys) if key in ("(", "—", "–") or keys[at : at + 2] in _RELATIVES)
        start = next(starts, len(keys))
        if start == len(keys):
            return self, []
        closing = {"(": ")", ",": ","}.get(keys[start], "(")
        end = keys.index(closing, start + 1) if closing != "(" and closing in keys[start + 1 :] else len(keys)
        rest, asides = self[end + 1 :].without_asides()
        return self[:start] + rest, [self[start + 1 : end], *asides]


def _tokens(written: str) -> Iterator[Token]:
    for found in _TOKEN.finditer(written):
        (start, end), key = found.span(), found[0].lower().replace("’", "'")
        if found["quote"]:
            yield Token(TokenKind.QUOTE, "", found[0][1:-1], start + 1, end - 1)
        elif key.endswith("n't") or key == "cannot":
            yield Token(TokenKind.WORD, _SHORTENED.get(key[:-3], key[:-3]), found[0][:-3], start, end - 3)
            yield Token(TokenKind.WORD, "not", found[0][-3:], end - 3, end)
        else:
            yield Token(TokenKind.MARK if found["mark"] else TokenKind.WORD, key, found[0], start, end)
