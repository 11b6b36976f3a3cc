"""Whole reports, as a reader sees them."""

import re

import pytest

from tests.suites.builders import CART, case, review, suite, write

CASES = (
    case(1),
    case(2, Assertions="[DOM] 'Cart' heading is visible\n[STATE] the cart works correctly"),
    case(3, Priority="", Steps="[NAV] {{FRONT_URL}}/page-3\nlook at shelf 3"),
    case(4, ID="CART-001", Cleanup=""),
    case(5, Steps="[ACT] type 3 in 'Quantity'", Cleanup=""),
)
MANY = [case(number, Priority="", Assertions="[DOM] it works", Cleanup="") for number in range(1, 5)]
OWN = "Summary,Action,Result\nSign in,Open the form,It is shown\n,Submit,It works correctly\n"


@pytest.mark.parametrize(("format", "suffix"), [("text", "txt"), ("markdown", "md")])
@pytest.mark.parametrize(
    ("name", "text", "arguments"),
    [
        ("review", suite(*CASES[:4]), ()),
        ("fix", suite(*CASES), ("--fix", "--ci")),
        ("many", suite(*MANY), ()),
        ("own", OWN, ()),
    ],
    ids=["review", "fix", "many", "own"],
)
def test_the_report(tmp_path, snapshot, name, text, arguments, format, suffix):
    report = review(write(tmp_path, {CART: text}), *arguments, format=format).out
    snapshot(f"{name}.{suffix}", re.sub(r"\d{4}-\d\d-\d\d", "2030-02-01", report))
