"""Streams a GitHub Actions job log into its failed steps."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import islice

from qflow.ci.failure import FailedStep, Failure
from qflow.ci.logs import clean
from qflow.ci.logs.bounded_output import BoundedOutput
from qflow.ci.logs.flakes import flake_reason
from qflow.ci.logs.output import MAX_ERRORS, errors_in, unknown_error

MAX_FAILED_STEPS = 20
_MANY_STEPS = f"More than {MAX_FAILED_STEPS} steps of a job failed, and qflow read only the first {MAX_FAILED_STEPS}."
_MANY_ERRORS = f"qflow stopped at {MAX_ERRORS:,} errors of one step, which may have more."
_LONG_OUTPUT = (
    "A step printed more than 2 MB. qflow read its start, its end and what looked like errors between them, "
    "so some may be missing."
)
_LONGEST_LINE = 1 << 20
_MARK = re.compile(rb"##\[(?:(group\]Run )|error\]Process completed with exit code (-?\d+))")
_BEFORE_MARK = re.compile(rb"(?:\xef\xbb\xbf)?|.*\dZ ")
_WORKSPACE = re.compile(r"^Working directory is '(.+)'$", re.M)
_HEADER = re.compile(r"##\[group\]Run (.*)\n((?s:.*?))##\[endgroup\]")
_SHELL = re.compile(r"^shell: ", re.M)
_STOPPED = re.compile(
    r"^##\[error\]The (?:operation was canceled|runner has|job |action .* timed out|hosted runner)", re.M
)


@dataclass
class _LoggedStep:
    output: BoundedOutput = field(default_factory=BoundedOutput)
    exit_code: int | None = None


def read_log(chunks: Iterable[bytes], job: str = "") -> Failure:
    """Also takes a tool's output that was saved without the runner's own lines."""
    found = _failed_steps(chunks, job)
    steps = list(islice(found, MAX_FAILED_STEPS))
    if next(found, None):
        steps[0] = replace(steps[0], cuts=(*steps[0].cuts, _MANY_STEPS))
    return Failure(tuple(steps))


def _failed_steps(chunks: Iterable[bytes], job: str) -> Iterator[FailedStep]:
    workspace = None
    for step in _steps(chunks):
        raw = step.output.text()
        if workspace is None and "Working directory is '" in raw and (named := _WORKSPACE.search(clean.plain(raw))):
            workspace = named[1]
        if (step.exit_code or "##[error]" in raw or "##[" not in raw) and (
            failed := _failed_step(clean.plain(raw), step.exit_code, workspace, job)
        ):
            limits = {_LONG_OUTPUT: step.output.is_cut, _MANY_ERRORS: len(failed.errors) >= MAX_ERRORS}
            yield replace(failed, cuts=tuple(cut for cut, reached in limits.items() if reached))


def _failed_step(text: str, exit_code: int | None, workspace: str | None, job: str) -> FailedStep | None:
    command, is_script, output = _split_header(text)
    # Problem matchers also mark lines of scripts that go on to succeed. An action's only sign of failure is the mark.
    failed = bool(exit_code or _STOPPED.search(output) or (not is_script and "##[error]" in output))
    if is_script and not failed:
        return None
    output = clean.without_commands(output.partition("\nPost job cleanup.\n")[0] or output)
    if workspace := workspace or clean.runner_workspace(output):
        output = clean.without_workspace(output, workspace)
    errors = errors_in(output, command)
    if not errors and not failed:
        return None
    return FailedStep(
        command, errors or (unknown_error(output, exit_code),), exit_code, job, flake_reason(output, errors)
    )


def _split_header(text: str) -> tuple[str, bool, str]:
    """The step's script or action, whether it is a script, and its output."""
    header = _HEADER.match(text)
    if not header:
        return "", False, text
    shell = _SHELL.search(header[2])
    script = header[2][: shell.start()].strip() if shell else ""
    return script or header[1], bool(shell), text[header.end() :]


def _steps(chunks: Iterable[bytes]) -> Iterator[_LoggedStep]:
    step: _LoggedStep | None = _LoggedStep()
    for block in _whole_lines(chunks):
        position = 0
        for mark in _MARK.finditer(block):
            line_start = block.rfind(b"\n", max(mark.start() - 300, 0), mark.start()) + 1
            if mark.start() - line_start > 300 or not _BEFORE_MARK.fullmatch(block, line_start, mark.start()):
                continue
            if step:
                step.output.add(block[position:line_start])
                step.exit_code = int(mark[2][:10]) if mark[2] else None
                yield step
            # What follows an exit code, up to the next step, is the runner tidying up.
            step, position = _LoggedStep() if mark[1] else None, line_start
        if step:
            step.output.add(block[position:])
    if step:
        yield step


def _whole_lines(chunks: Iterable[bytes]) -> Iterator[bytes]:
    unfinished = b""
    for chunk in chunks:
        lines, newline, rest = chunk.rpartition(b"\n")
        if newline:
            yield unfinished + lines + newline
            unfinished = b""
        unfinished += rest[: _LONGEST_LINE - len(unfinished)] if len(unfinished) < _LONGEST_LINE else b""
    yield unfinished + b"\n"
