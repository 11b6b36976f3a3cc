import pytest
from hypothesis import given
from hypothesis import strategies as st

from qflow.landing.suggestions import Suggestion, parts_of

PADDING = "".join(f"pad{number}\n" for number in range(6))


def parts(old, new, current=None):
    return parts_of({"f": (old.encode(), new.encode())}, {"f": (current or old).encode()})


def test_changes_of_layout_can_each_be_accepted_alone():
    found = parts(f"a=1\n{PADDING}b=( 2 )\n", f"a = 1\n{PADDING}b = 2\n")
    assert [(part.first, part.new) for part in found] == [(1, ("a = 1",)), (8, ("b = 2",))]


def test_changes_that_only_work_together_are_one_suggestion():
    [part] = parts(f"import b\n{PADDING}import a\n", f"import a\n{PADDING}import b\n")
    assert (part.first, part.last) == (1, 8)


def test_changes_to_two_files_that_need_each_other_are_no_suggestion():
    files = dict.fromkeys("fg", (b"old\n", b"new\n"))
    assert parts_of(files, dict.fromkeys("fg", b"old\n")) == [None]


def test_a_suggestion_follows_its_lines_past_what_was_just_written():
    [part] = parts("a\nb\nc\n", "a\nb\nC\n", current="new\nnew\na\nB\nc\n")
    assert part == Suggestion("f", 5, ("c",), ("C",))
    assert parts("a\nb\n", "a\nB\n", current="a\nother\n") == [None]


@pytest.mark.parametrize(
    ("old", "new"),
    [("a\r\n", "a\n"), ("\ufeffa\n", "\ufeffb\n"), ("a\n", f"ghp_{'a1' * 18}\n"), ("a\n" * 200, "b\n" * 200)],
)
def test_what_a_comment_cannot_carry_exactly_is_no_suggestion(old, new):
    assert parts(old, new) == [None]


def test_the_fence_is_longer_than_any_in_the_text():
    [part] = parts("a\n", "```sh\nls\n```\n")
    assert part.block == "````suggestion\n```sh\nls\n```\n````"


LINES = st.lists(st.sampled_from(["a", "a ", "b", "(", ")", "", "c, d"]), min_size=1, max_size=20)


@given(LINES, LINES)
def test_accepting_every_part_makes_the_edit(old, new):
    found = parts(*("".join(f"{line}\n" for line in lines) for lines in (old, new)))
    if old != new:
        lines = [*old, ""]
        for part in sorted(found, key=lambda part: -part.first):
            assert part.old and tuple(lines[part.first - 1 : part.last]) == part.old
            lines[part.first - 1 : part.last] = part.new
        assert lines == [*new, ""]


def test_both_ends_of_a_long_string_change_their_quotes_together():
    [part] = parts(f"'''Start\n{PADDING}'''\n", f'"""Start\n{PADDING}"""\n')
    assert (part.first, part.last) == (1, 8)


def test_an_addition_at_the_end_is_made_on_the_last_line():
    assert parts("a\n", "a\n\nb\n") == [Suggestion("f", 1, ("a",), ("a", "", "b"))]
