from hypothesis import given, settings
from hypothesis import strategies as st

from qflow.text.diffs import changed_lines, differences, file_diff
from qflow.text.splices import Splice, spliced


@settings(derandomize=True)
@given(st.text("abc\n"), st.text("abc\n"))
def test_the_differences_turn_old_into_new(old, new):
    assert spliced(old, [Splice(gone.start, gone.stop, new[put]) for gone, put in differences(old, new)]) == new


def test_changed_lines_are_not_mistaken_for_headers():
    assert list(changed_lines(["a", "-- b"], ["a", "@@ c"])) == ["--- b", "+@@ c"]


def test_a_file_without_a_last_line_break():
    assert file_diff("f", "a\n", "b") == "--- a/f\n+++ b/f\n@@ -1 +1 @@\n-a\n+b\n\\ No newline at end of file\n"
