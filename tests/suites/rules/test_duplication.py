from unittest.mock import patch

import pytest

from qflow.suites.review.runner import RuleRunner
from qflow.suites.rules.duplication import similarity
from qflow.suites.rules.registry import RULES
from qflow.suites.selection.repository import SuiteRepository
from tests.suites.rules.support import operation

STEPS = [f"[ACT] Click the 'Step {number}' button" for number in range(10)]
ORIGINAL = {"Steps": "\n".join(STEPS), "Test_Data": "quantity=1"}


def pairs(findings):
    return [(finding.case, finding.related[0].case) for finding in findings]


@pytest.mark.parametrize(
    ("change", "duplicate"),
    [
        ({"Title": "Another title"}, True),
        ({"Steps": "; ".join(f"{n + 1}. [ACT] press 'Step {n}'" for n in range(10))}, True),
        ({"Steps": "\n".join([*STEPS[:9], "[ACT] click 'Other'"])}, True),
        ({"Steps": "\n".join([*STEPS[:8], "[ACT] click 'Other'", "[ACT] click 'More'"])}, False),
        ({"Test_Data": "quantity=0"}, False),
        ({"Preconditions": "The guest cart holds one item"}, False),
        ({"Assertions": "[DOM] an empty list is shown\n[STATE] nothing was stored"}, False),
    ],
)
def test_a_duplicate_shares_steps_data_and_outcome(bench, change, duplicate):
    assert pairs(bench.findings("DUP-001", [ORIGINAL, {**ORIGINAL, **change}])) == [("EX-002", "EX-001")] * duplicate


def test_shared_scaffolding_does_not_make_operations_alike(bench):
    setup = "\n".join(operation(f"query {{ me{n} }}", f"setup_{n}") for n in range(9))
    cases = [{"Steps": f"{setup}\n{operation(f'query {{ {field} }}')}"} for field in ("cart", "orders", "cart")]
    assert pairs(bench.findings("DUP-001", cases)) == [("EX-003", "EX-001")]
    assert not bench.findings("DUP-004", cases)


def test_only_suites_of_one_layer_are_compared(bench):
    files = ("frontend/a.csv", "backend/b.csv", "frontend/c.csv")
    cases = [{**ORIGINAL, "file": f"regression/suites/{file}"} for file in files]
    assert pairs(bench.findings("DUP-002", cases)) == [("EX-003", "EX-001")]


def test_a_copy_is_found_in_a_suite_outside_the_scope(bench):
    config = bench.project([{**ORIGINAL, "file": f"regression/suites/{name}.csv"} for name in "ab"]).config
    project = SuiteRepository(bench.root, config)
    findings = RuleRunner(project.context, [RULES["DUP-002"]]).lint(project.all_suites()[:1])
    assert pairs(findings) == [("EX-001", "EX-002")]


def test_a_neighbour_is_parsed_only_if_its_words_allow_a_repeat(bench):
    reworded = "; ".join(f"{n + 1}. [ACT] press 'Step {n}'" for n in range(1, 10))
    steps = [ORIGINAL["Steps"], reworded, "[ACT] click 'Other'\n[ACT] click 'More'"]
    ours, *others = bench.project([{"Steps": each} for each in steps]).all_suites()[0].cases
    assert similarity.resembling([ours], others) == others[:1]
    assert not others[1].memo


def test_comparisons_grow_with_the_cases_and_not_with_their_pairs(bench):
    cases = [{**ORIGINAL, "Test_Data": f"quantity={number}"} for number in range(300)]
    with patch.object(similarity, "same_scenario", wraps=similarity.same_scenario) as compare:
        assert not bench.findings("DUP-001", cases)
    assert 0 < compare.call_count < 30 * len(cases)


@pytest.mark.parametrize(("shared", "restated"), [(7, True), (6, False)])
def test_restated_setup(bench, shared, restated):
    steps = [*STEPS[:shared], *(f"[ACT] type '{number}'" for number in range(10 - shared))]
    assert bool(bench.findings("DUP-004", [ORIGINAL, {"Steps": "\n".join(steps)}])) is restated
