"""Runs one rule on a case given by the cells that matter."""

from dataclasses import replace

import pytest

from qflow.suites.cases import Column
from qflow.suites.config import Config
from qflow.suites.fixing.cases import CaseFixer
from qflow.suites.review.runner import RuleRunner
from qflow.suites.rules.registry import RULES
from qflow.suites.selection.repository import SuiteRepository
from tests.suites.builders import write
from tests.suites.examples import suite_files


class Bench:
    def __init__(self, root):
        self.root = root
        self.options = {}

    def add(self, files):
        write(self.root, files)
        return self

    def project(self, example):
        self.add(suite_files(example))
        return SuiteRepository(self.root, Config(references=self.options), everything=True)

    def findings(self, code, example=None, *, everything=True, **cells):
        project = self.project(example or cells)
        engine = RuleRunner(replace(project.context, reviews_everything=everything), [RULES[code]])
        assert not engine.not_run
        return engine.lint(project.all_suites())

    def marked(self, code, **cells):
        """The text that the rule's finding underlines."""
        (finding,) = self.findings(code, **cells)
        return finding.text[slice(*finding.span)]

    def fixed(self, code, **cells):
        """The cells that the rule's fix changes. Fixing them again must change nothing."""
        project = self.project(cells)
        engine = RuleRunner(project.context, [RULES[code]])
        case = project.all_suites()[0].cases[0]
        once = _fix(engine, case)
        assert _fix(engine, once) is once
        return {str(column): once[column] for column in Column if once[column] != case[column]}

    def offered(self, code, **cells):
        """The cells of the fix that is only offered, which must come with a reason."""
        project = self.project(cells)
        engine = RuleRunner(project.context, [RULES[code]])
        case = project.all_suites()[0].cases[0]
        fixer = CaseFixer(engine, case, engine.lint_case(case))
        fixer.apply_rules()
        offers = [fix for fix in fixer.records if fix.status == "proposed" and fix.reason]
        return {str(column): text for fix in offers for column, text in fix.cells.items()}


def _fix(engine, case):
    fixer = CaseFixer(engine, case, engine.lint_case(case))
    fixer.apply_rules()
    return fixer.case


def table(**rules):
    """Parametrises a test by `code`, `text` and `flagged`, from lines that start with + (a defect) or - (none)."""
    rows = [
        (code.replace("_", "-"), line.strip()[2:].replace(" ¶ ", "\n"), line.strip()[0] == "+")
        for code, lines in rules.items()
        for line in lines.strip().splitlines()
    ]
    return pytest.mark.parametrize(("code", "text", "flagged"), rows)


def operation(text, label="main"):
    return f"[GQL-OP {label}]\n  {text}\n[GQL-EXEC {label}]"
