"""How one command ended on one version of the files."""

import re
from collections import Counter
from dataclasses import dataclass, replace
from functools import cached_property

from qflow.ci.commands.plan import CiCommand, CommandKind
from qflow.ci.commands.repo_files import RepoFiles
from qflow.ci.failure import Error, ErrorType
from qflow.ci.logs import clean, flake_reason, parse_output
from qflow.ci.logs.output import unknown_error
from qflow.ci.logs.paths import locate_all
from qflow.ci.repair.result import CheckStatus
from qflow.workspace.process import NOT_FOUND, Completed

OUT_OF_TIME = "the time budget ran out"
_VARYING = re.compile(r"0x[0-9a-f]+|\d+")
_PASSED = re.compile(
    r"^(?!\s*(?:Test Suites|Test Files|Snapshots))[^\n]*?\b(\d+) pass(?:ed|ing)\b|^[#ℹ] pass (\d+)", re.M
)
_LACKS = {
    "a server that is not running here": ("ECONNREFUSED", "Connection refused", "ENOTFOUND"),
    "a browser that is not installed here": ("Executable doesn't exist", "No binary for", "Cypress executable"),
    "Docker": ("Cannot connect to the Docker", "working container runtime", "DockerException"),
}

Key = tuple[str | None, ...]


def key(error: Error) -> Key:
    """What stays the same of an error while fixes move its line."""
    return error.tool, error.file, error.code, error.test, _VARYING.sub("0", error.message)


@dataclass(frozen=True)
class CheckResult:
    status: CheckStatus
    errors: tuple[Error, ...] = ()
    output: str = ""
    # Why it is unavailable.
    reason: str = ""
    timed_out: bool = False

    @property
    def passed(self) -> bool:
        return self.status is CheckStatus.PASSED

    @property
    def failed(self) -> bool:
        return self.status is CheckStatus.FAILED

    @property
    def unavailable(self) -> bool:
        return self.status is CheckStatus.UNAVAILABLE

    @cached_property
    def keys(self) -> Counter[Key]:
        return Counter(map(key, self.errors))

    @cached_property
    def tests_passed(self) -> int:
        return sum(int(first or second) for first, second in _PASSED.findall(self.output))


def unavailable(reason: str) -> CheckResult:
    return CheckResult(CheckStatus.UNAVAILABLE, reason=reason)


def too_slow(limit: float | None) -> CheckResult:
    """Without a limit of its own, it was the whole repair's time that ran out."""
    reason = f"it did not finish within {limit:.0f} s" if limit else OUT_OF_TIME
    return CheckResult(CheckStatus.UNAVAILABLE, reason=reason, timed_out=True)


def read_result(step: CiCommand, done: Completed, project: RepoFiles, written: list[str]) -> CheckResult:
    """`written` are the repository's files that the command changed."""
    output = clean.plain(done.output)
    if done.ok:
        changed = (Error(ErrorType.LINT, "git-diff", "The command changes this file", path) for path in written)
        errors = tuple(changed) if step.must_not_write else ()
        return CheckResult(CheckStatus.FAILED if errors else CheckStatus.PASSED, errors, output)
    places = {call.directory for call in step.calls if call.program}
    errors = parse_output(output, project.root, places.pop() if len(places) == 1 else step.directory)
    unknown = unknown_error(output, done.returncode)
    # In a step of several programs, there is no telling which one failed.
    if step.configured or all(call.kind is step.kind for call in step.calls if call.program):
        unknown = replace(unknown, type=step.kind.error_type)
    if not errors and (
        done.returncode == NOT_FOUND or any(f"No module named {c.tool}\n" in output for c in step.calls)
    ):
        return unavailable(f"a program is missing ({unknown.message})")
    lacks = _LACKS if step.kind is CommandKind.TEST else {}
    lacking = (f"it needs {what}" for what, signs in lacks.items() if any(sign in output for sign in signs))
    if reason := flake_reason(output, errors) or next(lacking, None):
        return unavailable(reason)
    return CheckResult(CheckStatus.FAILED, locate_all(errors, project.paths) or (unknown,), output)
