import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from qflow.text.sentences import sentence_spans, sentences
from qflow.text.splices import Span


@pytest.mark.parametrize(
    "expected",
    [
        ["It boots.", "Does it stop?", "**Yes.**"],
        ["Use a guest (e.g. Fedora) vs. RHEL 9.4.", "Then wait."],
        ["Run `make. All` first.", "“Save” comes next."],
        ["See the docs. and more"],
    ],
)
def test_sentences(expected):
    assert sentences(" \n".join(expected)) == expected


def test_a_hasty_comment_and_a_part_of_a_text():
    assert sentences("typo. fix it, i.e. drop it", any_case=True) == ["typo.", "fix it, i.e. drop it"]
    assert sentence_spans("No. One. Two. Out", Span(4, 13)) == [(4, 8), (9, 13)]


@settings(derandomize=True)
@given(st.text("aB.?` \n(e"), st.booleans())
def test_only_white_space_is_lost(text, any_case):
    assert " ".join(sentences(text, any_case=any_case)) == " ".join(text.split())
