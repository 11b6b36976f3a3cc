"""Prettier's --check and --list-different."""

import re
from collections.abc import Iterator

from qflow.ci.failure import Error, ErrorType
from qflow.ci.logs.parsers.base import COLUMN, FILE, LINE, ToolOutput, each, pattern

_UNFORMATTED = pattern(r"^\[warn\] (?!Code style issues|Ignored unknown|.* is deprecated)(?P<file>\S.*\.\w+|\.\w+)$")
_UNPARSABLE = pattern(rf"^\[error\] {FILE}: (?P<message>\w*Error: .*?)(?: \({LINE}:{COLUMN}\))?$")
_LISTING = re.compile(r"prettier\b.{0,200} (?:-l|--list-different)\b")
_LISTED = pattern(r"^(?P<file>[\w.@][^\s:]*\.[a-z]+)$")
_MESSAGE = "File is not formatted"


def parse(output: ToolOutput) -> Iterator[Error]:
    text = output.text
    if "Checking formatting" in text or "Code style issues" in text:
        yield from each(ErrorType.LINT, "prettier", _UNFORMATTED, text, message=_MESSAGE)
    elif _LISTING.search(output.command) or _LISTING.search(text):
        yield from each(ErrorType.LINT, "prettier", _LISTED, text, message=_MESSAGE)
    yield from each(ErrorType.LINT, "prettier", _UNPARSABLE, text)
