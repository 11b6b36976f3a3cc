"""Runs every parser over one command's output."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path

from qflow.ci.failure import Error, ErrorType
from qflow.ci.logs import clean, conflicts, streams
from qflow.ci.logs.parsers import TIERS, Parser, ToolOutput, annotations
from qflow.ci.logs.paths import locate

MAX_ERRORS = 5000
_LAST_LINES = 12
_MOST_INDENTS = 4
_SAMPLE = 50_000
_NOISE = re.compile(
    r"\W*$|[>$] |\s+at |npm (?:warn|notice|WARN|error|ERR!)\b"
    r"|.{0,3}(?:ELIFECYCLE|ERR_PNPM_RECURSIVE)|make\S*: (?:\*\*\*|Leaving)"
    r"|error Command failed|info Visit|yarn run v|Node\.js v\d|Cleaning up orphan|\[notice\]"
)
# A tool that passed is not why the step failed.
_ALL_CLEAR = ("All checks passed!", "Success: no issues found", "All matched files use Prettier code style!")
_COMPLAINTS = ("error", "fatal", "fail", "not found", "denied", "cannot", "could not", "unable", "missing", "invalid")


def parse_output(text: str, root: Path, directory: str = "") -> tuple[Error, ...]:
    """The errors of a failed command that ran in `directory` under `root`, with files relative to `root`."""
    directory = "" if directory == "." else directory.strip("/")
    text = clean.plain(text)
    for workspace in dict.fromkeys([root.resolve(), root.absolute()]):
        text = clean.without_workspace(text, workspace.as_posix(), directory)
    located = (locate(error, lambda name: (root / name).is_file(), directory) for error in errors_in(text))
    return conflicts.named_in_files(tuple(located), root)


def errors_in(text: str, command: str = "") -> tuple[Error, ...]:
    """`text` is plain, but still has the runner's commands."""
    bare = clean.without_commands(text)
    likeliest, *others = _indents(bare)
    # Each try costs as much as the first, so another indent must first show errors near the end.
    promising = (width for width in others if len(bare) < _SAMPLE or _by_tier(bare[-_SAMPLE:], width, command))
    found = next(filter(None, (_by_tier(bare, width, command) for width in chain([likeliest], promising))), ())
    return conflicts.named_in_output(found or tuple(islice(_once(annotations.parse(text)), MAX_ERRORS)), bare)


def _indents(text: str) -> list[int]:
    """The indents that a task runner may have given the output, the likeliest first."""
    widths = sorted({len(line) - len(line.lstrip(" \t")) for line in text.split("\n") if line}) or [0]
    # Some tools indent every line by two themselves.
    return list(dict.fromkeys(max(each, 0) for width in widths for each in (width, width - 2)))[:_MOST_INDENTS]


def _by_tier(text: str, indent: int, command: str) -> tuple[Error, ...]:
    """A later tier is asked only if the earlier ones found nothing."""
    lines = (line if line[:indent].strip() else line[indent:] for line in text.split("\n"))
    tasks = list(streams.split("\n".join(lines) if indent else text))
    for parsers in TIERS:
        found = (error for task in tasks for error in _parse(task, parsers, command))
        if errors := tuple(islice(_once(found), MAX_ERRORS)):
            return errors
    return ()


def unknown_error(text: str, exit_code: int | None) -> Error:
    """A failure that no parser knows, shown by its last useful lines."""
    lines = [line.rstrip() for line in text.split("\n")[-500:] if not _NOISE.match(line)][-_LAST_LINES:]
    silent = f"The step ended with exit code {exit_code} and no message" if exit_code else "The step failed"
    last = lines[-1] if lines and not lines[-1].lstrip().startswith(_ALL_CLEAR) else silent
    message = next((line for line in reversed(lines) if any(map(line.lower().count, _COMPLAINTS))), last)
    return Error(ErrorType.BUILD, "unknown", message.strip(), detail="\n".join(lines))


def _parse(task: streams.TaskOutput, parsers: Iterable[Parser], command: str) -> Iterator[Error]:
    """Test runners and bundlers quote the compilers they call: a place belongs to the first of them to report it."""
    output = ToolOutput(task.text + "\n", command)
    claimed: set[tuple[str | None, int | None]] = set()
    for parser in parsers:
        errors = [error for error in islice(parser(output), MAX_ERRORS) if (error.file, error.line) not in claimed]
        claimed |= {(e.file, e.line) for e in errors if e.line and e.type in (ErrorType.TEST, ErrorType.BUILD)}
        yield from (replace(error, directory=task.directory) if error.file else error for error in errors)


def _once(errors: Iterable[Error]) -> Iterator[Error]:
    seen = set()
    for error in errors:
        if error not in seen:
            seen.add(error)
            yield error
