import pytest

from qflow.suites.derive.opposites import opposites


@pytest.mark.parametrize(
    ("assertion", "signals"),
    [
        ("the badge is hidden", ["the badge is not hidden"]),
        ("the coupon is not applied", ["the coupon is applied"]),
        ("the coupon is no longer valid", ["the coupon is still valid"]),
        ("the list shows 'Name is missing'", ["the list does not show 'Name is missing'"]),
        ("the rows display (e.g. Emma)", ["the rows do not display"]),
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
        ("the message indicates the id is required", ["the message does not say that the id is required"]),
        ("the total is the sum of price and tax", ["the total is not the sum of price and tax"]),
        ("the row is red if it is late", []),
        ("the form closes or an error is shown", []),
        ("it can be updated", []),
        ("name, price shown", []),
        ("readers who are barred are hidden", []),
        ("a note claims the id is required", []),
        ("the button is hidden, for guests", []),
        ("zero errors are shown", []),
        ("the change history", []),
        ("the state is 'Lent' (or 'Held')", []),
        ("the menu is hidden (on phones)", []),
        ("no rows are missing, except old ones", []),
        ("in stock the dot is green; otherwise the dot is red", []),
        ("HTTP 200 or 204", []),
        ("HTTP 200/204", ["the HTTP status is not 200/204"]),
        ("nothing is listed twice", []),
        ("profile updates work fine", []),
        ("Returns matching results", []),
        ("the form opens and Should show a note", []),
        ("mail arrives with status LATE reason included", []),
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
