"""Finds what a change does to a value, or stops doing. Most linters see no types, so they cannot tell the result."""

import ast
from collections import Counter
from collections.abc import Iterable, Iterator
from importlib.resources import files

import yaml
from tree_sitter import Node

from qflow.ci.commands.plan import listed
from qflow.ci.evidence.annotations import may_be_read
from qflow.ci.failure import Error
from qflow.ci.fixers.node.syntax import field, is_module, parse, text
from qflow.ci.fixers.python.syntax import SUFFIXES, PythonFile

_KNOWN = yaml.safe_load(files(__package__).joinpath("rewrites.yaml").read_bytes())
# What does the same whatever the values are: marks, declarations, tests of identity and the spelling of literals.
_NEUTRAL = listed(
    "{ } ( ) , ; : . = => /> ` \" ' ! !== === && || const let if else return break new type readonly export as "
    "true false number string_fragment escape_sequence regex_pattern jsx_text comment "
    "identifier property_identifier shorthand_property_identifier shorthand_property_identifier_pattern type_identifier"
)
_ROLES = {"function": "{}()", "property": ".{}", "index": ".{}"}
_NAMES = ("identifier", "property_identifier", "string")
_OF_TYPES = listed("_type _modifier _annotation type_arguments type_parameters alias_declaration interface_declaration")
_BOOLEAN_TEST, _GLOBAL = "=== true", "a global var"
# A type checker takes one of these for another, but what reads an annotation converts values by them.
_NUMBERS = {"bool", "int", "float", "complex"}
_NEEDED = {"undefined", "null", "await", _BOOLEAN_TEST, _GLOBAL, *_NUMBERS}
_GENERICS = listed("list dict set frozenset tuple type")
# What follows it tells two operations apart, and is not shown.
_APART = "\0"


def changed_operation(path: str, old: bytes, new: bytes, errors: Iterable[Error]) -> str:
    """One that comes or goes, such as "brings in `...`", unless the fix of a reported rule is known to be exact."""
    read = _python if path.endswith(SUFFIXES) else _script
    before, after = Counter(read(path, old)), Counter(read(path, new))
    exact = {operation for error in errors for operation in _exact(error)}
    dropped = {each for each in before - after if _gives_value(each)}
    for verb, changed in (("brings in", set(after - before) - _NUMBERS), ("drops", dropped)):
        if operation := max(sorted(changed - exact), key=len, default="").partition(_APART)[0]:
            return f"{verb} `{operation}`"
    return ""


def _gives_value(operation: str) -> bool:
    """A copy, a call or an argument may be needed, which a keyword such as `var` is not."""
    return operation in _NEEDED or operation.startswith(".") or operation.endswith(("()", "[]"))


def may_reorder(errors: Iterable[Error]) -> bool:
    """Whether the code that moved can only be that of a rule for which order does not matter."""
    known = [_exact(error) for error in errors if error.code not in (None, "format", "prettier/prettier")]
    return all(known) and any("order" in operations for operations in known)


def _exact(error: Error) -> list[str]:
    rule = error.code or ""
    return list(_KNOWN["rules"].get(rule.rpartition("/")[2] if error.tool == "biome" else rule, ()))


def _python(path: str, content: bytes) -> Iterator[str]:
    """Ruff grades its fixes, and errs where it takes one call or lookup for the equal of another."""
    file = PythonFile(content)
    reads_types = may_be_read(file)
    for node in file.parents:
        match node:
            case ast.Call(func=ast.Name(id=name) | ast.Attribute(attr=name)):
                yield f"{name}()"
            case ast.Subscript(value=ast.Name(id=name) | ast.Attribute(attr=name)):
                yield from [f"{name}[]"] * (name.islower() and name not in _GENERICS)
            case ast.Name(id=name) if reads_types and name in _NUMBERS and isinstance(file.parents[node], ast.BinOp):
                yield name


def _script(path: str, content: bytes) -> Iterator[str]:
    root = parse(path, content)
    if not is_module(root):
        yield from (_GLOBAL for node in root.children if node.type == "variable_declaration")
    pending = [root]
    while pending:
        node = pending.pop()
        if (given := field(node, "arguments")) and given.type == "template_string":
            # Prettier lays out the text of some tags, but only the tag knows whether its spaces matter.
            tag, pieces = (
                text(field(node, "function")),
                (text(c) for c in given.children if c.type == "string_fragment"),
            )
            yield tag if tag == "String.raw" else f"other text for {tag}{_APART}{''.join(pieces)}"
            pending.append(given)
        elif not node.type.endswith(_OF_TYPES):
            yield from filter(None, [_operation(node)])
            pending.extend(node.children)


def _operation(node: Node) -> str:
    # What is called or taken, however it is spelt.
    for role, form in _ROLES.items():
        if (name := field(node, role)) and name.type in _NAMES:
            return form.format(text(name).strip("'\""))
    match node.type:
        case "new_expression":
            return f"new {text(field(node, 'constructor'))}"
        # Unlike a plain function, these cannot be called with `new`.
        case "arrow_function" | "method_definition" if not _is_callback(node):
            return node.type.replace("_", " ")
        case "binary_expression" if {"true", "false"} & {text(field(node, side)) for side in ("left", "right")}:
            return _BOOLEAN_TEST
        # Whatever has a `size` need not be a collection.
        case "binary_expression" if text(field(node, "right")) == "0":
            counted = text(field(field(node, "left"), "property"))
            return f".{counted} {text(field(node, 'operator'))} 0" if counted in ("length", "size") else ""
    return "" if node.child_count or node.type in _NEUTRAL else text(node)


def _is_callback(function: Node) -> bool:
    call = function.parent.parent if function.parent and function.parent.type == "arguments" else None
    return text(field(call, "function") or field(call, "constructor")).rpartition(".")[2] in _KNOWN["callers"].split()
