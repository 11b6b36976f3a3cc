import pytest

from qflow.ci.commands.expressions import may_hold, substitute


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
        ("matrix.slow == false && matrix.slow == 0 && '1.0' == 1", True),
        ("matrix.os == true", False),
        ('contains(fromJSON(\'["linux-arm", "mac"]\'), matrix.os)', False),
        ("Matrix['OS'] == 'linux' && 0x10 > 9 && 'a' < 'B'", True),
        ("20 >= '22'", False),
    ],
)
def test_a_step_is_left_out_only_if_its_condition_is_certainly_false(condition, holds):
    assert may_hold(condition, {"matrix": {"os": "linux"}, "runner": {"os": "Linux"}}) == holds


@pytest.mark.parametrize(
    ("expression", "text"),
    [
        ("format('{{{0}}}-{1}', matrix.python, 'x')", "{3}-x"),
        ("join(matrix.apps.*.name, ' ')", "web api"),
        ("matrix.apps[1].name || 'none'", "api"),
        ("matrix.apps[7].name || 'none'", "none"),
        ("toJSON(matrix.gone)", "null"),
        ("fromJSON('{')", "${{ fromJSON('{') }}"),
        ("steps.files.outputs['all']", "${{ steps.files.outputs['all'] }}"),
    ],
)
def test_an_expression_is_written_out_where_it_can_be_known(expression, text):
    matrix = {"python": 3.0, "apps": [{"name": "web"}, {"name": "api"}]}
    assert substitute(f"${{{{ {expression} }}}}", {"matrix": matrix}) == text
