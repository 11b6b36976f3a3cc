"""Biome's lint, format and assist diagnostics."""

from collections.abc import Iterator

from qflow.ci.failure import Error, ErrorType
from qflow.ci.logs.parsers.base import COLUMN, FILE, LINE, ToolOutput, blocks, error, pattern

_HEADING = pattern(
    rf"^(?:{FILE}(?::{LINE}:{COLUMN})? )?"
    r"(?P<code>(?:lint|assist|suppressions)/\S+|format|parse|organizeImports|deserialize|check|ci|lint)"
    r"(?: +[A-Z]+)* +━+$"
)
_MESSAGE = pattern(r"^ +(?P<mark>[×✖!⚠iℹ]) (?P<message>.*)")


def parse(output: ToolOutput) -> Iterator[Error]:
    if "━" not in output.text:
        return
    failing = "×✖!⚠" if "Some warnings were emitted" in output.text else "×✖"
    placed = False
    for heading, body in blocks(_HEADING, output.text):
        said = _MESSAGE.search(body)
        if said and said["mark"] in failing and (heading["file"] or not placed):
            placed = True
            # The GitHub reporter leaves only the messages in the log, above a summary that names no file.
            above = "" if heading["file"] else "\n".join(output.text[: heading.start()].splitlines()[-20:])
            yield error(ErrorType.LINT, "biome", heading, said, detail=above)
