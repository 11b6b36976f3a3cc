"""Black's --check."""

from collections.abc import Iterator

from qflow.ci.failure import Error, ErrorType
from qflow.ci.logs.parsers.base import COLUMN, FILE, LINE, ToolOutput, each, pattern

_UNFORMATTED = pattern(r"^would reformat (?P<file>.+)")
_UNPARSABLE = pattern(rf"^error: cannot format {FILE}: (?P<message>(?:Cannot parse[^:\n]*: {LINE}:{COLUMN})?.*)")
_UNPARSABLE_AT = pattern(rf"^error: (?P<message>cannot parse)[^:\n]*: {FILE}:{LINE}:{COLUMN}$")


def parse(output: ToolOutput) -> Iterator[Error]:
    yield from each(ErrorType.LINT, "black", _UNFORMATTED, output.text, message="File is not formatted")
    for style in (_UNPARSABLE, _UNPARSABLE_AT):
        yield from each(ErrorType.LINT, "black", style, output.text)
