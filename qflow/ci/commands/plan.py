"""The plan of checks: the commands that CI runs, and the tools that each one starts."""

import shlex
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from itertools import pairwise

from qflow.ci.failure import ErrorType


class CommandKind(StrEnum):
    """What a command is for. The checks are in order of their usual cost."""

    INSTALL = "install"
    LINT = "lint"
    TYPE = "type-check"
    BUILD = "build"
    TEST = "test"
    HARMLESS = "harmless"
    UNKNOWN = "unknown"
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


def listed(words: str) -> tuple[str, ...]:
    return tuple(words.split())


def unquote(word: str) -> str:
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

    @property
    def script(self) -> str:
        return " ".join((*self.launcher, *self.program, *self.args))

    @property
    def stands_alone(self) -> bool:
        """Whether it means the same outside the script that it came from."""
        return bool(self.program) and not any(mark in self.script for mark in ("$", "`", "<(", ">("))

    def values(self, *options: str) -> list[str]:
        return option_values([unquote(arg) for arg in self.args], *options)


def option_values(words: list[str], *options: str) -> list[str]:
    """What was given for an option, as `--name value` or `--name=value`."""
    spaced = [value for name, value in pairwise(words) if name in options]
    return spaced + [word.partition("=")[2] for word in words if "=" in word and word.partition("=")[0] in options]


@dataclass(frozen=True)
class CiCommand:
    """One command of a workflow step, with the `cd` and `export` lines that it relies on."""

    command: str
    kind: CommandKind
    directory: str = ""
    preamble: tuple[str, ...] = ()
    env: tuple[tuple[str, str], ...] = ()
    calls: tuple[ToolCall, ...] = field(default=(), compare=False)
    job: str = field(default="", compare=False)
    job_name: str = field(default="", compare=False)
    # The whole step as its log shows it.
    logged_as: str = field(default="", compare=False)
    # It is all of a failed step. Only then does passing here mean that the step is fixed.
    whole: bool = field(default=True, compare=False)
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
        """The step cut down to one of its programs."""
        exports = tuple(line for line in self.preamble if line.startswith("export ") or "=" in line.split()[0])
        return replace(
            self, command=call.script, kind=call.kind, directory=call.directory, preamble=exports, calls=(call,)
        )

    @property
    def parts(self) -> tuple["CiCommand", ...]:
        """Each checking program by itself, when one can hide the failure of the next."""
        checks = [call for call in self.calls if call.kind in CHECKS]
        return tuple(map(self.only, checks)) if len(checks) > 1 and all(call.stands_alone for call in checks) else ()


@dataclass(frozen=True)
class CheckPlan:
    steps: tuple[CiCommand, ...]
    # Fixers that the project's own scripts and settings name, whether CI runs them or not.
    fixers: tuple[ToolCall, ...] = ()
    # Wanted versions of node, python and package managers.
    versions: Mapping[str, str] = field(default_factory=dict)
    # The registry to which setup-node sends NODE_AUTH_TOKEN, and its scope.
    registry: tuple[str, str] | None = None

    @property
    def checks(self) -> tuple[CiCommand, ...]:
        return tuple(dict.fromkeys(step for step in self.steps if step.kind in CHECKS))

    @property
    def calls(self) -> tuple[ToolCall, ...]:
        return tuple(dict.fromkeys(call for step in self.steps for call in step.calls))
