"""An analysis as Markdown: the verdict, what needs a person, what was fixed, then folded detail."""

from collections.abc import Callable, Iterator, Sequence

from qflow.ci.analysis import Analysis, CiOutcome
from qflow.ci.failure import Error
from qflow.ci.repair.result import AppliedFix, CheckReport, CheckStatus, HeldFix
from qflow.ci.report import wording
from qflow.report.markdown import Block, Bullets, Fold, Table, code, escape, fenced, link, prose

TITLE = "## CI Failure Analysis"
_OPEN_ROWS = 15
_MOST_DETAILS = 20
_MESSAGE_LENGTH = 300
_STATUS = {CheckStatus.PASSED: "passes", CheckStatus.FAILED: "**fails**", CheckStatus.UNAVAILABLE: "not run"}

FileUrl = Callable[[str, int | None], str | None]


def _unlinked(file: str, line: int | None) -> None:
    return None


def verdict(analysis: Analysis) -> str:
    return f"**{escape(wording.headline(analysis))}.**"


def body(analysis: Analysis, before: FileUrl = _unlinked, after: FileUrl = _unlinked) -> Iterator[Block]:
    """A fixed error links to the commit that had it; one that remains, to the newest."""
    yield from analysis.notes
    yield " ".join(map(_sentence, wording.caveats(analysis)))
    yield from _remaining(analysis, after)
    if analysis.repair.held:
        yield "### Fixes not made"
        yield Bullets([_held(fix) for fix in analysis.repair.held])
    if analysis.repair.fixes:
        yield "### Fixed"
        yield Bullets([_made(fix) for fix in analysis.repair.fixes])
        yield Fold("Errors that are gone", [_table(analysis.fixed, before)])
    yield Fold("What the tools said", list(_details(analysis.remaining)))
    yield Fold("Checks", [Table(("Command", "Result"), list(map(_check, analysis.repair.checks)))])


def _remaining(analysis: Analysis, url: FileUrl) -> Iterator[Block]:
    errors = analysis.remaining
    if not errors:
        return
    yield "### Still failing" if analysis.repair.fixes else "### What failed"
    if not analysis.repair.fixes:
        yield Bullets(_steps(analysis))
    known = [error for error in errors if error.tool != "unknown"]
    yield _table(known[:_OPEN_ROWS], url)
    yield Fold(f"{len(known) - _OPEN_ROWS:,} more", [_table(known[_OPEN_ROWS:], url)])
    yield from (fenced(error.detail or error.message, "text") for error in errors if error.tool == "unknown")
    if analysis.outcome is not CiOutcome.FLAKY:
        yield " ".join([*wording.advice(analysis), *_reproduce(analysis)])


def _steps(analysis: Analysis) -> list[str]:
    """A step that failed across a matrix is one item."""
    jobs: dict[tuple[str, str | None], list[str]] = {}
    for step in analysis.failure.steps:
        jobs.setdefault((step.command, step.flake), []).append(step.job)
    items = []
    for (command, flake), names in jobs.items():
        named = [f"**{escape(name, 80)}**" for name in dict.fromkeys(names) if name]
        where = f"the job{'s' * (len(named) > 1)} {', '.join(named)}" if named else ""
        what = " in ".join(filter(None, [code("; ".join(command.splitlines()), 120), where]))
        items.append(what + (f" ({flake})" if flake and not analysis.failure.flaky else ""))
    return list(filter(None, items))


def _reproduce(analysis: Analysis) -> list[str]:
    commands = [_command(check) for check in analysis.repair.checks if check.status is CheckStatus.FAILED]
    return [f"To check your fix, run {' and '.join(commands[:3])}."] if commands else []


def _table(errors: Sequence[Error], url: FileUrl) -> Table:
    rows = [
        (
            link(code(error.place), url(error.file, error.line)) if error.file else "",
            escape(wording.tool_and_code(error)),
            (f"**{escape(error.test, 150)}**\n" if error.test else "") + prose(error.message, _MESSAGE_LENGTH),
        )
        for error in errors
    ]
    return Table(("Where", "Tool", "Problem"), rows)


def _made(fix: AppliedFix) -> str:
    return prose(wording.change(fix)) + " (**written by a language model**)" * fix.by_model


def _held(fix: HeldFix) -> str:
    item = f"**{wording.HOLDS[fix.hold]}:** {_sentence(fix.description)} {_sentence(fix.reason)}"
    return f"{item}\n{fenced(fix.diff, 'diff', 4000)}" if fix.diff else item


def _details(errors: Sequence[Error]) -> Iterator[Block]:
    explained = [error for error in errors if error.detail and error.tool != "unknown"]
    for error in explained[:_MOST_DETAILS]:
        yield fenced(f"{error.test or error.place or error.tool}: {error.message}\n{error.detail}", "text", 2000)
    if len(explained) > _MOST_DETAILS:
        yield f"_{len(explained) - _MOST_DETAILS:,} more are in the JSON result._"


def _check(check: CheckReport) -> tuple[str, str]:
    return _command(check), _STATUS[check.status] + (f": {prose(check.reason)}" if check.reason else "")


def _command(check: CheckReport) -> str:
    where = f" in {code(check.directory)}" if check.directory not in ("", ".") else ""
    return code("; ".join(check.command.splitlines()), 200) + where


def _sentence(text: str) -> str:
    text = text.strip()
    if not text:
        return ""
    first = text[0] if text.startswith("qflow") else text[0].upper()
    return prose(first + text[1:] + "." * (text[-1] not in ".?!"))
