"""Finds the innermost frame of a stack trace that belongs to the project."""

import re
from collections.abc import Iterable

from qflow.ci.logs.parsers.base import COLUMN, LINE, pattern

_FOREIGN = re.compile(
    r"node_modules|(?:site|dist)-packages|hostedtoolcache|[\\/]lib[\\/]python\d|\.yarn[\\/]|[\\/]pkg[\\/]mod[\\/]"
    r"|[\\/](?:\.cargo|corepack)[\\/]|^(?:/opt/yarn|node:|internal[\\/]|<|/usr/(?!src/)|/rustc/|https?:)"
)
_JAVASCRIPT = pattern(
    r"^[ \t]*(?:at (?:async )?(?:[^(\n]* \()?|❯ (?:[^\s/\\]+ (?:[^\s/\\]+ )?)?)"
    rf"(?P<file>[^\s(][^\n]*?)(?:\?\S*?)?:{LINE}:{COLUMN}\)?(?: \{{)?$"
)
_PYTHON = pattern(rf'^(?:E)?[ |]*File "(?P<file>[^"\n]+)", line {LINE}')
_SOURCE_OR_FRAME = pattern(r"^[ \t]*(?:at |❯ |(?:> *)?\d+ ?\|)")


def first_in_project(frames: Iterable[re.Match[str]]) -> re.Match[str] | None:
    return next((frame for frame in frames if not _FOREIGN.search(frame["file"])), None)


def javascript_frame(trace: str) -> re.Match[str] | None:
    return first_in_project(_JAVASCRIPT.finditer(trace))


def python_frame(trace: str) -> re.Match[str] | None:
    return first_in_project(reversed(list(_PYTHON.finditer(trace))))


def explanation(trace: str) -> str:
    """What a JavaScript failure says between its first line and its source excerpt or stack."""
    return _SOURCE_OR_FRAME.split(trace.lstrip(), maxsplit=1)[0].partition("\n")[2]
