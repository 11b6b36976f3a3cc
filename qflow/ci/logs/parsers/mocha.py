"""Mocha's list of failures, and test files that it could not load."""

import re
from collections.abc import Iterator

from qflow.ci.failure import Error, ErrorType
from qflow.ci.logs.parsers.base import ToolOutput, blocks, error, first_line, pattern
from qflow.ci.logs.parsers.frames import explanation, javascript_frame
from qflow.ci.logs.parsers.node import crash_fields

_EPILOGUE = pattern(r"^ +\d+ failing$")
_NEXT_RUN = pattern(r"^ +\d+ passing\b|^\S+ test\b|^> ")
_FAILURE = pattern(r"^  \d+\) (?P<test>(?:.*\n {5,}){0,12}?.*):$")
_LOAD = pattern(r"^ ?Exception during run: ?")
_TIMED_OUT_IN = re.compile(r"it resolves\. \((?P<file>.+)\)")


def parse(output: ToolOutput) -> Iterator[Error]:
    for _, epilogue in blocks(_EPILOGUE, output.text, _NEXT_RUN):
        for failure, body in blocks(_FAILURE, epilogue):
            place = javascript_frame(body) or _TIMED_OUT_IN.search(body)
            test = " ".join(failure["test"].split())
            yield error(ErrorType.TEST, "mocha", place, message=first_line(body), test=test, detail=explanation(body))
    for _, body in blocks(_LOAD, output.text):
        yield error(ErrorType.TEST, "mocha", crash_fields(body))
