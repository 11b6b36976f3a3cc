"""Ruff's linter and formatter, and the one-line format that it shares with flake8."""

from collections.abc import Iterator

from qflow.ci.failure import Error, ErrorType
from qflow.ci.logs.parsers.base import COLUMN, LINE, PYTHON_FILE, ToolOutput, blocks, error, pattern

_CODE = r"(?P<code>[A-Z]{1,5}\d{1,4}|SyntaxError|[a-z]+(?:-[a-z\d]+)+(?=:)|unformatted)"
_MESSAGE = r"(?:\[\*\] )?(?P<message>.*)"
_CONCISE = pattern(rf"^{PYTHON_FILE}:(?:cell \d+:)?{LINE}:{COLUMN}: (?![CRWEFI]\d{{4}}: ){_CODE}:? {_MESSAGE}")
_FULL = pattern(
    rf"^(?:error\[)?{_CODE}\]?:? {_MESSAGE}\n *--> (?P<file>.+\.(?:pyi?|ipynb|toml|md)):(?:cell \d+:)?{LINE}:{COLUMN}$"
)
_GROUP = pattern(rf"^{PYTHON_FILE}:\n(?= +\d+:\d+ )")
_GROUPED = pattern(rf"^ +{LINE}:{COLUMN} +{_CODE}:? {_MESSAGE}")
_RUFF = pattern(r"^Found \d+ errors?(?:\.$| \(\d+ fixed)|\[\*\]|\bruff\b")
_NOT_FORMATTED = "File is not formatted"


def parse(output: ToolOutput) -> Iterator[Error]:
    text = output.text
    problems = [found.groupdict() for style in (_CONCISE, _FULL) for found in style.finditer(text)]
    for heading, body in blocks(_GROUP, text):
        problems += [heading.groupdict() | row.groupdict() for row in _GROUPED.finditer(body)]
    if "ty check" in output.command or " diagnostic\n" in text or " diagnostics\n" in text:
        problems = [problem for problem in problems if not problem["code"].islower()]
    is_ruff = problems and ("ruff" in output.command or "-->" in text or _RUFF.search(text))
    for problem in problems:
        if problem["code"] == "unformatted":
            yield error(ErrorType.LINT, "ruff-format", file=problem["file"], message=_NOT_FORMATTED)
        else:
            yield error(ErrorType.LINT, "ruff" if is_ruff else "flake8", problem)
