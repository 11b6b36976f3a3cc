"""Imports that do not resolve: wrong letter case, a moved module or name, or a package to add."""

import ast
import posixpath
import re
from collections.abc import Iterator
from dataclasses import replace

from qflow.ci.commands.repo_files import join
from qflow.ci.fixers.edits import apply
from qflow.ci.fixers.failing_check import FailingCheck
from qflow.ci.fixers.known_packages import well_known
from qflow.ci.fixers.moves import following
from qflow.ci.fixers.patch import Patch
from qflow.ci.fixers.python import packages, standard
from qflow.ci.fixers.python.imports import removal, source_of
from qflow.ci.fixers.python.index import ModuleIndex
from qflow.ci.fixers.python.syntax import ImportStatement, PythonFile, bound_in
from qflow.text.splices import Splice

NO_MODULE = re.compile(
    r"(?:No module named|library stub for module named|Unable to import) ['\"]([\w.]+)['\"]"
    r"|Import \"([\w.]+)\" could not be resolved"
)
NO_MEMBER = re.compile(
    r"cannot import name '(\w+)' from|Module \"[\w.]+\" has no attribute \"(\w+)\"(?!; maybe)"
    r"|\"(\w+)\" is unknown import symbol|No name '(\w+)' in module"
)


def fix(failing: FailingCheck) -> None:
    for pattern, cure in ((NO_MODULE, _fix_module), (NO_MEMBER, _fix_member)):
        for name, cause in failing.faults(pattern):
            for path in _mentioning(failing, name.rpartition(".")[2], cause):
                cure(failing, ModuleIndex(failing.project, path), name, cause)


def _mentioning(failing: FailingCheck, word: str, cause: Patch) -> list[str]:
    """A traceback through an installed copy of the project names only the test that began it."""
    for paths in ({error.file or "" for error in cause.errors}, failing.project.paths):
        if found := sorted(
            path for path in paths if path.endswith(".py") and word.encode() in failing.project.read(path)
        ):
            return found
    return []


def _fix_module(failing: FailingCheck, index: ModuleIndex, missing: str, cause: Patch) -> None:
    module = index.module(index.importer)
    for statement, name in _named(index, module):
        if name in index.paths or not (f"{name}.".startswith(f"{missing}.") or source_of(statement) == missing):
            continue
        top = name.partition(".")[0]
        ours = top.lower() in map(str.lower, index.packages)
        moved = _moved(index, name, _members(module, statement, name), ours) if top not in standard.MODULES else []
        if moved and not ours and top in well_known("pypi"):
            cause = replace(cause, risk=f"`{top}` is also a well-known package")
        home = posixpath.dirname(index.paths.get(name.rpartition(".")[0], ""))
        if moved and not failing.is_generated(join(home, f"{name.rpartition('.')[2]}.py")):
            blanks = {new: _following(failing, index, cause, name, new) for new in moved}
            failing.choose(
                [_patch(index, blanks[new], name, new, _redirect(index, module, statement, name, new)) for new in moved]
            )
        elif not moved and not ours and top not in standard.MODULES and not source_of(statement).startswith("."):
            packages.add_imported(failing, index, name, cause)
        return


def _following(failing: FailingCheck, index: ModuleIndex, cause: Patch, old: str, new: str) -> Patch:
    if old.lower() == new.lower():
        return cause
    stems = [join(index.home, root + old.replace(".", "/")) for root in ("", "src/")]
    paths = [stem + ending for stem in stems for ending in (".py", "/__init__.py")]
    return following(failing, cause, index.importer, paths, index.paths[new])


def _named(index: ModuleIndex, module: PythonFile) -> Iterator[tuple[ImportStatement, str]]:
    for statement in module.imports:
        if isinstance(statement, ast.ImportFrom):
            yield statement, index.absolute(statement)
        else:
            yield from ((statement, alias.name) for alias in statement.names)


def _members(module: PythonFile, statement: ImportStatement, name: str) -> set[str]:
    """What the file takes from the imported module."""
    if isinstance(statement, ast.ImportFrom):
        return {alias.name for alias in statement.names} - {"*"}
    bound = next(alias.asname or name for alias in statement.names if alias.name == name)
    return {
        node.attr for node in module.parents if isinstance(node, ast.Attribute) and ast.unparse(node.value) == bound
    }


def _moved(index: ModuleIndex, name: str, members: set[str], ours: bool) -> list[str]:
    """The module with this name in other letters, or with this last name, or with all that is taken from it."""
    if recased := [each for each in index.paths if each.lower() == name.lower()]:
        return recased
    ending = "." + (name.rpartition(".")[2] if ours else name).lower()
    namesakes = {
        each: index.module(index.paths[each]) for each in index.usable() if f".{each.lower()}".endswith(ending)
    }
    if namesakes or not members or not ours:
        offers = {each: bound_in(module.tree) for each, module in namesakes.items()}
        return [each for each in offers if all(m in offers[each] or f"{each}.{m}" in index.paths for m in members)]
    return [each for each, module in index.others(min(members)) if members <= module.definitions]


def _redirect(index: ModuleIndex, module: PythonFile, statement: ImportStatement, old: str, new: str) -> list[Splice]:
    if isinstance(statement, ast.ImportFrom):
        start = module.span(statement)[0]
        end = module.content.rindex(b"import", start, module.span(statement.names[0])[0])
        return [Splice(start, end, f"from {index.relative(new) if statement.level else new} ")]
    alias = next(alias for alias in statement.names if alias.name == old)
    if alias.asname:
        return [Splice(*module.span(alias), f"{new} as {alias.asname}")]
    uses = (node for node in module.parents if isinstance(node, ast.Name | ast.Attribute) and ast.unparse(node) == old)
    return [Splice(*module.span(alias), new), *(Splice(*module.span(node), new) for node in uses)]


def _fix_member(failing: FailingCheck, index: ModuleIndex, member: str, cause: Patch) -> None:
    module = index.module(index.importer)
    for statement in (each for each in module.imports if isinstance(each, ast.ImportFrom)):
        old, alias = index.absolute(statement), next((a for a in statement.names if a.name == member), None)
        # A name that the module does have was missed because of an import cycle.
        if not alias or old not in index.paths or member in bound_in(index.module(index.paths[old]).tree):
            continue
        homes = [name for name, other in index.others(member) if member in other.definitions]
        homes += [name.rpartition(".")[0] for name in index.usable() if name.endswith(f".{member}")]
        patches = []
        for new in homes:
            file = index.paths.get(f"{new}.{member}") or index.paths[new]
            blank = following(failing, cause, index.importer, [index.paths[old]], file, member)
            patches.append(_patch(index, blank, old, new, _move(index, module, statement, alias, new)))
        failing.choose(patches)
        return


def _move(
    index: ModuleIndex, module: PythonFile, statement: ast.ImportFrom, alias: ast.alias, new: str
) -> list[Splice]:
    if len(statement.names) == 1:
        return _redirect(index, module, statement, "", new)
    start = module.span(statement)[0]
    line = f"from {index.relative(new) if statement.level else new} import {module.source(alias)}\n"
    return [Splice(start, start, line + " " * statement.col_offset), *filter(None, [removal(module, statement, alias)])]


def _patch(index: ModuleIndex, cause: Patch, old: str, new: str, edits: list[Splice]) -> Patch:
    return cause.redirecting(index.importer, old, new, apply(index.project.read(index.importer), edits))
