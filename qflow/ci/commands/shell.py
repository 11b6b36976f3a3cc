"""Takes shell scripts apart without running them."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

import tree_sitter_bash
from tree_sitter import Language, Node, Parser


@dataclass(frozen=True)
class ShellStatement:
    """A piece of a script that can run by itself, and the words of every command in it."""

    text: str
    commands: tuple[tuple[str, ...], ...]


@cache
def _parser() -> Parser:
    return Parser(Language(tree_sitter_bash.language()))


def statements(script: str) -> list[ShellStatement]:
    """The script cut at line ends, `;` and `&&`. A script that does not parse is one unknown command."""
    root = _parser().parse(script.encode()).root_node
    if root.has_error:
        return [ShellStatement(script, (("<unparsed>", *script.split()),))]
    return [ShellStatement(_text(node), tuple(_commands(node))) for node in _sequence(root)]


def _sequence(node: Node) -> Iterator[Node]:
    pending = [node]
    while pending:
        node = pending.pop()
        if node.type == "program" or (node.type == "list" and node.children[1].type == "&&"):
            pending.extend(reversed(node.named_children))
        elif node.type != "comment":
            yield node


def _commands(node: Node) -> Iterator[tuple[str, ...]]:
    pending = [node]
    while pending:
        node = pending.pop()
        if node.type == "command":
            yield tuple(_text(word) for word in node.named_children if not word.type.endswith("redirect"))
        pending.extend(reversed(node.named_children))


def _text(node: Node) -> str:
    return (node.text or b"").decode()
