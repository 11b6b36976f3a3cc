"""Takes shell scripts apart without running them."""

from collections.abc import Iterator
from functools import cache, lru_cache

import tree_sitter_bash
from tree_sitter import Language, Node, Parser

# After one of these, `&&` is a condition rather than the next command.
_CONDITIONS = ("[", "test ", "command ", "which ", "type ", "grep ", "! ")


@cache
def parser() -> Parser:
    return Parser(Language(tree_sitter_bash.language()))


@lru_cache(256)
def parse(script: str) -> Node:
    return parser().parse(script.replace("\r\n", "\n").encode(errors="replace")).root_node


def text_of(node: Node | None) -> str:
    return (node.text or b"").decode(errors="replace") if node else ""


def is_conditional(node: Node) -> bool:
    """Whether it is a list whose later commands need not run for it to succeed."""
    return node.type == "list" and (node.children[1].type != "&&" or text_of(node).startswith(_CONDITIONS))


def arms(nodes: list[Node]) -> list[list[Node]]:
    """What follows a condition, in groups of which at most one runs."""
    groups: list[list[Node]] = [[]]
    for node in nodes:
        groups += [[]] if node.type in ("elif_clause", "else_clause", "case_item") else []
        groups[-1].append(node)
    return groups


def tested_as_empty(condition: Node) -> str:
    """The X of `[ -z "$X" ]`."""
    words = text_of(condition).translate(str.maketrans("", "", '"${}')).split()
    return words[2] if len(words) == 4 and words[1] == "-z" else ""


def statements(script: Node) -> Iterator[Node]:
    """The script cut at line ends, `;` and `&&`. One that does not parse stays in one piece."""
    pending = [script] if script.has_error else script.named_children[::-1]
    while pending:
        node = pending.pop()
        if node.type == "list" and not is_conditional(node):
            pending.extend(reversed(node.named_children))
        elif node.type != "comment":
            yield node
