"""Failures of npm, pnpm, Yarn and Bun themselves, not of the scripts that they run."""

import re
from collections.abc import Iterator

from qflow.ci.failure import Error, ErrorType
from qflow.ci.logs.parsers.base import (
    ToolOutput,
    blocks,
    each,
    error,
    pattern,
)

_NPM_LINE = pattern(r"^npm (?:error|ERR!) ?(.*)")
_NPM_CODE = pattern(r"^code (E[A-Z0-9_]+)$")
_NPM_FIELD = re.compile(r"(?:code|errno|syscall|path) |\w*$|A complete log")
_NPM_SCRIPT = pattern(r"^npm (?:error|ERR!) (?P<message>Missing script: .*)")
_PNPM = pattern(
    r"^(?:Error: |[^\w\n]*)(?P<code>ERR_PNPM_(?!RECURSIVE_(?:RUN_FIRST|EXEC_FIRST|FAIL))\w+)\]?\s+"
    # From version 12, what pnpm was doing comes before the cause.
    r"(?:× (?:.*\n *╰─▶ )?)?(?P<message>.*)(?P<detail>(?:\n.*){0,8})"
)
_BUN = pattern(r"^bun install v.*\n(?:.*\n){0,50}?error: (?P<message>.*)(?P<detail>(?:\n(?:note|error): .*)*)")
_YARN_CLASSIC = pattern(r"^error (?!Command failed|TS\d)(?P<message>.*)")
_YARN_BERRY = pattern(
    r"^➤ (?P<code>YN00(?:01|09|16|18|20|27|28|29|30|33|35|41|46|80|82)): (?:│ )?(?P<message>[^-+\s│@].*|@\w.*)"
)


def parse(output: ToolOutput) -> Iterator[Error]:
    text = output.text
    yield from _npm("\n".join(_NPM_LINE.findall(text)))
    yield from each(ErrorType.BUILD, "npm", _NPM_SCRIPT, text)
    yield from each(ErrorType.BUILD, "pnpm", _PNPM, text)
    yield from each(ErrorType.BUILD, "bun", _BUN, text)
    if "\ninfo Visit " in text or "yarn install v" in text:
        yield from each(ErrorType.BUILD, "yarn", _YARN_CLASSIC, text)
    if berry := _YARN_BERRY.search(text):
        yield error(ErrorType.BUILD, "yarn", berry)


def _npm(report: str) -> Iterator[Error]:
    for code, body in blocks(_NPM_CODE, report):
        lines = [line for line in body.partition("\nClean install")[0].split("\n") if not _NPM_FIELD.match(line)]
        if lines and code[1] != "ELIFECYCLE":
            yield error(ErrorType.BUILD, "npm", code=code[1], message=lines[0], detail="\n".join(lines[1:]))
