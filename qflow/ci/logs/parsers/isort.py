"""isort's --check-only."""

from collections.abc import Iterator

from qflow.ci.failure import Error, ErrorType
from qflow.ci.logs.parsers.base import ToolOutput, each, pattern

_UNSORTED = pattern(r"^ERROR: (?P<file>.+) (?P<message>Imports are incorrectly sorted.*)")


def parse(output: ToolOutput) -> Iterator[Error]:
    return each(ErrorType.LINT, "isort", _UNSORTED, output.text)
