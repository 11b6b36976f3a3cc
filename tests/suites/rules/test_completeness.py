import pytest

from qflow.suites.findings import Severity
from tests.suites.rules.support import operation, table

ADD = "mutation { addItem(command: {}) { id } }"


@table(
    C_001="""
        + N/A
        + —
        - A guest with an empty basket
    """,
    C_008="""
        + Uses the shelf created in SHELF-004
        + SHELF-004 has been carried out
        + EX-007 executed; the user is on the last page
        + DEPENDENCY: EX-007 must run first
        + The list is open (EX-007 passed)
        + Run AFTER EX-007
        + Needs EX-007 to have been run
        + Depends on EX-007 leaving a card behind
        + The order from the previous test exists
        - state from EX-007 (two items in the basket)
        - Same data as EX-007; the other side is covered by EX-008
        - Requires SHOP-812 deployed
        - After SHOP-812 the field is optional
        - No items left from the previous test
    """,
)
def test_preconditions(bench, code, text, flagged):
    assert bool(bench.findings(code, Preconditions=text)) is flagged


def test_only_an_anonymous_smoke_case_needs_no_preconditions(bench):
    assert not bench.findings("C-001", Section="Smoke", Preconditions="")
    assert bench.findings("C-001", Section="Smoke", Preconditions="", Steps="[ACT] sign in")


@pytest.mark.parametrize(
    ("steps", "severity"),
    [
        ("[ACT] open {{QUOTE}}", Severity.HIGH),
        ("[ACT] open {{STORE_ID}}", Severity.INFORMATIONAL),
        ("[ACT] note the number, store as QUOTE\n[ACT] open {{QUOTE}}", None),
        ("[ACT] type a{{timestamp}} at {{FRONT_URL}}, and {{ name }} as text", None),
    ],
)
def test_unbound_variables(bench, steps, severity):
    assert [finding.severity for finding in bench.findings("C-002", Steps=steps)] == [severity] * (severity is not None)


def test_assertions_on_one_line_are_counted(bench):
    assert not bench.findings("C-003", Assertions="[DOM] it is shown; [STATE] it is stored")
    assert bench.findings("C-003", Assertions="[DOM] it is shown; it is stored")


@table(
    C_004="""
        + 1. Open the shelf ¶ 2. Click Archive
        + [HTTP] DELETE {{BACK_URL}}/api/shelves/{{ID}}
        + [ACT] Disable 'Reviews'
        + [ACT] Cancel the appointment
        + [ACT] Enter a note & click 'Post'
        + [ACT] Type an address ¶ [ACT] Click 'Invite'
        - [ACT] Click 'Invite'
        - [ACT] Close the order dialog
        - [HTTP] POST {{BACK_URL}}/api/shelves/search
        - [ACT] Add a filter on colour ¶ [ACT] Remove the filter
        - [ACT] Change the name but don't save
        - [ASSERT] Verify 'Delete' is visible
    """
)
def test_changes_of_data(bench, code, text, flagged):
    assert bool(bench.findings(code, Steps=text, Cross_Layer_Checks="")) is flagged


@pytest.mark.parametrize(
    ("title", "check"),
    [
        ("Rename a shelf", "[NETWORK] request returns 2xx after clicking Save"),
        ("Empty name is rejected", "[NETWORK] no 5xx response after clicking Save"),
    ],
)
def test_a_cross_layer_check_allows_for_an_intended_refusal(bench, title, check):
    cells = {"Title": title, "Steps": "1. Add a comment\n2. Click Save > Verify it", "Cross_Layer_Checks": "—"}
    assert bench.fixed("C-004", **cells) == {"Cross_Layer_Checks": check}


def test_each_asserted_mutation_needs_its_errors_check_but_scaffolding_does_not(bench):
    steps = "\n".join(operation(ADD, label) for label in ("setup", "first", "second"))
    assertions = "[ERRORS label=first] errors[] non-empty\n[DATA label=second] data.addItem.id is non-null"
    fixed = bench.fixed("C-005", Steps=steps, Assertions=assertions)
    assert fixed == {"Cross_Layer_Checks": "[CONSOLE] no errors\n[API] addItem (second) response: errors[] is empty"}


def test_a_mutation_that_is_only_an_alternative_needs_no_errors_check(bench):
    assert bench.findings("C-005", Steps="[HTTP] POST /api/password (or changePassword mutation)") == []


def test_a_negative_case_is_not_told_to_expect_no_errors(bench):
    cells = {"Title": "Unknown product", "Steps": f"[GQL] send {ADD}"}
    assert bench.findings("C-005", **cells)
    assert bench.fixed("C-005", **cells) == {}


@pytest.mark.parametrize(
    ("assertion", "signal"),
    [
        ("the badge is hidden", "the badge is not hidden"),
        ("the coupon is not applied", "the coupon is applied"),
        ("the list shows 'Name is missing'", "the list does not show 'Name is missing'"),
    ],
)
def test_a_failure_signal_is_the_opposite_of_an_assertion(bench, assertion, signal):
    fixed = bench.fixed("C-006", Steps="[ACT] click 'Save'", Assertions=f"[DOM] {assertion}", Failure_Signals="")
    assert fixed == {"Failure_Signals": f"{signal}; 4xx/5xx response after clicking 'Save'"}


@pytest.mark.parametrize(
    "assertion", ["only red is offered", "not applied", "it can be updated", "the button becomes enabled", "a, b shown"]
)
def test_an_assertion_with_no_sure_opposite_gives_no_signal(bench, assertion):
    fixed = bench.fixed("C-006", Steps="[ACT] click 'Save'", Assertions=f"[DOM] {assertion}", Failure_Signals="")
    assert fixed["Failure_Signals"].startswith(("saved changes lost", "4xx/5xx"))


@pytest.mark.parametrize(
    ("steps", "moment"),
    [
        ("1. Open the shelf > Verify it", "opening the shelf"),
        ("[ACT] Click 'Up, up and away' (top left), then look", "step 1"),
        ("[ACT] Click 'Terms and rules' (top left), then look", "clicking 'Terms and rules'"),
        ("4. [NAV] Go to More > Shelves", "step 4"),
        ("[NAV] {{FRONT_URL}}\n[ACT] Type ann@shop.test", "step 2"),
    ],
)
def test_a_signal_retells_an_action_whole_or_names_its_step(bench, steps, moment):
    fixed = bench.fixed("C-006", Steps=steps, Failure_Signals="nothing happens")
    assert fixed == {"Failure_Signals": f"nothing happens; 5xx response or console error after {moment}"}


@pytest.mark.parametrize(("code", "column"), [("C-004", "Cross_Layer_Checks"), ("C-006", "Failure_Signals")])
def test_a_case_that_provokes_an_outage_is_not_told_to_expect_none(bench, code, column):
    cells = {"Preconditions": "The API is mocked to return 503", "Steps": "[ACT] click 'Save'", column: ""}
    assert "5xx" not in str(fixed := bench.fixed(code, **cells)) and "2xx" not in str(fixed)


def test_a_signal_from_a_step_says_when_it_applies(bench):
    steps = "1. Open the shelf\n2. Verify the banner is shown\n3. Close it"
    signals = bench.fixed("C-006", Steps=steps, Assertions="", Failure_Signals="")["Failure_Signals"]
    assert signals.startswith("the banner is not shown (step 2); ")


def test_no_signal_is_made_up_for_a_case_that_cannot_run(bench):
    assert bench.fixed("C-006", Steps="[MANUAL-BLOCKED] no data", Failure_Signals="") == {}


@pytest.mark.parametrize(
    ("title", "steps", "cleanup"),
    [
        ("Look", "1. Open the shelf\n2. Click on History", "none"),
        ("Create new shelf", "1. Click 'Add'\n2. Click 'Create'", "Delete the shelf created in step 2"),
        ("Delete shelf", "1. Click Delete\n2. Confirm", "Recreate the shelf deleted in step 1"),
        ("Rename", "1. Edit shelf name\n2. Save", "Restore the original values changed in step 1"),
        ("Buy", "[ACT] click 'Place order'", "Cancel the order"),
        ("Limits", "1. Try to upload a file", "If it was accepted, delete the file uploaded in step 1"),
        ("Archive", "[HTTP] POST /api/shelves/archive with the token", None),
        ("Two", "1. Create a shelf\n2. Create another shelf", "Delete the shelf created in steps 1 and 2"),
        ("Unsent", "1. Click 'Invite people'\n2. Verify the form opens", None),
        ("Like", "1. Click 'Like'", None),
        ("Time", "1. Log 2 hours", None),
        ("Unknown button", "1. Click the heart\n2. Verify the shelf is saved", None),
        ("Terse", "1. Ten percent off > Verify", None),
        ("Unclear", "1. Open the shelf\n2. Click Apply", None),
    ],
)
def test_cleanup_undoes_what_the_steps_do(bench, title, steps, cleanup):
    assert bench.fixed("C-007", Title=title, Steps=steps, Cleanup="").get("Cleanup") == cleanup
