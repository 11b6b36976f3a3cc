"""Imports that do not resolve: wrong letter case, a missing ending, a moved file, or a package to add."""

import posixpath
import re

from qflow.ci.commands.repo_files import RepoFiles
from qflow.ci.fixers.edits import apply
from qflow.ci.fixers.failing_check import FailingCheck
from qflow.ci.fixers.moves import following
from qflow.ci.fixers.node import packages, resolve
from qflow.ci.fixers.node.syntax import SUFFIXES, ImportClause, imports, parse
from qflow.ci.fixers.patch import Patch
from qflow.text.splices import Splice

UNRESOLVED = re.compile(
    r"(?:Cannot find (?:module|package)|Could not (?:resolve|load)|Can't resolve|Unable to resolve path to module"
    r"|[Ff]ailed to (?:resolve import|load url)|Directory import|Cannot read file:"
    r"|side-effect import of) ['\"]?([^\s'\"]+)"
    r"|explicit file extensions[^\n]*Did you mean '([^'\n]+)'|File name '([^'\n]+)' differs from"
    r"|Your application tried to access ([^\s,]+), but it isn't declared"
)


def fix(failing: FailingCheck) -> None:
    for shown, cause in failing.faults(UNRESOLVED):
        for path, found in _importers(failing, shown):
            if not (target := resolve.target_of(failing.project, path, found.specifier)):
                packages.add_imported(failing, path, found.specifier, cause)
            elif not failing.is_generated(target[0]):
                _repoint(failing, path, found, cause)


def _importers(failing: FailingCheck, shown: str) -> list[tuple[str, ImportClause]]:
    """Tools show the specifier or the path that it led to, and do not all say who imports it."""
    reported = {error.file for error in failing.about(shown)} & failing.project.paths
    stem = _stem(shown).encode()
    for paths in (reported, failing.project.paths):
        sources = (
            (path, failing.project.read(path)) for path in sorted(filter(None, paths)) if path.endswith(SUFFIXES)
        )
        found = {
            (path, each.specifier): each
            for path, content in sources
            if stem in content
            for each in imports(parse(path, content))
            if _means(failing.project, path, each.specifier, shown)
        }
        if found:
            return [(path, each) for (path, _), each in found.items()]
    return []


def _means(project: RepoFiles, importer: str, specifier: str, shown: str) -> bool:
    if specifier == shown or specifier.startswith(f"{shown}/"):
        return True
    target = resolve.target_of(project, importer, specifier)
    if shown.startswith("."):
        return shown in resolve.spellings(specifier) or shown == f"{specifier}/index.js"
    # Compiled code is loaded from another folder, so only the end of the path can be compared.
    return bool(target and "/" in shown and posixpath.basename(target[0]) == posixpath.basename(shown))


def _repoint(failing: FailingCheck, path: str, found: ImportClause, cause: Patch) -> None:
    content, old = failing.project.read(path), found.specifier
    strings = [each.node for each in imports(parse(path, content)) if each.specifier == old]
    candidates = []
    for new, blank in _specifiers(failing, path, found, cause):
        edits = [Splice(node.start_byte + 1, node.end_byte - 1, new) for node in strings]
        candidates.append(blank.redirecting(path, old, new, apply(content, edits)))
    failing.choose(candidates)


def _specifiers(failing: FailingCheck, importer: str, found: ImportClause, cause: Patch) -> list[tuple[str, Patch]]:
    project = failing.project
    target, alias, _ = resolve.target_of(project, importer, found.specifier) or ("", "", "")
    written = posixpath.splitext(found.specifier)[1]
    if exact := resolve.existing(project, target):
        # The file is there, so what is missing is the ending that Node's ES modules need.
        files, written = {exact: cause} if not alias and not written else {}, ".js"
    else:
        files = dict.fromkeys(_same_but_for_case(project, target), cause) or {
            file: following(failing, cause, importer, resolve.spellings(target), file)
            for file in _moved(project, importer, target, found.names)
        }
    return [(resolve.specifier_for(project, importer, file, found.specifier, written), files[file]) for file in files]


def _same_but_for_case(project: RepoFiles, target: str) -> list[str]:
    wanted = {path.lower() for path in resolve.spellings(target)}
    return sorted(path for path in project.paths if path.lower() in wanted)


def _moved(project: RepoFiles, importer: str, target: str, names: frozenset[str]) -> list[str]:
    """Files of the same package with the same name, or failing that with all the names that are imported."""
    usable = resolve.importable(project, importer)
    name = "/".join(target.split("/")[-2:]) if _stem(target) == "index" else posixpath.basename(target)
    endings = tuple(f"/{spelling.lower()}" for spelling in resolve.spellings(name))
    namesakes = [path for path in usable if f"/{path.lower()}".endswith(endings)]
    if namesakes or not names:
        offers = {path: resolve.exports_of(project, path) for path in namesakes}
        return [path for path, offered in offers.items() if offered is None or names <= offered]
    return resolve.exporting(project, usable, names)


def _stem(path: str) -> str:
    return posixpath.basename(path).partition(".")[0]
