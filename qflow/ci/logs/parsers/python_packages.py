"""Failures of pip, uv and Poetry."""

from collections.abc import Iterator

from qflow.ci.failure import Error, ErrorType
from qflow.ci.logs.parsers.base import INDENTED, ToolOutput, error, pattern

_PIP = pattern(
    r"^(?:ERROR: (?P<message>(?:Could not|Cannot install|No matching|Invalid requirement|Failed (?:to )?build|Package '"
    r"|THESE PACKAGES|HTTP error|Exception:|In --require-hashes|ResolutionImpossible|.* does not appear to be).*)"
    r"|error: (?P<code>subprocess-exited-with-error|metadata-generation-failed|externally-managed-environment)"
    r"\s+× (?P<summary>.*))(?P<detail>(?:\n.*){0,10})"
)
_UV = pattern(
    r"^(?: +× (?=No solution|Failed to)|error: (?=The lockfile|Failed to (?!parse \S+\.py)|No solution|Unable to find"
    r"|No interpreter|Request failed|Distribution|File not found|The Python request|No `pyproject"
    r"|Couldn't parse requirement)|(?=The lockfile at ))(?P<message>.*)" + INDENTED
)
_POETRY = pattern(
    r"^(?P<message>pyproject\.toml changed significantly.*|Incompatible constraints in .*"
    r"|Because .*version solving failed\.)(?P<detail>(?:\n.+){0,10})"
)


def parse(output: ToolOutput) -> Iterator[Error]:
    """An installer stops at its first problem, and then says it again in other words."""
    for tool, style in (("uv", _UV), ("pip", _PIP), ("poetry", _POETRY)):
        if found := style.search(output.text):
            yield error(ErrorType.BUILD, tool, found, message=found.groupdict().get("summary"))
            return
