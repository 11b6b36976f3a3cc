"""Vitest's failed tests, failed suites and unhandled errors."""

from collections.abc import Iterator

from qflow.ci.failure import Error, ErrorType
from qflow.ci.logs.parsers.base import COLUMN, FILE, LINE, ToolOutput, blocks, error, first_line, pattern
from qflow.ci.logs.parsers.frames import explanation, javascript_frame
from qflow.ci.logs.parsers.vite import ROLLDOWN, THROWN

_FAILURE = pattern(
    r"^ ?FAIL +(?:\|[^|\n]+\| +|(?:[^\s>]+ ){1,4} +)?"  # A project's name is between bars, or on a coloured badge.
    r"(?P<file>[^\s>][^>\[\n]*?(?:\[[^\s>]*)?\.\w+)(?::\d+)?(?: > (?P<test>.+)| \[ .* \])$"
    r"|^⎯+ (?:Unhandled Rejection|Uncaught Exception|Unhandled Error|Startup Error) ⎯+$"
)
_END = pattern(r"^(?:⎯{3}| *Test Files )")
_PLUGIN_FILE = pattern(rf"^ +File: {FILE}:{LINE}:{COLUMN}$")


def parse(output: ToolOutput) -> Iterator[Error]:
    waiting = []
    for heading, body in blocks(_FAILURE, output.text, _END):
        # Tests that failed in the same way are listed together, above one copy of the error.
        waiting.append(heading)
        if body.strip():
            place = THROWN.search(body) or ROLLDOWN.search(body) or javascript_frame(body) or _PLUGIN_FILE.search(body)
            said = {"message": first_line(body), "detail": explanation(body)}
            yield from (error(ErrorType.TEST, "vitest", test, said, place) for test in waiting)
            waiting = []
