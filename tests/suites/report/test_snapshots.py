"""Whole reports, as a reader sees them."""

import re

import pytest

from tests.suites.builders import CART, case, review, suite, write

CASES = (
    case(1),
    case(2, Assertions="[DOM] 'Cart' heading is visible\n[STATE] the cart works correctly"),
    case(3, Priority="", Steps="[NAV] {{FRONT_URL}}/page-3\nlook at shelf 3"),
    case(4, ID="CART-001", Cleanup=""),
)


@pytest.mark.parametrize(("format", "suffix"), [("text", "txt"), ("markdown", "md")])
@pytest.mark.parametrize(("name", "arguments"), [("review", ()), ("fix", ("--fix", "--ci"))])
def test_the_report(tmp_path, snapshot, name, arguments, format, suffix):
    report = review(write(tmp_path, {CART: suite(*CASES)}), *arguments, format=format).out
    snapshot(f"{name}.{suffix}", re.sub(r"\d{4}-\d\d-\d\d", "2030-02-01", report))
