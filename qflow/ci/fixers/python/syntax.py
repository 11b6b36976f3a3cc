"""Reads Python source: its imports, its definitions and the byte positions of its nodes."""

import ast
import warnings
from collections.abc import Iterator
from functools import cached_property
from itertools import accumulate

SUFFIXES = (".py", ".pyi")
BOM = b"\xef\xbb\xbf"
Function = ast.FunctionDef | ast.AsyncFunctionDef
ImportStatement = ast.Import | ast.ImportFrom
SCOPES = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda, ast.ClassDef)
Located = ast.expr | ast.stmt | ast.alias | ast.arg | ast.keyword | ast.ExceptHandler


class PythonFile:
    """A file that does not parse, or is not UTF-8, looks empty, so nothing in it is ever edited."""

    def __init__(self, content: bytes) -> None:
        self.content = content
        try:
            with warnings.catch_warnings(action="ignore"):
                self.tree = ast.parse(content.decode("utf-8-sig"))
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            self.tree = ast.Module([], [])

    @cached_property
    def _line_starts(self) -> list[int]:
        lengths = map(len, self.content.removeprefix(BOM).splitlines(keepends=True))
        return list(accumulate(lengths, initial=len(BOM) if self.content.startswith(BOM) else 0))

    def line_start(self, line: int) -> int:
        return self._line_starts[min(line, len(self._line_starts)) - 1]

    def span(self, node: Located) -> tuple[int, int]:
        end = self.line_start(node.end_lineno or node.lineno) + (node.end_col_offset or 0)
        return self.line_start(node.lineno) + node.col_offset, end

    def source(self, node: Located) -> str:
        return self.content[slice(*self.span(node))].decode()

    @cached_property
    def parents(self) -> dict[ast.AST, ast.AST]:
        return {child: node for node in ast.walk(self.tree) for child in ast.iter_child_nodes(node)}

    def ancestors(self, node: ast.AST) -> Iterator[ast.AST]:
        while node in self.parents:
            node = self.parents[node]
            yield node

    @cached_property
    def imports(self) -> list[ImportStatement]:
        return [node for node in self.parents if isinstance(node, ImportStatement)]

    @cached_property
    def definitions(self) -> set[str]:
        """The top-level names that the module makes itself."""
        made: set[str] = set()
        for node in self.tree.body:
            if isinstance(node, ast.Assign | ast.AnnAssign | Function | ast.ClassDef):
                made |= bound_in(ast.Module([node], []))
        return made

    def uses(self, name: str) -> list[ast.Name]:
        """The mentions of a name, but not of a function's own variable of that name."""
        mentions = (node for node in self.parents if isinstance(node, ast.Name) and node.id == name)
        return [node for node in mentions if not any(name in bound_in(scope) for scope in self.functions_around(node))]

    def attributes(self, name: str) -> set[str]:
        return {user.attr for use in self.uses(name) if isinstance(user := self.parents[use], ast.Attribute)}

    def functions_around(self, node: ast.AST) -> list[ast.AST]:
        return [scope for scope in self.ancestors(node) if isinstance(scope, Function | ast.Lambda)]

    def on_line(self, line: int | None) -> Iterator[ast.AST]:
        for node in self.parents:
            if line and isinstance(node, Located) and node.lineno <= line <= (node.end_lineno or 0):
                yield node


def binding(alias: ast.alias) -> str:
    return alias.asname or alias.name.partition(".")[0]


def in_scope(scope: ast.AST) -> Iterator[ast.AST]:
    """The nodes of a module, class or function, without the insides of those nested in it."""
    pending = list(ast.iter_child_nodes(scope))
    while pending:
        node = pending.pop()
        yield node
        if not isinstance(node, SCOPES):
            pending.extend(ast.iter_child_nodes(node))


def bound_in(scope: ast.AST) -> set[str]:
    names = set()
    for node in in_scope(scope):
        match node:
            case ast.Name(id=name, ctx=ast.Store()) | ast.arg(arg=name) | ast.ExceptHandler(name=str(name)):
                names.add(name)
            case ast.FunctionDef(name=name) | ast.AsyncFunctionDef(name=name) | ast.ClassDef(name=name):
                names.add(name)
            case ast.alias():
                names.add(binding(node))
    return names


def members(scope: ast.AST) -> set[str]:
    """The names that a class or module binds, and the attributes that it sets."""
    stored = (node for node in ast.walk(scope) if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store))
    return bound_in(scope) | {node.attr for node in stored}
