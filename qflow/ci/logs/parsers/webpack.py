"""webpack's errors, with those of its loaders."""

from collections.abc import Iterator

from qflow.ci.failure import Error, ErrorType
from qflow.ci.logs.parsers.base import COLUMN, FILE, LINE, ToolOutput, blocks, error, first_line, pattern

_HEADING = pattern(
    r"^ERROR(?:\[(?P<code>\w+)\])? in "
    rf"(?:(?P<file>\S+\.\w+)(?:\?\S*)?(?: \(.*\))?(?:[ :]{LINE}:{COLUMN}[\d:-]*|\(\d+,\d+\))?$|(?P<title>.*))"
)
_END = pattern(r"^(?:WARNING\S* in |webpack \S+ compiled|\d+ errors? ha)")
_LOADER_PLACES = (
    pattern(rf"^\[tsl\] ERROR in {FILE}\({LINE},{COLUMN}\)\n +(?P<code>TS\d+): (?P<message>.*)"),
    pattern(rf"^SyntaxError: {FILE}: (?P<message>.*) \({LINE}:{COLUMN}\)"),
)


def parse(output: ToolOutput) -> Iterator[Error]:
    for heading, body in blocks(_HEADING, output.text, _END):
        place = next(filter(None, (style.search(body) for style in _LOADER_PLACES)), None)
        said = body.partition("):")[2] if body.lstrip().startswith("Module build failed (") else body
        message = first_line(said) or heading["title"]
        yield error(ErrorType.BUILD, "webpack", heading, {"message": message}, place)
