import pytest

from tests.suites.rules.support import operation

ADD = "mutation { addItem(command: {}) { id } }"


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
        ("Rename", "Edit shelf name ¶ Save", "Restore the shelf name to what it was before step 1"),
        ("Reviews", "Disable 'Reviews' ¶ Save", "Restore 'Reviews' to what it was before step 1"),
        ("Shelve", "Open the shelf ¶ Click Archive ¶ Confirm", "Restore the status to what it was before step 2"),
        ("Hand over", "Assign the order to Ann", "Restore the assignment to what it was before step 1"),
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
        ("Lock", "Sign in with a wrong password", None),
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
        ("Tries", "Log in five times", None),
        ("Top up", "Click 'Add credit' ¶ Enter 5 ¶ Save", "Delete the credit created in step 3"),
        ("Aside", "Go to the desk (cancel the loan first)", None),
        ("Gerund", "[ASSERT] Verify deleting a row empties the list", None),
        ("Label", "Identify the reader as a donor", None),
        ("Devices", "Log out of all devices", None),
        ("Keys", "Add correct name and PIN", None),
        ("Focus", "Activate the tab", None),
        ("Keep", "Save the rules ¶ Set the fee to 2", "Restore the fee to what it was before step 2"),
        ("Cache", "[HTTP] GET /api/cache/flush", "none"),
        ("Cache", "[REST GET /api/cacheFlush]", "none"),
        ("Job", "[NAV] {{BACK_URL}}/jobs?action=purge", "none"),
        ("Tools", "Navigate to Tools > Purge Logs", "none"),
        ("Secret", "[NAV] {{BACK_URL}}/secrets/7/reveal", "none"),
        ("Tab", "Click the Mute tab", "none"),
        ("Invoice", operation("query { mintInvoice(id: 1) { id } }"), "none"),
        ("Quantity", "Type 3 in 'Quantity'", "none"),
        ("Mixed", "Set the limit to 2 ¶ Click 'Go'", "Restore the limit to what it was before step 1"),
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
    cells = {"Steps": "Open the page", "Assertions": f"[DOM] {outcome}", "Cleanup": ""}
    assert (bench.fixed if is_written else bench.offered)("C-007", **cells) == {"Cleanup": "none"}
    assert bool(bench.fixed("C-007", **cells)) is is_written


@pytest.mark.parametrize(
    ("preconditions", "is_written"), [("Search is enabled; a shelf exists", True), ("Lend a book to Ann", False)]
)
def test_what_the_preconditions_order_is_not_undone_by_none(bench, preconditions, is_written):
    cells = {"Preconditions": preconditions, "Steps": "Open the shelf", "Cleanup": ""}
    assert (bench.fixed if is_written else bench.offered)("C-007", **cells) == {"Cleanup": "none"}


@pytest.mark.parametrize(
    ("steps", "cleanup"),
    [
        ("Open a shelf ¶ Select a genre ¶ Save", "Restore the values that step 2 changed"),
        ("Add a note to the loan", "Remove the note added in step 1"),
        ("Set Due date to Monday ¶ Set the fee to 2", "Restore 'Due date' and the fee to what they were before step 1"),
    ],
)
def test_cleanup_names_what_the_steps_name(bench, steps, cleanup):
    assert bench.fixed("C-007", Title="Loan", Steps=steps.replace(" ¶ ", "\n"), Cleanup="") == {"Cleanup": cleanup}


@pytest.mark.parametrize(("title", "is_written"), [("GraphQL search", True), ("Database", False)])
def test_only_a_graphql_query_is_known_to_read(bench, title, is_written):
    assert bool(bench.fixed("C-007", Title=title, Steps="Run the query", Cleanup="")) is is_written
