"""Vite builds, on Rollup or Rolldown."""

import re
from collections.abc import Iterator

from qflow.ci.failure import Error, ErrorType
from qflow.ci.logs.parsers.base import (
    COLUMN,
    FILE,
    LINE,
    ToolOutput,
    blocks,
    error,
    first_line,
    pattern,
)
from qflow.ci.logs.parsers.esbuild import THROWN

_FAILURE = pattern(r"^error during build:\s")
ROLLDOWN = pattern(rf"^ *(?:\[(?P<code>[\w:-]+)\] )?(?:Error: )?(?P<message>\S.*)\n *╭─\[ ?{FILE}:{LINE}:{COLUMN} ?\]")
_PLACES = (
    pattern(rf"^ *file: {FILE}(?:\?[^:\n]*)?(?::{LINE}:{COLUMN})?(?: \(.*\))?$"),
    pattern(rf"^(?:\w+Error: )?{FILE} \({LINE}:{COLUMN}\): "),
    pattern(r"""(?:from "|\(imported by )(?P<file>[^"()\n]+\.\w+)[")]"""),
)
_COUNT = re.compile(r"^\s*(?:Error: )?Build failed with \d+ errors?:")


def parse(output: ToolOutput) -> Iterator[Error]:
    for _, body in blocks(_FAILURE, output.text):
        placed = [*THROWN.finditer(body), *ROLLDOWN.finditer(body)]
        yield from (error(ErrorType.BUILD, "vite", found) for found in placed)
        if not placed:
            place = next(filter(None, (style.search(body) for style in _PLACES)), None)
            yield error(ErrorType.BUILD, "vite", place, message=first_line(_COUNT.sub("", body)))
