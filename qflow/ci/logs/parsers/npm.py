"""Failures of npm itself, not of the scripts that it runs."""

import re
from collections.abc import Iterator

from qflow.ci.failure import Error, ErrorType
from qflow.ci.logs.parsers.base import ToolOutput, blocks, error, pattern

_NPM_LINE = pattern(r"^npm (?:error|ERR!) ?(.*)")
_NPM_CODE = pattern(r"^code (E[A-Z0-9_]+)$")
_NPM_FIELD = re.compile(r"(?:code|errno|syscall|path) |\w*$|A complete log")


def parse(output: ToolOutput) -> Iterator[Error]:
    report = "\n".join(_NPM_LINE.findall(output.text))
    for code, body in blocks(_NPM_CODE, report):
        lines = [line for line in body.partition("\nClean install")[0].split("\n") if not _NPM_FIELD.match(line)]
        if lines and code[1] != "ELIFECYCLE":
            yield error(ErrorType.BUILD, "npm", code=code[1], message=lines[0], detail="\n".join(lines[1:]))
