"""Jest's failed tests, and suites that could not run."""

from collections.abc import Iterator

from qflow.ci.failure import Error, ErrorType
from qflow.ci.logs.parsers.base import COLUMN, FILE, LINE, ToolOutput, blocks, error, first_line, pattern
from qflow.ci.logs.parsers.frames import explanation, javascript_frame

_SUITE = pattern(r"^ ?(?P<result>FAIL|PASS) +(?:\S+ +)??(?P<file>\S+\.[cm]?[jt]sx?)(?: \(.*\))?$")
_FAILURE = pattern(r"^  ● (?P<test>.+)")
_END = pattern(r"^(?:Test Suites:|Summary of all|Snapshot Summary|-+\|)")
_COMPILER = pattern(rf"^ +{FILE}:{LINE}:{COLUMN} - error (?P<code>TS\d+): (?P<message>.*)")
_SYNTAX = pattern(rf"^ +SyntaxError: {FILE}: (?P<message>.*) \({LINE}:{COLUMN}\)")


def parse(output: ToolOutput) -> Iterator[Error]:
    for suite, report in blocks(_SUITE, output.text, _END):
        for failure, body in blocks(_FAILURE, report) if suite["result"] == "FAIL" else ():
            if failure["test"] != "Console":
                yield from _errors(suite["file"], failure["test"], body)


def _errors(file: str, test: str, body: str) -> Iterator[Error]:
    name = None if test == "Test suite failed to run" else test
    compiled = [] if name else [*_COMPILER.finditer(body), *_SYNTAX.finditer(body)]
    for found in compiled:
        yield error(ErrorType.TEST, "jest", found)
    if not compiled:
        place = javascript_frame(body) or {"file": file}
        yield error(ErrorType.TEST, "jest", place, message=first_line(body), test=name, detail=explanation(body))
