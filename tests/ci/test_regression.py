import pytest

from qflow.ci import regression
from qflow.ci.failure import Error, ErrorType, FailedStep, Failure
from qflow.github.runs import RunJob


def failure(tool, number, kind=ErrorType.TEST, test="adds", flake=None):
    errors = tuple(Error(kind, tool, "no", "a.py", line, test=test) for line in range(number))
    return Failure((FailedStep("check", errors, job="test", flake=flake),))


@pytest.mark.parametrize(
    ("before", "after", "expected", "worse"),
    [
        (failure("jest", 1), failure("jest", 3), 0, True),
        (failure("jest", 1), failure("jest", 3), 3, False),
        (failure("jest", 2), failure("jest", 2), 0, False),
        (failure("jest", 1, test=None), failure("jest", 3), 0, False),
        (failure("eslint", 1, ErrorType.LINT), failure("tsc", 3, ErrorType.TYPE), 0, False),
    ],
)
def test_more_errors_are_worse_only_if_they_were_not_hidden(before, after, expected, worse):
    assert bool(regression.more_errors(before, after, expected)) is worse


def test_a_flake_in_a_job_that_passed_is_no_regression():
    before, after = [RunJob(1, "test", "success", {})], [RunJob(2, "test", "failure", {})]
    assert regression.newly_failing(before, after, failure("jest", 1))
    assert not regression.newly_failing(before, after, failure("npm", 1, flake="the network failed"))
