"""Imports of a name that the module does not export: it has moved, or is a default export, or is not one."""

import posixpath
import re
from collections.abc import Iterator
from dataclasses import replace

from tree_sitter import Node

from qflow.ci.fixers.edits import apply, remove_item
from qflow.ci.fixers.failing_check import FailingCheck
from qflow.ci.fixers.moves import following
from qflow.ci.fixers.node import resolve
from qflow.ci.fixers.node.syntax import SUFFIXES, field, imports, parse, text, walk
from qflow.ci.fixers.patch import Patch
from qflow.text.splices import Splice

NOT_EXPORTED = re.compile(
    r"has no exported member '([\w$]+)'|has no (default) export|does not provide an export named '([\w$]+)'"
    r'|"([\w$]+)" is not exported by|No matching export in "[^"\n]*" for import "([\w$]+)"'
)


def fix(failing: FailingCheck) -> None:
    for name, cause in failing.faults(NOT_EXPORTED):
        for path in sorted(failing.by_file(*SUFFIXES)):
            content = failing.project.read(path)
            patches = [
                replace(blank, subject=f"member {path} {action}", description=f"{action} in {path}").with_files(
                    {path: apply(content, edits)}
                )
                for blank, action, edits in _cures(failing, cause, path, name)
            ]
            failing.choose(patches)


def _cures(failing: FailingCheck, cause: Patch, path: str, name: str) -> Iterator[tuple[Patch, str, list[Splice]]]:
    project = failing.project
    for found in imports(parse(path, project.read(path))):
        target = resolve.target_of(project, path, found.specifier)
        file = resolve.existing(project, target[0]) if target else None
        offered = resolve.exports_of(project, file) if file else None
        clause = next(walk(found.node.parent, "import_clause"), None)
        if not file or offered is None or name in offered or not clause or clause.named_child_count != 1:
            continue
        whole = clause.start_byte, clause.end_byte
        if name == "default" and text(clause) in offered:
            yield cause, f"Import `{text(clause)}` by name", [Splice(*whole, f"{{ {text(clause)} }}")]
        elif found.names == {name} and re.search(_default_export(name), project.text(file)):
            local = text(next(reversed(list(walk(clause, "identifier")))))
            yield cause, f"Import `{name}` as the default export", [Splice(*whole, local)]
        elif name in found.names:
            for home in resolve.exporting(project, resolve.importable(project, path), frozenset({name})):
                new = resolve.specifier_for(
                    project, path, home, found.specifier, posixpath.splitext(found.specifier)[1]
                )
                blank = following(failing, cause, path, [file], home, name)
                yield blank, f"Import `{name}` from `{new}`", _move(found.node, clause, name, new)
        else:
            continue
        return


def _default_export(name: str) -> str:
    return rf"export default (?:async )?(?:function |class )?{re.escape(name)}\b"


def _move(source: Node, clause: Node, name: str, new: str) -> list[Splice]:
    members = list(walk(clause, "import_specifier"))
    if len(members) == 1 or not source.parent:
        return [Splice(source.start_byte + 1, source.end_byte - 1, new)]
    index = [text(field(member, "name")) for member in members].index(name)
    statement, end = text(source.parent), source.parent.end_byte
    line = statement.replace(text(clause), f"{{ {text(members[index])} }}").replace(text(source)[1:-1], new)
    return [
        remove_item([(member.start_byte, member.end_byte) for member in members], index),
        Splice(end, end, f"\n{line}"),
    ]
