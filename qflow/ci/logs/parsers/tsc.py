"""The TypeScript compiler, plain and pretty, and the tools that print like it."""

from collections.abc import Iterator

from qflow.ci.failure import Error, ErrorType
from qflow.ci.logs.parsers.base import COLUMN, FILE, INDENTED, LINE, ToolOutput, each, pattern

_MESSAGE = r"error (?P<code>TS\d+): (?P<message>.*)"
_PLAIN = pattern(rf"^ *{FILE}\({LINE},{COLUMN}\): {_MESSAGE}{INDENTED}")
_PRETTY = pattern(rf"^(?:Error: )? *{FILE}:{LINE}:{COLUMN} - {_MESSAGE}{INDENTED}")
_NO_FILE = pattern(rf"^{_MESSAGE}{INDENTED}")
_NEXT = pattern(rf"^{FILE}:{LINE}:{COLUMN}\nType error: (?P<message>.*)")


def parse(output: ToolOutput) -> Iterator[Error]:
    if "error TS" in output.text or "Type error: " in output.text:
        for style in (_PLAIN, _PRETTY, _NO_FILE, _NEXT):
            yield from each(ErrorType.TYPE, "tsc", style, output.text)
