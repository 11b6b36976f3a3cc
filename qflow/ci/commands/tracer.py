"""Follows a command through wrappers, scripts and task runners to the programs that it runs."""

import re
from collections.abc import Iterable
from dataclasses import replace

from qflow.ci.commands import node_tasks, python_tasks, tasks
from qflow.ci.commands.plan import RUNNABLE, CommandKind, ToolCall, option_values, unquote
from qflow.ci.commands.repo_files import RepoFiles, join
from qflow.ci.commands.shell import statements
from qflow.ci.commands.tasks import RunnerTask
from qflow.ci.commands.tools import (
    PUBLISHERS,
    PUBLISHING_WORDS,
    TOOLS,
    WRAPPER_OPTIONS_WITH_VALUE,
    WRAPPERS,
    kind_of_task,
    words_of,
)

RUNNERS = tasks.RUNNERS | node_tasks.RUNNERS | python_tasks.RUNNERS
ASSIGNMENT = re.compile(r"\w+=")
# What a task may add up to before it counts as unknown: scripts can call each other without end.
MAX_TASKS = 2000


def kind_of(calls: Iterable[ToolCall]) -> CommandKind:
    """One unknown or publishing program is enough to keep a command from running."""
    kinds = {call.kind for call in calls}
    order = (CommandKind.PUBLISH, CommandKind.UNKNOWN, *reversed(RUNNABLE))
    return next((kind for kind in order if kind in kinds), CommandKind.HARMLESS)


def program_name(word: str) -> str:
    """`python` for `.venv/bin/python3.12`, `prettier` for `prettier@3`."""
    name = unquote(word).rpartition("/")[2].partition("@")[0].partition("==")[0]
    return re.sub(r"^(python|pip)[\d.]+$|^(jest|eslint|tsc|vitest|mocha)\.[cm]?js$", r"\1\2", name)


class CommandTracer:
    def __init__(self, project: RepoFiles) -> None:
        self.project = project
        self.open: list[RunnerTask] = []
        self.followed = 0

    def script(self, text: str, directory: str, launcher: tuple[str, ...] = ()) -> list[ToolCall]:
        calls: list[ToolCall] = []
        for statement in statements(text):
            found, after = self.commands(statement.commands, directory, launcher)
            calls += found
            directory = directory if statement.text.startswith("(") else after
        return calls

    def commands(
        self, commands: Iterable[tuple[str, ...]], directory: str, launcher: tuple[str, ...] = ()
    ) -> tuple[list[ToolCall], str]:
        """The programs that these commands run, and the directory in which they end."""
        calls: list[ToolCall] = []
        for words in commands:
            if words[0] in ("cd", "pushd") and len(words) == 2:
                directory = join(directory, unquote(words[1]))
            else:
                calls += self._command(words, directory, launcher)
        return calls, directory

    def _command(self, words: tuple[str, ...], directory: str, launcher: tuple[str, ...]) -> list[ToolCall]:
        start = _program_position(words)
        launcher, words = (*launcher, *words[:start]), words[start:]
        if not words:
            return []
        name, plain = program_name(words[0]), [unquote(word) for word in words[1:]]
        found = RUNNERS[name](self.project, directory, plain) if name in RUNNERS else None
        if found is None and name.endswith(".sh"):
            found = tasks.shell_script(self.project, directory, [unquote(words[0])])
        if found is not None:
            inherited = tuple(word for word in launcher if word not in ("npx", "-m"))
            inherited = inherited if name in ("tox", "poe") and "run" in launcher else ()
            return [
                ToolCall(name, CommandKind.HARMLESS, directory),
                *(c for task in found for c in self._task(task, inherited)),
            ]
        call = _identify(words, directory, launcher)
        if call.kind is CommandKind.UNKNOWN and name in ("pnpm", "yarn") and plain and not plain[0].startswith("-"):
            return self._command(words[1:], directory, (*launcher, words[0]))
        return [call]

    def _task(self, task: RunnerTask, launcher: tuple[str, ...]) -> list[ToolCall]:
        """A task that is named for a check may use programs unknown to us, but none that publishes."""
        named = kind_of_task(task.name)
        self.followed += 1
        if task in self.open:
            return []
        if named is CommandKind.PUBLISH or len(self.open) > 20 or self.followed > MAX_TASKS:
            return [ToolCall(task.name, CommandKind.PUBLISH, task.directory)]
        self.open.append(task)
        calls = self.script(task.body, task.directory, (*launcher, *task.launcher))
        self.open.pop()
        if not task.body.strip():
            return [ToolCall(task.name, named, task.directory)]
        return [replace(call, kind=named) if call.kind is CommandKind.UNKNOWN else call for call in calls]


def _program_position(words: tuple[str, ...]) -> int:
    """Skips variables, wrappers and their options."""
    position, wrapped = 0, False
    while position < len(words):
        word, names = words[position], tuple(map(program_name, words[position : position + 3]))
        if wrapper := next((wrapper for wrapper in WRAPPERS if names[: len(wrapper)] == wrapper), None):
            position, wrapped = position + len(wrapper), True
        elif names[0] in ("python", "node") and (skip := _interpreter_words(words[position:])):
            position += skip
        elif ASSIGNMENT.match(word) or (wrapped and word.startswith("-")):
            position += 2 if word in WRAPPER_OPTIONS_WITH_VALUE else 1
        else:
            break
    return position


def _interpreter_words(words: tuple[str, ...]) -> int:
    """How many words of `python -m pytest` or `node --flag node_modules/.bin/jest` precede the real program."""
    if "-m" in words[:4]:
        return words.index("-m") + 1
    program = next((index for index, word in enumerate(words) if index and not word.startswith("-")), 0)
    return program if "node_modules/" in words[program] or words[program].endswith("manage.py") else 0


def _identify(words: tuple[str, ...], directory: str, launcher: tuple[str, ...]) -> ToolCall:
    plain = [program_name(words[0]), *map(unquote, words[1:])]
    if plain[0] in ("npm", "pnpm", "yarn") and (verb := _install_verb(plain)):
        place = join(directory, *option_values(plain, *node_tasks.MOVE))
        kind = CommandKind.INSTALL if verb != "global" else CommandKind.HARMLESS
        return ToolCall(plain[0], kind, place, launcher, words[:1], words[1:], "node")
    for length in (3, 2, 1):
        if known := TOOLS.get(tuple(plain[:length])):
            language, kind = known
            tool = "ruff-format" if plain[:2] == ["ruff", "format"] else plain[0]
            if tool == "tsc" and not any(word.lower() == "--noemit" for word in plain):
                kind = CommandKind.BUILD
            if "--version" in plain or (plain[0] == "find" and any(word.startswith("-exec") for word in plain)):
                kind = CommandKind.UNKNOWN
            return ToolCall(tool, kind, directory, launcher, words[:length], words[length:], language)
    if plain[0] in ("node", "tsx") and "--test" in plain:
        return ToolCall("node-test", CommandKind.TEST, directory, launcher, words[:1], words[1:], "node")
    operands = [word for word in plain if not word.startswith("-")]
    publishes = plain[0] in PUBLISHERS or any(words_of(word).intersection(PUBLISHING_WORDS) for word in operands)
    language = {"node": "node", "tsx": "node", "python": "python"}.get(plain[0], "")
    # One of the repository's own programs is known by its name, as a task is.
    script = operands[1] if language and operands[1:] else unquote(words[0])
    kind = (
        kind_of_task(script)
        if re.fullmatch(r"\./[\w./-]+|[\w./-]+\.(?:py|[cm]?[jt]s)", script)
        else CommandKind.UNKNOWN
    )
    return ToolCall(
        plain[0], CommandKind.PUBLISH if publishes else kind, directory, launcher, words[:1], words[1:], language
    )


def _install_verb(words: list[str]) -> str | None:
    verb = next(iter(tasks.operands(words[1:], node_tasks.VALUED)), "install" if words[0] == "yarn" else "")
    if (words[0], verb) not in TOOLS or "--version" in words or "-v" in words:
        return None
    # Package managers are provided separately, at the version that the project asks for.
    managers = any(program_name(word) in ("npm", "pnpm", "yarn", "corepack") for word in words[2:])
    return "global" if managers and {"-g", "--global"} & set(words) else verb
