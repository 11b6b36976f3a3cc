"""GCC, Clang and their linkers."""

from collections.abc import Iterator

from qflow.ci.failure import Error, ErrorType
from qflow.ci.logs.parsers.base import COLUMN, LINE, ToolOutput, each, pattern

_SOURCE = r"(?P<file>(?:[A-Za-z]:)?[^\s:][^:\n]*\.(?:[ch](?:c|h|pp|xx|\+\+)?|mm?|cu|[it]pp|inc|S))"
_COMPILER = pattern(
    rf"^{_SOURCE}:{LINE}(?::{COLUMN})?: (?:fatal )?error: (?P<message>.*?)(?: \[(?P<code>-W[^\]\n]+)\])?$"
)
_LINKER = pattern(
    rf"^(?:\S*ld: )?(?:{_SOURCE}:(?:{LINE}:)?)?(?:\(\S+\):)? ?"
    r"(?P<message>(?:undefined reference to|multiple definition of|cannot find -l).*)"
)


def parse(output: ToolOutput) -> Iterator[Error]:
    if "error: " in output.text:
        yield from each(ErrorType.BUILD, "gcc", _COMPILER, output.text)
    if "ld returned" in output.text or "linker command failed" in output.text:
        yield from each(ErrorType.BUILD, "ld", _LINKER, output.text)
