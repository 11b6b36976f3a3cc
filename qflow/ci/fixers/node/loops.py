"""Offers `for...of` where a linter forbids `forEach` and has no fix of its own."""

from tree_sitter import Node

from qflow.ci.fixers.edits import FileDraft
from qflow.ci.fixers.failing_check import FailingCheck
from qflow.ci.fixers.node.syntax import SUFFIXES, field, first_argument, parse, text, walk
from qflow.ci.fixers.patch import Patch
from qflow.text.splices import Splice

_RULES = ("array-foreach", "no-array-for-each", "noForEach")
_RISK = "`for...of` differs from `forEach` for a map, an array with holes, and what is not iterable"


def offer(failing: FailingCheck) -> None:
    for path, reported in failing.by_file(*SUFFIXES, only=lambda error: (error.code or "").endswith(_RULES)).items():
        errors = {error.line: error for error in reported}
        draft = FileDraft(failing, path)
        for statement in walk(parse(path, draft.content), "expression_statement"):
            if (error := errors.get(statement.start_point.row + 1)) and (loop := _as_loop(statement.children[0])):
                subject, description = f"loop {path} {text(statement)}", f"Write `forEach` as `for...of` in {path}"
                edit = Splice(statement.start_byte, statement.end_byte, loop)
                draft.offer(Patch(subject, description, (error,), risk=_RISK), [edit])


def _as_loop(call: Node) -> str:
    """Only for a plain arrow function of one parameter that does not return."""
    method, callback = field(call, "function"), first_argument(call)
    if text(field(method, "property")) != "forEach" or not callback or callback.type != "arrow_function":
        return ""
    several, body = field(callback, "parameters"), field(callback, "body")
    items = [field(each, "pattern") for each in several.named_children] if several else [field(callback, "parameter")]
    if len(items) != 1 or "?." in text(method) or any(walk(callback, "async", "return_statement")):
        return ""
    block = text(body) if body and body.type == "statement_block" else f"{{ {text(body)} }}"
    return f"for (const {text(items[0])} of {text(field(method, 'object'))}) {block}".replace("\r\n", "\n")
