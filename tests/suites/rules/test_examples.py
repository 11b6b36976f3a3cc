"""Every example in the rule reference is true."""

from pathlib import Path

import pytest

from qflow.suites.fixing.cases import CaseFixer
from qflow.suites.report.explain import reference
from qflow.suites.review.runner import RuleRunner
from qflow.suites.rules.examples import example_project
from qflow.suites.rules.registry import RULES

STATIC = [code for code, rule in RULES.items() if rule.is_static]


@pytest.mark.parametrize("code", STATIC)
def test_the_bad_example_is_found_with_a_fix(code, tmp_path):
    project = example_project(RULES[code], tmp_path, bad=True)
    findings = RuleRunner(project.context, [RULES[code]]).lint(project.all_suites())
    assert RULES[code].bad and findings
    assert all(finding.message and finding.fix for finding in findings)


@pytest.mark.parametrize("code", STATIC)
def test_the_good_example_passes_a_rule_that_ran(code, tmp_path):
    project = example_project(RULES[code], tmp_path, bad=False)
    engine = RuleRunner(project.context, [RULES[code]])
    assert RULES[code].good and project.all_suites() and not engine.not_run
    assert engine.lint(project.all_suites()) == []


@pytest.mark.parametrize("code", [code for code in STATIC if RULES[code].fix])
def test_the_fix_clears_the_bad_example(code, tmp_path):
    project = example_project(RULES[code], tmp_path, bad=True)
    engine = RuleRunner(project.context, [RULES[code]])
    for case in project.all_suites()[0].cases:
        fixer = CaseFixer(engine, case, engine.lint_case(case))
        fixer.apply_rules()
        assert engine.lint_case(fixer.case) == []


def test_the_reference_page_is_up_to_date():
    page = Path(__file__).parents[3] / "docs/rules.md"
    assert page.read_text(encoding="utf-8") == reference(), "run python -m qflow.suites.report.explain > docs/rules.md"
