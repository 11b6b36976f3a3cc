"""webpack's errors, with those of its loaders, and as Next.js prints them."""

import re
from collections.abc import Iterator

from qflow.ci.failure import Error, ErrorType
from qflow.ci.logs.parsers.base import (
    COLUMN,
    FILE,
    LINE,
    ToolOutput,
    blocks,
    each,
    error,
    first_line,
    pattern,
)

_HEADING = pattern(
    r"^ERROR(?:\[(?P<code>\w+)\])? in "
    rf"(?:(?P<file>\S+\.\w+)(?:\?\S*)?(?: \(.*\))?(?:[ :]{LINE}:{COLUMN}[\d:-]*|\(\d+,\d+\))?$|(?P<title>.*))"
)
_END = pattern(r"^(?:WARNING\S* in |webpack \S+ compiled|\d+ errors? ha)")
_LOADER_PLACES = (
    pattern(rf"^\[tsl\] ERROR in {FILE}\({LINE},{COLUMN}\)\n +(?P<code>TS\d+): (?P<message>.*)"),
    pattern(rf"^SyntaxError: {FILE}: (?P<message>.*) \({LINE}:{COLUMN}\)"),
)
_PREAMBLE = re.compile(r"\s*(?:Module build failed \(from .*\):)?")
_NEXT = pattern(rf"^(?P<file>\./[^\s:]+)(?::{LINE}:{COLUMN})?\n(?P<message>Module not found: .*)")


def parse(output: ToolOutput) -> Iterator[Error]:
    for heading, body in blocks(_HEADING, output.text, _END):
        place = next(filter(None, (style.search(body) for style in _LOADER_PLACES)), None)
        message = first_line(_PREAMBLE.sub("", body, count=1)) or heading["title"]
        yield error(ErrorType.BUILD, "webpack", heading, {"message": message}, place)
    yield from each(ErrorType.BUILD, "webpack", _NEXT, output.text)
