"""The single writer: turns all of a run's fixes into new file contents, and proves them by reviewing those."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from qflow.suites.cases import Case, Column, Suite
from qflow.suites.edits import CellEdit
from qflow.suites.findings import Finding
from qflow.suites.fixing.cases import CaseFixer, harm
from qflow.suites.fixing.matrix import evidence_edits
from qflow.suites.fixing.writer import SuiteWriter, edited
from qflow.suites.observations import AuditVerdict
from qflow.suites.review.outcome import FixRecord, FixStatus, SuiteReview
from qflow.suites.review.pipeline import Reviewer
from qflow.suites.review.runner import RuleRunner
from qflow.suites.rules.base import Problem
from qflow.suites.rules.triangulation import CODES
from qflow.suites.selection.repository import SuiteRepository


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


def plan_fixes(reviewer: Reviewer, attended: bool, most_cases: int | None = None) -> FixPlan:
    """Plan the fixes of a review, for at most `most_cases` cases."""
    return _Planner(reviewer, attended, most_cases).plan()


def content_with(project: SuiteRepository, content: bytes, fixes: Sequence[FixRecord]) -> bytes | None:
    """A version of one file with these fixes made, in order. None if it is a workbook, or if a fix does not fit it."""
    file = fixes[0].before.file
    cases = _cases_in(project, content, file)
    fixed: dict[Case, Case] = {}
    for fix in fixes:
        fitting = (
            case
            for case in cases
            if (case.id, case.title) == (fix.before.id, fix.before.title)
            and all(fixed.get(case, case)[column] == fix.before[column] for column in fix.cells)
        )
        # Ids repeat, and earlier fixes move lines.
        old = min(fitting, key=lambda case: abs(case.line - fix.before.line), default=None)
        if not old or old.sheet:
            return None
        current = fixed.get(old, old)
        if not (new := edited(current, [CellEdit.whole(current, *cell) for cell in fix.cells.items()])):
            return None
        fixed[old] = new
    writer = _writer(project, content, file)
    if any(writer.obstacle(*pair) for pair in fixed.items()):
        return None
    written = writer.write(fixed.items())
    meant = [_texts(fixed.get(case, case)) for case in cases]
    return written if meant == [_texts(case) for case in project.parse(written, file).cases] else None


@lru_cache(maxsize=1)
def _cases_in(project: SuiteRepository, content: bytes, file: str) -> Sequence[Case]:
    """A file's offers come one after another."""
    return project.parse(content, file).cases


def _writer(project: SuiteRepository, content: bytes, file: str) -> SuiteWriter:
    return SuiteWriter(content, project.reading_of(content, file), file)


def _by_case(findings: Sequence[Finding]) -> dict[tuple[str, int], list[Finding]]:
    groups = defaultdict(list)
    for finding in findings:
        groups[finding.file, finding.case_line].append(finding)
    return groups


class _Planner:
    def __init__(self, reviewer: Reviewer, attended: bool, most_cases: int | None) -> None:
        self._reviewer = reviewer
        self._project = reviewer.project
        self._before = _by_case(reviewer.static_findings)
        self._fixers: dict[Case, CaseFixer] = {}
        evidence = evidence_edits(*reviewer.evidence, self._project.context.today, attended, reviewer.keeps_stamp)
        with_fixes = 0
        for case in (case for suite in reviewer.reviewed for case in suite.cases if not case.damaged):
            fixer = self._fixers[case] = CaseFixer(reviewer.engine, case, self._before[case.file, case.line])
            fixer.apply_evidence(evidence.get(case, ()))
            fixer.apply_rules(attended)
            with_fixes += bool(fixer.records)
            if with_fixes == most_cases:
                break

    def plan(self) -> FixPlan:
        while True:
            files = {suite.file: content for suite in self._reviewer.suites if (content := self._write(suite))}
            suites = [
                self._read_back(suite, files[suite.file]) if suite.file in files else suite
                for suite in self._reviewer.suites
            ]
            engine = RuleRunner(self._project.context_with(suites))
            earlier = self._reviewer.static_findings
            findings = engine.relint(suites, files, earlier) if files else earlier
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
        if suite.cases[0].sheet:
            for case in self._edited(suite):
                self._revert(case, "a workbook is never edited", "proposed")
            return None
        writer = _writer(self._project, self._project.read(suite.file), suite.file)
        for case in self._edited(suite):
            if obstacle := writer.obstacle(case, self._fixers[case].case):
                self._revert(case, obstacle)
        pairs = [(case, self._fixers[case].case) for case in self._edited(suite)]
        return writer.write(pairs) if pairs else None

    def _read_back(self, suite: Suite, content: bytes) -> Suite:
        new = self._project.parse(content, suite.file)
        cases = [_sharing(meant, case) for meant, case in zip(self._meant(suite), new.cases, strict=False)]
        return replace(new, cases=(*cases, *new.cases[len(cases) :]))

    def _meant(self, suite: Suite) -> list[Case]:
        return [self._fixers[case].case if case in self._fixers else case for case in suite.cases]

    def _holds(self, old: Suite, new: Suite, after: Mapping[tuple[str, int], list[Finding]]) -> bool:
        """Whether the new file reads as meant and is no worse. If not, the fixes to blame are reverted."""
        if list(map(_texts, self._meant(old))) != list(map(_texts, new.cases)):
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

    def _revert(self, case: Case, reason: str, status: FixStatus = "reverted") -> None:
        fixer = self._fixers[case]
        fixer.case = case
        fixer.records = [
            replace(r, status=status, reason=reason) if r.status == "applied" else r for r in fixer.records
        ]

    def _is_cured(self, code: str, problem: Problem) -> bool:
        """Whether an edit of the problem's rule, or a DRIFT rewrite, has replaced the offending text."""
        if not problem.case or not problem.column or not (fixer := self._fixers.get(problem.case)):
            return False
        text = problem.case[problem.column][problem.start : problem.end]
        was_edited = any(
            record.rule in (code, CODES[AuditVerdict.DRIFT]) and record.status == "applied" for record in fixer.records
        )
        return was_edited and fixer.case[problem.column].count(text) < problem.case[problem.column].count(text)


def _sharing(meant: Case, read: Case) -> Case:
    """The re-read case. If its texts are the planned ones, it reuses them and their parses to save memory."""
    if _texts(meant) != _texts(read):
        return read
    cells = {column: cell._replace(text=meant[column]) for column, cell in read.cells.items()}
    return replace(read, cells=cells, memo=meant.memo)


def _texts(case: Case) -> list[str]:
    return [case[column] for column in Column]
