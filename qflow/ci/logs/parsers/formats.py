"""Parsers for the tools that `formats.toml` describes."""

import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache, partial
from importlib.resources import files
from itertools import islice

from qflow.ci.failure import Error, ErrorType
from qflow.ci.logs.parsers import base
from qflow.ci.logs.parsers.base import Parser, ToolOutput, blocks, error, first_line, pattern
from qflow.ci.logs.parsers.frames import javascript_frame

_GROUPS = {"file": base.FILE, "python_file": base.PYTHON_FILE, "line": base.LINE, "column": base.COLUMN}
_GROUPS |= {"indented": base.INDENTED, "message": "(?P<message>.*)"}


@dataclass(frozen=True)
class _LogFormat:
    tool: str
    type: str
    sign: list[str]
    patterns: list[str]
    message: str = ""
    once: bool = False
    end: str = ""
    places: list[str] = field(default_factory=list)

    def parse(self, output: ToolOutput) -> Iterator[Error]:
        if any(sign in output.text or sign in output.command for sign in self.sign):
            errors = (each for source in self.patterns for each in self._errors(_compiled(source), output.text))
            yield from islice(errors, 1 if self.once else None)

    def _errors(self, style: re.Pattern[str], text: str) -> Iterator[Error]:
        made = partial(error, ErrorType[self.type.upper()], self.tool)
        if not self.end:
            yield from (made({"message": self.message}, found) for found in style.finditer(text))
            return
        for heading, body in blocks(style, text, _compiled(self.end)):
            place = next(filter(None, (_compiled(source).search(body) for source in self.places)), None)
            yield made(heading, {"message": first_line(body)}, place if self.places else javascript_frame(body))


@cache
def _compiled(source: str) -> re.Pattern[str]:
    for name, group in _GROUPS.items():
        source = source.replace(f"{{{name}}}", group)
    return pattern(source)


_TABLES = tomllib.loads(files(__package__).joinpath("formats.toml").read_text(encoding="utf-8"))
PARSERS: tuple[Parser, ...] = tuple(_LogFormat(**entry).parse for entry in _TABLES["format"])
INSTALLERS: tuple[Parser, ...] = tuple(_LogFormat(**entry).parse for entry in _TABLES["installer"])
LAST_RESORTS: tuple[Parser, ...] = tuple(_LogFormat(**entry).parse for entry in _TABLES["last_resort"])
