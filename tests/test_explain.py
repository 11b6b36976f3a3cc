import pytest

from qflow.comments.plan_review.rules.registry import RULES as PLAN_RULES
from qflow.errors import QflowError
from qflow.explain import explain
from qflow.suites.rules.registry import RULES as SUITE_RULES


def test_one_rule_or_all_of_a_letter():
    assert "Priority: Urgent" in explain("s-005")
    assert explain("b-handle").startswith("B-handle: ") and "With this AGENTS.md" in explain("B-handle")
    assert "P-order: " in explain("p") and "P-priority: " in explain("p")


def test_the_list_has_every_rule():
    assert {line.split()[0] for line in explain(None).splitlines() if " " in line} == {*SUITE_RULES, *PLAN_RULES}


def test_a_mistyped_code():
    with pytest.raises(QflowError) as raised:
        explain("DV019")
    assert "DV-019" in raised.value.help
