"""Undefined names: imports the one thing that they can mean, or corrects their spelling."""

import ast
import builtins
import re
from dataclasses import replace

from qflow.ci.evidence.python_imports import PythonImports
from qflow.ci.failure import Error
from qflow.ci.fixers import spelling
from qflow.ci.fixers.edits import apply
from qflow.ci.fixers.failing_check import FailingCheck, grouped
from qflow.ci.fixers.moves import supplying
from qflow.ci.fixers.patch import Patch
from qflow.ci.fixers.python.imports import WantedImport, addition
from qflow.ci.fixers.python.index import ModuleIndex
from qflow.ci.fixers.python.origins import in_imported_packages, origins
from qflow.ci.fixers.python.syntax import SCOPES, SUFFIXES, PythonFile, binding, bound_in
from qflow.text.splices import Splice

_UNDEFINED = re.compile(r"[Uu]ndefined (?:name|variable) [`'](\w+)[`']|[\"'](\w+)[\"'] is not defined")


def define(failing: FailingCheck) -> None:
    for path, errors in failing.by_file(*SUFFIXES).items():
        for name, own in grouped(errors, undefined_name).items():
            failing.choose(_candidates(failing, ModuleIndex(failing.project, path), name, own))


def undefined_name(error: Error) -> str:
    found = _UNDEFINED.search(error.message)
    return found[1] or found[2] if found else ""


def _candidates(failing: FailingCheck, index: ModuleIndex, name: str, errors: tuple[Error, ...]) -> list[Patch]:
    module = index.module(index.importer)
    if not module.uses(name) or name in bound_in(module.tree):
        return []
    # A name that another function binds is most likely out of scope here, unless it is used as a module.
    elsewhere = any(name in bound_in(node) for node in module.parents if isinstance(node, SCOPES))
    known = dict.fromkeys([*origins(index, module, name), *in_imported_packages(failing, index, module, name)])
    found = [wanted for wanted in known if not (elsewhere and wanted.member)]
    imports = [_import(failing, index, module, wanted, errors) for wanted in found]
    near = [] if elsewhere else _near_names(module, name)
    rivals = [
        right for right in near if not imports or (spelling.distance(name, right) and right not in vars(builtins))
    ]
    return imports + [_typo(index.importer, module, name, right, errors) for right in rivals]


def _import(
    failing: FailingCheck, index: ModuleIndex, module: PythonFile, wanted: WantedImport, errors: tuple[Error, ...]
) -> Patch:
    patch = Patch.loading(errors, f"import {index.importer} {wanted}", f"Add `{wanted}` to {index.importer}")
    patch = patch.with_files({index.importer: apply(module.content, [addition(module, wanted, index.packages)])})
    plain = wanted.module.lstrip(".")
    source = index.absolute(ast.ImportFrom(plain, [], len(wanted.module) - len(plain)))
    if name := next((each for each in (f"{source}.{wanted.member}", source) if each in index.paths), ""):
        return supplying(failing, replace(patch, risk=_starts_script(index, name)), index.importer, index.paths[name])
    return patch


def _starts_script(index: ModuleIndex, name: str) -> str:
    """A file that acts when it loads is known to be meant for importing only if something imports it."""
    if (path := index.paths[name]).endswith("__init__.py"):
        return ""
    script = PythonImports(index.project, path, index.project.read(path))
    effect, word = script.effect(strict=False), name.rpartition(".")[2].encode()
    users = (script.of(user) for user in index.paths.values() if word in index.project.read(user))
    if not effect or any(path in user.own_files(each) for user in users for each in user.names):
        return ""
    return f"nothing else imports {path}, and loading it would run {effect}"


def _typo(path: str, module: PythonFile, wrong: str, right: str, errors: tuple[Error, ...]) -> Patch:
    edits = [Splice(*module.span(use), right) for use in module.uses(wrong)]
    patch = spelling.typo_patch(path, wrong, right, errors).with_files({path: apply(module.content, edits)})
    # Libraries have families of names, such as `c_char` and `c_char_p`.
    imported = right in (binding(alias) for statement in module.imports for alias in statement.names)
    if imported and sorted(wrong.lower()) != sorted(right.lower()) and module.uses(right):
        return replace(patch, risk=f"`{wrong}` may be another name from the same library")
    return patch


def _near_names(module: PythonFile, name: str) -> list[str]:
    """What Python's own "Did you mean" draws on: the names in scope at every use."""
    names = set.intersection(*(_visible(module, use) for use in module.uses(name)))
    slips = [near for near in sorted(names) if spelling.is_evident_slip(name, near)]
    return spelling.rivals(name, min(slips, key=lambda near: spelling.distance(name, near)), names) if slips else []


def _visible(module: PythonFile, use: ast.Name) -> set[str]:
    return set(vars(builtins)).union(bound_in(module.tree), *map(bound_in, module.functions_around(use)))
