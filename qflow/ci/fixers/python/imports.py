"""Edits that add, remove and redirect one import."""

import ast
import sys
from collections.abc import Collection
from dataclasses import dataclass

from qflow.ci.fixers.edits import remove_item, remove_statement
from qflow.ci.fixers.python.syntax import ImportStatement, PythonFile
from qflow.text.splices import Splice


@dataclass(frozen=True)
class WantedImport:
    """`import module`, or `from module import member`."""

    module: str
    member: str = ""
    alias: str = ""

    def __str__(self) -> str:
        statement = f"from {self.module} import {self.member}" if self.member else f"import {self.module}"
        return f"{statement} as {self.alias}" if self.alias else statement


def source_of(statement: ImportStatement) -> str:
    if isinstance(statement, ast.Import):
        return statement.names[0].name
    return "." * statement.level + (statement.module or "")


def addition(module: PythonFile, wanted: WantedImport, own: Collection[str]) -> Splice:
    """Puts the import where isort would. `own` are the project's top-level packages."""
    body = module.tree.body[1:] if ast.get_docstring(module.tree) is not None else module.tree.body
    count = next((index for index, node in enumerate(body) if not isinstance(node, ImportStatement)), len(body))
    leading = [node for node in body[:count] if isinstance(node, ImportStatement)]
    if not leading:
        return _first_import(module, body[0], wanted)
    for statement in leading if wanted.member and not wanted.alias else ():
        if isinstance(statement, ast.ImportFrom) and source_of(statement) == wanted.module:
            return _further_member(module, statement, wanted.member)

    def order(name: str, is_from: bool) -> tuple[int, bool, str]:
        top = name.partition(".")[0]
        sections = (top == "__future__", top in sys.stdlib_module_names and top not in own, top not in ("", *own), top)
        return next((rank for rank, fits in enumerate(sections) if fits), len(sections)), is_from, name.lower()

    place = order(wanted.module, bool(wanted.member))
    ranked = [(order(source_of(node), isinstance(node, ast.ImportFrom)), node) for node in leading]
    earlier = [(rank, node) for rank, node in ranked if rank <= place]
    later = [
        (rank, node) for rank, node in ranked if rank > place and (not earlier or node.lineno > earlier[-1][1].lineno)
    ]
    if earlier and (earlier[-1][0][0] == place[0] or not later or later[0][0][0] != place[0]):
        position = module.line_start((earlier[-1][1].end_lineno or 0) + 1)
        return Splice(position, position, f"{wanted}\n" if earlier[-1][0][0] == place[0] else f"\n{wanted}\n")
    position = module.line_start(later[0][1].lineno)
    return Splice(position, position, f"{wanted}\n" if later[0][0][0] == place[0] else f"{wanted}\n\n")


def _first_import(module: PythonFile, first: ast.stmt, wanted: WantedImport) -> Splice:
    gap = "\n" if hasattr(first, "decorator_list") else ""
    line = min(node.lineno for node in [first, *getattr(first, "decorator_list", [])])
    # Comments that touch the statement are about it, but not a shebang or an encoding line.
    while line > 1 and (above := module.content[module.line_start(line - 1) : module.line_start(line)]).startswith(
        b"#"
    ):
        if above.startswith(b"#!") or b"coding" in above:
            break
        line -= 1
    start = end = module.line_start(line)
    if first is not module.tree.body[0] and module.content[:start].replace(b"\r", b"").endswith(b"\n\n\n"):
        start = module.line_start(line - 1)
    return Splice(start, end, f"{wanted}\n\n{gap}")


def _further_member(module: PythonFile, statement: ast.ImportFrom, member: str) -> Splice:
    def order(name: str) -> tuple[bool, bool, str]:
        return not name.isupper(), not name[0].isupper(), name.lower()

    first = statement.names[0]
    separator = ", " if first.lineno == statement.lineno else ",\n" + " " * first.col_offset
    if following := next((alias for alias in statement.names if order(alias.name) > order(member)), None):
        start = module.span(following)[0]
        return Splice(start, start, member + separator)
    end = module.span(statement.names[-1])[1]
    return Splice(end, end, separator + member)


def removal(module: PythonFile, statement: ImportStatement, alias: ast.alias) -> Splice | None:
    if len(statement.names) > 1:
        return remove_item([module.span(name) for name in statement.names], statement.names.index(alias))
    return statement_removal(module, statement)


def statement_removal(module: PythonFile, statement: ast.stmt) -> Splice | None:
    """Takes the comment after it too. None if a block would be left empty."""
    parent = module.parents[statement]
    if parent is not module.tree and [statement] in vars(parent).values():
        return None
    start, end = module.span(statement)
    rest = module.content[end : module.line_start((statement.end_lineno or 0) + 1)].rstrip()
    return remove_statement(module.content, start, end + len(rest) if rest.lstrip().startswith(b"#") else end)
