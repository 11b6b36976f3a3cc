"""Names a file's merge-conflict markers as one error, in place of the syntax errors that they cause."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import groupby
from pathlib import Path

from qflow.ci.failure import Error, Failure
from qflow.errors import QflowError
from qflow.workspace import files

_OPENING, _CLOSING = "<<<<<<< ", ">>>>>>> "
_SAID = ("conflict marker", "merge conflict string")
_CANNOT_PARSE = ("syntax", "pars", "expected", "indent", "e999", *_SAID)
_LARGEST_FILE = 10 * files.MEGABYTE


def named_in_output(errors: Sequence[Error], output: str) -> tuple[Error, ...]:
    """By the tool's own word, or by a marker in the source that it quotes after the file's name."""
    quoted = set()
    names = {error.file for error in errors if error.file and _cannot_parse(error)}
    for before in output.split(_OPENING, 100)[:-1] if names else ():
        at, name = max((before.rfind(name, max(len(before) - 1000, 0)), name) for name in names)
        quoted |= {name} if at >= 0 else set()
    said = {error.file for error in errors if any(words in error.message.lower() for words in _SAID)}
    return _collapse(errors, lambda file, line: line if file in quoted | said else None)


def named_in_files(errors: Sequence[Error], root: Path) -> tuple[Error, ...]:
    """For tools that quote nothing."""

    def marker(file: str, _: int) -> int | None:
        try:
            lines = files.read_bytes(files.inside(root, file), _LARGEST_FILE).decode(errors="replace").split("\n")
        except (QflowError, OSError):
            return None
        openings = (number for number, line in enumerate(lines, 1) if line.startswith(_OPENING))
        return next(openings, None) if any(line.startswith(_CLOSING) for line in lines) else None

    return _collapse(errors, marker)


def with_conflicts_named(failure: Failure, root: Path) -> Failure:
    steps = (replace(step, errors=named_in_files(step.errors, root)) for step in failure.steps)
    return replace(failure, steps=tuple(steps))


def _collapse(errors: Sequence[Error], marker: Callable[[str, int], int | None]) -> tuple[Error, ...]:
    broken = sorted(
        (error for error in errors if error.file and _cannot_parse(error)), key=lambda e: (e.file, e.line or 1)
    )
    named = {}
    for file, own in groupby(broken, lambda error: error.file or ""):
        first = next(own)
        if line := marker(file, first.line or 1):
            message = "The file holds merge-conflict markers: resolve the conflict"
            named[file] = Error(first.type, "merge-conflict", message, file, line, directory=first.directory)
    return tuple(dict.fromkeys(named.get(error.file or "", error) for error in errors))


def _cannot_parse(error: Error) -> bool:
    said = f"{error.code} {error.message}".lower()
    return error.tool == "merge-conflict" or any(word in said for word in _CANNOT_PARSE)
