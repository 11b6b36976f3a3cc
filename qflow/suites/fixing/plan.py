"""The single writer: turns all of a run's fixes into new file contents, and proves them by reviewing those."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from qflow.suites.cases import Case, Suite
from qflow.suites.findings import Finding
from qflow.suites.fixing.cases import CaseFixer, harm
from qflow.suites.fixing.matrix import evidence_edits
from qflow.suites.fixing.writer import SuiteWriter
from qflow.suites.observations import AuditVerdict
from qflow.suites.reading.reader import is_table
from qflow.suites.review.outcome import FixRecord, SuiteReview
from qflow.suites.review.pipeline import Reviewer
from qflow.suites.review.runner import RuleRunner
from qflow.suites.rules.base import Problem
from qflow.suites.rules.triangulation import CODES


@dataclass(frozen=True)
class FixPlan:
    # New contents, by path.
    files: Mapping[str, bytes]
    # The review to report once the files have landed.
    landed: SuiteReview
    reviewer: Reviewer

    def held_back(self, reason: str) -> SuiteReview:
        """The review to report if the files were not written."""
        fixes = [
            replace(fix, status="proposed", reason=reason) if fix.status == "applied" else fix
            for fix in self.landed.fixes
        ]
        return replace(self.reviewer.review(), fixes=fixes)


def plan_fixes(reviewer: Reviewer, attended: bool) -> FixPlan:
    return _Planner(reviewer, attended).plan()


def _by_case(findings: Sequence[Finding]) -> dict[tuple[str, int], list[Finding]]:
    groups = defaultdict(list)
    for finding in findings:
        groups[finding.file, finding.case_line].append(finding)
    return groups


class _Planner:
    def __init__(self, reviewer: Reviewer, attended: bool) -> None:
        self._reviewer = reviewer
        self._project = reviewer.project
        self._before = _by_case(reviewer.static_findings)
        self._fixers: dict[Case, CaseFixer] = {}
        evidence = evidence_edits(*reviewer.evidence, self._project.context.today, attended, reviewer.keeps_stamp)
        for case in (
            case
            for suite in reviewer.reviewed
            for case in suite.cases
            if not case.damaged and is_table(case.file) and not case.sheet
        ):
            fixer = self._fixers[case] = CaseFixer(reviewer.engine, case, self._before[case.file, case.line])
            fixer.apply_evidence(evidence.get(case, ()))
            fixer.apply_rules()

    def plan(self) -> FixPlan:
        while True:
            files = {suite.file: content for suite in self._reviewer.suites if (content := self._write(suite))}
            suites = [
                self._project.parse(files[suite.file], suite.file) if suite.file in files else suite
                for suite in self._reviewer.suites
            ]
            engine = RuleRunner(self._project.context_with(suites))
            findings = engine.lint(suites) if files else self._reviewer.static_findings
            after = _by_case(findings)
            pairs = [(old, new) for old, new in zip(self._reviewer.suites, suites, strict=True) if old is not new]
            # Each round but the last reverts something, so this ends.
            held = [self._holds(old, new, after) for old, new in pairs]
            if all(held):
                break
        successors = {old: new for before, fixed in pairs for old, new in zip(before.cases, fixed.cases, strict=True)}
        records = [record for fixer in self._fixers.values() for record in fixer.records]
        landed = self._reviewer.review_of(suites, findings, successors, self._is_cured)
        return FixPlan(files, replace(landed, fixes=records), self._reviewer)

    def _edited(self, suite: Suite) -> list[Case]:
        return [case for case in suite.cases if case in self._fixers and self._fixers[case].case is not case]

    def _write(self, suite: Suite) -> bytes | None:
        if not self._edited(suite):
            return None
        content = self._project.read(suite.file)
        writer = SuiteWriter(content, self._project.reading_of(content, suite.file))
        for case in self._edited(suite):
            if not writer.is_exact or not writer.can_encode(self._fixers[case].case):
                self._revert(case, "the file's encoding cannot hold it")
        pairs = [(case, self._fixers[case].case) for case in self._edited(suite)]
        return writer.write(pairs) if pairs else None

    def _holds(self, old: Suite, new: Suite, after: Mapping[tuple[str, int], list[Finding]]) -> bool:
        """Whether the new file reads as meant and is no worse. If not, the fixes to blame are reverted."""
        meant = [self._fixers[case].case if case in self._fixers else case for case in old.cases]
        if list(map(_texts, meant)) != list(map(_texts, new.cases)):
            reasons = dict.fromkeys(old.cases, "the file would not read back as it was meant")
        else:
            lines = zip([None, *old.cases], [0, *(case.line for case in new.cases)], strict=True)
            harms = {
                case: harm(self._before[old.file, case.line if case else 0], after.get((old.file, line), []))
                for case, line in lines
            }
            edited = set(self._edited(old))
            elsewhere = next((reason for case, reason in harms.items() if reason and case not in edited), "")
            reasons = {case: reason for case in edited if (reason := harms[case] or elsewhere)}
        for case in self._edited(old):
            if case in reasons:
                self._revert(case, reasons[case])
        return not reasons

    def _revert(self, case: Case, reason: str) -> None:
        fixer = self._fixers[case]
        fixer.case = case
        fixer.records = [_reverted(record, reason) for record in fixer.records]

    def _is_cured(self, code: str, problem: Problem) -> bool:
        """A live problem is cured once an edit of its rule, or a DRIFT rewrite, has replaced its text."""
        if not problem.case or not problem.column or not (fixer := self._fixers.get(problem.case)):
            return False
        text = problem.case[problem.column][problem.start : problem.end]
        was_edited = any(
            record.rule in (code, CODES[AuditVerdict.DRIFT]) and record.status == "applied" for record in fixer.records
        )
        return was_edited and fixer.case[problem.column].count(text) < problem.case[problem.column].count(text)


def _texts(case: Case) -> list[str]:
    return [cell.text for cell in case.cells.values()]


def _reverted(record: FixRecord, reason: str) -> FixRecord:
    return replace(record, status="reverted", reason=reason) if record.status == "applied" else record
