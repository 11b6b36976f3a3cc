import pytest

from qflow.ci import slash


@pytest.mark.parametrize(
    ("body", "verb"),
    [
        ("/qflow approve ci", "approve ci"),
        ("Fine.\r\n  /QFlow  Approve CI, thanks!", "approve ci"),
        ("`/qflow retry`", "retry"),
        ("/triage-pr #12", "triage"),
        ("/qflow", "help"),
        ("/qflow approve", "approve"),
        ("/qflow approve P1 P3", None),
        ("> /qflow revert", None),
        ("```\n/qflow revert\n```", None),
        ("`/qflow revert` would undo it", None),
        ("do not /qflow revert", None),
        ("/qflow/ci/failure.py is wrong", None),
    ],
)
def test_commands(body, verb):
    command = slash.parse(body)
    assert (command and command.verb) == verb
