"""Streams a GitHub Actions job log into its failed steps."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from datetime import datetime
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
_MOST_TIMINGS = 1000
_LONGEST_LINE = 1 << 20
_MARK = re.compile(rb"##\[(?:(group\]Run )|error\]Process completed with exit code (-?\d+)|(end-action ))")
_BEFORE_MARK = re.compile(rb"(?:\xef\xbb\xbf)?|.*\dZ ")
_TIME = re.compile(r"\d{4}-\d\d-\d\dT[\d:.]+Z")
_WORKSPACE = re.compile(r"Working directory is '(.*)'")
_STOPPED = ("operation was canceled", "runner has", "job ", "action ", "hosted runner")
_INSTALLED = {"python": re.compile(r"set up CPython \((\d+\.\d+)"), "node": re.compile(r"\bnode: v(\d+)")}


@dataclass
class _LoggedStep:
    output: BoundedOutput = field(default_factory=BoundedOutput)
    exit_code: int | None = None
    # The line that ended it: its exit code, or the next step's heading.
    last_line: bytes = b""
    # It failed inside a composite action that let it.
    tolerated: bool = False

    def seconds(self, text: str) -> float | None:
        times = [_TIME.search(line[:300]) for line in (text, self.last_line.decode(errors="replace"))]
        try:
            start, end = (datetime.fromisoformat(time[0]) for time in times if time)
        except ValueError:
            return None
        return max((end - start).total_seconds(), 0)


def read_log(chunks: Iterable[bytes], job: str = "") -> Failure:
    """Also takes a tool's output that was saved without the runner's own lines."""
    timings: dict[tuple[str, str], float] = {}
    found = _failed_steps(chunks, job, timings)
    steps = list(islice(found, MAX_FAILED_STEPS))
    if next(found, None):
        steps[0] = replace(steps[0], cuts=(*steps[0].cuts, _MANY_STEPS))
    return Failure(tuple(steps), timings)


def _failed_steps(chunks: Iterable[bytes], job: str, timings: dict[tuple[str, str], float]) -> Iterator[FailedStep]:
    workspace = ""
    versions: dict[str, str] = {}
    for step in _steps(chunks):
        raw = step.output.text()
        seconds, name = step.seconds(raw), raw[:1000].partition("\n")[0].partition("##[group]")[2].strip()
        if seconds is not None and len(timings) < _MOST_TIMINGS:
            timings[job, name] = seconds
        if name.startswith("Run actions/setup-"):
            versions |= {tool: found[1] for tool, style in _INSTALLED.items() if (found := style.search(raw))}
        if not workspace and (said := _WORKSPACE.search(raw)):
            workspace = said[1]
        suspect = (step.exit_code or "##[error]" in raw or "##[" not in raw) and not step.tolerated
        if suspect and (failed := _failed_step(clean.plain(raw), step.exit_code, workspace, job)):
            limits = {_LONG_OUTPUT: step.output.is_cut, _MANY_ERRORS: len(failed.errors) >= MAX_ERRORS}
            cuts = tuple(cut for cut, reached in limits.items() if reached)
            yield replace(failed, cuts=cuts, seconds=seconds, versions=tuple(versions.items()))


def _failed_step(text: str, exit_code: int | None, workspace: str | None, job: str) -> FailedStep | None:
    command, is_script, output = _split_header(text)
    # Problem matchers also mark lines of scripts that go on to succeed. An action's only sign of failure is the mark.
    failed = bool(
        exit_code
        or any(f"\n##[error]The {sign}" in f"\n{output}" for sign in _STOPPED)
        or (not is_script and "##[error]" in output)
    )
    if is_script and not failed:
        return None
    output = output.partition("\nPost job cleanup.\n")[0] or output
    if workspace := workspace or clean.runner_workspace(output):
        output = clean.without_workspace(output, workspace)
    errors, output = errors_in(output, command), clean.without_commands(output)
    if not errors and not failed:
        return None
    return FailedStep(
        command, errors or (unknown_error(output, exit_code),), exit_code, job, flake_reason(output, errors)
    )


def _split_header(text: str) -> tuple[str, bool, str]:
    """The step's script or action, whether it is a script, and its output."""
    header, closed, output = text.partition("##[endgroup]")
    if not (closed and header.startswith("##[group]Run ")):
        return "", False, text
    title, _, details = header.removeprefix("##[group]Run ").partition("\n")
    script, shell, _ = f"\n{details}".partition("\nshell: ")
    return (script.strip() if shell else "") or title, bool(shell), output


def _steps(chunks: Iterable[bytes]) -> Iterator[_LoggedStep]:
    step, is_open = _LoggedStep(), True
    for block in _whole_lines(chunks):
        position = 0
        for mark in _MARK.finditer(block):
            line_start = block.rfind(b"\n", max(mark.start() - 300, 0), mark.start()) + 1
            if mark.start() - line_start > 300 or not _BEFORE_MARK.fullmatch(block, line_start, mark.start()):
                continue
            line = block[line_start : mark.end() + 1000].partition(b"\n")[0]
            step.tolerated |= bool(mark[3]) and b";outcome=failure;conclusion=success" in line
            if mark[3]:
                continue
            if is_open:
                step.output.add(block[position:line_start])
                step.exit_code, step.last_line = int(mark[2][:10]) if mark[2] else None, line
            # What follows an exit code, up to the next step, is the runner tidying up.
            is_open, position = bool(mark[1]), line_start
            if is_open:
                yield step
                step = _LoggedStep()
        if is_open:
            step.output.add(block[position:])
    yield step


def _whole_lines(chunks: Iterable[bytes]) -> Iterator[bytes]:
    """Blocks of lines that each end in a line feed, whatever they ended in."""
    unfinished = b""
    for chunk in chunks:
        # A carriage return at the very end may be half of a line's end.
        end = max(chunk.rfind(b"\n"), chunk.rstrip(b"\r").rfind(b"\r")) + 1
        if end:
            yield _with_line_feeds(unfinished + chunk[:end])
            unfinished = b""
        unfinished += chunk[end : end + max(_LONGEST_LINE - len(unfinished), 0)]
    yield _with_line_feeds(unfinished + b"\n")


def _with_line_feeds(lines: bytes) -> bytes:
    if b"\r" not in lines:
        return lines
    return lines.replace(b"\r\r\n", b"\n").replace(b"\r\n", b"\n").replace(b"\r", b"\n")
