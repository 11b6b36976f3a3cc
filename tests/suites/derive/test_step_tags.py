import pytest


@pytest.mark.parametrize(
    "step",
    [
        "Return the book",
        "Proceed with the payment",
        "Go to the desk and waive the fee",
        "Verify the reader",
        "Verify the fee is 2 and waive it",
        "Search results are shown",
        "Record saved",
        "Type of account is Business",
        "Select all is disabled",
        "Wait for the form, then send it",
    ],
)
def test_a_step_that_does_not_bear_out_its_first_word_gets_no_tag(bench, step):
    assert bench.fixed("D-001", Steps=f"{step}\n[ACT] click 'Go'") == {}
