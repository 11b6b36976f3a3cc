"""Infers the types of simple expressions. Others give None."""

import ast
from collections.abc import Iterable

from qflow.ci.commands.plan import listed
from qflow.ci.fixers.python.syntax import Function, PythonFile, in_scope

BUILT_IN = {"len": "int", "repr": "str", "isinstance": "bool", **{name: name for name in listed("str int float bool")}}
TEXT_METHODS = listed("lower upper strip lstrip rstrip title capitalize casefold replace join format")


def returned(module: PythonFile, function: Function) -> str | None:
    nodes = list(in_scope(function))
    if function.decorator_list and not all(
        ast.unparse(each).startswith(("pytest.mark", "staticmethod", "property")) for each in function.decorator_list
    ):
        return None
    values = [node.value for node in nodes if isinstance(node, ast.Return) and node.value]
    if any(isinstance(node, ast.Yield | ast.YieldFrom) for node in nodes):
        return None
    if not values:
        # A body that only raises is a placeholder for one that returns something.
        return None if isinstance(function.body[-1], ast.Raise) else "None"
    return _agreed(type_of(module, value) for value in values)


def container(module: PythonFile, assignment: ast.Assign) -> str | None:
    """The type of an empty list, set or dict, from all that the file puts into it."""
    name = ast.unparse(assignment.targets[0])
    kind = {"[]": "list", "list()": "list", "set()": "set", "{}": "dict", "dict()": "dict"}.get(
        ast.unparse(assignment.value)
    )
    contents: list[str | None] = []
    for node in module.parents:
        match node:
            case ast.Call(func=ast.Attribute(value=owner, attr="append" | "add"), args=[item]) if (
                ast.unparse(owner) == name
            ):
                contents.append(type_of(module, item))
            case ast.Assign(targets=[ast.Subscript(value=owner, slice=key)]) if ast.unparse(owner) == name:
                pair = type_of(module, key), type_of(module, node.value)
                contents.append(f"{pair[0]}, {pair[1]}" if all(pair) else None)
    inner = _agreed(contents)
    return f"{kind}[{inner}]" if kind and inner else None


def type_of(module: PythonFile, value: ast.expr) -> str | None:
    match value:
        case ast.Constant(value=str() | int() | float() | bytes() as constant):
            return type(constant).__name__
        case ast.JoinedStr():
            return "str"
        case ast.Compare() | ast.UnaryOp(op=ast.Not()):
            return "bool"
        case ast.Call(func=ast.Name(id=name)):
            return BUILT_IN.get(name) or _result_of(module, name)
        case ast.Call(func=ast.Attribute(value=owner, attr=method)) if method in TEXT_METHODS:
            return "str" if type_of(module, owner) == "str" else None
        case ast.Call(func=ast.Attribute(attr="get"), args=[_, default]):
            return type_of(module, default)
        case ast.BinOp():
            return _arithmetic(value.op, {type_of(module, value.left), type_of(module, value.right)})
        case ast.Name():
            return _declared(module, value)
    return None


def _arithmetic(operator: ast.operator, sides: set[str | None]) -> str | None:
    if sides <= {"int", "float"} and not isinstance(operator, ast.Pow):
        return "float" if "float" in sides or isinstance(operator, ast.Div) else "int"
    return "str" if sides == {"str"} else None


def _result_of(module: PythonFile, name: str) -> str | None:
    for node in module.tree.body:
        if isinstance(node, ast.ClassDef) and node.name == name:
            return name
        if isinstance(node, ast.FunctionDef) and node.name == name and node.returns:
            return ast.unparse(node.returns)
    return None


def _declared(module: PythonFile, name: ast.Name) -> str | None:
    """The annotation of a parameter or variable, or the item type of the annotated list that a loop goes through."""
    function = next((node for node in module.ancestors(name) if isinstance(node, Function)), module.tree)
    for node in in_scope(function):
        match node:
            case (
                ast.arg(arg=bound, annotation=ast.expr() as kind)
                | ast.AnnAssign(target=ast.Name(id=bound), annotation=kind)
            ) if bound == name.id:
                return ast.unparse(kind)
            case ast.For(target=ast.Name(id=bound), iter=ast.Name() as source) if bound == name.id != source.id:
                outer, _, inner = (_declared(module, source) or "").partition("[")
                return inner[:-1] if outer in ("list", "set", "Iterable", "Sequence") else None
    return None


def _agreed(kinds: Iterable[str | None]) -> str | None:
    distinct = set(kinds)
    return distinct.pop() if len(distinct) == 1 else None
