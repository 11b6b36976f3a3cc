"""Turns the end of a repair into the answer for the report."""

from collections.abc import Iterator

from qflow.ci.failure import Error
from qflow.ci.repair.check_result import OUT_OF_TIME, key
from qflow.ci.repair.loop import RepairLoop
from qflow.ci.repair.patch_stack import StackedPatch
from qflow.ci.repair.reproduce import Reproduction, alike
from qflow.ci.repair.result import AppliedFix, CheckReport, Repair


def summarise(loop: RepairLoop, reproductions: list[Reproduction]) -> Repair:
    outcomes = {check: loop.outcome(check) for check in loop.checks}
    failing = [error for check in loop.failing() for error in loop.outcome(check).errors]
    judged = [found for found in reproductions if _can_judge(found, loop)]
    unjudged = [found for found in reproductions if found not in judged]
    notes = [found.note for found in unjudged if found.note]
    if any(outcome.reason == OUT_OF_TIME for outcome in outcomes.values()):
        notes.append("The time budget ran out. Raise `time-budget-minutes` to let every check finish.")
    still_open = set(map(key, failing))
    return Repair(
        reproduced=True,
        notes=tuple(dict.fromkeys(notes)),
        files=dict(sorted(loop.runner.version(loop.stack.patches))),
        fixes=tuple(_fixes(loop.stack.entries)),
        held=tuple(fix for fix in loop.stack.held if unjudged or not still_open.isdisjoint(map(key, fix.errors))),
        remaining=tuple(dict.fromkeys([*failing, *(error for found in unjudged for error in found.logged.errors)])),
        cured=frozenset(error for found in judged for error in _cured(found, loop)),
        checks=tuple(CheckReport(check.command, check.directory, o.status, o.reason) for check, o in outcomes.items()),
    )


def _can_judge(found: Reproduction, loop: RepairLoop) -> bool:
    """After our own partial fix, a step that no longer fails as logged was cured by that fix."""
    steps = [found.step] if found.step else found.suspects if loop.stack.request.resumed else ()
    return bool(steps) and not any(loop.outcome(step).unavailable for step in steps)


def _cured(found: Reproduction, loop: RepairLoop) -> Iterator[Error]:
    steps = [found.step] if found.step else found.suspects
    before = [error for step in steps for error in loop.runner.run(step, []).errors]
    after = {key(error) for step in steps for error in loop.outcome(step).errors}
    for error in found.logged.errors:
        twins = [local for local in before if alike(error, local)]
        twins = [local for local in twins if local.message == error.message] or twins
        if after.isdisjoint(map(key, twins)) and (twins or not after or loop.stack.request.resumed):
            yield error


def _fixes(entries: list[StackedPatch]) -> Iterator[AppliedFix]:
    """A formatter that ran twice on a file is one fix."""
    grouped: dict[str, list[StackedPatch]] = {}
    for entry in entries:
        grouped.setdefault(entry.patch.fingerprint, []).append(entry)
    for fingerprint, same in grouped.items():
        yield AppliedFix(
            fingerprint,
            same[0].patch.description,
            same[0].counts_as,
            tuple(sorted({path for entry in same for path in entry.patch.files})),
            tuple(dict.fromkeys(error for entry in same for error in entry.cured)),
            by_model=bool(same[0].patch.model_try),
        )
