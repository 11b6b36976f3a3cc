"""Python's own tracebacks: unittest's failures, and uncaught exceptions."""

import re
from collections.abc import Iterator

from qflow.ci.failure import Error, ErrorType
from qflow.ci.logs.parsers.base import ToolOutput, blocks, error, pattern
from qflow.ci.logs.parsers.frames import python_frame

_TEST = pattern(r"^={70}\n(?:FAIL|ERROR): (?P<test>.+)\n(?:.*\n)?-{70}$")
_TEST_END = pattern(r"^-{70}$")
_TRACEBACK = pattern(r'^Traceback \(most recent call last\):$|^(?=  File ".*", line \d+\n.*\n(?: +\^+\n)?\w+Error)')
_EXCEPTION = pattern(r'^  File ".*\n(?:  .*\n)*(?P<message>\S.*)')


def parse_unittest(output: ToolOutput) -> Iterator[Error]:
    for heading, body in blocks(_TEST, output.text, _TEST_END):
        yield error(ErrorType.TEST, "unittest", heading, python_frame(body), _exception(body))


def parse_crash(output: ToolOutput) -> Iterator[Error]:
    """Earlier tracebacks were logged or chained. The last one ended the process."""
    start = max(output.text.rfind("Traceback (most recent call last):"), 0)
    trace = output.text[start:]
    if _TRACEBACK.search(trace) and (exception := _exception(trace)):
        yield error(ErrorType.BUILD, "python", python_frame(trace), exception)


def _exception(trace: str) -> re.Match[str] | None:
    return _EXCEPTION.match(trace, max(trace.rfind('  File "'), 0))
