"""What every parser is built from."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from itertools import chain, pairwise
from textwrap import dedent

from qflow.ci.failure import Error, ErrorType

_DETAIL_LINES = 20

# A path up to the colon or bracket that follows it. It may have a drive letter and spaces.
FILE = r"(?P<file>(?:[A-Za-z]:)?[^\s:|>\"'][^:\n|\"']*?)"
PYTHON_FILE = r"(?P<file>(?:[A-Za-z]:)?[^\s:|>\"'][^:\n|\"']*\.(?:pyi?|ipynb))"
LINE = r"(?P<line>\d{1,9})"
COLUMN = r"(?P<column>\d{1,9})"
INDENTED = r"(?P<detail>(?:\n[ \t]+\S.*)*)"


@dataclass(frozen=True)
class ToolOutput:
    """One task's clean output, and the step's command where that is known."""

    text: str
    command: str = ""


Parser = Callable[[ToolOutput], Iterator[Error]]
Fields = Mapping[str, str | None]


def pattern(source: str) -> re.Pattern[str]:
    return re.compile(source, re.M)


def error(kind: ErrorType, tool: str, *sources: re.Match[str] | Fields | None, **fields: str | None) -> Error:
    """An error from named groups and mappings. Later ones win, and keywords win over all."""
    parts = (source.groupdict() if isinstance(source, re.Match) else source for source in (*sources, fields) if source)
    values = {name: value for part in parts for name, value in part.items() if value}
    file = values.get("file")
    detail = dedent(values.get("detail", "")).strip("\n").split("\n")[:_DETAIL_LINES]
    return Error(
        kind,
        tool,
        message=values.get("message", "").strip(),
        file=file.strip().replace("\\", "/").removeprefix("file://").removeprefix("./") if file else None,
        line=int(values.get("line", 0)) or None,
        column=int(values["column"]) if "column" in values else None,
        code=values.get("code"),
        test=values.get("test"),
        detail="\n".join(detail).rstrip(),
    )


def each(kind: ErrorType, tool: str, regex: re.Pattern[str], text: str, **fields: str) -> Iterator[Error]:
    """An error per match."""
    return (error(kind, tool, found, fields) for found in regex.finditer(text))


def blocks(
    heading: re.Pattern[str], text: str, end: re.Pattern[str] | None = None
) -> Iterator[tuple[re.Match[str], str]]:
    """Each heading with the text that follows it, up to the next heading or to `end`."""
    for current, following in pairwise(chain(heading.finditer(text), [None])):
        assert current
        body = text[current.end() : following.start() if following else len(text)]
        stop = end.search(body) if end else None
        yield current, body[: stop.start()] if stop else body


def first_line(text: str) -> str:
    return text.strip().partition("\n")[0].strip()
