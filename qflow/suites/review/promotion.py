"""The gate from Draft to Reviewed. qflow reports on it, and only a person promotes."""

from collections.abc import Sequence
from typing import NamedTuple

from qflow.suites.cases import Case, Suite, SuiteFormat
from qflow.suites.findings import Finding
from qflow.suites.review.folding import NEEDS_FIXES, verdict_of
from qflow.suites.script import assertions
from qflow.suites.selection.manifest import Manifest


class DraftCase(NamedTuple):
    case: Case
    # Empty if all that is left is a person's approval.
    obstacles: tuple[str, ...]


class Promotion(NamedTuple):
    """The Draft cases of one suite, and the regression selections that would run them."""

    file: str
    drafts: tuple[DraftCase, ...]
    selections: tuple[str, ...]


def promotion_of(
    whole: Suite, reviewed: Suite, findings: Sequence[Finding], manifest: Manifest | None
) -> Promotion | None:
    """What keeps each Draft case from review. `findings` are the whole suite's, whose verdict counts too."""
    drafts = [case for case in reviewed.cases if case.status == "draft" and case.format is not SuiteFormat.OWN]
    if not drafts:
        return None
    common = []
    if verdict_of(findings) == NEEDS_FIXES:
        common.append(f"the suite's verdict is {NEEDS_FIXES}")
    if any(line.provenance == "HYPOTHESIS" for case in whole.cases for line in assertions(case)):
        common.append("the suite has {HYPOTHESIS} assertions, which --verify must ground")
    selections = manifest.selections_running(whole.entry) if manifest else []
    return Promotion(whole.file, tuple(DraftCase(case, (*common, *_own(case))) for case in drafts), tuple(selections))


def _own(case: Case) -> list[str]:
    lines = assertions(case)
    if not lines:
        return ["it has no assertions"]
    untagged = sum(not line.provenance for line in lines)
    return [f"{untagged} of its {len(lines)} assertions lack a provenance tag"] if untagged else []
