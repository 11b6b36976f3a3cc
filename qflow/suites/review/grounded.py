"""Drops findings on invented wording (GRD-002) where a live run saw that wording."""

from collections.abc import Mapping, Sequence

from qflow.suites.cases import Case
from qflow.suites.findings import Finding
from qflow.suites.observations import LiveResult, Verification
from qflow.suites.rules.grounding import invented_wordings


def without_seen_wording(
    findings: Sequence[Finding], live: Verification | None, successors: Mapping[Case, Case]
) -> Sequence[Finding]:
    """Drops GRD-002 from each case all of whose quoted messages were verified."""
    seen: dict[Case, set[str]] = {}
    for each in live.assertions if live else ():
        if each.result is LiveResult.VERIFIED:
            seen.setdefault(successors.get(each.case, each.case), set()).add(each.line.text)
    cleared = {
        (case.file, case.sheet, case.line)
        for case, texts in seen.items()
        if all(line.text in texts for line, _ in invented_wordings(case))
    }
    return [
        each for each in findings if each.rule != "GRD-002" or (each.file, each.sheet, each.case_line) not in cleared
    ]
