"""Pylint's text and parseable formats. Every message but an informational one fails the run."""

from collections.abc import Iterator

from qflow.ci.failure import Error, ErrorType
from qflow.ci.logs.parsers.base import COLUMN, FILE, LINE, PYTHON_FILE, ToolOutput, each, pattern

_TEXT = pattern(rf"^{FILE}:{LINE}:{COLUMN}: (?P<code>[CRWEF]\d{{4}}): (?P<message>.*)")
_PARSEABLE = pattern(rf"^{PYTHON_FILE}:{LINE}: \[(?P<code>[CRWEF]\d{{4}})[^\]\n]*\] (?P<message>.*)")


def parse(output: ToolOutput) -> Iterator[Error]:
    for style in (_TEXT, _PARSEABLE):
        yield from each(ErrorType.LINT, "pylint", style, output.text)
