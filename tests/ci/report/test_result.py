import pytest

from qflow.ci.analysis import Analysis
from qflow.ci.evidence.kinds import EvidenceKind
from qflow.ci.failure import Error, ErrorType, FailedStep, Failure
from qflow.ci.repair.result import AppliedFix, CheckReport, CheckStatus, HeldFix, Hold, Repair
from qflow.ci.report import sections
from qflow.ci.report.result import CiResult

UNUSED = Error(ErrorType.LINT, "ruff", "`os` imported but unused", "cart.py", 1, code="F401")
COMPARED = Error(ErrorType.LINT, "ruff", "Comparison to `None`", "cart.py", 4, code="E711")
DIFF = "--- a/cart.py\n+++ b/cart.py\n@@ -4 +4 @@\n-    return cart == None\n+    return cart is None\n"


@pytest.fixture
def result():
    repair = Repair(
        reproduced=True,
        fixes=(
            AppliedFix(
                "a" * 12, "Run `ruff` on cart.py", ErrorType.LINT, ("cart.py",), (UNUSED,), EvidenceKind.INERT_IMPORT
            ),
        ),
        held=(HeldFix(Hold.NEEDS_APPROVAL, "Use `is` in cart.py", "ruff marks this fix as unsafe", (COMPARED,), DIFF),),
        remaining=(COMPARED,),
        cured=frozenset({UNUSED}),
        checks=(
            CheckReport("ruff check .", "", CheckStatus.FAILED),
            CheckReport("pytest", "api", CheckStatus.UNAVAILABLE, "it needs Docker"),
        ),
    )
    analysis = Analysis(Failure((FailedStep("ruff check .", (UNUSED, COMPARED), job="lint"),)), repair=repair)
    return CiResult(analysis, [sections.verdict(analysis), *sections.body(analysis)])


def test_a_partial_fix_in_the_terminal(result, snapshot):
    snapshot("partial.txt", result.text())


def test_a_partial_fix_as_a_comment(result, snapshot):
    snapshot("partial.md", result.document().render())
