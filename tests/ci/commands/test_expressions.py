import pytest

from qflow.ci.commands.expressions import may_hold


@pytest.mark.parametrize(
    ("condition", "holds"),
    [
        ("matrix.os == 'LINUX' && !matrix.slow", True),
        ("${{ runner.os != 'Linux' }}", False),
        ("github.ref == 'refs/heads/main' && matrix.slow", False),
        ("github.ref == 'refs/heads/main' || matrix.slow", True),
        ("!cancelled() && startsWith(matrix.os, 'lin')", True),
        ("hashFiles('x') != ''", True),
        (False, False),
    ],
)
def test_a_step_is_left_out_only_if_its_condition_is_certainly_false(condition, holds):
    assert may_hold(condition, {"matrix": {"os": "linux"}, "runner": {"os": "Linux"}}) == holds
