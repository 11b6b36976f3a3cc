"""Follows a script through variables, loops, wrappers, other scripts and task runners to the programs that it runs.

Conditions are not evaluated: every branch counts, so nothing that a script might do is missed.
"""

import posixpath
from collections.abc import Iterator
from dataclasses import replace
from itertools import filterfalse, takewhile
from pathlib import PurePosixPath

from tree_sitter import Node

from qflow.ci.commands import node_tasks, programs, python_tasks, shell, tasks
from qflow.ci.commands.plan import (
    RUNNABLE,
    UNKNOWN_WORD,
    CommandKind,
    ToolCall,
    kind_of,
    operands,
    option_values,
    unquote,
)
from qflow.ci.commands.programs import is_assignment, program_name
from qflow.ci.commands.repo_files import RepoFiles, join, table, upwards
from qflow.ci.commands.scope import ROOT, UNKNOWN_VALUE, Deferred, ShellScope, Value, absolute, is_outside
from qflow.ci.commands.shell import text_of
from qflow.ci.commands.tasks import RunnerTask
from qflow.ci.commands.tools import NODE_PROGRAMS, speaks_of_publishing

RUNNERS = tasks.RUNNERS | node_tasks.RUNNERS | python_tasks.RUNNERS
# Scripts can call each other without end. Past these limits, the rest counts as publishing.
MAX_NODES = 20_000
MAX_DEPTH = 60
_MAX_TURNS = 50
_SHELLS = ("sh", "bash", "dash", "zsh")
_SUBSTITUTIONS = ("command_substitution", "process_substitution")
_BRANCHES = ("if_statement", "case_statement", "while_statement")
# Python's task runners that are themselves started through a wrapper, which their tasks need as well.
_INHERITING = ("make", "just", "tox", "poe", "hatch")


def trace(project: RepoFiles, script: str, directory: str = "") -> list[ToolCall]:
    return CommandTracer(project).walk(shell.parse(script), ShellScope(directory))


class CommandTracer:
    def __init__(self, project: RepoFiles) -> None:
        self._project = project
        self._open: list[object] = []
        self._outputs: dict[int, Value] = {}
        self._visited = self._depth = 0
        # The runner's variables that the scripts name.
        self.mentioned: set[str] = set()
        # What the script appended to $GITHUB_ENV, for the job's later steps.
        self.job_env: dict[str, str] = {}

    def walk(self, node: Node, scope: ShellScope) -> list[ToolCall]:
        """The programs that a piece of script runs. `scope` is left as the script leaves it."""
        self._visited += 1
        if self._visited > MAX_NODES or self._depth > MAX_DEPTH:
            return [ToolCall("<endless>", CommandKind.PUBLISH, scope.directory)]
        if node.type == "variable_name":
            self.mentioned.add(text_of(node))
        self._depth += 1
        calls = list(self._node(node, scope))
        self._depth -= 1
        return calls

    def _node(self, node: Node, scope: ShellScope) -> Iterator[ToolCall]:
        match node.type:
            case "command":
                yield from self._command_node(node, scope)
            case "variable_assignment":
                yield from self._assignment(node, scope)
            case "function_definition":
                scope.functions[text_of(node.child_by_field_name("name"))] = node.named_children[-1]
            case "for_statement":
                yield from self._loop(node, scope)
            case "file_redirect":
                yield from self._redirect(node, scope)
            case _ if node.named_children and (node.type in _BRANCHES or shell.is_conditional(node)):
                yield from self._branches(node, scope)
            case _:
                yield from self._sequence(node, scope)

    def _branches(self, node: Node, scope: ShellScope) -> Iterator[ToolCall]:
        """Each arm starts from what was known before it. Afterwards, what it set is only one possibility."""
        condition, *rest = node.named_children
        yield from self.walk(condition, scope)
        before = scope.copy()
        for arm in shell.arms(rest):
            inner = before.copy()
            yield from (call for child in arm for call in self.walk(child, inner))
            scope.merge(inner, before, default_for=shell.tested_as_empty(condition))

    def _sequence(self, node: Node, scope: ShellScope) -> Iterator[ToolCall]:
        if node.type == "program" and node.has_error:
            yield _opaque("<unparsed>", text_of(node), scope)
        inner = scope.copy() if node.type in ("subshell", "pipeline", *_SUBSTITUTIONS) else scope
        calls = [call for child in node.named_children for call in self.walk(child, inner)]
        yield from calls
        if node.type in _SUBSTITUTIONS:
            self._outputs[node.id] = _output(text_of(node).lstrip(), calls)
        elif node.type == "declaration_command" and text_of(node).startswith("export"):
            scope.exported.update(text_of(child).partition("=")[0] for child in node.named_children)
        elif node.type == "redirected_statement" and "GITHUB_ENV" in text_of(node.named_children[-1]):
            said = (" ".join(call.words[1:]).partition("=") for call in calls if call.tool == "echo")
            self.job_env |= {name: value for name, _, value in said if name.isidentifier()}

    def _assignment(self, node: Node, scope: ShellScope) -> Iterator[ToolCall]:
        name, value = text_of(node.child_by_field_name("name")), node.child_by_field_name("value")
        yield from self.walk(value, scope) if value else ()
        before = scope.variables.get(name, ()) if node.children[1].type == "+=" else ()
        gap = (" ",) if before and value and value.type == "array" else ()
        other = scope.otherwise().value(value, self._outputs)
        scope.assign(name, (*before, *gap, *scope.value(value, self._outputs)))
        if scope.alternatives and not before and other != scope.variables[name]:
            scope.alternatives[name] = other

    def _loop(self, node: Node, scope: ShellScope) -> Iterator[ToolCall]:
        listed = node.children_by_field_name("value")
        yield from (call for each in listed for call in self.walk(each, scope))
        words = [word for each in listed for word in scope.words(each, self._outputs)] if listed else scope.arguments
        values = [value for word in words for value in self._matches(word, scope)]
        for value in values if 0 < len(values) <= _MAX_TURNS else [UNKNOWN_VALUE]:
            scope.assign(text_of(node.child_by_field_name("variable")), value)
            yield from self.walk(node.named_children[-1], scope)

    def _matches(self, word: str, scope: ShellScope) -> list[Value]:
        if "$" in word or "{" in word or "`" in word:
            return [UNKNOWN_VALUE]
        if "*" not in word or word != unquote(word):
            return [(unquote(word),)]
        pattern = PurePosixPath(absolute(scope.resolve(word)))
        depth = len(pattern.parts) - 2
        paths = (path.split("/") for path in self._project.paths)
        found = {"/".join(parts[:depth]) for parts in paths if len(parts) >= depth + word.endswith("/")}
        matching = (path for path in sorted(found) if PurePosixPath(absolute(path)).match(str(pattern)))
        return [
            (posixpath.relpath(path or ".", scope.directory or ".") + "/" * word.endswith("/"),) for path in matching
        ]

    def _redirect(self, node: Node, scope: ShellScope) -> Iterator[ToolCall]:
        for target in node.children_by_field_name("destination")[:1]:
            yield from self.walk(target, scope)
            if any(">" in child.type for child in node.children) and "GITHUB_" not in text_of(target):
                paths = list(map(unquote, scope.words(target, self._outputs)))
                if not programs.stays_inside(paths, scope, writes=True):
                    yield ToolCall(">", CommandKind.MACHINE, scope.directory)

    def _command_node(self, node: Node, scope: ShellScope) -> Iterator[ToolCall]:
        own = scope.copy() if node.named_children[0].type == "variable_assignment" else scope
        assigned, nodes = [], []
        for child in node.named_children:
            yield from self.walk(child, own) if child.named_child_count else ()
            if child.type == "variable_assignment":
                name = text_of(child.child_by_field_name("name"))
                assigned.append(own.assignment(name))
            elif not child.type.endswith("redirect"):
                nodes.append(child)
        words, others = (
            (*assigned, *(word for each in nodes for word in known.words(each, self._outputs)))
            for known in (scope, scope.otherwise())
        )
        if others != words:
            safe = (*RUNNABLE, CommandKind.HARMLESS)
            yield from (call for call in self._command(others, scope.copy()) if call.kind not in safe)
        yield from self._builtin(words, scope)

    def _builtin(self, words: tuple[str, ...], scope: ShellScope) -> list[ToolCall]:
        """Commands that change the shell that runs them."""
        name, *plain = map(unquote, words or (":",))
        if name in ("cd", "pushd", "popd"):
            back = name == "popd" or plain == ["-"]
            target = scope.previous_directory if back else scope.resolve(plain[-1] if plain else "~")
            scope.previous_directory, scope.directory = scope.directory, target
            return []
        if name in scope.functions:
            outer, scope.arguments = scope.arguments, words[1:]
            calls = self._enter(name, scope.functions[name], scope)
            scope.arguments = outer
            return calls
        if name in ("source", "."):
            return self._source(plain[0] if plain else "~", scope)
        if name in ("eval", "trap") and plain:
            return self.walk(shell.parse(" ".join(plain) if name == "eval" else plain[0]), scope.copy())
        for variable in operands(plain) if name == "read" else ():
            scope.assign(variable, UNKNOWN_VALUE)
        if name == "shift":
            scope.arguments = scope.arguments[1:]
        return self._command(words, scope)

    def _source(self, word: str, scope: ShellScope) -> list[ToolCall]:
        if (path := scope.resolve(word)) in self._project.paths:
            return self._enter(path, shell.parse(self._project.text(path)), scope)
        if word.endswith("/activate") and not is_outside(path):
            scope.export("PATH", (absolute(posixpath.dirname(path)), ":", Deferred("$PATH")))
        if word.endswith(("/activate", ".env")) and not is_outside(path):
            return []
        # In the step itself, such a file is one that an action left on the runner.
        is_the_runners = is_outside(path) and not self._open
        return [ToolCall("source", CommandKind.MACHINE) if is_the_runners else _opaque("source", word, scope)]

    def _command(self, words: tuple[str, ...], scope: ShellScope) -> list[ToolCall]:
        words = tuple(part for word in words for part in (("-m", "pip") if word == "-mpip" else (word,)))
        start, assigned = programs.program_position(words), len(list(takewhile(is_assignment, words)))
        launcher, words = (*words[:assigned], *scope.launcher, *words[assigned:start]), words[start:]
        if not words or words[0].startswith(("-", "''")):
            return []
        name, plain = program_name(words[0]), [unquote(word) for word in words[1:]]
        if name == "find" and (mark := next((word for word in words if word.startswith("-exec")), None)):
            found = (
                f"{words[1]}/{UNKNOWN_WORD}" if word == "{}" else word for word in words[words.index(mark) + 1 : -1]
            )
            return self._command(tuple(found), scope)
        if (calls := self._script(words, _child(scope, launcher, "run" in launcher))) is not None:
            return calls
        # tox takes its environments from this variable, unless the command names them.
        chosen = [f"--toxenv={part}" for part in scope.variables.get("TOXENV", ()) if name == "tox"]
        reader = RUNNERS.get(name)
        found_tasks = reader and reader(self._project, scope.directory, [*chosen, *map(scope.relative, plain)])
        if found_tasks is not None:
            inherits = name in _INHERITING and ("run" in launcher or "uvx" in launcher)
            inner = (call for task in found_tasks for call in self._task(task, _child(scope, launcher, inherits)))
            return [ToolCall(name, CommandKind.HARMLESS, scope.directory, launcher), *inner]
        call = programs.identify(words, scope, launcher)
        # These run any installed program that is not one of their own commands.
        if call.kind not in RUNNABLE and name in ("pnpm", "yarn", "bun"):
            program = next((word for word in operands(plain, node_tasks.VALUED) if word != "run"), "")
            if self._is_installed(program, scope):
                skip = plain.index(program) + 1
                return self._command(words[skip:], replace(scope, launcher=(*launcher, *words[:skip]))) or [call]
        return [_placed(call, scope)]

    def _is_installed(self, program: str, scope: ShellScope) -> bool:
        project, places = self._project, upwards(scope.directory)
        manifests = [project.json(join(place, "package.json")) for place in places]
        return (
            program in NODE_PROGRAMS
            or scope.resolve(program) in project.paths
            or any(program in table(each, key) for each in manifests for key in ("dependencies", "devDependencies"))
            or any(
                each.name == program for place in places for each in (project.root / place).glob("node_modules/.bin/*")
            )
        )

    def _script(self, words: tuple[str, ...], scope: ShellScope) -> list[ToolCall] | None:
        """None unless the command starts a shell script."""
        plain = [unquote(word) for word in words]
        by_shell = program_name(words[0]) in _SHELLS
        if by_shell and (inline := option_values(plain, "-c", "-ec", "-lc", "-xc", "-exc")):
            return self._enter(inline[0], shell.parse(inline[0]), scope)
        word = next(iter(operands(plain[1:], "-o -eo -euo")), "") if by_shell else plain[0]
        path = scope.resolve(word)
        if path not in self._project.paths or not (by_shell or "/" in word) or word.endswith("manage.py"):
            return None
        text = self._project.text(path)
        shebang = text[:200].partition("\n")[0].replace("/", " ").split() if text.startswith("#!") else []
        is_shell = set(shebang) & set(_SHELLS) if shebang else posixpath.splitext(path)[1] in ("", ".sh")
        if not text or "\0" in text or not (by_shell or is_shell):
            return [replace(_opaque(word, " ".join(operands(plain)), scope), program=words[:1], args=words[1:])]
        if speaks_of_publishing(" ".join(operands(plain))):
            return [ToolCall(word, CommandKind.PUBLISH, scope.directory)]
        scope.arguments = words[plain.index(word) + 1 :]
        scope.assign("0", (absolute(path),))
        return self._enter((path, scope.arguments), shell.parse(text), scope)

    def _task(self, task: RunnerTask, scope: ShellScope) -> list[ToolCall]:
        scope.directory = task.directory
        if scope.launcher[-len(task.launcher) :] != task.launcher:
            scope.launcher += task.launcher
        if task.body is None or speaks_of_publishing(task.name):
            return [_opaque(task.name, task.name, scope)]
        return self._enter(task, shell.parse(task.body), scope)

    def _enter(self, key: object, body: Node, scope: ShellScope) -> list[ToolCall]:
        """What is already being followed has nothing to add."""
        if key in self._open:
            return []
        self._open.append(key)
        calls = self.walk(body, scope)
        self._open.pop()
        return calls


def _child(scope: ShellScope, launcher: tuple[str, ...], inherits: bool) -> ShellScope:
    """The scope of a new process: it has only the exported variables."""
    child = ShellScope(scope.directory, launcher=tuple(filterfalse(is_assignment, launcher)) if inherits else ())
    passed = scope.exported | scope.inherited
    child.variables = {name: value for name, value in scope.variables.items() if name in passed}
    child.exported, child.inherited = {*scope.exported}, scope.inherited
    for name, _, value in (word.partition("=") for word in launcher if is_assignment(word)):
        child.export(name, (Deferred(value),) if "$" in value else (unquote(value),))
    return child


def _placed(call: ToolCall, scope: ShellScope) -> ToolCall:
    """The call with what it needs to run by itself, from its own directory."""
    exports = [scope.assignment(name) for name in sorted(scope.exported) if name in scope.variables]
    known = [word for word in exports if UNKNOWN_WORD not in word]
    path = [word for word in known if word.startswith("PATH=")]
    launcher, program, args = (tuple(map(scope.relative, words)) for words in (call.launcher, call.program, call.args))
    exported = tuple(word for word in known if word not in path)
    return replace(call, launcher=(*path, *launcher), program=program, args=args, exports=exported)


def _opaque(tool: str, text: str, scope: ShellScope) -> ToolCall:
    return ToolCall(tool, CommandKind.PUBLISH if speaks_of_publishing(text) else CommandKind.UNKNOWN, scope.directory)


def _output(text: str, calls: list[ToolCall]) -> Value:
    """What a substitution prints. Scripts find their own folder this way, so paths are worked out."""
    if not calls or kind_of(calls) is not CommandKind.HARMLESS:
        return UNKNOWN_VALUE
    last = calls[-1]
    path = absolute(posixpath.join(last.directory, *last.words[1:][-1:]))
    if not any("$" in word for word in last.args):
        if last.tool == "pwd":
            return (absolute(last.directory),)
        if last.tool in ("dirname", "readlink", "realpath"):
            return (posixpath.dirname(path) if last.tool == "dirname" else path,)
        if "--show-toplevel" in last.args:
            return (ROOT,)
        if last.tool in ("which", "command"):
            return (last.words[-1],)
    if last.tool == "mktemp":
        return ("/tmp/tmp.", *UNKNOWN_VALUE)
    return UNKNOWN_VALUE if "$" in text[1:] else (Deferred(text),)
