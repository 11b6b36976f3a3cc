"""Removes imports that a compiler or linter reports as unused."""

import re
from collections.abc import Iterator

from tree_sitter import Node

from qflow.ci.failure import Error
from qflow.ci.fixers.edits import apply, remove_item, remove_statement
from qflow.ci.fixers.failing_check import FailingCheck
from qflow.ci.fixers.node.syntax import NAMES, SUFFIXES, field, parse, text, walk
from qflow.ci.fixers.patch import Patch
from qflow.text.splices import Splice

RULES = re.compile(r"TS(?:6133|6192|6196|6198)$|no-unused-(?:vars|imports)|noUnused(?:Imports|Variables)")


def remove(failing: FailingCheck) -> None:
    for path, errors in failing.by_file(*SUFFIXES, only=lambda error: RULES.search(error.code or "")).items():
        for name, error in _reported(parse(path, failing.project.read(path)), errors):
            content = failing.project.read(path)
            binding = next((node for node, _ in _bindings(parse(path, content)) if text(node) == name), None)
            patch = Patch(f"unused {path} {name}", f"Remove the unused import `{name}` from {path}", (error,))
            if binding:
                failing.sink.take(patch.with_files({path: apply(content, [_removal(content, binding)])}))


def _reported(root: Node, errors: tuple[Error, ...]) -> Iterator[tuple[str, Error]]:
    """Some messages name no import, or cover a whole statement: then those that nothing mentions are meant."""
    mentions = [text(node) for node in walk(root, *NAMES)]
    for binding, statement in _bindings(root):
        name, rows = text(binding), range(statement.start_point.row + 1, statement.end_point.row + 2)
        for error in (error for error in errors if error.line in rows):
            if f"'{name}'" in error.message or ("'" not in error.message and mentions.count(name) == 1):
                yield name, error
                break


def _bindings(root: Node) -> Iterator[tuple[Node, Node]]:
    for statement in root.named_children:
        if statement.type == "import_statement":
            names = walk(statement, "identifier")
            yield from ((name, statement) for name in names if (field(name.parent, "alias") or name) == name)
        elif statement.type in ("lexical_declaration", "variable_declaration") and statement.named_child_count == 1:
            target, value = (field(statement.named_children[0], name) for name in ("name", "value"))
            plain = not any(walk(target, "rest_pattern", "object_assignment_pattern", "array_pattern"))
            if text(field(value, "function")) == "require" and plain:
                yield from ((name, statement) for name in walk(target, *NAMES))


def _removal(content: bytes, binding: Node) -> Splice:
    """Takes the smallest enclosing piece that leaves the rest well formed."""
    node = binding
    while node.parent and node.parent.type != "program":
        siblings = [child for child in node.parent.named_children if child.type != "comment"]
        if node.parent.type in ("named_imports", "import_clause", "object_pattern") and len(siblings) > 1:
            return remove_item([(child.start_byte, child.end_byte) for child in siblings], siblings.index(node))
        node = node.parent
    return remove_statement(content, node.start_byte, node.end_byte)
