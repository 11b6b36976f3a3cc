"""Takes shell scripts apart without running them."""

from collections.abc import Iterator
from functools import cache, lru_cache

import tree_sitter_bash
from tree_sitter import Language, Node, Parser

# After one of these, `&&` is a condition rather than the next command.
_CONDITIONS = ("[", "test ", "command ", "which ", "type ", "grep ", "! ")


@cache
def _parser() -> Parser:
    return Parser(Language(tree_sitter_bash.language()))


@lru_cache(256)
def parse(script: str) -> Node:
    return _parser().parse(script.replace("\r\n", "\n").encode(errors="replace")).root_node


def text_of(node: Node | None) -> str:
    return (node.text or b"").decode(errors="replace") if node else ""


def is_conditional(node: Node) -> bool:
    """Whether it is a list whose later commands need not run for it to succeed."""
    return node.type == "list" and (node.children[1].type != "&&" or text_of(node).startswith(_CONDITIONS))


def is_default(assignment: Node, name: str) -> bool:
    """Whether it is the `X=1` of `if [ -z "$X" ]; then X=1; fi`, after which X is never empty."""
    guard = assignment.prev_named_sibling
    words = text_of(guard).translate(str.maketrans("", "", '"${}')).split()
    return guard is not None and guard.type == "test_command" and words[1:-1] == ["-z", name]


def statements(script: Node) -> Iterator[Node]:
    """The script cut at line ends, `;` and `&&`. One that does not parse stays in one piece."""
    pending = [script] if script.has_error else script.named_children[::-1]
    while pending:
        node = pending.pop()
        if node.type == "list" and not is_conditional(node):
            pending.extend(reversed(node.named_children))
        elif node.type != "comment":
            yield node
