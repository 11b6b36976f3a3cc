"""Which suites a run is about."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from qflow.errors import QflowError, suggest
from qflow.suites.cases import ManifestEntry, Suite
from qflow.suites.reading.reader import may_be_suite
from qflow.suites.selection.repository import SuiteRepository
from qflow.workspace import files

_USAGE = {
    "suite": "suite ID...",
    "file": "file PATH...",
    "diff": "diff [BASE]",
    "all": "all",
    "domain": "domain NAME...",
    "stale": "stale",
}


class Scope(NamedTuple):
    kind: str
    arguments: tuple[str, ...] = ()

    def __str__(self) -> str:
        return " ".join((self.kind, *self.arguments))


def parse_scope(words: Sequence[str], default: str) -> Scope:
    if not words:
        return Scope(default)
    if may_be_suite(words[0]):
        return Scope("file", tuple(words))
    kind, arguments = words[0].lower(), tuple(words[1:])
    if kind not in _USAGE:
        raise QflowError(f"there is no scope `{words[0]}`", suggest(words[0], _USAGE))
    usage = _USAGE[kind]
    if not (arguments if usage.endswith("...") else len(arguments) <= usage.count("[")):
        raise QflowError(f"`{' '.join(words)}` is not a whole scope", f"write `{usage}`")
    return Scope(kind, arguments)


def select(scope: Scope, project: SuiteRepository) -> list[Suite]:
    """The suites of any scope but `diff`, which takes them from git."""
    if scope.kind == "file":
        names = [_file(argument, project) for argument in scope.arguments]
    elif not project.entries:
        raise QflowError(
            "no test suites were found",
            "name one with `file PATH`, or list them under `review-suite.suites`",
        )
    elif scope.kind in ("suite", "domain"):
        find = _with_id if scope.kind == "suite" else _in_domain
        names = [entry.file for argument in scope.arguments for entry in find(argument, project)]
    else:
        names = [entry.file for entry in project.entries]
    return [project.suite(name) for name in dict.fromkeys(names)]


def _file(argument: str, project: SuiteRepository) -> str:
    """A path from the root or, failing that, from the working directory."""
    path = project.root / argument.replace("\\", "/")
    if not path.exists() and Path(argument).exists():
        path = Path(argument).absolute()
    real = files.inside(project.root, path)
    if real.is_dir():
        raise QflowError(f"{argument} is a folder", "name files, or use the scope `all`")
    name = real.relative_to(os.path.realpath(project.root)).as_posix()
    if not real.exists():
        known = [entry.file for entry in project.entries]
        nearest = suggest(name, known) if known else ""
        raise QflowError(f"{argument} does not exist", nearest if nearest.startswith("did") else "check the path")
    files.check_size(real.stat().st_size, project.largest_file, name)
    return name


def _with_id(wanted: str, project: SuiteRepository) -> list[ManifestEntry]:
    # A manifest may give one file two ids, or one id to two files.
    entries = [*(project.manifest.entries if project.manifest else ()), *project.entries]
    for key in (str.lower, lambda id: id.lower().lstrip("0")):
        if found := [entry for entry in entries if key(entry.id) == key(wanted)]:
            return found
    raise QflowError(f"no suite has the id `{wanted}`", suggest(wanted, (entry.id for entry in entries)))


def _in_domain(wanted: str, project: SuiteRepository) -> list[ManifestEntry]:
    found = [entry for entry in project.entries if wanted.lower() in map(str.lower, (entry.domain, *entry.tags))]
    if not found:
        names = sorted({name for entry in project.entries for name in (entry.domain, *entry.tags) if name})
        help = suggest(wanted, names) if names else "give the suites a `domain` or `tags` in the manifest"
        raise QflowError(f"no suite has the domain or tag `{wanted}`", help)
    return found
