"""Finds values by the form in which they are written."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

# Most hints never occur in a suite, and compiling is slow.
_compiled = cache(re.compile)


class ValuePattern(NamedTuple):
    """A kind of value. The pattern's first group is the value, and it is tried only on text that holds `hint`.

    Hints and patterns leave off a first letter that may be in either case ("oupon"): a fixed start is found fastest.
    """

    kind: str
    hint: str
    pattern: str


def find_shapes(shapes: tuple[ValuePattern, ...], text: str) -> Iterator[tuple[str, re.Match[str]]]:
    for kind, hint, pattern in shapes if text else ():
        if hint in text:
            yield from ((kind, found) for found in _compiled(pattern).finditer(text))
