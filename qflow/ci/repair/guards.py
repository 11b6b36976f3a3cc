"""What no patch may do, whichever source wrote it, and what only a person may allow."""

import ast
import posixpath
import re

from qflow.ci.commands.repo_files import RepoFiles, join
from qflow.ci.fixers.failing_check import is_test
from qflow.ci.fixers.node import resolve, syntax
from qflow.ci.fixers.patch import Patch
from qflow.ci.fixers.python.index import ModuleIndex
from qflow.ci.fixers.python.syntax import Function, PythonFile, binding
from qflow.ci.repair.provenance import written_elsewhere

PROTECTED = re.compile(r"\.github/(?:workflows/|actions/|qflow\.ya?ml)")
SILENCERS = re.compile(
    rb"eslint-disable|@ts-(?:ignore|nocheck|expect-error)|(?:biome|prettier|istanbul|c8|v8)[- ]ignore|oxlint-disable"
    rb"|noqa|type: *ignore|(?:pyright|ty|mypy|pyrefly): *(?:ignore|basic|disable)|pylint: *disable|fmt: *(?:off|skip)"
    rb"|isort: *(?:skip|off)|no cover|nolint|#!?\[allow|no_type_check|SkipTest|expectedFailure"
    rb"|\.(?:skip\w*|only|todo|fails|failing|xfail|importorskip)\b|\b(?:xit|xtest|xdescribe|fdescribe)\(",
    re.I,
)
# Decorators that leave no trace outside the thing that they decorate.
PURE = re.compile(r"dataclass|cache|contextmanager|overload|final|unique|ordering|runtime_checkable|define|frozen")
# Names that people import for their effect. `models` fills an ORM's registry merely by defining classes.
ACTS_WHEN_LOADED = ("readline", "rlcompleter", "Axes3D", "models", "signals", "tasks")
COLLECTED = re.compile(r"test_|Test(?!Case$|Client$)|\w+Tests?$")


def objection(patch: Patch, project: RepoFiles) -> str:
    for path, content in patch.files.items():
        if PROTECTED.match(path):
            return f"it would change {path}, and qflow never edits workflows or its own config"
        if (project.root / path).resolve() != project.root / path:
            return f"{path} is a symbolic link"
        if not patch.dependencies and len(SILENCERS.findall(content)) > len(SILENCERS.findall(project.read(path))):
            return "it would silence a check or skip a test"
    return ""


def risk(patch: Patch, project: RepoFiles) -> str:
    edited = () if patch.dependencies or patch.regenerates else patch.files
    return next(filter(None, (written_elsewhere(project, path) for path in edited)), "") or _lost_import(patch, project)


def _lost_import(patch: Patch, project: RepoFiles) -> str:
    """No test may notice the loss of what an import did just by being there."""
    for path, content in patch.files.items() if not patch.uncovers else ():
        if path.endswith(".py"):
            lost = _lost_in_python(project, path, content)
        else:
            lost = _lost_in_javascript(project, path, content) if _loads_unused_imports(project, path) else []
        if lost:
            return f"it stops importing `{min(lost)}`, which matters even though this file does not use it"
    return ""


def _lost_in_python(project: RepoFiles, path: str, content: bytes) -> list[str]:
    index, old, new = ModuleIndex(project, path), PythonFile(project.read(path)), PythonFile(content)
    before, after = ({name for each in side.imports for name in index.imported_by(each, path)} for side in (old, new))
    lost = [name for name in before - after if any(map(_acts, index.module(index.paths[name]).tree.body))]
    kept = {binding(alias) for statement in new.imports for alias in statement.names}
    for alias in (alias for statement in old.imports for alias in statement.names if binding(alias) not in kept):
        collected = is_test(path) and COLLECTED.match(alias.name)
        if collected or alias.name in ACTS_WHEN_LOADED or _passed_on(index, binding(alias)):
            lost.append(alias.name)
    return lost


def _passed_on(index: ModuleIndex, name: str) -> bool:
    """Whether another module, or a test's patch, takes the name from the importer."""
    last = index.name.rpartition(".")[2]
    for path in index.paths.values():
        content = index.project.read(path)
        if path == index.importer or name.encode() not in content or last.encode() not in content:
            continue
        statements = (each for each in PythonFile(content).imports if isinstance(each, ast.ImportFrom))
        names = (alias.name for each in statements if index.absolute(each, path) == index.name for alias in each.names)
        if name in names or re.search(rf"\b{re.escape(last)}\.{name}\b".encode(), content):
            return True
    return False


def _acts(statement: ast.stmt) -> bool:
    match statement:
        case ast.Expr(value=ast.Call()) | ast.Assign(targets=[ast.Subscript() | ast.Attribute()]) | ast.For():
            return True
    decorators = statement.decorator_list if isinstance(statement, Function | ast.ClassDef) else []
    return not all(PURE.search(ast.unparse(decorator)) for decorator in decorators)


def _loads_unused_imports(project: RepoFiles, path: str) -> bool:
    """TypeScript leaves them out of its output, unless it is told not to."""
    configs = (project.text(each) for each in project.paths if posixpath.basename(each).startswith("tsconfig"))
    verbatim = path.endswith(syntax.SUFFIXES) and any("verbatimModuleSyntax" in text for text in configs)
    return verbatim or path.endswith(syntax.SCRIPTS)


def _lost_in_javascript(project: RepoFiles, path: str, content: bytes) -> list[str]:
    trees = (syntax.parse(path, version) for version in (project.read(path), content))
    before, after = ({each.specifier for each in syntax.imports(tree)} for tree in trees)
    files = (
        resolve.existing(project, join(posixpath.dirname(path), gone)) for gone in before - after if gone[:1] == "."
    )
    return [
        file
        for file in files
        if file and file.endswith(syntax.SUFFIXES)
        for statement in syntax.parse(file, project.read(file)).named_children
        if statement.type == "expression_statement"
        and not syntax.text(statement).startswith(("'", '"', "module.exports", "exports."))
    ]
