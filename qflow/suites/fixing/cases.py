"""Fixes one case in memory, a rule at a time, and keeps only the edits that do no harm."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

from qflow.suites.cases import Case
from qflow.suites.edits import CaseChange, CellEdit
from qflow.suites.findings import Finding, Severity
from qflow.suites.fixing.matrix import LiveFix
from qflow.suites.fixing.writer import edited
from qflow.suites.review.outcome import FixRecord, FixStatus
from qflow.suites.review.runner import RuleRunner
from qflow.suites.rules.base import Rule

# A rewrite that pastes a value of the environment is damage, whatever the severity of its rule.
HARD_CODING = frozenset(f"DV-{number:03}" for number in (2, 3, 13, 14, 15, 16, 17, 18, 20))


def occurrences(findings: Iterable[Finding]) -> Counter[str]:
    counts: Counter[str] = Counter()
    for finding in findings:
        counts[finding.rule] += 1 + len(finding.repeats)
    return counts


def harm(before: Sequence[Finding], after: Sequence[Finding], also: frozenset[str] = frozenset()) -> str:
    """The reason to reject an edit: a new finding of High or above, or of a rule in `also`. Empty if there is none."""
    for least in (Severity.BLOCKER, Severity.CRITICAL, Severity.HIGH):
        old, new = (occurrences(f for f in side if f.severity >= least or f.rule in also) for side in (before, after))
        if worse := new - old:
            return f"it would bring a new {next(iter(worse))}"
    return ""


class CaseFixer:
    def __init__(self, engine: RuleRunner, case: Case, findings: Sequence[Finding]) -> None:
        """Start from the case and all findings on it."""
        self._engine = engine
        self._original = case
        self._findings = [finding for finding in findings if finding.rule in engine.case_rule_codes]
        self.case = case
        self.records: list[FixRecord] = []

    def apply_evidence(self, candidates: Sequence[LiveFix]) -> None:
        """Apply live fixes. Their offsets refer to the original case, so each is tried together with those kept."""
        kept: list[CellEdit] = []
        for change, held_back in candidates:
            if self._is_waived(change.rule) or not (alone := edited(self._original, change.edits)):
                continue
            together = edited(self._original, [*kept, *change.edits])
            if held_back or not together:
                self._record(change, "proposed", self._original, alone, held_back or "it overlaps another edit")
            elif self._try(change, together, self._engine.lint_case(together), HARD_CODING):
                kept += change.edits

    def apply_rules(self, attended: bool = False) -> None:
        """Apply the rules' fixes until nothing changes, since one fix can make another possible."""
        rules = [rule for rule in self._engine.rules if rule.fix and not self._is_waived(rule.code)]
        for _ in range(len(rules) + 1):
            self.records = [
                r for r in self.records if r.status == "applied" or r.rule not in self._engine.case_rule_codes
            ]
            applied = [self._apply(rule, attended) for rule in rules]
            if not any(applied):
                return

    def _apply(self, rule: Rule, attended: bool) -> bool:
        count = occurrences(self._findings)[rule.code]
        if not count or not rule.fix:
            return False
        change = CaseChange(self.case, rule.code, tuple(rule.fix(self.case, self._engine.context)), rule.title)
        if not (after := edited(self.case, change.edits)):
            return False
        findings = self._engine.lint_case(after)
        if occurrences(findings)[rule.code] >= count:
            return False
        doubt = next((edit.doubt for edit in change.edits if edit.doubt), "")
        if doubt and not attended and not harm(self._findings, findings):
            self._record(change, "proposed", self.case, after, doubt)
            return False
        return self._try(
            replace(change, summary=f"{rule.title} (check: {doubt})") if doubt else change, after, findings
        )

    def _try(
        self, change: CaseChange, after: Case, findings: list[Finding], also: frozenset[str] = frozenset()
    ) -> bool:
        reason = harm(self._findings, findings, also)
        self._record(change, "reverted" if reason else "applied", self.case, after, reason)
        # The record keeps both versions, but what was derived from the one that is dropped need not stay.
        (after if reason else self.case).memo.clear()
        if not reason:
            self.case, self._findings = after, findings
        return not reason

    def _record(self, change: CaseChange, status: FixStatus, before: Case, after: Case, reason: str) -> None:
        self.records.append(FixRecord(change.rule, status, before, after, change.summary, reason))

    def _is_waived(self, code: str) -> bool:
        config = self._engine.context.config
        return config.levels.is_off(code) or config.waiver(code, self.case.file, self.case.id) is not None
