"""Runs the static rules."""

from collections.abc import Container, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from qflow.suites.cases import Case, Suite, SuiteFormat
from qflow.suites.findings import Finding
from qflow.suites.review.folding import finding_of, fold
from qflow.suites.rules.base import Dimension, Rule, RuleContext
from qflow.suites.rules.formats import READS_ENGLISH, applies
from qflow.suites.rules.registry import RULES


class NotRun(NamedTuple):
    rule: str
    reason: str


class RuleRunner:
    def __init__(self, context: RuleContext, rules: Sequence[Rule] = tuple(RULES.values())) -> None:
        self.context = context
        self.rules: list[Rule] = []
        self.not_run: list[NotRun] = []
        for rule in rules:
            if rule.is_static and (reason := self._obstacle(rule)):
                self.not_run.append(NotRun(rule.code, reason))
            elif rule.is_static:
                self.rules.append(rule)
        self.case_rule_codes = frozenset(rule.code for rule in self.rules if rule.check_case)

    def lint(self, suites: Sequence[Suite]) -> list[Finding]:
        return self._lint(suites, suites)

    def relint(self, suites: Sequence[Suite], changed: Container[str], earlier: Sequence[Finding]) -> list[Finding]:
        """As `lint`, given the findings from before some files changed. Only rules across suites read the others."""
        across = {rule.code for rule in self.rules if rule.check_project}
        kept = [finding for finding in earlier if finding.rule not in across and finding.file not in changed]
        return [*kept, *self._lint([suite for suite in suites if suite.file in changed], suites)]

    def _lint(self, each: Sequence[Suite], together: Sequence[Suite]) -> list[Finding]:
        findings = [found for suite in each for found in self._lint_cases(suite.cases, suite.format, suite.is_english)]
        return [*findings, *self._lint_wholes(each, together)]

    def _lint_cases(self, cases: Sequence[Case], format: SuiteFormat, is_english: bool = True) -> list[Finding]:
        """Run the case rules. The outer loop is over rules, which is faster."""
        context = self.context
        whole = [case for case in cases if case.is_whole]
        findings = []
        for rule in self.rules:
            if (check := rule.check_case) and applies(rule, format, is_english):
                for case in whole:
                    if problems := [*check(case, context)]:
                        findings.append(finding_of(rule, problems, case, context.config))
        return findings

    def lint_case(self, case: Case) -> list[Finding]:
        """The findings of the rules that look at one case alone."""
        return self._lint_cases([case], case.format)

    def not_run_on(self, suites: Sequence[Suite]) -> list[NotRun]:
        """The rules that the suites' formats call for, and that did not run on all of them."""
        formats = {suite.format for suite in suites}
        skipped = [each for each in self.not_run if any(applies(RULES[each.rule], format) for format in formats)]
        for rule in (rule for rule in self.rules if rule.code in READS_ENGLISH):
            if files := [suite.file for suite in suites if not suite.is_english and applies(rule, suite.format)]:
                skipped.append(NotRun(rule.code, f"reads only English, so not on {', '.join(files)}"))
        return skipped

    def _lint_wholes(self, each: Sequence[Suite], together: Sequence[Suite]) -> Iterator[Finding]:
        """The findings of the rules that look at a suite, or at many."""
        context = self.context
        readable = {suite: _whole_cases_of(suite) for suite in together}
        for rule in self.rules:
            given = together if rule.check_project else each
            if rule.dimension is not Dimension.STRUCTURE:
                given = [readable[suite] for suite in given if readable[suite].cases]
            given = [suite for suite in given if applies(rule, suite.format, suite.is_english)]
            if rule.check_suite:
                for suite in given:
                    yield from fold(rule, rule.check_suite(suite, context), context.config, suite.file)
            if rule.check_project and given:
                yield from fold(rule, rule.check_project(given, context), context.config, given[0].file)

    def _obstacle(self, rule: Rule) -> str:
        if self.context.config.levels.is_off(rule.code):
            return "turned off in the config"
        references = self.context.references
        is_absent = rule.needs and getattr(references, rule.needs) is None
        return f"needs {references.describe(rule.needs)}" if is_absent else ""


def _whole_cases_of(suite: Suite) -> Suite:
    cases = tuple(case for case in suite.cases if case.is_whole)
    return suite if len(cases) == len(suite.cases) else replace(suite, cases=cases)
