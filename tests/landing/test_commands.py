import pytest

from qflow.landing.commands import command_for, commands_in


@pytest.mark.parametrize(
    ("body", "mode", "said"),
    [
        ("/qflow approve ci", "auto-fix-ci", "/qflow approve ci"),
        ("Fine.\r\n  /QFlow  Approve CI, thanks!", "auto-fix-ci", "/qflow approve ci"),
        ("`/qflow retry`", "auto-fix-ci", "/qflow retry"),
        ("/triage-pr #12", "auto-fix-ci", "/qflow triage"),
        ("/qflow", "auto-fix-ci", "/qflow help"),
        ("/qflow approve", "auto-fix-ci", "/qflow approve"),
        ("/qflow approve p1, P3 and P1.", "classify-comments", "/qflow approve P1 P3"),
        ("`/qflow approve P2`", "classify-comments", "/qflow approve P2"),
        ("/qflow approve P1\n/qflow approve P2", "classify-comments", "/qflow approve P1 P2"),
        ("/qflow approve s1 S2", "review-suite", "/qflow approve S1 S2"),
        ("/qflow classify", "classify-comments", "/qflow classify"),
    ],
)
def test_a_command_is_for_one_mode(body, mode, said):
    assert {command.mode for command in commands_in(body)} == {mode}
    assert str(command_for(mode, body)) == said


@pytest.mark.parametrize(
    "body",
    [
        "> /qflow revert",
        "```\n/qflow revert\n```",
        "````\n```\n/qflow approve P1\n````",
        "`/qflow revert` would undo it",
        "`/qflow revert` undoes `it`",
        "do not /qflow revert",
        "/qflow/ci/failure.py is wrong",
    ],
)
def test_a_command_that_is_talked_about_is_none(body):
    assert commands_in(body) == []
