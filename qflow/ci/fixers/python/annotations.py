"""Annotations that follow from the code."""

import ast
import re
from collections.abc import Iterator
from dataclasses import replace

from qflow.ci.commands.repo_files import RepoFiles
from qflow.ci.evidence.kinds import EvidenceKind
from qflow.ci.failure import Error
from qflow.ci.fixers.edits import FileDraft
from qflow.ci.fixers.failing_check import FailingCheck
from qflow.ci.fixers.patch import Patch
from qflow.ci.fixers.paths import is_like
from qflow.ci.fixers.python import inference
from qflow.ci.fixers.python.syntax import SUFFIXES, Function, PythonFile
from qflow.text.splices import Splice

NO_RETURN = ("missing a return type annotation", "Missing return type annotation")
NO_ITEMS = re.compile(r'Need type annotation for "(\w+)"')
NONE_DEFAULT = re.compile(r'Incompatible default for (?:argument|parameter) "(\w+)" \(default has type "None"')
SETTINGS = "workflows/ pyproject.toml setup.py setup.cfg"
OLD_PYTHON = re.compile(r"python\b[^\n]{0,40}(?<![\d.])3\.[789](?!\d)|python_requires.{0,8}3\.[789](?!\d)")

Rewrite = tuple[str, Splice]


def fix(failing: FailingCheck) -> None:
    for path, errors in failing.by_file(*SUFFIXES).items():
        draft = FileDraft(failing, path)
        module = PythonFile(draft.content)
        for error in errors:
            found = [rewrite for finder in _FINDERS for rewrite in finder(module, error)]
            if len(found) == 1:
                action, edit = found[0]
                patch = Patch(f"{action} {path}", f"{action} in {path}", (error,), claim=EvidenceKind.ONE_CURE)
                is_too_new = edit.text.endswith("| None") and needs_old_syntax(failing.project, module)
                draft.offer(replace(patch, risk="Python 3.9 cannot evaluate `|` on types" * is_too_new), [edit])


def needs_old_syntax(project: RepoFiles, module: PythonFile) -> bool:
    """The checks run on one version of Python, and the project may support older ones."""
    if b"import annotations" in module.content:
        return False
    return any(OLD_PYTHON.search(project.text(path)) for path in project.paths if is_like(path, SETTINGS))


def _return_types(module: PythonFile, error: Error) -> Iterator[Rewrite]:
    for node in module.on_line(error.line) if any(words in error.message for words in NO_RETURN) else ():
        if isinstance(node, Function) and node.lineno == error.line and not node.returns:
            kind, position = inference.returned(module, node), _after_parameters(module, node)
            if kind and position:
                yield f"Annotate `{node.name}` as returning `{kind}`", Splice(position, position, f" -> {kind}")


def _after_parameters(module: PythonFile, function: Function) -> int | None:
    parts = [node for node in ast.walk(function.args) if isinstance(node, ast.arg | ast.expr)]
    start = max((module.span(part)[1] for part in parts), default=module.span(function)[0])
    closing = re.compile(rb"(?:[^#:]|#[^\n]*+)*?\)(?=\s*:)").match(module.content, start)
    return closing.end() if closing else None


def _containers(module: PythonFile, error: Error) -> Iterator[Rewrite]:
    wanted = NO_ITEMS.search(error.message)
    for node in module.on_line(error.line) if wanted else ():
        # In a dataclass or model, an annotation would make the attribute a field.
        owner = module.parents[node]
        if isinstance(owner, ast.ClassDef) and (owner.bases or owner.decorator_list):
            continue
        if isinstance(node, ast.Assign) and len(node.targets) == 1 and (kind := inference.container(module, node)):
            end = module.span(node.targets[0])[1]
            yield f"Annotate `{module.source(node.targets[0])}` as `{kind}`", Splice(end, end, f": {kind}")


def _optionals(module: PythonFile, error: Error) -> Iterator[Rewrite]:
    wanted = NONE_DEFAULT.search(error.message)
    for node in module.on_line(error.line) if wanted else ():
        if wanted and isinstance(node, ast.arg) and node.arg == wanted[1] and node.annotation:
            old = module.source(node.annotation)
            new = f"Optional[{old}]" if module.uses("Optional") or old[0] in "'\"" else f"{old} | None"
            yield f"Annotate `{node.arg}` as `{new}`", Splice(*module.span(node.annotation), new)


_FINDERS = (_return_types, _containers, _optionals)
