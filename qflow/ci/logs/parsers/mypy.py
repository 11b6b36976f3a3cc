"""mypy's errors, each with the notes that follow it."""

import re
from collections.abc import Iterator

from qflow.ci.failure import Error, ErrorType
from qflow.ci.logs.parsers.base import COLUMN, LINE, PYTHON_FILE, ToolOutput, error, pattern

_ERROR = pattern(
    rf"^{PYTHON_FILE}(?::{LINE})?(?::{COLUMN})?(?::\d+:\d+)?: error:(?! `\S+` should be )(?P<message>.*)"
    r"(?P<wrapped>(?:\n(?!\S+: (?:error|note):|Found \d)\S.*){1,4}(?=\n    .*\n +\^))?"
    r"(?P<detail>(?:\n(?:(?P=file)[:\d]*: note: |    ).*)*)"
)
_CODE = re.compile(r" \[([a-z-]+)\] *$")


def parse(output: ToolOutput) -> Iterator[Error]:
    for found in _ERROR.finditer(output.text) if ": error:" in output.text else ():
        message = " ".join((found["message"] + (found["wrapped"] or "")).split("\n"))
        code = _CODE.search(message)
        place = {name: found[name] for name in ("file", "line", "column")}
        notes = "\n".join(note.partition("\n")[0] for note in found["detail"].split(": note: ")[1:])
        yield error(ErrorType.TYPE, "mypy", place, message=_CODE.sub("", message), code=code and code[1], detail=notes)
