"""What a failed CI run is made of."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum


class ErrorType(StrEnum):
    """Follows the tool that reported the error: an import error shown by a test runner is a test failure."""

    LINT = "lint-error"
    TYPE = "type-error"
    TEST = "test-failure"
    BUILD = "build-error"

    @property
    def word(self) -> str:
        """The short name used in config, trailers and outputs."""
        return self.name.lower()


@dataclass(frozen=True)
class Error:
    """One problem that a tool reported. Two reports of the same problem compare equal."""

    type: ErrorType
    tool: str
    message: str
    file: str | None = None
    line: int | None = None
    column: int | None = field(default=None, compare=False)
    code: str | None = None
    test: str | None = None
    # The tool's further lines: notes, hints, expected and received values.
    detail: str = field(default="", compare=False)
    # Where the tool ran, if a workspace task runner said so and `file` is still relative to it.
    directory: str = ""

    @property
    def place(self) -> str:
        return f"{self.file}:{self.line}" if self.file and self.line else self.file or ""


@dataclass(frozen=True)
class FailedStep:
    """A step that ended in failure. It has at least one error, of tool `unknown` if no parser knew its output."""

    command: str
    errors: tuple[Error, ...]
    exit_code: int | None = None
    job: str = ""
    # Why this looks like an infrastructure fault rather than a fault in the code.
    flake: str | None = None
    # A sentence for each limit that kept part of the log from being read.
    cuts: tuple[str, ...] = ()
    seconds: float | None = field(default=None, compare=False)
    # The series of Node and Python that the job's set-up steps said they installed.
    versions: tuple[tuple[str, str], ...] = field(default=(), compare=False)


@dataclass(frozen=True)
class Failure:
    """The failed steps of one job's log, or of all the failed jobs of a run."""

    steps: tuple[FailedStep, ...] = ()
    # How long the run's steps took, by the names of the job and the step.
    timings: Mapping[tuple[str, str], float] = field(default_factory=dict, compare=False)

    @property
    def errors(self) -> tuple[Error, ...]:
        """Each error once, however many jobs of a matrix repeated it."""
        return tuple(dict.fromkeys(error for step in self.steps for error in step.errors))

    @property
    def flaky(self) -> bool:
        return bool(self.steps) and all(step.flake for step in self.steps)

    @property
    def cuts(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(cut for step in self.steps for cut in step.cuts))

    def without_flakes(self) -> "Failure":
        return replace(self, steps=tuple(step for step in self.steps if not step.flake))
