"""The commands that nox would run, read from the noxfile without running it."""

import ast
import shlex
from collections.abc import Iterator
from itertools import takewhile

from qflow.ci.commands.plan import UNKNOWN_WORD, listed
from qflow.ci.commands.repo_files import RepoFiles, join
from qflow.ci.commands.tasks import RunnerTask

_SELECT = ("-s", "-e", "--session", "--sessions")
# A session that calls anything else may do anything.
_INERT = listed(
    "install log skip error warn debug append extend get split join format startswith endswith str len list isinstance "
    "print Path load_toml dependency_groups"
)


def nox(project: RepoFiles, directory: str, words: list[str]) -> list[RunnerTask]:
    module = _parse(project, directory)
    known = sessions(project, directory)
    start = next((index + 1 for index, word in enumerate(words) if word in _SELECT), len(words))
    names = list(takewhile(lambda word: not word.startswith("-"), words[start:])) or list(known) or ["nox"]
    tasks = []
    for given in names:
        # `tests-3.12(django='5')` is the session `tests`.
        name = max(
            (name for name in known if f"{given}-".replace("(", "-").startswith(f"{name}-")), key=len, default=""
        )
        body = "\n".join(_commands(known[name], module, {known[name].name})) if name else None
        tasks.append(
            RunnerTask(given, directory, body, (f"PATH=.nox/{shlex.quote(given.replace('.', '-'))}/bin:$PATH",))
        )
    return tasks


def sessions(project: RepoFiles, directory: str) -> dict[str, ast.FunctionDef]:
    found = {}
    for function in (node for node in _parse(project, directory).body if isinstance(node, ast.FunctionDef)):
        for decorator in function.decorator_list:
            keywords = decorator.keywords if isinstance(decorator, ast.Call) else []
            if _called(decorator) == "session":
                named = [k.value.value for k in keywords if k.arg == "name" and isinstance(k.value, ast.Constant)]
                found[str(named[0]) if named else function.name] = function
    return found


def _parse(project: RepoFiles, directory: str) -> ast.Module:
    try:
        return ast.parse(project.read(join(directory, "noxfile.py")))
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return ast.Module([], [])


def _called(node: ast.expr) -> str:
    node = node.func if isinstance(node, ast.Call) else node
    return node.attr if isinstance(node, ast.Attribute) else node.id if isinstance(node, ast.Name) else ""


def _commands(function: ast.FunctionDef, module: ast.Module, seen: set[str]) -> Iterator[str]:
    helpers = {node.name: node for node in module.body if isinstance(node, ast.FunctionDef)}
    calls = [node for statement in function.body for node in ast.walk(statement) if isinstance(node, ast.Call)]
    for call in sorted(calls, key=lambda call: call.lineno):
        name = _called(call)
        words = " ".join(word for argument in call.args for word in _words(argument, module))
        if name in ("run", "run_always", "run_install", "chdir", "cd", "notify"):
            yield {"chdir": "cd ", "cd": "cd ", "notify": "nox -s "}.get(name, "") + words
        elif name in helpers and name not in seen:
            seen.add(name)
            yield from _commands(helpers[name], module, seen)
        elif name not in _INERT and name not in seen:
            yield f"{UNKNOWN_WORD} {name}"


def _words(node: ast.expr, module: ast.Module, depth: int = 0) -> list[str]:
    match node:
        case ast.Constant(value=str(text)):
            return [shlex.quote(text)]
        case ast.Attribute(attr="posargs"):
            return []
        case ast.Starred(value=inner):
            return _words(inner, module, depth)
        case ast.BoolOp(op=ast.Or(), values=[ast.Attribute(attr="posargs"), inner]):
            return _words(inner, module, depth)
        case ast.List(elts=elements) | ast.Tuple(elts=elements):
            return [word for element in elements for word in _words(element, module, depth)]
        case ast.Name(id=name) if not depth:
            for each in module.body:
                if isinstance(each, ast.Assign) and _called(each.targets[0]) == name:
                    return _words(each.value, module, depth + 1)
    return [UNKNOWN_WORD]
