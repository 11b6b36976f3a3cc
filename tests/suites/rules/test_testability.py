import pytest

from qflow.suites.findings import Severity
from tests.suites.rules.support import operation, table


@table(
    T_001="""
        + [STATE] The picture scales correctly
        + [DOM] Shelves are listed with correct data (BL-CAT-001)
        + [STATE] Sorting works
        + [NAV] The back button behaves as expected
        + [STATE] Results load quickly
        + [DOM] the table has the right columns
        - [DOM] the basket is on the right side as well
        - [STATE] The date persists correctly
        - [STATE] No trap remains — tabbing out works
        - [STATE] The user can sign in successfully
        - [DIALOG] it states the correct count (2 shelves)
        - [DOM] 'Everything works' is visible
        - [STATE] Correct credentials are refused while locked
        - [STATE] Validation correctly excludes the hidden section
        - [MATH] total = sum of lines, rounded correctly
    """,
    T_002="""
        + [DOM] UI remains responsive after the upload
        + [DOM] Shelf types displayed correctly
        + [DOM] No layout issues
        + [DOM] shelf list
        - [DOM] all shelves present with correct sizes
        - [DOM] timer counts down
        - [DOM] quantity stepper steps by the pack size
        - [DOM] Unmatched shelves hidden from list
        - [STATE] The page is updated
    """,
    T_003="""
        + [MATH] Product count updates after each filter
        + [MATH] BL-PRICE-001: totals reflect stacked discounts
        - [MATH] subtotal matches the earlier subtotal
        - [MATH] the new total is less than the old
        - [MATH] count <= {before}
    """,
    T_004="""
        + [STATE] The token is removed from the cache
        + [STATE] A confirmation email is sent
        - [EMAIL] A confirmation email is sent
        - [STATE] A confirmation email arrives in the test inbox
        - [STATE] Message 'Saved to database' is shown
    """,
    GRD_002="""
        + [TOAST] "Shelf saved successfully" appears
        + [DOM] error 'Name is required' is shown {SPEC}
        - [DOM] error 'Name is required' is shown {DOC}
        - [DOM] error 'Name is required' or equivalent is shown
        - [DOM] no error message says 'user not found'
        - [DOM] the confirmation has a 'Keep my order' button
    """,
)
def test_assertions(bench, code, text, flagged):
    assert bool(bench.findings(code, Assertions=text)) is flagged


@table(
    T_005="""
        + [DATA label=main] data.me is present
        + [DATA label=main] data.a is null OR data.b is null AND data.c is null
        + [COUNT label=main] data.items.length > several
        - [DATA label=main] data.me is null — nobody is signed in
        - [EVIDENCE] the name looks right
    """
)
def test_runner_native_assertions(bench, code, text, flagged):
    assert bool(bench.findings(code, Steps=operation("query { me { id } }"), Assertions=text)) is flagged
    assert not bench.findings(code, Assertions=text)


@pytest.mark.parametrize(
    ("assertions", "status", "severity"),
    [
        ("[DOM] it is shown {HYPOTHESIS}", "Automated", Severity.BLOCKER),
        ("[DOM] it is shown {HYPOTHESIS}", "Draft", Severity.HIGH),
        ("[DOM] it is shown {BL}; [STATE] it is stored", "Automated", Severity.HIGH),
        ("[DOM] it shows {{SPEC}}", "Automated", Severity.INFORMATIONAL),
    ],
)
def test_provenance_is_opt_in(bench, assertions, status, severity):
    (finding,) = bench.findings("GRD-001", Assertions=assertions, Automation_Status=status)
    assert finding.severity is severity
    assert bool(finding.case) is (severity is not Severity.INFORMATIONAL)
