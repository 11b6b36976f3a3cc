"""Moves up the imports that stand below other code (E402)."""

import ast
import sys
from itertools import dropwhile, pairwise

from qflow.ci.fixers.edits import apply
from qflow.ci.fixers.failing_check import FailingCheck
from qflow.ci.fixers.patch import Patch
from qflow.ci.fixers.python.imports import source_of
from qflow.ci.fixers.python.syntax import SUFFIXES, ImportStatement, PythonFile, in_scope
from qflow.text.splices import Splice

_RULES = ("E402", "C0413")


def fix(failing: FailingCheck) -> None:
    for path, errors in failing.by_file(*SUFFIXES, only=lambda error: error.code in _RULES).items():
        module = PythonFile(failing.project.read(path))
        lines = {error.line for error in errors}
        late = [node for node in module.tree.body if isinstance(node, ImportStatement) and node.lineno in lines]
        if edit := _move(module, late):
            files = {path: apply(module.content, [edit])}
            patch = Patch(f"late imports {path}", f"Move imports to the top of {path}", errors, files)
            if line := _set_up(module, late):
                failing.sink.refuse(patch, f"they may rely on line {line}; if so, exempt them from the rule")
            else:
                failing.sink.take(patch)


def _set_up(module: PythonFile, late: list[ImportStatement]) -> int:
    """The line of a statement such as `sys.path.append(...)` that the imports would pass, or 0."""
    if all(source_of(node).partition(".")[0] in sys.stdlib_module_names for node in late):
        return 0
    for node in in_scope(ast.Module(_passed(module, late), [])):
        match node:
            case ast.Expr(value=ast.Call()) | ast.Attribute(ctx=ast.Store()) | ast.Subscript(ctx=ast.Store()):
                return node.lineno
    return 0


def _passed(module: PythonFile, late: list[ImportStatement]) -> list[ast.stmt]:
    """From the first statement that no import may follow, to the last of the late imports."""
    return list(dropwhile(_may_precede_imports, module.tree.body[: module.tree.body.index(late[-1]) + 1]))


def _move(module: PythonFile, late: list[ImportStatement]) -> Splice | None:
    """Each statement keeps the comments and blank lines above it."""
    body = module.tree.body
    passed = _passed(module, late) if late else []
    if not passed or any(one.end_lineno == other.lineno for one, other in pairwise(body)):
        return None
    header = body[: body.index(passed[0])]
    top = min(node.lineno for node in [passed[0], *getattr(passed[0], "decorator_list", ())])
    ends = [header[-1].end_lineno if header else top - 1, *(node.end_lineno for node in passed)]
    edges = [module.line_start((line or 0) + 1) for line in ends]
    imports = code = ""
    for node, (start, end) in zip(passed, pairwise(edges), strict=True):
        text = module.content[start:end].decode().replace("\r\n", "\n").rstrip() + "\n"
        if node in late:
            imports += text[1:] if text.startswith("\n\n") else text
        else:
            code += text
    gap = "\n\n" if hasattr(passed[0], "decorator_list") else "\n"
    return Splice(edges[0], edges[-1], (imports if header else imports.lstrip("\n")) + gap + code.lstrip("\n"))


def _may_precede_imports(node: ast.stmt) -> bool:
    match node:
        case ast.Assign(targets=[ast.Name(id=name)]):
            return name.startswith("__") and name.endswith("__")
        case ast.Expr(value=ast.Constant(value=str())):
            return True
    return isinstance(node, ImportStatement | ast.If | ast.Try | ast.With)
