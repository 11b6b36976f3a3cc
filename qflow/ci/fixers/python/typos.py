"""Misspelt attributes, keywords, keys and imported names, by what mypy, pylint or Python would suggest."""

import ast
import builtins
import re
from collections.abc import Iterator

from qflow.ci.fixers import spelling
from qflow.ci.fixers.edits import FileDraft
from qflow.ci.fixers.failing_check import FailingCheck
from qflow.ci.fixers.python import standard
from qflow.ci.fixers.python.index import ModuleIndex
from qflow.ci.fixers.python.syntax import SUFFIXES, PythonFile, bound_in, members
from qflow.text.splices import Splice

WRONG = re.compile(r"(?:has no (?:attribute |key )?|keyword argument |cannot import name )[\"'](\w+)[\"']")
OWNER = re.compile(r"'(\w+)' object has no attribute|(?:module|type object) '([\w.]+)' has no|' from '([\w.]+)'")
SUGGESTIONS = re.compile(r"(?:; maybe|[Dd]id you mean):?(?: one of)? ([^?\n]*)\?")


def correct(failing: FailingCheck) -> None:
    for path, errors in failing.by_file(*SUFFIXES).items():
        draft = FileDraft(failing, path)
        for error in errors:
            wrong, offered = WRONG.search(error.message), SUGGESTIONS.search(f"{error.message}\n{error.detail}")
            names = re.findall(r"[\"'](\w+)[\"']", offered[1]) if offered else []
            if wrong and not names:
                names = _near_members(ModuleIndex(failing.project, path), error.message, wrong[1])
            spans = sorted(set(_spans(PythonFile(draft.content), error.line, wrong[1]))) if wrong and names else []
            if wrong and spans:
                nearest = min(names, key=lambda name: spelling.distance(wrong[1], name))
                rights = spelling.rivals(wrong[1], nearest, names)
                patches = {right: spelling.typo_patch(path, wrong[1], right, [error]) for right in rights}
                draft.choose([(patches[right], [Splice(*span, right) for span in spans]) for right in rights])


def _near_members(index: ModuleIndex, message: str, wrong: str) -> list[str]:
    """pytest leaves Python's own "Did you mean" out, so the names are read from the class or module."""
    found = OWNER.search(message)
    # An attribute that is set somewhere is only late, and a name that is defined somewhere has moved.
    modules = [index.module(index.importer), *(module for _, module in index.others(wrong))]
    if not found or any(wrong in members(module.tree) for module in modules):
        return []
    owner = found[found.lastindex or 0]
    if owner in index.paths:
        names = bound_in(index.module(index.paths[owner]).tree)
    elif known := vars(builtins).get(owner) or standard.load(owner):
        names = set(dir(known))
    else:
        trees = (module.tree for module in (modules[0], *(module for _, module in index.others(owner))))
        classes = (
            node for tree in trees for node in tree.body if isinstance(node, ast.ClassDef) and node.name == owner
        )
        names = set().union(*map(members, classes))
    return sorted(name for name in names if spelling.is_evident_slip(wrong, name))


def _spans(module: PythonFile, line: int | None, wrong: str) -> Iterator[tuple[int, int]]:
    size = len(wrong.encode())
    for node in module.on_line(line):
        match node:
            case ast.Attribute(attr=name) if name == wrong:
                yield module.span(node)[1] - size, module.span(node)[1]
            case ast.Subscript(slice=ast.Constant(value=name) as text) if name == wrong:
                yield module.span(text)[1] - size - 1, module.span(text)[1] - 1
            case ast.Call(keywords=keywords):
                starts = (module.span(keyword)[0] for keyword in keywords if keyword.arg == wrong)
                yield from ((start, start + size) for start in starts)
            case ast.ImportFrom(names=aliases):
                for alias in (alias for alias in aliases if alias.name == wrong):
                    yield module.span(alias)[0], module.span(alias)[0] + size
                    yield from map(module.span, [] if alias.asname else module.uses(wrong))
