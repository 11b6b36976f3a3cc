"""The fix matrix: which edits live evidence allows, and which it only suggests."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from datetime import date
from typing import NamedTuple

from qflow.suites.cases import Case, Column
from qflow.suites.edits import CaseChange, CellEdit
from qflow.suites.observations import AuditJudgement, AuditVerdict, Triangulation, Verification
from qflow.suites.rules.triangulation import CODES
from qflow.suites.script import assertions, parse_lines
from qflow.suites.script.prose import FIXTURE_REFERENCE, VARIABLE
from qflow.suites.stamps import stamp

_REFERENCE = re.compile(f"{VARIABLE.pattern}|{FIXTURE_REFERENCE.pattern}")


class LiveFix(NamedTuple):
    change: CaseChange
    # Why it is only proposed; empty if it may be written.
    held_back: str = ""


def evidence_edits(
    verification: Verification | None,
    triangulation: Triangulation | None,
    today: date,
    attended: bool,
    keeps_stamp: Callable[[Case], bool],
) -> dict[Case, list[LiveFix]]:
    candidates: list[LiveFix] = []
    if triangulation:
        judged: dict[Case, list[AuditJudgement]] = defaultdict(list)
        for judgement in triangulation.judgements:
            # A MISSING behaviour is about none of the case's assertions.
            if judgement.offset >= 0:
                judged[judgement.case].append(judgement)
        for case, group in judged.items():
            if not keeps_stamp(case) or any(judgement.rewrite for judgement in group):
                candidates += _audit(case, group, today, attended)
        candidates += map(LiveFix, triangulation.proven)
    unattended = "" if attended else "it rests on live evidence alone, so a person decides: run --fix without --ci"
    candidates += [LiveFix(offer, unattended) for offer in (verification.offers if verification else ())]
    by_case = defaultdict(list)
    for candidate in candidates:
        by_case[candidate.change.case].append(candidate)
    return by_case


def _audit(case: Case, judgements: Sequence[AuditJudgement], today: date, attended: bool) -> Iterator[LiveFix]:
    """A case gets its stamp and its rewrites together, and only if no assertion is worse than DRIFT."""
    worst = max(judgement.verdict for judgement in judgements)
    drifted = [judgement for judgement in judgements if judgement.verdict is AuditVerdict.DRIFT]
    rewrites = tuple(judgement.rewrite for judgement in drifted if judgement.rewrite)
    is_complete = len({judgement.offset for judgement in judgements}) >= len(assertions(case))
    if worst not in (AuditVerdict.CONFIRMED, AuditVerdict.DRIFT) or not is_complete or len(rewrites) < len(drifted):
        if rewrites:
            change = CaseChange(case, CODES[AuditVerdict.DRIFT], rewrites, "rewrite the drifted assertion")
            yield LiveFix(change, "another assertion of the case is not confirmed")
        return
    cited = max(judgements, key=lambda judgement: (judgement.verdict, not judgement.docs_anchor.startswith("N/A")))
    summary = "rewrite the drifted assertion, and stamp the case" if rewrites else "stamp the case as audited"
    edits = (*rewrites, stamp(case, today, cited.source_anchor, cited.docs_anchor))
    if Column.REFERENCES not in case.cells:
        summary, edits = "rewrite the drifted assertion", rewrites
    objections = (objection for edit in rewrites if (objection := objection_to(case, edit)))
    doubts = (f"{each.doubt}, so a person decides: run --fix without --ci" for each in judgements if each.doubt)
    held_back = next(objections, "") or ("" if attended else next(doubts, ""))
    yield LiveFix(CaseChange(case, CODES[worst], edits, summary), held_back)


def objection_to(case: Case, rewrite: CellEdit) -> str:
    if rewrite.column is not Column.ASSERTIONS:
        return "a rewrite may change only the assertion"
    old = case[Column.ASSERTIONS][rewrite.start : rewrite.end]
    if lost := [found[0] for found in _REFERENCE.finditer(old) if found[0] not in rewrite.text]:
        return f"the rewrite would lose {lost[0]}"
    was_tagged, is_tagged = (
        any(line.provenance for line in lines) for lines in (assertions(case), parse_lines(rewrite.text))
    )
    if is_tagged and not was_tagged:
        return "the rewrite would add a provenance tag to an untagged case"
    return ""
