"""Offers to spell out what strict mypy will not assume: a bare generic's `Any`, and the type of a returned `Any`."""

import ast
import re
from collections.abc import Iterator

from qflow.ci.evidence.annotations import annotations
from qflow.ci.failure import Error
from qflow.ci.fixers.edits import apply
from qflow.ci.fixers.failing_check import FailingCheck
from qflow.ci.fixers.patch import Patch
from qflow.ci.fixers.python.annotations import needs_old_syntax
from qflow.ci.fixers.python.imports import WantedImport, addition
from qflow.ci.fixers.python.syntax import SUFFIXES, Function, PythonFile, bound_in
from qflow.text.splices import Splice

_BARE = re.compile(r'Missing type (?:parameters|arguments) for generic type "(\w+)"')
_RETURNED = re.compile(r'Returning Any from function declared to return "')
_PARAMETERS = {
    **dict.fromkeys(("dict", "defaultdict", "ordereddict", "mapping", "mutablemapping"), "Any, Any"),
    **dict.fromkeys(("generator", "coroutine"), "Any, Any, Any"),
    "callable": "..., Any",
    "tuple": "Any, ...",
}
_RISK = "it satisfies mypy without checking anything, and you may know a narrower type"


def offer(failing: FailingCheck) -> None:
    for path, reported in failing.by_file(*SUFFIXES).items():
        for name, pattern, rewrite in (("Any", _BARE, _parameters), ("cast", _RETURNED, _casts)):
            errors = tuple(error for error in reported if pattern.search(error.message))
            module = PythonFile(failing.project.read(path) if errors else b"")
            if edits := [edit for error in errors for edit in rewrite(failing, module, error)]:
                if name not in bound_in(module.tree):
                    edits.append(addition(module, WantedImport("typing", name), ()))
                files = {path: apply(module.content, edits)}
                if failing.sink.take(
                    Patch(f"{name} {path}", f"Spell out types with `{name}` in {path}", errors, files, risk=_RISK)
                ):
                    break


def _parameters(failing: FailingCheck, module: PythonFile, error: Error) -> Iterator[Splice]:
    generic = error.message.split('"')[1]
    for node in (node for annotation in annotations(module) for node in ast.walk(annotation)):
        if isinstance(node, ast.Name | ast.Attribute) and node.lineno == error.line:
            has_parameters = getattr(module.parents[node], "value", None) is node
            if module.source(node).rpartition(".")[2] == generic and not has_parameters:
                kind = f"{module.source(node)}[{_PARAMETERS.get(generic.lower(), 'Any')}]"
                is_quoted = generic.islower() and needs_old_syntax(failing.project, module)
                yield Splice(*module.span(node), f'"{kind}"' if is_quoted else kind)


def _casts(failing: FailingCheck, module: PythonFile, error: Error) -> Iterator[Splice]:
    for node in module.on_line(error.line):
        if isinstance(node, ast.Return) and node.value and node.lineno == error.line:
            function = module.functions_around(node)[0]
            if isinstance(function, Function) and function.returns:
                # In quotes, the type costs nothing at run time and may be one that only type checkers import.
                kind = ast.unparse(function.returns).strip("'")
                start, end = module.span(node.value)
                yield from (Splice(start, start, f'cast("{kind}", '), Splice(end, end, ")"))
