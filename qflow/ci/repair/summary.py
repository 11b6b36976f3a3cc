"""Turns the end of a repair into the answer for the report."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from qflow.ci.commands.plan import CiCommand
from qflow.ci.evidence.kinds import EvidenceKind
from qflow.ci.failure import Error
from qflow.ci.repair.check_result import OUT_OF_TIME, key
from qflow.ci.repair.check_runner import modes, overlay
from qflow.ci.repair.checks import Checks
from qflow.ci.repair.head import FROM_BASE, carried
from qflow.ci.repair.loop import RepairLoop
from qflow.ci.repair.patch_stack import StackedPatch, diff_of
from qflow.ci.repair.reproduce import Reproduction, alike
from qflow.ci.repair.result import AppliedFix, CheckReport, HeldFix, Hold, Repair


def summarise(loop: RepairLoop, reproductions: list[Reproduction]) -> Repair:
    checks, stack, tree = loop.checks, loop.stack, loop.runner.tree
    results = {check: checks.result(check) for check in (checks.all if stack.entries else checks.failed)}
    failing = [error for check in checks.failing() for error in checks.result(check).errors]
    judged = {found: steps for found in reproductions if (steps := _judges(found, checks))}
    unjudged = [found for found in reproductions if found not in judged]
    unconfirmed = [found for found in judged if not any(step.whole and step in results for step in judged[found])]
    notes = [found.note for found in unjudged if found.note]
    notes += [
        f"{found.name} could not be run as a whole, so it may still fail." for found in unconfirmed if stack.entries
    ]
    if any(result.reason == OUT_OF_TIME for result in results.values()):
        notes.append("The time budget ran out. Raise `time-budget-minutes` to let every check finish.")
    still_open = set(map(key, failing))
    held = (fix for fix in stack.still_held() if unjudged or not still_open.isdisjoint(map(key, fix.errors)))
    final = {path: new for path, new in overlay(stack.patches).items() if new != tree.original(path)}
    files = carried(tree, loop.head, final) or {}
    return Repair(
        reproduced=True,
        notes=tuple(dict.fromkeys(notes)),
        files=dict(sorted(files.items())),
        originals={path: loop.head.get(path, tree.original(path)) or b"" for path in files},
        modes=modes(stack.patches),
        installs=tuple(dict.fromkeys((patch.install, patch.directory) for patch in stack.patches if patch.install)),
        confirmed=not unconfirmed,
        fixes=tuple(_fixes(stack.entries)),
        held=tuple(_for_head(fix, loop, files) for fix in held),
        remaining=tuple(dict.fromkeys([*failing, *(error for found in unjudged for error in found.logged.errors)])),
        cured=frozenset(error for found, steps in judged.items() for error in _cured(found, steps, checks)),
        checks=tuple(
            CheckReport(check.command, check.directory, result.status, result.reason, checks.comes_later(check))
            for check, result in results.items()
        ),
    )


def _judges(found: Reproduction, checks: Checks) -> Sequence[CiCommand]:
    """The commands whose results tell what became of a logged step. After our own partial fix, it may pass at once."""
    steps = [found.step] if found.step else found.suspects if checks.stack.request.resumed else ()
    if found.step in checks.split:
        steps = [part for step in steps for part in step.parts if not checks.result(part).unavailable]
    return () if any(checks.result(step).unavailable for step in steps) else steps


def _cured(found: Reproduction, steps: Sequence[CiCommand], checks: Checks) -> Iterator[Error]:
    before = [error for step in steps for error in checks.run(step, []).errors]
    after = {key(error) for step in steps for error in checks.result(step).errors}
    for error in found.logged.errors:
        twins = [local for local in before if alike(error, local)]
        twins = [local for local in twins if local.message == error.message] or twins
        if after.isdisjoint(map(key, twins)) and (twins or not after or checks.stack.request.resumed):
            yield error


def _for_head(fix: HeldFix, loop: RepairLoop, written: Mapping[str, bytes]) -> HeldFix:
    if loop.head.keys().isdisjoint(fix.files):
        return fix
    if (files := carried(loop.runner.tree, loop.head, fix.files)) is None:
        return replace(fix, hold=Hold.UNVERIFIED, reason=FROM_BASE, files={})
    before = {
        path: written.get(path) or loop.head.get(path) or loop.runner.tree.original(path) or b"" for path in files
    }
    return replace(fix, files=files, diff=diff_of(before, files))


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
            tuple(sorted({path for entry in same for path in entry.patch.paths})),
            tuple(dict.fromkeys(error for entry in same for error in entry.cured)),
            max((entry.evidence or EvidenceKind.APPROVED for entry in same), key=list(EvidenceKind).index),
            by_model=bool(same[0].patch.model_try),
        )
