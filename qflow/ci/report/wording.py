"""The sentences that the comment and the terminal share."""

from collections import Counter
from collections.abc import Iterable

from qflow.ci.analysis import Analysis, CiOutcome
from qflow.ci.evidence.kinds import EvidenceKind
from qflow.ci.failure import Error, ErrorType
from qflow.ci.repair.result import AppliedFix, CheckStatus, Hold
from qflow.report.console import count, series

_MOST_CODES = 5
HOLDS = {
    Hold.NEEDS_APPROVAL: "Needs approval",
    Hold.UNVERIFIED: "Not made",
    Hold.HARMFUL: "Tried and dropped",
    Hold.NO_ATTEMPTS: "No attempts left",
    Hold.ROLLED_BACK: "Reverted earlier",
}
_EVIDENCE = {
    EvidenceKind.SAME_PROGRAM: "the program stays the same",
    EvidenceKind.LINTER: "the repository's tool vouches for it",
    EvidenceKind.INERT_IMPORT: "the change of imports does nothing else",
    EvidenceKind.ONE_CURE: "it is the only cure that fits",
    EvidenceKind.EXERCISED: "passing tests ran the changed code",
    EvidenceKind.APPROVED: "approved",
}
_ADVICE = {
    ErrorType.TEST: "For a failed test, decide whether the code or the test's expectation is wrong.",
    ErrorType.TYPE: "A type error that is left has no fix that is sure to keep the code's meaning.",
}


def tally(errors: Iterable[Error]) -> str:
    """Such as "2 lint errors and 1 test failure"."""
    counts = Counter(error.type for error in errors)
    return series([count(counts[kind], kind.replace("-", " ")) for kind in ErrorType if counts[kind]] or ["no errors"])


def headline(analysis: Analysis) -> str:
    if analysis.reverted:
        return "qflow reverted its own fix"
    left = tally(analysis.remaining)
    several = len(analysis.remaining) != 1
    match analysis.outcome:
        case CiOutcome.FIXED:
            fixed = f"Fixed {tally(analysis.fixed)}" if analysis.fixed else "Fixed"
            unseen = sum(check.later and check.status is CheckStatus.UNAVAILABLE for check in analysis.repair.checks)
            later = f"; {count(unseen, 'later step')} of the job went unchecked and may still fail"
            return fixed + later * bool(unseen)
        case CiOutcome.PARTIAL if analysis.fixed and not analysis.remaining:
            return f"Cured {tally(analysis.fixed)}, but could not confirm that the whole step passes"
        case CiOutcome.PARTIAL if analysis.fixed:
            return f"Fixed {tally(analysis.fixed)}; {left} {'remain' if several else 'remains'}"
        case CiOutcome.PARTIAL:
            return "Partly fixed"
        case CiOutcome.NEEDS_APPROVAL:
            return f"Found {left}; a fix is waiting for approval"
        case CiOutcome.FLAKY:
            reasons = dict.fromkeys(step.flake or "" for step in analysis.failure.steps)
            return f"Not a fault in the code: {' and '.join(reasons)}"
        case CiOutcome.EXHAUSTED:
            return f"Found {left}, but the automatic attempts are used up"
        case CiOutcome.NOTHING_TO_DO:
            return "No failure found"
    return f"Found {left} that {'need' if several else 'needs'} a person"


def change(fix: AppliedFix) -> str:
    """What was done, the rules that it satisfied, and its evidence."""
    codes = [code for code in dict.fromkeys(error.code for error in fix.cured) if code and code not in fix.description]
    listed = ", ".join(codes[:_MOST_CODES]) + ", …" * (len(codes) > _MOST_CODES)
    return fix.description + f" ({listed})" * bool(codes) + f": {_EVIDENCE[fix.evidence]}"


def caveats(analysis: Analysis) -> list[str]:
    """What limited the reading and the repair, as plain text."""
    repair = analysis.repair
    unmet = bool(repair.notes) and not (repair.reproduced or repair.held)
    reproduction = ["qflow could not reproduce the failure, so it changed nothing."] * unmet
    return [*analysis.failure.cuts, *reproduction, *repair.notes]


def advice(analysis: Analysis) -> list[str]:
    """Only a repair that ran can say why an error is left."""
    explained = {error for fix in analysis.repair.held for error in fix.errors}
    kinds = {error.type for error in analysis.remaining if error not in explained}
    return [text for kind, text in _ADVICE.items() if kind in kinds and analysis.repair.reproduced]


def tool_and_code(error: Error) -> str:
    return " ".join(filter(None, ["" if error.tool == "unknown" else error.tool, error.code]))
