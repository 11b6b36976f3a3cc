"""Every example in the rule references is true, and the config's levels apply alike to both kinds of rule."""

from datetime import date
from pathlib import Path

import pytest

from qflow.explain import PLAN_RULES, RULEBOOKS, SUITE_RULES, reference
from qflow.rulebook import RuleLevels
from qflow.suites.config import Config
from qflow.suites.findings import Severity
from qflow.suites.fixing.cases import CaseFixer
from qflow.suites.review.runner import RuleRunner
from qflow.suites.selection.repository import SuiteRepository
from tests.comments.plan_review.support import PATH, review
from tests.suites.builders import write
from tests.suites.examples import suite_files


def suite_findings(root, rule, docs, example):
    """The findings, and those that remain after the rule's fix if it has one."""
    project = SuiteRepository(write(root, suite_files(example)), Config(), date(2030, 2, 1), everything=True)
    runner = RuleRunner(project.context, [rule])
    assert project.all_suites() and not runner.not_run
    fixers = [CaseFixer(runner, case, runner.lint_case(case)) for case in project.all_suites()[0].cases]
    for fixer in fixers:
        fixer.apply_rules()
    remaining = [finding for fixer in fixers for finding in runner.lint_case(fixer.case)]
    return runner.lint(project.all_suites()), remaining if rule.fix else None


def plan_findings(root, rule, docs, example):
    def found(text):
        return [finding for finding in review(root, text, path=docs.path or PATH) if finding.rule is rule]

    findings = found(example)
    fixes = [found(each.plan.edited(each.fix.splices).source) for each in findings[:1] if each.fix]
    return findings, fixes[0] if fixes else None


CHECKED = {
    **{code: (rule, SUITE_RULES.docs, suite_findings) for code, rule in SUITE_RULES.items() if rule.is_static},
    **{code: (rule, PLAN_RULES.docs, plan_findings) for code, rule in PLAN_RULES.items()},
}


@pytest.mark.parametrize("code", CHECKED)
def test_the_bad_example_is_found_a_fix_cures_it_and_the_good_one_passes(tmp_path, code):
    rule, all_docs, findings_of = CHECKED[code]
    docs = all_docs[code]
    found, after_fix = findings_of(write(tmp_path / "bad", {**docs.files, **docs.bad_files}), rule, docs, docs.bad)
    assert found and all(finding.message for finding in found)
    promises_fix = any("--fix" in fact or "an edit" in fact for fact in rule.facts)
    assert after_fix == ([] if promises_fix else None)
    assert docs.good and not findings_of(write(tmp_path / "good", docs.files), rule, docs, docs.good)[0]


@pytest.mark.parametrize(("command", "page"), [("review-suite", "rules.md"), ("review-plan", "plan-rules.md")])
def test_each_rule_has_docs_and_the_reference_is_up_to_date(command, page):
    assert RULEBOOKS[command].docs.keys() == RULEBOOKS[command].keys()
    written = (Path(__file__).parents[1] / "docs" / page).read_text(encoding="utf-8")
    assert written == reference(command), "run scripts/docs"


def test_the_level_of_a_code_comes_before_that_of_its_family():
    levels = RuleLevels({"dv-001": "medium", "DV": False, "T": "blocker"})
    assert [levels.is_off(code) for code in ("DV-001", "DV-002", "D-001")] == [False, True, False]
    severities = [levels.severity(code, Severity.HIGH) for code in ("DV-001", "T-001", "TC-001")]
    assert severities == [Severity.MEDIUM, Severity.BLOCKER, Severity.HIGH]
