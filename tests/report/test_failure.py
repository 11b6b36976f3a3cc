import errno

import pytest

from qflow.errors import QflowError
from qflow.report.failure import FAULT, UNUSABLE_INPUT, describe


@pytest.mark.parametrize(
    ("error", "status", "cause"),
    [
        (QflowError("no such suite", "name one"), UNUSABLE_INPUT, "no such suite"),
        (OSError(errno.ELOOP, "Too many links", "a/b"), UNUSABLE_INPUT, "cannot use the path a/b: Too many links"),
        (KeyError("row"), FAULT, "KeyError: 'row'"),
    ],
)
def test_only_a_fault_of_ours_prints_a_traceback(error, status, cause, capsys):
    described = describe(error)
    assert described[0] == status and described[1].endswith(cause) and described[2]
    assert bool(capsys.readouterr().err) == (status == FAULT)
