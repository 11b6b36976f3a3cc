"""An uncaught exception in Node."""

from collections.abc import Iterator

from qflow.ci.failure import Error, ErrorType
from qflow.ci.logs.parsers.base import LINE, Fields, ToolOutput, error, first_line, pattern
from qflow.ci.logs.parsers.frames import first_in_project, javascript_frame

_THROWN = pattern(r"^(?P<message>(?:Uncaught )?\w*Error(?: \[(?P<code>\w+)\])?: .*)")
_SOURCE = pattern(rf"^(?P<file>(?:file://|[A-Za-z]:)?[^\s:]+):{LINE}\n.*\n *\^")
_STACK = pattern(r"(?:^    at .*\n)+")
_IMPORTER = pattern(r"(?:imported from |^Require stack:\n- )(?P<file>\S+\.\w+)")


def parse(output: ToolOutput) -> Iterator[Error]:
    """Earlier stacks were logged. The last one ended the process."""
    ends = [0, *(stack.end() for stack in _STACK.finditer(output.text))]
    if len(ends) > 1 and _THROWN.search(last := output.text[ends[-2] :]):
        yield error(ErrorType.BUILD, "node", crash_fields(last))


def crash_fields(text: str) -> Fields:
    thrown = _THROWN.search(text)
    trace = text[thrown.start() :] if thrown else text
    place = first_in_project(_SOURCE.finditer(text)) or javascript_frame(trace)
    place = place or first_in_project(_IMPORTER.finditer(trace))
    return {**(thrown.groupdict() if thrown else {"message": first_line(text)}), **(place.groupdict() if place else {})}
