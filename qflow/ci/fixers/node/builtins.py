"""Imports `process` or `Buffer` where the linter forbids Node's global of that name."""

from qflow.ci.fixers.edits import apply
from qflow.ci.fixers.failing_check import FailingCheck, grouped
from qflow.ci.fixers.node.syntax import SUFFIXES, parse, text
from qflow.ci.fixers.patch import Patch
from qflow.text.splices import Splice

_BINDINGS = {"process": "process", "buffer": "{ Buffer }"}


def fix(failing: FailingCheck) -> None:
    for path, errors in failing.by_file(*SUFFIXES, only=lambda error: "use of the global" in error.message).items():
        for module, own in grouped(errors, lambda error: (error.code or "").partition("prefer-global/")[2]).items():
            content = failing.project.read(path)
            if module in _BINDINGS and (edit := _addition(path, content, module)):
                subject, description = f"import {path} node:{module}", f"Import `node:{module}` in {path}"
                failing.sink.take(Patch(subject, description, own, {path: apply(content, [edit])}))


def _addition(path: str, content: bytes, module: str) -> Splice | None:
    """Written like the file's first import, or else its first export. The linter's own fixer sorts it."""
    statements = [
        node for node in parse(path, content).named_children if node.type not in ("comment", "hash_bang_line")
    ]
    model = next((node for node in statements if node.type in ("import_statement", "export_statement")), None)
    if not model:
        return None
    quote = '"' if '"' in text(model) else "'"
    end = ";" if any(text(node).endswith(";") for node in statements) else ""
    statement = f"import {_BINDINGS[module]} from {quote}node:{module}{quote}{end}\n"
    if model.type == "import_statement":
        return Splice(model.start_byte, model.start_byte, statement)
    first = statements[0]
    while (
        (above := first.prev_sibling) and above.type == "comment" and above.end_point.row + 1 == first.start_point.row
    ):
        first = above
    return Splice(first.start_byte, first.start_byte, statement + "\n")
