from qflow.ci.analysis import Analysis
from qflow.ci.failure import Error, ErrorType, FailedStep, Failure
from qflow.ci.repair.result import AppliedFix, Repair


def test_an_error_that_no_check_spoke_to_keeps_a_fix_from_being_called_whole():
    cured, other = Error(ErrorType.LINT, "ruff", "unused", "a.py"), Error(ErrorType.BUILD, "go", "undefined", "a.go")
    repair = Repair(True, fixes=(AppliedFix("a", "b", ErrorType.LINT, (), (cured,)),), cured=frozenset({cured}))
    analysis = Analysis(Failure((FailedStep("make", (cured, other)),)), repair=repair)
    assert (analysis.outcome, analysis.fixed, analysis.remaining) == ("partial", (cured,), (other,))
