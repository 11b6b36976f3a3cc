"""esbuild's errors, from its command line and its API."""

from collections.abc import Iterator

from qflow.ci.failure import Error, ErrorType
from qflow.ci.logs.parsers.base import COLUMN, FILE, LINE, ToolOutput, each, pattern

_LOGGED = pattern(rf"^[✘X] \[ERROR\] (?P<message>.*)(?:\n\n    {FILE}:{LINE}:{COLUMN}:$)?")
THROWN = pattern(rf"^{FILE}:{LINE}:{COLUMN}: ERROR: (?P<message>.*)")


def parse(output: ToolOutput) -> Iterator[Error]:
    for style, sign in ((_LOGGED, " [ERROR] "), (THROWN, ": ERROR: ")):
        if sign in output.text:
            yield from each(ErrorType.BUILD, "esbuild", style, output.text)
