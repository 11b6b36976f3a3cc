"""Converts to text the numbers, paths and ids that mypy finds where text is wanted."""

import ast
import re
from collections.abc import Iterator

from qflow.ci.failure import Error
from qflow.ci.fixers import declarations
from qflow.ci.fixers.edits import FileDraft
from qflow.ci.fixers.failing_check import FailingCheck
from qflow.ci.fixers.patch import Patch
from qflow.ci.fixers.python.index import ModuleIndex
from qflow.ci.fixers.python.syntax import SUFFIXES, Function, PythonFile, members
from qflow.text.splices import Splice

LOSSLESS = r'"(?:int|float|Path|UUID|Decimal)"'
TEXT = r'"str(?: \| None)?"'
ARGUMENT = re.compile(rf'Argument (?:(\d+)|"(\w+)") to "(\w+)".* has incompatible type {LOSSLESS}; expected {TEXT}')
VALUE = re.compile(
    rf"\(got {LOSSLESS}, expected {TEXT}\)|\(expression has type {LOSSLESS}, (?:variable|target) has type {TEXT}\)"
)
ENTRY = re.compile(rf'Dict entry (\d+) has incompatible type "str": {LOSSLESS}; expected "str": {TEXT}')
ITEM = re.compile(rf"List item (\d+) has incompatible type {LOSSLESS}; expected {TEXT}")
CONCATENATION = re.compile(rf'Unsupported operand types for \+ \("str" and {LOSSLESS}\)')


def fix(failing: FailingCheck) -> None:
    for path, errors in failing.by_file(*SUFFIXES).items():
        draft = FileDraft(failing, path)
        module = PythonFile(draft.content)
        for error in errors:
            if len(values := list(_values(module, error))) == 1:
                new = f"str({module.source(values[0])})"
                risk = _doubt(failing, ModuleIndex(failing.project, path), module, values[0])
                patch = Patch(f"Pass `{new}` {path}", f"Pass `{new}` in {path}", (error,), risk=risk)
                draft.offer(patch, [Splice(*module.span(values[0]), new)])


def _values(module: PythonFile, error: Error) -> Iterator[ast.expr]:
    found = [pattern.search(error.message) for pattern in (ARGUMENT, VALUE, CONCATENATION, ENTRY, ITEM)]
    argument, returned, joined, entry, item = found
    for node in module.on_line(error.line) if any(found) else ():
        values: list[ast.expr] = []
        match node:
            case ast.Call(func=ast.Name(id=name) | ast.Attribute(attr=name)) if argument and name == argument[3]:
                values = [keyword.value for keyword in node.keywords if keyword.arg and keyword.arg == argument[2]]
                values += node.args[int(argument[1]) - 1 : int(argument[1])] if argument[1] else []
            case ast.Return(value=ast.expr() as value) | ast.AnnAssign(value=ast.expr() as value) if returned:
                values = [value]
            # mypy infers a plain variable's type, so there the first value may be the wrong one.
            case ast.Assign(targets=[ast.Subscript() | ast.Attribute()]) if returned:
                values = [node.value]
            case ast.Dict() if entry:
                values = node.values[int(entry[1]) :][:1]
            case ast.List() if item:
                values = node.elts[int(item[1]) :][:1]
            # Only words show that joining is meant: text of digits plus a number could be a sum.
            case ast.BinOp(left=ast.Constant(value=str(words)), op=ast.Add()) if joined and not words.isdigit():
                values = [node.right]
        yield from values


def _doubt(failing: FailingCheck, index: ModuleIndex, module: PythonFile, value: ast.expr) -> str:
    wrong_value = _wrong_field(index, module, value) or _wrong_variable(index, module, value)
    return wrong_value or declarations.doubt(failing, _holder(module, value))


def _holder(module: PythonFile, value: ast.expr) -> str:
    match module.parents[value]:
        case ast.Return():
            return next((node.name for node in module.ancestors(value) if isinstance(node, Function)), "")
        case ast.AnnAssign(target=ast.Name(id=name) | ast.Attribute(attr=name)):
            return name
    return ""


def _wrong_variable(index: ModuleIndex, module: PythonFile, value: ast.expr) -> str:
    """Nor does `label(age, name)` for `label(name, age)`, where the caller has a `name` that is text."""
    if not isinstance(value, ast.Name):
        return ""
    functions = (node for node in module.ancestors(value) if isinstance(node, Function))
    given = (each for node in functions for each in (*node.args.args, *node.args.kwonlyargs))
    texts = {each.arg for each in given if each.annotation and ast.unparse(each.annotation) == "str"}
    better = texts and texts & _parameters(index, module, value)
    return f"`{min(better)}` may be the variable that was meant" if better else ""


def _wrong_field(index: ModuleIndex, module: PythonFile, value: ast.expr) -> str:
    """`send(user.id)` for the parameter `email`, where there is a `user.email`, needs no conversion."""
    if not isinstance(value, ast.Attribute):
        return ""
    wanted = _parameters(index, module, value) - {value.attr}
    classes = (node for node in _nodes(index, module, value.attr) if isinstance(node, ast.ClassDef))
    better = {name for fields in map(members, classes) if value.attr in fields for name in fields & wanted}
    return f"`{min(better)}` may be the field that was meant" if better else ""


def _parameters(index: ModuleIndex, module: PythonFile, argument: ast.expr) -> set[str]:
    """The name of the parameter that gets the argument, in each of the project's functions that could be called."""
    match module.parents[argument]:
        case ast.keyword(arg=str(name)):
            return {name}
        case ast.Call(func=ast.Name(id=called) | ast.Attribute(attr=called), args=given) if argument in given:
            functions = (n for n in _nodes(index, module, called) if isinstance(n, Function) and n.name == called)
            lists = ([each.arg for each in node.args.args if each.arg not in ("self", "cls")] for node in functions)
            return {name for names in lists for name in names[given.index(argument) :][:1]}
    return set()


def _nodes(index: ModuleIndex, module: PythonFile, word: str) -> Iterator[ast.AST]:
    return (node for each in (module, *(other for _, other in index.others(word))) for node in each.parents)
