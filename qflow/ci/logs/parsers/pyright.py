"""Pyright and basedpyright."""

import re
from collections.abc import Iterator

from qflow.ci.failure import Error, ErrorType
from qflow.ci.logs.parsers.base import COLUMN, LINE, PYTHON_FILE, ToolOutput, error, pattern

_PROBLEM = pattern(
    rf"^ *{PYTHON_FILE}:{LINE}:{COLUMN} - (?P<level>error|warning): (?P<message>.*)"
    r"(?P<detail>(?:\n {3,}\S.*)*)"
)
_RULE = re.compile(r" \((report\w+)\)$")


def parse(output: ToolOutput) -> Iterator[Error]:
    warnings_fail = "--warnings" in output.command and "\n0 errors, " in output.text
    for found in _PROBLEM.finditer(output.text):
        if found["level"] == "error" or warnings_fail:
            rule = _RULE.search(found[0])
            yield error(
                ErrorType.TYPE, "pyright", found, code=rule and rule[1], message=_RULE.sub("", found["message"])
            )
