"""The pipeline of one run: static rules, then live evidence, then one pass of fixes. It writes nothing."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property

from qflow.settings import Settings
from qflow.suites.cases import Case, Suite
from qflow.suites.config import Config
from qflow.suites.findings import Finding, Severity
from qflow.suites.observations import AuditVerdict, Triangulation, Verification
from qflow.suites.references import References
from qflow.suites.review.folding import by_file, fold, in_reading_order, split_waived
from qflow.suites.review.grounded import without_seen_wording
from qflow.suites.review.outcome import SuiteReview
from qflow.suites.review.promotion import promotion_of
from qflow.suites.review.runner import RuleRunner
from qflow.suites.rules import triangulation as audit_rules
from qflow.suites.rules.base import Problem
from qflow.suites.rules.registry import RULES
from qflow.suites.selection.baseline import Baseline
from qflow.suites.selection.repository import SuiteRepository
from qflow.suites.selection.scope import Scope, select
from qflow.suites.stamps import is_due

# Given a live problem's rule code, says whether a fix has cured it.
Cured = Callable[[str, Problem], bool]


def open_project(
    settings: Settings, scope: Scope, agreed: Config | None = None, references: References | None = None
) -> SuiteRepository:
    config = Config.of(settings.config)
    RULES.check_names([*settings.config.get("rules", ()), *(waiver.rule for waiver in config.waivers)])
    return SuiteRepository(settings.root, config, everything=scope.kind == "all", agreed=agreed, references=references)


class Reviewer:
    def __init__(
        self, project: SuiteRepository, settings: Settings, scope: Scope, change: Baseline | None = None
    ) -> None:
        self.project = project
        self.settings = settings
        self.scope = scope
        self.baseline = change if scope.kind == "diff" else None
        self.suites = self.baseline.changed if self.baseline else select(scope, project)
        if change and scope.kind == "all":
            touched = [suite for suite in change.changed if suite not in self.suites]
            self.suites = [*self.suites, *touched]
        self.engine = RuleRunner(project.context)
        # Whether an audit renews a stamp that is not yet due.
        self.renews_stamps = True

    @cached_property
    def static_findings(self) -> list[Finding]:
        """The static findings of the whole suites, before waivers and before the diff narrows them."""
        return self.engine.lint(self.suites)

    @cached_property
    def reviewed(self) -> Sequence[Suite]:
        return self._narrowed(self.suites)

    @cached_property
    def evidence(self) -> tuple[Verification | None, Triangulation | None]:
        suites = [replace(suite, cases=tuple(case for case in suite.cases if case.is_whole)) for suite in self.reviewed]
        suites = [suite for suite in suites if suite.cases]
        if self.settings.triangulate and suites:
            from qflow.suites.triangulate.triangulate import triangulate

            triangulation = triangulate(suites, self.settings, self.project.context)
            return triangulation.verification, triangulation
        if self.settings.verify and suites:
            from qflow.suites.live.verify import verify

            return verify(suites, self.settings, self.project.context), None
        return None, None

    def keeps_stamp(self, case: Case) -> bool:
        context = self.project.context
        return not self.renews_stamps and not is_due(case, context.today, context.config.stale_after_days)

    def review(self) -> SuiteReview:
        """The review of the suites as they are."""
        return self.review_of(self.suites, self.static_findings, {}, lambda code, problem: False)

    def review_of(
        self, suites: Sequence[Suite], static: Sequence[Finding], successors: Mapping[Case, Case], cured: Cured
    ) -> SuiteReview:
        """The review of a fixed version of the suites. `successors` maps each case to its fixed form."""
        reviewed = self._narrowed(suites)
        live = list(self._live_findings(successors, cured))
        static = without_seen_wording(static, self.evidence[0], successors)
        if self.baseline:
            static = self.baseline.mark(static, self._old_findings)
            live = [self.baseline.mark_by_text(finding) for finding in live]
        standing, waived = split_waived([*static, *live], self.project.config)
        shown = _shown_in(reviewed) if self.baseline else lambda finding: True
        whole = by_file(standing)
        promotions = (
            promotion_of(suite, part, whole[suite.file], self.project.manifest)
            for suite, part in zip(suites, reviewed, strict=True)
        )
        fail_on = self.settings.fail_on
        review = SuiteReview(
            self.scope,
            self.project.context.today,
            None if fail_on == "never" else Severity[fail_on.upper()],
            reviewed,
            in_reading_order(filter(shown, standing)),
            [(finding, reason) for finding, reason in waived if shown(finding)],
            self.engine.not_run_on(suites),
            list(filter(None, promotions)),
            *self.evidence,
            notes=self._notes(),
        )
        return self._advised(review, suites) if self.settings.model else review

    def _advised(self, review: SuiteReview, suites: Sequence[Suite]) -> SuiteReview:
        from qflow.llm.gateway import Gateway
        from qflow.suites.advice.advise import advise

        related = [self.project.suite(place.file) for finding in review.findings for place in finding.related]
        known = list({suite.file: suite for suite in (*related, *suites)}.values())
        return advise(review, known, Gateway(self.settings), self.engine, self.baseline)

    def _notes(self) -> list[str]:
        reviewed = {suite.file for suite in self.suites}
        unlisted = (
            [file for file in self.project.unlisted() if file not in reviewed] if self.scope.kind == "all" else []
        )
        return [f"Not in the manifest, and so not reviewed: {', '.join(unlisted)}"] if unlisted else []

    def _narrowed(self, suites: Sequence[Suite]) -> Sequence[Suite]:
        return [self.baseline.changed_rows(suite) for suite in suites] if self.baseline else suites

    @cached_property
    def _old_findings(self) -> list[Finding]:
        assert self.baseline
        existed = {suite.file for suite in self.baseline.before}
        added = [Suite(suite.entry, ()) for suite in self.suites if suite.file not in existed]
        return RuleRunner(self.project.context_with([*self.baseline.before, *added])).lint(self.baseline.before)

    def _live_findings(self, successors: Mapping[Case, Case], cured: Cured) -> Iterator[Finding]:
        verification, triangulation = self.evidence
        problems: dict[str, list[Problem]] = defaultdict(list)
        judged = [
            (audit_rules.CODES[judgement.verdict], audit_rules.problem_of(judgement))
            for judgement in (triangulation.judgements if triangulation else ())
            if judgement.verdict is not AuditVerdict.CONFIRMED
        ]
        for code, problem in [*(verification.problems if verification else ()), *judged]:
            if not self.project.config.levels.is_off(code) and not cured(code, problem):
                problems[code].append(_moved(problem, successors))
        for code, group in problems.items():
            yield from fold(RULES[code], group, self.project.config, self.suites[0].file)


def _shown_in(reviewed: Sequence[Suite]) -> Callable[[Finding], bool]:
    """The filter for a diff: keep new findings anywhere, and old ones in the changed rows."""
    rows = {(case.file, case.line) for suite in reviewed for case in suite.cases}
    return lambda finding: finding.introduced or (finding.file, finding.case_line) in rows


def _moved(problem: Problem, successors: Mapping[Case, Case]) -> Problem:
    """The same problem in the fixed case, whose cells may have grown."""
    if not problem.case or not (case := successors.get(problem.case)):
        return problem
    if not problem.column or case[problem.column] == problem.case[problem.column]:
        return problem._replace(case=case)
    text = problem.case[problem.column][problem.start : problem.end]
    start = max(case[problem.column].find(text), 0)
    return problem._replace(case=case, start=start, end=start + len(text))
