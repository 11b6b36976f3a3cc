"""Converts to text the numbers, paths and ids that mypy finds where text is wanted."""

import ast
import re
from collections.abc import Iterator

from qflow.ci.failure import Error
from qflow.ci.fixers.edits import FileDraft
from qflow.ci.fixers.failing_check import FailingCheck
from qflow.ci.fixers.patch import Patch
from qflow.ci.fixers.python.syntax import SUFFIXES, PythonFile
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
                patch = Patch(f"Pass `{new}` {path}", f"Pass `{new}` in {path}", (error,))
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
