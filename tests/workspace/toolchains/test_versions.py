import pytest
from hypothesis import given
from hypothesis import strategies as st

from qflow.workspace.toolchains import provide, versions


@pytest.mark.parametrize(
    ("wanted", "inside", "outside"),
    [
        ("20", "20.19.1", "21.0.0"),
        ("20.x", "20.0.0", "19.9.9"),
        ("v22.3.0\r\n", "22.3.0", "22.3.1"),
        ("3.1", "3.1.4", "3.10.0"),
        ("3.11.*", "3.11.9", "3.12.0"),
        (">= 18", "24.1.0", "17.9.0"),
        (">20", "21.0.0", "20.9.0"),
        (">=3.9, <3.12", "3.11.9", "3.12.0"),
        ("^20.10", "20.19.0", "20.9.0"),
        ("~20.10.1", "20.10.9", "20.11.0"),
        ("~=3.10", "3.13.0", "3.9.0"),
        ("18 - 20", "20.19.0", "21.0.0"),
        ("^18 || ^22", "22.1.0", "20.0.0"),
        ("lts/Iron", "20.1.0", "22.0.0"),
    ],
)
def test_ranges(wanted, inside, outside):
    def allows(version):
        return any(versions.first_in(f"v{version}") in span for span in versions.parse(wanted))

    assert (allows(inside), allows(outside)) == (True, False)


@pytest.mark.parametrize("wanted", ["", "pypy3.10", "3.13t", "${{ matrix.node }}", "20 ||", "../20", "20 " * 50])
def test_what_is_no_range_allows_nothing(wanted):
    assert versions.parse(wanted) == ()


@given(st.text("0123456789.x*<>=^~|, -v/", max_size=20))
def test_only_numbers_reach_the_installer(wanted):
    for span in versions.parse(wanted):
        assert set(span.constraint + span.label) <= set("0123456789.<>=,a-")


def test_outside_the_image_the_machine_has_the_last_word():
    assert provide("node", "8") is None
