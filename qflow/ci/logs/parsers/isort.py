"""isort's --check-only."""

from collections.abc import Iterator

from qflow.ci.logs.parsers.base import ToolOutput, each, pattern
from qflow.ci.model import Error, ErrorType

_UNSORTED = pattern(r"^ERROR: (?P<file>.+) (?P<message>Imports are incorrectly sorted.*)")


def parse(output: ToolOutput) -> Iterator[Error]:
    return each(ErrorType.LINT, "isort", _UNSORTED, output.text)
