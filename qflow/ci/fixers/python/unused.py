"""Removes imports that a linter without a fixer of its own reports as unused."""

import re

from qflow.ci.fixers.edits import apply
from qflow.ci.fixers.failing_check import FailingCheck
from qflow.ci.fixers.patch import Patch
from qflow.ci.fixers.python.imports import removal
from qflow.ci.fixers.python.syntax import SUFFIXES, PythonFile, binding

UNUSED = re.compile(
    r"[`'](?:[\w.]+ as )?([\w.]+)[`'] imported but unused|Import \"([\w.]+)\" is not accessed"
    r"|^Unused (?:.* as (\w+)|import ([\w.]+)|(\w+) imported from)"
)


def remove(failing: FailingCheck) -> None:
    for path, errors in failing.by_file(*SUFFIXES).items():
        for error in errors:
            if found := UNUSED.search(error.message):
                name = found[found.lastindex or 0]
                description = f"Remove the unused import `{name}` from {path}"
                _remove(failing, path, name, Patch(f"unused {path} {name}", description, (error,)))


def _remove(failing: FailingCheck, path: str, name: str, patch: Patch) -> None:
    module = PythonFile(failing.project.read(path))
    last = name.rpartition(".")[2]
    pairs = [(statement, alias) for statement in module.imports for alias in statement.names]
    found = [(each, alias) for each, alias in pairs if name == (alias.asname or alias.name) or last == binding(alias)]
    if len(found) == 1 and (edit := removal(module, *found[0])):
        failing.sink.take(patch.with_files({path: apply(module.content, [edit])}))
