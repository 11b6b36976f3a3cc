"""Offers to drop a keyword argument that the called function does not take, as after a change of its signature."""

import ast
import re
from dataclasses import replace

from qflow.ci.fixers.edits import apply, remove_item
from qflow.ci.fixers.failing_check import FailingCheck
from qflow.ci.fixers.patch import Patch
from qflow.ci.fixers.python.syntax import SUFFIXES, PythonFile
from qflow.ci.fixers.python.typos import SUGGESTIONS
from qflow.text.splices import Splice

_UNEXPECTED = re.compile(r"""(?:[Uu]nexpected keyword argument|No parameter named) ["'](\w+)["']""")
_RISK = "the value may still be needed, under another name"


def offer(failing: FailingCheck) -> None:
    for path, errors in failing.by_file(*SUFFIXES).items():
        for error in errors:
            if not (found := _UNEXPECTED.search(error.message)) or SUGGESTIONS.search(error.message + error.detail):
                continue
            module = PythonFile(failing.project.read(path))
            calls = (node for node in module.on_line(error.line) if isinstance(node, ast.Call))
            places = [(call, keyword) for call in calls for keyword in call.keywords if keyword.arg == found[1]]
            if len(places) == 1 and _drop(failing, path, module, *places[0], Patch("", "", (error,), risk=_RISK)):
                # The lines of the file's other errors may have moved.
                break


def _drop(
    failing: FailingCheck, path: str, module: PythonFile, call: ast.Call, keyword: ast.keyword, blank: Patch
) -> bool:
    spans = sorted([*map(module.span, call.args), *map(module.span, call.keywords)])
    start = module.span(keyword)[0]
    edit = (
        remove_item(spans, spans.index(module.span(keyword))) if spans[1:] else Splice(start, module.span(call)[1] - 1)
    )
    description = f"Drop the argument `{module.source(keyword)}` from `{module.source(call.func)}` in {path}"
    return failing.sink.take(
        replace(blank, subject=description, description=description, files={path: apply(module.content, [edit])})
    )
