"""ESLint's stylish, compact and unix formats, Next.js's lint output, and Stylelint."""

import re
from collections.abc import Iterator

from qflow.ci.failure import Error, ErrorType
from qflow.ci.logs.parsers.base import (
    COLUMN,
    FILE,
    LINE,
    Fields,
    ToolOutput,
    blocks,
    each,
    error,
    pattern,
)

_ROW = rf"[ \t]*{LINE}:{COLUMN} +(?P<level>error|warning|Error:|Warning:|✖|⚠) +(?P<rest>.*)"
_FILE_HEADING = pattern(r"^(?P<file>\S.*\.\w+)\n(?= *\d+:\d+ +(?:error|warning|Error:|Warning:|✖|⚠) )")
_ROWS = pattern(f"^{_ROW}")
_RULE = re.compile(r"[@\w/-]+")
_COMPACT = pattern(
    rf"^{FILE}: line {LINE}, col {COLUMN}, (?P<level>Error|Warning) - (?P<message>.*?)(?: \((?P<code>[@\w/-]+)\))?$"
)
_UNIX = pattern(rf"^{FILE}:{LINE}:{COLUMN}: (?P<message>.*) \[(?P<level>Error|Warning)(?:/(?P<code>[@\w/-]+))?\]$")
_CRASH = pattern(r"^Oops! Something went wrong! :\(\s+ESLint: \S+\s+(?P<message>.*)")


def parse(output: ToolOutput) -> Iterator[Error]:
    text = output.text
    warnings_fail = "too many warnings" in text or "Max warnings exceeded" in text
    for fields in _problems(text):
        if warnings_fail or fields["level"] not in ("warning", "Warning", "Warning:", "⚠"):
            yield error(ErrorType.LINT, "stylelint" if fields["level"] in ("✖", "⚠") else "eslint", fields)
    yield from each(ErrorType.LINT, "eslint", _CRASH, text)


def _problems(text: str) -> Iterator[Fields]:
    for heading, body in blocks(_FILE_HEADING, text):
        for row in _ROWS.finditer(body):
            message, gap, rule = row["rest"].rstrip().rpartition("  ")
            named = {"message": message, "code": rule} if gap and _RULE.fullmatch(rule) else {"message": row["rest"]}
            yield {**row.groupdict(), "file": heading["file"], **named}
    for style, sign in ((_COMPACT, ", col "), (_UNIX, " [Error"), (_UNIX, " [Warning")):
        if sign in text:
            yield from (found.groupdict() for found in style.finditer(text))
