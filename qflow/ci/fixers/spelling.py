"""Tells a typo from a different word with a similar spelling."""

import re
from collections.abc import Iterable
from itertools import groupby

from rapidfuzz.distance import OSA

from qflow.ci.failure import Error
from qflow.ci.fixers.patch import Patch

_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+")
# `employer` and `employee`, `receiver` and `received`.
_ENDINGS = {"ed", "ee", "er", "es"}


def distance(wrong: str, right: str) -> int:
    return OSA.distance(wrong.lower().replace("_", ""), right.lower().replace("_", ""))


def is_slip(wrong: str, right: str) -> bool:
    """`lenght` for `length` is one. `minDelay` for `maxDelay`, or `row1` for `row2`, is not."""
    words = [[word.lower() for word in _WORD.findall(name)] for name in (wrong, right)]
    if len(words[0]) != len(words[1]):
        return distance(wrong, right) <= 1 and [*filter(str.isdigit, wrong)] == [*filter(str.isdigit, right)]
    return all(_same_word(a, b) for a, b in zip(*words, strict=True) if a != b) and distance(wrong, right) <= 2


def is_evident_slip(name: str, near: str) -> bool:
    """Short names are all near each other, and `item` beside `items` is a missing loop, not a missing letter."""
    distinctive = max(len(name), len(near)) >= 5 or sorted(name) == sorted(near)
    close = distance(name, near) <= 1 and near.rstrip("s") != name.rstrip("s")
    return distinctive and close and name[0].isupper() == near[0].isupper() and is_slip(name, near)


def _same_word(wrong: str, right: str) -> bool:
    longer = max(len(wrong), len(right))
    other_form = wrong[:-2] == right[:-2] and {wrong[-2:], right[-2:]} <= _ENDINGS
    if wrong.isdigit() or longer < 3 or other_form:
        return False
    # Two edits lead from `sender` to `server`, so they may only concern vowels and doubled letters.
    near = distance(wrong, right) <= 1 or (longer >= 6 and _consonants(wrong) == _consonants(right))
    return sorted(wrong) == sorted(right) or (wrong[0] == right[0] and near)


def _consonants(word: str) -> list[str]:
    return [letter for letter, _ in groupby(word) if letter not in "aeiouy"]


def rivals(wrong: str, suggested: str, names: Iterable[str]) -> list[str]:
    """The suggested name, then any other that is just as near."""
    limit = distance(wrong, suggested)
    near = (name for name in sorted(names) if name != wrong and distance(wrong, name) <= limit)
    return list(dict.fromkeys([suggested, *near]))


def typo_patch(path: str, wrong: str, right: str, errors: Iterable[Error]) -> Patch:
    risk = "" if is_slip(wrong, right) else f"`{right}` may mean something other than `{wrong}`"
    subject, description = f"typo {path} {wrong} {right}", f"Correct `{wrong}` to `{right}` in {path}"
    return Patch(subject, description, tuple(errors), risk=risk, renames_to=right)
