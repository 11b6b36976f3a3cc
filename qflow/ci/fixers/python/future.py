"""Adds `from __future__ import annotations` where Python cannot evaluate an annotation."""

import ast
import re

from qflow.ci.evidence.annotations import annotations, may_be_read
from qflow.ci.evidence.kinds import EvidenceKind
from qflow.ci.failure import Error
from qflow.ci.fixers.edits import apply
from qflow.ci.fixers.failing_check import FailingCheck
from qflow.ci.fixers.patch import Patch
from qflow.ci.fixers.python.imports import WantedImport, addition
from qflow.ci.fixers.python.names import undefined_name
from qflow.ci.fixers.python.syntax import PythonFile, bound_in

_IMPORT = WantedImport("__future__", "annotations")
_TOO_NEW = re.compile(
    r"unsupported operand type\(s\) for \||not subscriptable|syntax for unions requires|import annotations`"
)


def add(failing: FailingCheck) -> None:
    for path, suspects in failing.by_file(
        ".py", only=lambda e: _TOO_NEW.search(e.message) or undefined_name(e)
    ).items():
        module = PythonFile(failing.project.read(path))
        errors = tuple(error for error in suspects if _is_of_annotation(module, error))
        if errors and str(_IMPORT) not in map(ast.unparse, module.imports):
            claim = None if may_be_read(module) else EvidenceKind.ONE_CURE
            files = {path: apply(module.content, [addition(module, _IMPORT, ())])}
            description = f"Add `{_IMPORT}` to {path}"
            failing.sink.take(Patch(f"import {path} {_IMPORT}", description, errors, files, claim=claim, uncovers=True))


def _is_of_annotation(module: PythonFile, error: Error) -> bool:
    on_line = set(module.on_line(error.line))
    inside = [node for each in annotations(module) if each in on_line for node in ast.walk(each)]
    if not (name := undefined_name(error)):
        return bool(inside)
    # Only a name that the module binds further down, or for type checkers alone, can wait.
    return name in bound_in(module.tree) and any(node in inside for node in module.uses(name))
