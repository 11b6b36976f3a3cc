"""Local variables that are set and never read."""

import ast
import re
from dataclasses import replace

from qflow.ci.evidence.kinds import EvidenceKind
from qflow.ci.failure import Error
from qflow.ci.fixers.edits import FileDraft
from qflow.ci.fixers.failing_check import FailingCheck
from qflow.ci.fixers.patch import Patch
from qflow.ci.fixers.python.imports import statement_removal
from qflow.ci.fixers.python.names import undefined_name
from qflow.ci.fixers.python.syntax import SUFFIXES, Function, PythonFile, bound_in, in_scope
from qflow.text.splices import Splice

_UNUSED = re.compile(
    r"[Vv]ariable [`'\"](\w+)[`'\"] (?:is assigned to but never used|is never used|not used within|is not accessed)"
    r"|^Unused variable '(\w+)'"
)
_READERS = frozenset({"locals", "vars", "eval", "exec", "_getframe", "currentframe", "f_locals"})


def fix(failing: FailingCheck) -> None:
    for path, errors in failing.by_file(*SUFFIXES).items():
        draft = FileDraft(failing, path)
        module = PythonFile(draft.content)
        undefined = {_function_at(module, error) for error in errors if undefined_name(error)}
        given: set[tuple[Function, str]] = set()
        for error in errors:
            found = _UNUSED.search(error.message)
            # Beside an undefined name, the unused one may be what was meant.
            if found and (function := _function_at(module, error)) and function not in undefined:
                name = found[1] or found[2]
                # pyflakes allows only a bare underscore.
                spare = "_" if error.message.startswith("local variable") else f"_{name}"
                is_free = spare not in _mentions(function) and (function, spare) not in given
                given.add((function, spare))
                _cure(draft, module, function, name, error, spare if is_free else "")


def _function_at(module: PythonFile, error: Error) -> Function | None:
    around = (node for node in module.on_line(error.line) if isinstance(node, Function))
    return max(around, key=lambda node: node.lineno, default=None)


def _cure(draft: FileDraft, module: PythonFile, function: Function, name: str, error: Error, spare: str) -> None:
    """`spare` is a name that the linter lets go unused, if the function has one free."""
    stores = [node for node in in_scope(function) if _sets(node, name)]
    updated = any(isinstance(module.parents[node], ast.AugAssign) for node in stores)
    # Debuggers and test runners look names such as `__tracebackhide__` up in the frame.
    if not stores or updated or name.endswith("__") or _mentions(function).count(name) > len(stores):
        return
    subject, risk = f"variable {draft.path} {function.name} {name}", _doubt(module, function, stores, name)
    description = f"Remove the unused `{name}` in {draft.path}"
    patch = Patch(subject, description, (error,), risk=risk, claim=EvidenceKind.SAME_PROGRAM)
    removals = [edit for node in stores if (edit := _removal(module, node))]
    names = [node for node in stores if isinstance(node, ast.Name)]
    assignments = [
        each for node in names if isinstance(each := module.parents[node], ast.Assign) and each.targets == [node]
    ]
    if len(removals) == len(stores):
        draft.offer(patch, removals)
    elif spare and len(names) == len(stores):
        # Without a name, a value such as a temporary folder would be cleaned up at once.
        renamed = replace(patch, description=f"Mark as unused `{name}` in {draft.path}")
        draft.offer(renamed, [Splice(*module.span(node), spare) for node in names])
    elif len(assignments) == len(stores):
        draft.offer(replace(patch, claim=None), [_unassigned(module, each) for each in assignments])


def _unassigned(module: PythonFile, assignment: ast.Assign) -> Splice:
    start, end = module.span(assignment)
    return Splice(start, end - len(module.content[start:end].partition(b"=")[2].lstrip(b" \\\r\n")))


def _sets(node: ast.AST, name: str) -> bool:
    match node:
        case ast.Name(id=found, ctx=ast.Store()) | ast.ExceptHandler(name=found):
            return found == name
    return False


def _mentions(function: Function) -> list[str]:
    names: list[str] = []
    for node in ast.walk(function):
        match node:
            case ast.Name(id=name) | ast.arg(arg=name) | ast.ExceptHandler(name=str(name)):
                names.append(name)
            case ast.Global() | ast.Nonlocal():
                names += node.names
    return names


def _removal(module: PythonFile, store: ast.AST) -> Splice | None:
    """None unless the variable can go with nothing lost."""
    if isinstance(store, ast.ExceptHandler) and store.type:
        start = module.span(store.type)[1]
        header = module.content[start : module.span(store.body[0])[0]]
        found = re.match(rb"[ )]*?( *as +[^\s:]+)", header)
        return Splice(start + found.start(1), start + found.end(1)) if found else None
    match statement := module.parents[store]:
        case ast.Assign(targets=[_], value=value) | ast.AnnAssign(value=ast.expr() as value) if _is_literal(value):
            return statement_removal(module, statement)
    return None


def _is_literal(value: ast.expr) -> bool:
    try:
        ast.literal_eval(value)
    except (ValueError, TypeError):
        return False
    return True


def _doubt(module: PythonFile, function: Function, stores: list[ast.AST], name: str) -> str:
    own = {node for store in stores if isinstance(store, ast.Name) for node in ast.walk(module.parents[store])}
    for node in ast.walk(function):
        match node:
            case ast.Name(id=reader) | ast.Attribute(attr=reader) if reader in _READERS:
                return f"`{reader}` may read the variable"
            case ast.Constant(value=str(text)) if node not in own and not isinstance(module.parents[node], ast.Expr):
                if name in re.findall(r"\w+", text) and text != name:
                    return f"the text on line {node.lineno} names the variable, and may be meant to use it"
    if name in module.definitions or any(name in bound_in(outer) for outer in module.functions_around(function)):
        return f"there is an outer `{name}`, so `global` or `nonlocal` may be what is missing"
    if function.name == "__init__" and f"self.{name}".encode() in module.content:
        return f"`self.{name}` may be what was meant"
    return ""
