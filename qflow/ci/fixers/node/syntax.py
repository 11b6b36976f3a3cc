"""Reads JavaScript and TypeScript: what a file imports and exports."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any

import tree_sitter_typescript
from tree_sitter import Language, Node, Parser

from qflow.ci.commands.plan import listed
from qflow.ci.commands.repo_files import table

SCRIPTS = (".js", ".jsx", ".mjs", ".cjs")
SUFFIXES = (".ts", ".tsx", ".mts", ".cts", *SCRIPTS)
FUNCTIONS = listed(
    "arrow_function function_declaration function_expression generator_function generator_function_declaration "
    "method_definition"
)
NAMES = ("identifier", "type_identifier", "shorthand_property_identifier", "shorthand_property_identifier_pattern")
LOADERS = listed(
    "require import require.resolve jest.mock jest.requireActual jest.unstable_mockModule vi.mock vi.importActual"
)


@dataclass(frozen=True)
class ImportClause:
    specifier: str
    # The string that holds it.
    node: Node
    # The exports that are asked for by name.
    names: frozenset[str]


@cache
def _parser(jsx: bool) -> Parser:
    grammar = tree_sitter_typescript.language_tsx() if jsx else tree_sitter_typescript.language_typescript()
    return Parser(Language(grammar))


def parse(path: str, content: bytes) -> Node:
    return _parser(not path.endswith((".ts", ".mts", ".cts"))).parse(content).root_node


def text(node: Node | None) -> str:
    return (node.text or b"").decode(errors="replace") if node else ""


def field(node: Node | None, name: str) -> Node | None:
    return node.child_by_field_name(name) if node else None


def walk(root: Node | None, *types: str) -> Iterator[Node]:
    pending = [root] if root else []
    while pending:
        node = pending.pop()
        if not types or node.type in types:
            yield node
        pending.extend(reversed(node.children))


def first_argument(call: Node) -> Node | None:
    arguments = field(call, "arguments")
    return arguments.named_children[0] if arguments and arguments.named_children else None


def imports(root: Node) -> Iterator[ImportClause]:
    for node in walk(root, "import_statement", "export_statement", "call_expression"):
        if node.type != "call_expression":
            source = field(node, "source")
            specifiers = walk(node if source else None, "import_specifier", "export_specifier")
            names = {text(field(specifier, "name")) for specifier in specifiers}
        else:
            source = first_argument(node) if text(field(node, "function")) in LOADERS else None
            names = _keys(field(node.parent, "name")) if source else set()
        if source and source.type == "string":
            yield ImportClause(text(source)[1:-1], source, frozenset(names))


def exports(root: Node) -> set[str] | None:
    """None if the names cannot all be told, as after `export *`."""
    names: set[str] = set()
    for statement in root.named_children:
        if statement.type == "export_statement":
            if any(child.type == "*" for child in statement.children):
                return None
            names |= _exported(statement)
    for assignment in walk(root, "assignment_expression"):
        target, value = text(field(assignment, "left")).removeprefix("module."), field(assignment, "right")
        if target.startswith("exports."):
            names.add(target.removeprefix("exports."))
        elif target == "exports":
            if value is None or value.type != "object":
                return None
            names |= _keys(value)
    return names


def _exported(statement: Node) -> set[str]:
    if any(child.type == "default" for child in statement.children):
        return {"default"}
    if declaration := field(statement, "declaration"):
        declaration = declaration.named_children[0] if declaration.type == "ambient_declaration" else declaration
        declarators = [child for child in declaration.named_children if child.type == "variable_declarator"]
        return {text(field(node, "name")) for node in declarators or [declaration]}
    return {text(field(node, "alias") or field(node, "name")) for node in walk(statement, "export_specifier")}


def _keys(node: Node | None) -> set[str]:
    if node is None or node.type not in ("object", "object_pattern"):
        return set()
    members = (member for member in node.named_children if member.type not in ("comment", "rest_pattern"))
    return {text(field(m, "key") or field(m, "name") or field(m, "left") or m).strip("'\"") for m in members}


def read_jsonc(content: bytes) -> dict[str, Any]:
    """JSON with comments and trailing commas, as in tsconfig.json."""
    source = b"(" + content.removeprefix(b"\xef\xbb\xbf") + b"\n)"
    tokens = [text(node) for node in walk(parse(".ts", source)) if not node.child_count and node.type != "comment"][
        1:-1
    ]
    kept = (token for token, after in zip(tokens, [*tokens[1:], ""], strict=False) if token != "," or after not in "]}")
    try:
        return table(json.loads("".join(kept)))
    except ValueError:
        return {}


def is_module(root: Node) -> bool:
    """A script that asks first whether there is a `module` also runs in a page."""
    assigns = any(text(node).startswith(("module.exports", "exports.")) for node in root.children)
    return assigns or any(imports(root)) or any(walk(root, "export_statement"))
