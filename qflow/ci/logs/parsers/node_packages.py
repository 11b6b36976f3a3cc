"""Failures of npm and modern Yarn themselves, not of the scripts that they run."""

import re
from collections.abc import Iterator

from qflow.ci.failure import Error, ErrorType
from qflow.ci.logs.parsers.base import ToolOutput, blocks, error, pattern

_NPM_LINE = pattern(r"^npm (?:error|ERR!) ?(.*)")
_NPM_CODE = pattern(r"^code (E[A-Z0-9_]+)$")
_NPM_FIELD = re.compile(r"(?:code|errno|syscall|path) |\w*$|A complete log")
_YARN_BERRY = pattern(
    r"^➤ (?P<code>YN00(?:01|09|16|18|20|27|28|29|30|33|35|41|46|80|82)): (?:│ )?(?P<message>[^-+\s│@].*|@\w.*)"
)


def parse(output: ToolOutput) -> Iterator[Error]:
    text = output.text
    yield from _npm("\n".join(_NPM_LINE.findall(text)))
    if berry := _YARN_BERRY.search(text):
        yield error(ErrorType.BUILD, "yarn", berry)


def _npm(report: str) -> Iterator[Error]:
    for code, body in blocks(_NPM_CODE, report):
        lines = [line for line in body.partition("\nClean install")[0].split("\n") if not _NPM_FIELD.match(line)]
        if lines and code[1] != "ELIFECYCLE":
            yield error(ErrorType.BUILD, "npm", code=code[1], message=lines[0], detail="\n".join(lines[1:]))
