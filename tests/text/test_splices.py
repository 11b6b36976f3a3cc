import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from qflow.text.splices import Splice, first_line_break, spliced


@settings(derandomize=True)
@given(st.lists(st.tuples(st.text(min_size=1), st.text(), st.text()), max_size=6), st.booleans())
def test_only_the_stretches_change(parts, as_bytes):
    form = str.encode if as_bytes else str
    old, splices = "", []
    for kept, gone, put in parts:
        splices.append(Splice(len(form(old + kept)), len(form(old + kept + gone)), put))
        old += kept + gone
    assert spliced(form(old), splices[::-1]) == form("".join(kept + put for kept, _, put in parts))


def test_insertions_keep_their_order_and_take_the_line_break():
    splices = [Splice(3, 3, "z\n"), Splice(3, 3, "b\n"), Splice(3, 3, "z\n")]
    assert spliced("a\r\n", splices, first_line_break("a\r\n")) == "a\r\nz\r\nb\r\n"


def test_overlapping_splices_are_refused():
    assert Splice(0, 2).overlaps(Splice(1, 3)) and not Splice(0, 2).overlaps(Splice(2, 3))
    with pytest.raises(ValueError, match="overlaps"):
        spliced("abc", [Splice(0, 2), Splice(1, 3)])
