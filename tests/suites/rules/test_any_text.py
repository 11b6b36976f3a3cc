"""No text in a cell makes a rule or a fix fail."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from qflow.suites.fixing.cases import CaseFixer
from qflow.suites.review.runner import RuleRunner
from qflow.suites.rules.registry import RULES
from tests.suites.builders import read
from tests.suites.examples import suite_files
from tests.suites.rules.support import Bench

PIECES = [
    *("[ACT] ", "[ASSERT] ", "[DOM] ", "[MATH] ", "[SAVE]", "[REST-OP]", "[DATA label=a] "),
    *("[GQL-OP a]", "[GQL-EXEC a]", "[GQL-VARS a]", "query {", "mutation { addItem(", "cart", "data.", "POST "),
    *("click ", "Save", "verify ", "add ", "delete ", "Confirm", "open ", "sign in as ", "password: ", "wait "),
    *("correctly", " and ", " > ", "; ", "https://qa.a.test", "a@b.test", "@td(", "{{A}}", "{DOC}", "EX-002", "SKU "),
    *"\n '\"(){}[]§¤:=$1²İ",
]
cell = st.lists(st.sampled_from(PIECES), max_size=12).map("".join)
empty_or_cell = st.just("") | cell
COLUMNS = ("Title", "Preconditions", "Test_Data", "Assertions", "Cross_Layer_Checks", "Failure_Signals", "Cleanup")


@pytest.fixture(scope="module")
def engine(tmp_path_factory):
    bench = Bench(tmp_path_factory.mktemp("references"))
    for docs in RULES.docs.values():
        bench.add(docs.files)
    return RuleRunner(bench.project({"Title": "Any"}).context)


@settings(max_examples=200)
@given(st.fixed_dictionaries({"Steps": cell, **dict.fromkeys(COLUMNS, empty_or_cell)}))
def test_findings_are_complete_and_fixes_settle(engine, cells):
    suite = read(*suite_files(cells).values())
    assert all(finding.message and finding.fix for finding in engine.lint([suite]))
    for case in suite.cases:
        once = CaseFixer(engine, case, engine.lint_case(case))
        once.apply_rules()
        twice = CaseFixer(engine, once.case, engine.lint_case(once.case))
        twice.apply_rules()
        assert twice.case is once.case
