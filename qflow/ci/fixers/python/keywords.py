"""Offers to drop a keyword argument that the called function does not take, as after a change of its signature."""

import ast
import re

from qflow.ci.fixers.edits import FileDraft, remove_item
from qflow.ci.fixers.failing_check import FailingCheck
from qflow.ci.fixers.patch import Patch
from qflow.ci.fixers.python.syntax import SUFFIXES, PythonFile
from qflow.ci.fixers.python.typos import SUGGESTIONS
from qflow.text.splices import Splice

_UNEXPECTED = re.compile(r"""(?:[Uu]nexpected keyword argument|No parameter named) ["'](\w+)["']""")
_RISK = "the value may still be needed, under another name"


def offer(failing: FailingCheck) -> None:
    for path, errors in failing.by_file(*SUFFIXES).items():
        draft = FileDraft(failing, path)
        for error in errors:
            if not (found := _UNEXPECTED.search(error.message)) or SUGGESTIONS.search(error.message + error.detail):
                continue
            module = PythonFile(draft.content)
            calls = (node for node in module.on_line(error.line) if isinstance(node, ast.Call))
            places = [(call, keyword) for call in calls for keyword in call.keywords if keyword.arg == found[1]]
            for call, keyword in places if len(places) == 1 else ():
                what = f"Drop the argument `{module.source(keyword)}` from `{module.source(call.func)}` in {path}"
                draft.offer(Patch(what, what, (error,), risk=_RISK), [_removal(module, call, keyword)])


def _removal(module: PythonFile, call: ast.Call, keyword: ast.keyword) -> Splice:
    spans, own = sorted([*map(module.span, call.args), *map(module.span, call.keywords)]), module.span(keyword)
    return remove_item(spans, spans.index(own)) if spans[1:] else Splice(own[0], module.span(call)[1] - 1)
