"""A repair's fixes that were not written, as offers."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from hashlib import sha256

from qflow.ci.analysis import Analysis
from qflow.ci.hosted import page
from qflow.ci.repair.result import AppliedFix, HeldFix, Hold, Repair
from qflow.ci.report import wording
from qflow.github.runs import Run
from qflow.landing.branch import Landing
from qflow.landing.offers import OfferedEdit, offer
from qflow.workspace.checkout import Checkout


def suggested(landing: Landing, run: Run, analysis: Analysis, under: Mapping[str, bytes]) -> Analysis:
    """Suggests the offered fixes, and says so. `under` has the files that the fixes with no evidence were made on."""
    edits = [
        as_offer(landing.checkout, fix, {} if fix.files.items() <= under.items() else under)
        for fix in analysis.repair.held
        if fix.files and fix.hold in (Hold.NEEDS_APPROVAL, Hold.UNVERIFIED)
    ]
    assert landing.pull
    # With no earlier analysis there is no earlier suggestion to mark.
    if not (edits or landing.job.find_comment(landing.pull)):
        return analysis
    note = offer(landing, edits, group=sha256(run.workflow.encode()).hexdigest()[:8]).note
    return page.noted(analysis, note) if note else analysis


def as_offer(checkout: Checkout, fix: HeldFix, under: Mapping[str, bytes]) -> OfferedEdit:
    files = {path: (under.get(path) or checkout.original(path), new) for path, new in fix.files.items()}
    summary, reason = (f"{text[:1].upper()}{text[1:]}".rstrip(".") + "." for text in (fix.description, fix.reason))
    return OfferedEdit(summary, reason, files)


def with_diff(checkout: Checkout, fix: HeldFix) -> HeldFix:
    return replace(fix, diff=as_offer(checkout, fix, {}).diff)


def unwritten(landing: Landing, analysis: Analysis) -> Analysis:
    """A fix that has not landed is not reported as made."""
    repair = analysis.repair
    hold = Hold.NEEDS_APPROVAL if landing.awaits_approval else Hold.UNVERIFIED
    held = [
        HeldFix(
            hold,
            "; ".join(map(wording.change, fixes)),
            "The checks accept this change",
            tuple(error for fix in fixes for error in fix.cured),
            files=files_of(fixes, repair),
        )
        for fixes in sharing_files(repair.fixes)
    ]
    unmade = Repair(False, repair.notes, held=(*(with_diff(landing.checkout, fix) for fix in held), *repair.held))
    return page.noted(replace(analysis, repair=unmade), f"qflow found a fix. {landing.why_not_written}")


def files_of(fixes: Iterable[AppliedFix], repair: Repair) -> dict[str, bytes]:
    return {path: repair.files[path] for fix in fixes for path in fix.files if path in repair.files}


def sharing_files(fixes: Iterable[AppliedFix]) -> list[list[AppliedFix]]:
    """Fixes to one file cannot be told apart in its new content, so they are offered as one."""
    groups: list[list[AppliedFix]] = []
    for fix in fixes:
        joined = [group for group in groups if any(set(fix.files) & set(other.files) for other in group)]
        groups = [
            *(group for group in groups if group not in joined),
            [*(one for group in joined for one in group), fix],
        ]
    return groups
