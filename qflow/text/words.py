"""Compares texts by the words that carry their meaning."""

import re
from collections.abc import Set
from functools import lru_cache

from Stemmer import Stemmer

_STEMMER = Stemmer("english", 0)
_WORD = re.compile(r"[^\W_]+")
_CAMEL_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])")


def vocabulary(text: str) -> frozenset[str]:
    """A set of words, written as running text."""
    return frozenset(text.split())


STOP_WORDS = vocabulary(
    """a about after all also an and any are as at be been but by can could do does each every for from has have
    here how i if in into is it its just me more must my no not of on one only or our please should so some than
    that the their them then there these they this those to too up us was we were what when where which while
    who why will with would you your"""
)


def words(text: str) -> list[str]:
    """Runs of letters and digits, in lower case."""
    return _WORD.findall(text.lower())


def split_camel_case(text: str) -> str:
    return _CAMEL_HUMP.sub(" ", text)


@lru_cache(maxsize=65_536)
def stem(word: str) -> str:
    """The Snowball stem of a lower-case word: "migrate", "migrated" and "migration" have the same."""
    # Snowball keeps the plural of an abbreviation without a vowel, such as "vms".
    is_abbreviation = len(word) > 2 and set(word).isdisjoint("aeiouy") and not word.endswith("ss")
    return word.removesuffix("s") if is_abbreviation else str(_STEMMER.stemWord(word))


def content_words(text: str, ignored: Set[str] = STOP_WORDS) -> frozenset[str]:
    """The stems of a text, without single letters and the `ignored` words."""
    return frozenset(stem(word) for word in words(text) if word not in ignored and (len(word) > 1 or word.isdigit()))


def overlap(first: Set[str], second: Set[str]) -> float:
    """From 0, nothing shared, to 1, the same words."""
    return 2 * len(first & second) / (len(first) + len(second) or 1)
