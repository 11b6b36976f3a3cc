import pytest

from qflow.suites.findings import Severity
from qflow.suites.rules.completeness.negation import opposites
from tests.suites.builders import CART, case, configured, review, suite, write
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


def test_no_cross_layer_check_is_made_up_for_a_click(bench):
    cells = {"Steps": "1. Add a comment\n2. Click Save", "Cross_Layer_Checks": "—"}
    assert bench.findings("C-004", **cells)
    assert bench.fixed("C-004", **cells) == bench.offered("C-004", **cells) == {}


def test_a_status_check_is_only_offered(bench):
    cells = {"Steps": "[HTTP] PUT /api/shelves/7", "Cross_Layer_Checks": ""}
    assert bench.fixed("C-004", **cells) == {}
    assert bench.offered("C-004", **cells) == {"Cross_Layer_Checks": "[API] PUT /api/shelves/7 returns 2xx"}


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
    ("assertion", "signals"),
    [
        ("the badge is hidden", ["the badge is not hidden"]),
        ("the coupon is not applied", ["the coupon is applied"]),
        ("the coupon is no longer valid", ["the coupon is still valid"]),
        ("the list shows 'Name is missing'", ["the list does not show 'Name is missing'"]),
        ("the rows display (newest first)", ["the rows do not display"]),
        ("stock doesn't change", ["stock does change"]),
        ("dialog closed; list updated", ["dialog not closed", "list not updated"]),
        ("the form opens and the name is empty", ["the form does not open", "the name is not empty"]),
        ("all rows are selected", ["not all rows are selected"]),
        ("each row has a price", ["not every row has a price"]),
        ("the order has been paid", ["the order has not been paid"]),
        ("no banner is shown", ["banner is shown"]),
        ("only the best coupon is applied", ["something other than the best coupon is applied"]),
        ("the link is hidden or disabled", ["the link is neither hidden nor disabled"]),
        ("HTTP 404 response", ["the HTTP status is not 404"]),
        ("data.cart.id is non-null", ["data.cart.id is null"]),
        ("total = 3", ["total is not 3"]),
        ("a toast appears: 'Saved'", ["a toast does not appear"]),
        ("the message indicates the id is required", []),
        ("the total is the sum of price and tax", []),
        ("the row is red if it is late", []),
        ("the form closes or an error is shown", []),
        ("it can be updated", []),
        ("name, price shown", []),
        ("readers who are barred are hidden", []),
        ("a note says the id is required", []),
        ("the button is hidden, for guests", []),
        ("zero errors are shown", []),
        ("the change history", []),
        ("the state is 'Lent' (or 'Held')", []),
        ("the menu is hidden (on phones)", []),
        ("no rows are missing, except old ones", []),
        ("in stock the dot is green; otherwise the dot is red", []),
        ("HTTP 200 or 204", []),
        ("HTTP 200/204", []),
        ("nothing is listed twice", []),
        ("all cells are not locked", []),
        ("the picker indicates no file selected", []),
    ],
)
def test_the_opposite_of_an_expectation(assertion, signals):
    assert opposites(assertion) == signals


def test_signals_come_from_the_assertions(bench):
    assertions = "[DOM] the badge is hidden\n[DOM] the page works correctly\n[STATE] the basket is empty"
    fixed = bench.fixed("C-006", Assertions=assertions, Failure_Signals="")
    assert fixed == {"Failure_Signals": "the badge is not hidden; the basket is not empty"}


def test_a_signal_does_not_repeat_the_one_that_is_there(bench):
    cells = {"Assertions": "[DOM] the badge is hidden\n[DOM] 'Paid' is shown", "Failure_Signals": "no 'Paid' label"}
    assert bench.fixed("C-006", **cells) == {"Failure_Signals": "no 'Paid' label; the badge is not hidden"}
    assert bench.fixed("C-006", Assertions="[DOM] the badge is hidden", Failure_Signals="badge not hidden") == {}


def test_a_signal_from_a_step_says_when_it_applies(bench):
    steps = "1. Open the shelf\n2. Verify the banner is shown\n3. Close it > Verify hidden"
    signals = bench.fixed("C-006", Steps=steps, Assertions="", Failure_Signals="")["Failure_Signals"]
    assert signals == "the banner is not shown (step 2); not hidden after “Close it” (step 3)"


@pytest.mark.parametrize(
    ("code", "column"), [("C-004", "Cross_Layer_Checks"), ("C-006", "Failure_Signals"), ("C-007", "Cleanup")]
)
@pytest.mark.parametrize("steps", ["1. Open the shelf", "[HTTP] PUT /api/shelves/7", "[MANUAL-BLOCKED] no data"])
def test_a_case_that_asserts_nothing_gets_no_derived_text(bench, code, column, steps):
    cells = {"Steps": steps, "Assertions": "", column: ""}
    assert bench.fixed(code, **cells) == bench.offered(code, **cells) == {}


@pytest.mark.parametrize(
    ("title", "steps", "cleanup"),
    [
        ("Look", "Open the shelf ¶ Click the History tab ¶ Verify the list is sorted", "none"),
        ("Find", "Log in ¶ Type lamp in the search ¶ Click 'Search' ¶ Press Escape", "none"),
        ("Ask", "[HTTP] GET /api/shelves ¶ [HTTP] POST /api/shelves/search ¶ [STATUS] 200", "none"),
        ("Query", operation("query { cart { id } }"), "none"),
        ("Create new shelf", "Click 'Add' ¶ Enter a name ¶ Click 'Create'", "Delete the shelf created in step 3"),
        ("Two", "Create a shelf ¶ Create a pen", "Delete the pen created in step 2, then the shelf created in step 1"),
        ("Rename", "Edit shelf name ¶ Save", "Restore the values that step 1 changed"),
        ("Reviews", "Disable 'Reviews' ¶ Save", "Set 'Reviews' back to what it was before step 1"),
        ("Shelve", "Open the book ¶ Click Archive ¶ Confirm", "Restore the status from before step 2"),
        ("Hand over", "Assign the order to Ann", "Restore the assignment from before step 1"),
    ],
)
def test_cleanup_is_written_when_every_step_is_understood(bench, title, steps, cleanup):
    assert bench.fixed("C-007", Title=title, Steps=steps.replace(" ¶ ", "\n"), Cleanup="") == {"Cleanup": cleanup}


@pytest.mark.parametrize(
    ("title", "steps", "offer"),
    [
        ("Pay", "[ACT] Click 'Capture'", None),
        ("Moderate", "Click Ban in the Users tab", None),
        ("Reserve", "[ACT] Click 'Book now'", None),
        ("Leave", "[NAV] {{FRONT_URL}}/unsubscribe", None),
        ("Complain", "Open a dispute", None),
        ("Time", "Log 2 hours", None),
        ("Void", "Open the invoice and void it", None),
        ("Both", "Click 'Back' and 'Discard'", None),
        ("Arrive", "Check in the guest", None),
        ("Token", "Refresh the API token", None),
        ("Address", "[ACT] Verify the email address", None),
        ("Link", "Open the link in the message", None),
        ("Lock", "Sign in with a wrong password", "none"),
        ("Pay in", "Record a payment", None),
        ("Rights", "Verify that you can ban a user", None),
        ("Change", operation(ADD), None),
        ("Unsent", "Click 'Invite people' ¶ Verify the form opens", None),
        ("Form", "Set the colour ¶ Click 'Create'", None),
        ("Delete shelf", "Click Delete ¶ Confirm", None),
        ("Sentences", "Open the invoice. Void it.", None),
        ("Drag", "Sort the list by dragging a row up", None),
        ("Remark", "Note 'call back' on the reader", None),
        ("Stocktake", "Count 12 copies", None),
        ("Others", "Wait until the clerk has refunded the fee", None),
        ("Database", "Run the query UPDATE loans SET due = 0", None),
        ("Tries", "Log in five times", "none"),
        ("Top up", "Click 'Add credit' ¶ Enter 5 ¶ Save", "Delete the credit created in step 3"),
        ("Aside", "Go to the desk (cancel the loan first)", None),
        ("Gerund", "[ASSERT] Verify deleting a row empties the list", None),
        ("Label", "Identify the reader as a donor", None),
        ("Devices", "Log out of all devices", "none"),
        ("Quantity", "Type 3 in 'Quantity'", "none"),
        ("Mixed", "Set the limit to 2 ¶ Click 'Go'", "Restore the values that step 1 changed"),
        ("Invalid shelf is rejected", "Create a shelf", "Delete the shelf created in step 1"),
    ],
)
def test_anything_less_certain_is_offered_or_left(bench, title, steps, offer):
    cells = {"Title": title, "Steps": steps.replace(" ¶ ", "\n"), "Cleanup": ""}
    assert bench.fixed("C-007", **cells) == {}
    assert bench.offered("C-007", **cells).get("Cleanup") == offer


@pytest.mark.parametrize(
    ("outcome", "is_written"),
    [("the text is displayed", True), ("the unread count decreases", False), ("the code is consumed", False)],
)
def test_none_is_only_offered_when_an_outcome_may_be_a_change(bench, outcome, is_written):
    cells = {"Steps": "Open the message", "Assertions": f"[DOM] {outcome}", "Cleanup": ""}
    assert (bench.fixed if is_written else bench.offered)("C-007", **cells) == {"Cleanup": "none"}
    assert bool(bench.fixed("C-007", **cells)) is is_written


@pytest.mark.parametrize(
    ("config", "api", "flagged"),
    [({}, "xAPI", True), ({}, "ShopQL", False), ({"ShopQL": "GraphQL"}, "ShopQL", True), ({"a": "b"}, "xAPI", False)],
)
def test_config_replaces_the_products_own_terms(tmp_path, config, api, flagged):
    files = {CART: suite(case(1, Steps=f"[ACT] call addItem through {api}"))} | (config and configured(terms=config))
    assert (("CART-001", "C-005") in review(write(tmp_path, files)).found) is flagged
