"""Finds, in the repository, the file that a log names."""

import posixpath
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable
from dataclasses import replace

from qflow.ci.failure import Error


def locate(error: Error, exists: Callable[[str], bool], directory: str = "") -> Error:
    """The error with its file relative to the root, given that its command ran in `directory`."""
    if not error.file:
        return error
    names = [posixpath.normpath(posixpath.join(directory, task, error.file)) for task in (error.directory, "")]
    inside = [name for name in names if not name.startswith(("/", "../"))]
    return replace(error, file=next(filter(exists, inside), names[-1]), directory="")


def locate_all(errors: Iterable[Error], files: Collection[str]) -> tuple[Error, ...]:
    """For a runner's log, which does not say where a step ran: takes the one tracked file that ends the same way."""
    by_name = defaultdict(list)
    for file in files:
        by_name[posixpath.basename(file)].append(file)
    located = []
    for error in (locate(error, files.__contains__) for error in errors):
        if error.file and error.file not in files:
            shown = error.file
            alike = by_name[posixpath.basename(shown)]
            matches = [file for file in alike if file.endswith(f"/{shown}") or shown.endswith(f"/{file}")]
            error = replace(error, file=matches[0]) if len(matches) == 1 else error
        located.append(error)
    return tuple(dict.fromkeys(located))
