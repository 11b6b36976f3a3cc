"""Adds `from __future__ import annotations` where Python cannot evaluate an annotation."""

import ast
import re
from collections.abc import Iterator

from qflow.ci.evidence.kinds import EvidenceKind
from qflow.ci.failure import Error
from qflow.ci.fixers.edits import apply
from qflow.ci.fixers.failing_check import FailingCheck
from qflow.ci.fixers.patch import Patch
from qflow.ci.fixers.python.imports import WantedImport, addition
from qflow.ci.fixers.python.names import UNDEFINED
from qflow.ci.fixers.python.syntax import Function, PythonFile, bound_in

_IMPORT = WantedImport("__future__", "annotations")
_TOO_NEW = re.compile(
    r"unsupported operand type\(s\) for \||not subscriptable|syntax for unions requires|import annotations`"
)
# Decorators and base classes that never look at annotations.
_BLIND = frozenset(
    {"staticmethod", "classmethod", "property", "setter", "cached_property", "abstractmethod", "overload", "override"}
    | {"contextmanager", "asynccontextmanager", "cache", "lru_cache", "wraps", "final"}
    | {"object", "ABC", "Generic", "Protocol", "Exception"}
)


def add(failing: FailingCheck) -> None:
    for path, reported in failing.by_file(".py").items():
        suspects = [error for error in reported if _TOO_NEW.search(error.message) or UNDEFINED.search(error.message)]
        module = PythonFile(failing.project.read(path) if suspects else b"")
        errors = tuple(error for error in suspects if _is_of_annotation(module, error))
        if errors and str(_IMPORT) not in map(ast.unparse, module.imports):
            claim = None if any(_may_be_read(module, node) for node in _annotations(module)) else EvidenceKind.ONE_CURE
            files = {path: apply(module.content, [addition(module, _IMPORT, ())])}
            description = f"Add `{_IMPORT}` to {path}"
            failing.sink.take(Patch(f"import {path} {_IMPORT}", description, errors, files, claim=claim, uncovers=True))


def _annotations(module: PythonFile) -> Iterator[ast.expr]:
    for node in module.parents:
        if annotation := getattr(node, "annotation", None) or getattr(node, "returns", None):
            yield annotation


def _is_of_annotation(module: PythonFile, error: Error) -> bool:
    on_line = set(module.on_line(error.line))
    inside = [node for each in _annotations(module) if each in on_line for node in ast.walk(each)]
    if not (found := UNDEFINED.search(error.message)):
        return bool(inside)
    # Only a name that the module binds further down, or for type checkers alone, can wait.
    name = found[1] or found[2]
    return name in bound_in(module.tree) and any(node in inside for node in module.uses(name))


def _may_be_read(module: PythonFile, annotation: ast.expr) -> bool:
    """Libraries such as pydantic and FastAPI evaluate the annotations of what they wrap, and would fail later."""
    owner = next((node for node in module.ancestors(annotation) if isinstance(node, Function | ast.ClassDef)), None)
    wrappers = [*getattr(owner, "decorator_list", ()), *getattr(owner, "bases", ()), *getattr(owner, "keywords", ())]
    names = (ast.unparse(node).replace("[", "(").partition("(")[0].rpartition(".")[2] for node in wrappers)
    return not _BLIND.issuperset(names) or b"__annotations__" in module.content or b"get_type_hints" in module.content
