"""Finds what a change newly does to a value. A linter sees no types, so it cannot tell what comes of that."""

import ast
from collections import Counter
from collections.abc import Iterator

from tree_sitter import Node

from qflow.ci.commands.plan import listed
from qflow.ci.fixers.node import syntax
from qflow.ci.fixers.python.syntax import PythonFile

# What does the same whatever the values are: marks, declarations, tests of identity and the spelling of literals.
_NEUTRAL = listed(
    "{ } ( ) , ; : . = => /> ` \" ' ! !== === && || const let if else return break type readonly export as "
    "true false number string_fragment escape_sequence regex_pattern jsx_text comment "
    "identifier property_identifier shorthand_property_identifier shorthand_property_identifier_pattern type_identifier"
)
_ROLES = {"function": "`{}()`", "constructor": "`{}()`", "property": "`.{}`", "index": "`.{}`"}
_NAMES = ("identifier", "property_identifier", "string")
_TYPES = ("type_annotation", "type_arguments", "type_parameters", "type_alias_declaration", "interface_declaration")
# Unlike a plain function, these cannot be called with `new`.
_FUNCTIONS = {"arrow_function": "an arrow function", "method_definition": "a method"}
# What follows it tells two operations apart, and is not shown.
_APART = "\0"


def new_operation(path: str, old: bytes, new: bytes) -> str:
    """One that the new code has more of than the old, if there is any."""
    read = _python if path.endswith((".py", ".pyi")) else _script
    return max(Counter(read(path, new)) - Counter(read(path, old)), key=len, default="").partition(_APART)[0]


def _python(path: str, content: bytes) -> Iterator[str]:
    """Ruff grades its fixes, and errs where it takes one function for the equal of another."""
    for called in (node.func for node in PythonFile(content).parents if isinstance(node, ast.Call)):
        if isinstance(called, ast.Name | ast.Attribute):
            yield f"`{called.id if isinstance(called, ast.Name) else called.attr}()`"


def _script(path: str, content: bytes) -> Iterator[str]:
    pending = [syntax.parse(path, content)]
    while pending:
        node = pending.pop()
        if node.type not in _TYPES:
            yield from filter(None, [_operation(node)])
            pending.extend(reversed(node.children))


def _operation(node: Node) -> str:
    if (given := syntax.field(node, "arguments")) and given.type == "template_string":
        # Prettier lays out the text of some tags, but only the tag knows whether its spaces matter.
        text = "".join(syntax.text(each) for each in given.children if each.type == "string_fragment")
        return f"other text in a tagged template{_APART}{text}"
    # What is called or taken, however it is spelt.
    for role, form in _ROLES.items():
        if (name := syntax.field(node, role)) and name.type in _NAMES:
            return form.format(syntax.text(name).strip("'\""))
    if node.child_count or node.type in _NEUTRAL:
        return _FUNCTIONS.get(node.type, "")
    return f"`{syntax.text(node)}`"
