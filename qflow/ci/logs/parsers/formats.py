"""Parsers for the tools that `formats.toml` describes."""

import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from importlib.resources import files

from qflow.ci.failure import Error, ErrorType
from qflow.ci.logs.parsers.base import COLUMN, FILE, INDENTED, LINE, PYTHON_FILE, Parser, ToolOutput, error, pattern

_GROUPS = {"file": FILE, "python_file": PYTHON_FILE, "line": LINE, "column": COLUMN, "indented": INDENTED}
_GROUPS["message"] = "(?P<message>.*)"


@dataclass(frozen=True)
class _LogFormat:
    tool: str
    type: str
    sign: list[str]
    patterns: list[str]
    message: str = ""

    @cached_property
    def _compiled(self) -> list[re.Pattern[str]]:
        sources = self.patterns
        for name, group in _GROUPS.items():
            sources = [source.replace(f"{{{name}}}", group) for source in sources]
        return list(map(pattern, sources))

    def parse(self, output: ToolOutput) -> Iterator[Error]:
        if any(sign in output.text or sign in output.command for sign in self.sign):
            matches = (found for style in self._compiled for found in style.finditer(output.text))
            for found in matches:
                yield error(ErrorType[self.type.upper()], self.tool, {"message": self.message}, found)


_TABLES = tomllib.loads(files(__package__).joinpath("formats.toml").read_text(encoding="utf-8"))
PARSERS: tuple[Parser, ...] = tuple(_LogFormat(**entry).parse for entry in _TABLES["format"])
INSTALLERS: tuple[Parser, ...] = tuple(_LogFormat(**entry).parse for entry in _TABLES["installer"])
LAST_RESORTS: tuple[Parser, ...] = tuple(_LogFormat(**entry).parse for entry in _TABLES["last_resort"])
