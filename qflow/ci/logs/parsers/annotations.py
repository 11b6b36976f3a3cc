"""Annotations that name a place, from a tool that no other parser knows."""

from collections.abc import Iterator
from urllib.parse import unquote

from qflow.ci.failure import Error, ErrorType
from qflow.ci.logs.parsers.base import COLUMN, LINE, each, error, pattern

# As the runner logs one, and as a tool prints one for the runner.
_LOGGED = pattern(
    rf"^##\[error\] *(?P<file>(?:[A-Za-z]:)?[^\s:(]*[./][^\s:(]*[A-Za-z])"
    rf"[:(]{LINE}(?:[:,]{COLUMN})?\)?(?::| -)? +(?P<message>.+)"
)
_COMMAND = pattern(r"^::error (?P<properties>.*?)::(?P<message>.*)")


def parse(text: str) -> Iterator[Error]:
    yield from each(ErrorType.LINT, "annotation", _LOGGED, text)
    for found in _COMMAND.finditer(text):
        given = {
            name.strip(): unquote(value)
            for name, _, value in (p.partition("=") for p in found["properties"].split(","))
        }
        if file := given.get("file"):
            line = given.get("line", "")[:9]
            message = unquote(found["message"]).removeprefix(f"{file}:{line}:").lstrip("0123456789:").partition("\n")[0]
            yield error(
                ErrorType.LINT, "annotation", file=file, line=line if line.isdecimal() else None, message=message
            )
