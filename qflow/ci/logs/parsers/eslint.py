"""ESLint's stylish, compact and unix formats, and the tools that print like it: Next.js, Stylelint, yamllint and XO."""

import re
from collections.abc import Iterator

from qflow.ci.failure import Error, ErrorType
from qflow.ci.logs.parsers.base import COLUMN, FILE, LINE, Fields, ToolOutput, blocks, error, pattern

_ROW = rf"[ \t]*{LINE}:{COLUMN} +(?P<level>error|warning|Error:|Warning:|✖|⚠) +(?P<rest>.*)"
_FILE_HEADING = pattern(r"^(?P<file>\S.*\.\w+)\n(?= *\d+:\d+ +(?:error|warning|Error:|Warning:|✖|⚠) )")
_ROWS = pattern(f"^{_ROW}")
_COMPACT = pattern(
    rf"^{FILE}: line {LINE}, col {COLUMN}, (?P<level>Error|Warning) - (?P<message>.*?)(?: \((?P<code>[@\w/-]+)\))?$"
)
_UNIX = pattern(rf"^{FILE}:{LINE}:{COLUMN}: (?P<message>.*) \[(?P<level>Error|Warning)(?:/(?P<code>[@\w/-]+))?\]$")
_XO_HEADING = pattern(r"^  (?P<file>\S.*\.\w+)(?::\d+:\d+)?\n(?=  [✖×⚠‼] )")
_XO_ROWS = pattern(rf"^  (?P<level>[✖×⚠‼]) +(?:{LINE}:{COLUMN} +)?(?P<rest>.*)")


def parse(output: ToolOutput) -> Iterator[Error]:
    text = output.text
    warnings_fail = "too many warnings" in text or "Max warnings exceeded" in text
    for fields in _problems(text):
        if warnings_fail or fields["level"] not in ("warning", "Warning", "Warning:", "⚠", "‼"):
            tool = fields.get("tool") or ("stylelint" if fields["level"] in ("✖", "⚠") else "eslint")
            yield error(ErrorType.LINT, tool, fields)


def _problems(text: str) -> Iterator[Fields]:
    for heading, body in blocks(_FILE_HEADING, text):
        for row in _ROWS.finditer(body):
            yield _row(heading, row)
    for heading, body in blocks(_XO_HEADING, text):
        yield from ({**_row(heading, row), "tool": "xo"} for row in _XO_ROWS.finditer(body.partition("\n\n")[0]))
    for style, sign in ((_COMPACT, ", col "), (_UNIX, " [Error"), (_UNIX, " [Warning")):
        if sign in text:
            yield from (found.groupdict() for found in style.finditer(text))


def _row(heading: re.Match[str], row: re.Match[str]) -> Fields:
    message, gap, rule = row["rest"].rstrip().rpartition("  ")
    named = {"message": message, "code": rule} if gap and " " not in rule else {"message": row["rest"]}
    if gap and rule.startswith("(") and heading["file"].endswith((".yml", ".yaml")):
        named = {"message": message, "code": rule.strip("()"), "tool": "yamllint"}
    return {**row.groupdict(), "file": heading["file"], **named}
