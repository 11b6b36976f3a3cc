"""Puts marks into a copy of a file, each of which records that the code at its place ran. Any test runner will do."""

import ast
import json
import re
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from rapidfuzz.distance import Levenshtein
from tree_sitter import Node

from qflow.ci.fixers.node import syntax
from qflow.ci.fixers.python.syntax import Function, ImportStatement, Located, PythonFile
from qflow.text.splices import Splice, spliced

SUFFIXES = (".py", *syntax.SUFFIXES)
_TOKEN = re.compile(rb"\w+|\S")
_BLOCKS = ("program", "statement_block", "switch_case", "switch_default")
# The parts of a node that may not run when the node does.
_BRANCHES = {
    "arrow_function": ("body",),
    "ternary_expression": ("consequence", "alternative"),
    "binary_expression": ("right",),
    "augmented_assignment_expression": ("right",),
    "public_field_definition": ("value",),
}

#: Gives the folder whose existence shows that the code at an offset ran.
Marker = Callable[[int], str]


def changed_places(before: bytes, after: bytes, final: bytes) -> list[int]:
    """Where in `final` the code lies that changed between the other two. A removal counts as both its neighbours."""
    old, new = _TOKEN.findall(before), _TOKEN.findall(after)
    last = list(_TOKEN.finditer(final))
    changed: set[int] = set()
    for edit in Levenshtein.editops(old, new):
        changed.update((edit.dest_pos - 1, edit.dest_pos) if edit.tag == "delete" else (edit.dest_pos,))
    places = {
        min(block.dest_start + index - block.src_start, block.dest_end - 1)
        for block in Levenshtein.opcodes(new, [token[0] for token in last])
        for index in changed.intersection(range(block.src_start, block.src_end))
    }
    return sorted(last[index].start() for index in places if index >= 0)


def function_places(path: str, content: bytes) -> list[int]:
    if path.endswith(".py"):
        file = PythonFile(content)
        return [file.span(node)[0] for node in file.parents if isinstance(node, Function)]
    bodies = (syntax.field(node, "body") for node in syntax.walk(syntax.parse(path, content), *syntax.FUNCTIONS))
    return [body.start_byte for body in bodies if body]


def probed(path: str, content: bytes, places: Sequence[int], marker: Marker) -> bytes:
    return _python(content, places, marker) if path.endswith(".py") else _script(path, content, places, marker)


def _python(content: bytes, places: Sequence[int], marker: Marker) -> bytes:
    file, marks = PythonFile(content), _Marks()
    located = [(*file.span(node), node) for node in file.parents if isinstance(node, Located)]
    for place in places:
        around = [node for start, end, node in located if start <= place < end]
        call = ast.parse(f"__import__('os').makedirs({marker(place)!r}, exist_ok=True)", mode="eval").body
        marks.calls.setdefault(_python_branch(file, around[-1]) if around else file.tree, []).append(call)
    return ast.unparse(marks.visit(file.tree)).encode()


def _python_branch(file: PythonFile, node: ast.AST) -> ast.AST:
    """The smallest piece around the node that runs as a whole."""
    while True:
        parent = file.parents[node]
        if isinstance(node, Function | ast.ExceptHandler):
            return node.body[0]
        if isinstance(node, ast.stmt):
            # Nothing may come before a `__future__` import.
            leading = isinstance(node, ImportStatement) or isinstance(getattr(node, "value", None), ast.Constant)
            return parent if leading and parent is file.tree else node
        match parent:
            case ast.IfExp(test=first) | ast.BoolOp(values=[first, *_]) | ast.Assert(test=first) if node is not first:
                return node
            case ast.Lambda(body=body) if node is body:
                return node
            case ast.comprehension(ifs=conditions) if node in conditions:
                return node
            case ast.ListComp() | ast.SetComp() | ast.DictComp() | ast.GeneratorExp() if isinstance(node, ast.expr):
                return node
        node = parent


class _Marks(ast.NodeTransformer):
    def __init__(self) -> None:
        self.calls: dict[ast.AST, list[ast.expr]] = {}

    def visit(self, node: ast.AST) -> Any:
        self.generic_visit(node)
        if not (calls := self.calls.get(node)):
            return node
        if isinstance(node, ast.expr):
            return ast.BoolOp(ast.Or(), [*calls, node])
        if isinstance(node, ast.Module):
            return ast.Module([*node.body, *map(ast.Expr, calls)], [])
        return [*map(ast.Expr, calls), node]


def _script(path: str, content: bytes, places: Sequence[int], marker: Marker) -> bytes:
    root = syntax.parse(path, content)
    opening: list[Splice] = []
    closing: list[Splice] = []
    for place in places:
        # As text, it passes any compiler's check of types and needs no import.
        record = f"(process.getBuiltinModule || require)('fs').mkdirSync({json.dumps(marker(place))})"
        call = f"eval({json.dumps(f'try {{ {record} }} catch {{}}')})"
        start, before, end, after = next(_script_branches(root.named_descendant_for_byte_range(place, place + 1), call))
        opening.append(Splice(start, start, before))
        # Equal splices would be made only once.
        closing.append(Splice(end, end, f"/*{place}*/{after}"))
    return spliced(content, [*closing, *opening])


def _script_branches(node: Node | None, call: str) -> Iterator[tuple[int, str, int, str]]:
    """Each piece around the node that runs as a whole, innermost first, with the text to put before and after it."""
    while node and node.parent:
        parent = node.parent
        if node.type in (*syntax.FUNCTIONS, "catch_clause") and (body := syntax.field(node, "body")):
            yield from _script_branches(body, call)
        elif node.type == "statement_block":
            yield node.start_byte + 1, f"{call};", node.start_byte + 1, ""
        elif parent.type in _BLOCKS and node != syntax.field(parent, "value"):
            yield node.start_byte, f";{call};", node.start_byte, ""
        elif node.type.endswith("_statement"):
            yield node.start_byte, f"{{{call};", node.end_byte, "}"
        elif any(node == syntax.field(parent, name) for name in _BRANCHES.get(parent.type, ())):
            yield node.start_byte, f"({call}, ", node.end_byte, ")"
        node = parent
    end = node.end_byte if node else 0
    yield end, f"\n;{call};", end, ""
