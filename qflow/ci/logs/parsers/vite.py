"""Vite builds, on Rollup or Rolldown."""

from collections.abc import Iterator

from qflow.ci.failure import Error, ErrorType
from qflow.ci.logs.parsers.base import COLUMN, FILE, LINE, ToolOutput, blocks, error, first_line, pattern

_FAILURE = pattern(r"^error during build:\s")
THROWN = pattern(rf"^{FILE}:{LINE}:{COLUMN}: ERROR: (?P<message>.*)")
ROLLDOWN = pattern(rf"^ *(?:\[(?P<code>[\w:-]+)\] )?(?:Error: )?(?P<message>\S.*)\n *╭─\[ ?{FILE}:{LINE}:{COLUMN} ?\]")
_PLACES = (
    pattern(rf"^ *file: {FILE}(?:\?[^:\n]*)?(?::{LINE}:{COLUMN})?(?: \(.*\))?$"),
    pattern(rf"^(?:\w+Error: )?{FILE} \({LINE}:{COLUMN}\): "),
    pattern(r"""(?:from "|\(imported by )(?P<file>[^"()\n]+\.\w+)[")]"""),
)


def parse(output: ToolOutput) -> Iterator[Error]:
    for _, body in blocks(_FAILURE, output.text):
        placed = [*THROWN.finditer(body), *ROLLDOWN.finditer(body)]
        yield from (error(ErrorType.BUILD, "vite", found) for found in placed)
        if not placed:
            place = next(filter(None, (style.search(body) for style in _PLACES)), None)
            said = body.lstrip().partition("\n")[2] if "Build failed with " in first_line(body) else body
            yield error(ErrorType.BUILD, "vite", place, message=first_line(said))
