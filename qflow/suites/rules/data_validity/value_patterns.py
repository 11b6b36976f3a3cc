"""Finds values by the form in which they are written."""

import re
from collections.abc import Iterator
from functools import cached_property


class ValuePattern:
    """A kind of value. The pattern's first group is the value, and it is tried only on text that holds `hint`.

    Hints and patterns leave off a first letter that may be in either case ("oupon"): a fixed start is found fastest.
    """

    def __init__(self, kind: str, hint: str, pattern: str) -> None:
        self.kind = kind
        self.hint = hint
        self._source = pattern

    @cached_property
    def pattern(self) -> re.Pattern[str]:
        """Most hints never occur in a suite, and compiling is slow."""
        return re.compile(self._source)


def find_shapes(shapes: tuple[ValuePattern, ...], text: str) -> Iterator[tuple[str, re.Match[str]]]:
    for shape in shapes if text else ():
        if shape.hint in text:
            for found in shape.pattern.finditer(text):
                yield shape.kind, found
