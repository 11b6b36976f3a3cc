"""The plan of checks: the commands that CI runs, and the tools that each one starts."""

import shlex
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from itertools import pairwise

from qflow.ci.failure import ErrorType, FailedStep


class CommandKind(StrEnum):
    """What a command is for. The checks are in order of their usual cost."""

    INSTALL = "install"
    LINT = "lint"
    TYPE = "type-check"
    BUILD = "build"
    TEST = "test"
    HARMLESS = "harmless"
    UNKNOWN = "unknown"
    # Sets the machine up, as `apt-get` and `npm config` do. A step is whole without such lines at its start.
    MACHINE = "machine"
    # Any other program that may act outside the repository.
    OUTSIDE = "outside"
    PUBLISH = "publish"

    @property
    def error_type(self) -> ErrorType:
        return {
            CommandKind.LINT: ErrorType.LINT,
            CommandKind.TYPE: ErrorType.TYPE,
            CommandKind.TEST: ErrorType.TEST,
        }.get(self, ErrorType.BUILD)


CHECKS = (CommandKind.LINT, CommandKind.TYPE, CommandKind.BUILD, CommandKind.TEST)
RUNNABLE = (CommandKind.INSTALL, *CHECKS)
SETTING_UP = (CommandKind.INSTALL, CommandKind.MACHINE, CommandKind.HARMLESS)
# Stands in a script for a value that cannot be known without running it.
UNKNOWN_WORD = "${QFLOW_UNKNOWN}"


def listed(words: str) -> tuple[str, ...]:
    return tuple(words.split())


def unquote(word: str) -> str:
    if not any(mark in word for mark in "'\"\\"):
        return word
    try:
        return " ".join(shlex.split(word))
    except ValueError:
        return word


@dataclass(frozen=True)
class ToolCall:
    """One program that a step comes to run, through any scripts and task runners. Words keep their shell quoting."""

    tool: str
    kind: CommandKind
    directory: str = ""
    # Variables and wrappers such as `uv run`, then the program and its subcommand.
    launcher: tuple[str, ...] = ()
    program: tuple[str, ...] = ()
    args: tuple[str, ...] = ()
    language: str = ""
    # What the scripts around it exported, each as `NAME=value`.
    exports: tuple[str, ...] = field(default=(), compare=False)

    @property
    def script(self) -> str:
        return " ".join((*self.launcher, *self.program, *self.args))

    @property
    def stands_alone(self) -> bool:
        """Whether it means the same outside the script that it came from."""
        return bool(self.program) and UNKNOWN_WORD not in self.script

    @property
    def words(self) -> list[str]:
        return [unquote(word) for word in (*self.program, *self.args)]

    def values(self, *options: str) -> list[str]:
        return option_values(self.words, *options)


def option_values(words: list[str], *options: str) -> list[str]:
    """What was given for an option, as `--name value` or `--name=value`."""
    spaced = [value for name, value in pairwise(words) if name in options]
    return spaced + [word.partition("=")[2] for word in words if "=" in word and word.partition("=")[0] in options]


def operands(words: list[str], options_with_value: str = "") -> list[str]:
    """The words before any `--` that are neither options nor their values."""
    words = words[: words.index("--")] if "--" in words else words
    valued = options_with_value.split()
    return [word for previous, word in pairwise(["", *words]) if not word.startswith("-") and previous not in valued]


def kind_of(calls: Iterable[ToolCall]) -> CommandKind:
    """The kind that matters most: one program that publishes, or is unknown, decides for all."""
    kinds = {call.kind for call in calls}
    order = (CommandKind.PUBLISH, CommandKind.OUTSIDE, CommandKind.MACHINE, CommandKind.UNKNOWN, *reversed(RUNNABLE))
    return next((kind for kind in order if kind in kinds), CommandKind.HARMLESS)


@dataclass(frozen=True)
class CiCommand:
    """A workflow step or one command of it, with the `cd` and `export` lines that it relies on."""

    command: str
    kind: CommandKind
    directory: str = ""
    preamble: tuple[str, ...] = ()
    env: tuple[tuple[str, str], ...] = ()
    calls: tuple[ToolCall, ...] = field(default=(), compare=False)
    job: str = field(default="", compare=False)
    job_name: str = field(default="", compare=False)
    # It is all of a failed step. Only then does passing here mean that the step is fixed.
    whole: bool = field(default=False, compare=False)
    # The config names it, so the user vouches for all that it does.
    configured: bool = field(default=False, compare=False)
    # How long its step took in CI, where that is known.
    seconds: float | None = field(default=None, compare=False)
    # Why it cannot run here.
    obstacle: str = ""
    # Something that CI gave it and qflow cannot, to be named as the likely cause if it fails.
    doubt: str = ""
    # CI follows it with `git diff --exit-code`, so it fails by changing a file.
    must_not_write: bool = False

    @property
    def script(self) -> str:
        return "\n".join((*self.preamble, self.command))

    def only(self, call: ToolCall) -> "CiCommand":
        """The command cut down to one of its programs."""
        exports = tuple(f"export {assignment}" for assignment in call.exports)
        cut = replace(self, command=call.script, kind=call.kind, directory=call.directory, preamble=exports)
        return replace(cut, calls=(call,), whole=False)

    @property
    def parts(self) -> tuple["CiCommand", ...]:
        """Each known checker by itself, if the command runs other programs too, whose failure could hide its own."""
        programs = [call for call in dict.fromkeys(self.calls) if call.kind is not CommandKind.HARMLESS]
        checks = (call for call in programs if call.kind in CHECKS and call.stands_alone)
        return tuple(map(self.only, checks)) if len(programs) > 1 else ()


@dataclass(frozen=True)
class CheckPlan:
    steps: tuple[CiCommand, ...]
    # Fixers that the project's own settings name, whether CI runs them or not.
    fixers: tuple[ToolCall, ...] = ()
    # Wanted versions of runtimes and package managers.
    versions: Mapping[str, str] = field(default_factory=dict)
    # The registry to which setup-node sends NODE_AUTH_TOKEN, and its scope.
    registry: tuple[str, str] | None = None
    # Such as `make style`, the likeliest to help first.
    fix_tasks: tuple[CiCommand, ...] = ()
    # The members of `steps` that may reproduce each failed step, the best first.
    behind: Mapping[FailedStep, tuple[CiCommand, ...]] = field(default_factory=dict)

    @property
    def checks(self) -> tuple[CiCommand, ...]:
        return tuple(dict.fromkeys(step for step in self.steps if step.kind in CHECKS))

    @property
    def calls(self) -> tuple[ToolCall, ...]:
        return tuple(dict.fromkeys(call for step in self.steps for call in step.calls))
