import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from qflow.text.words import content_words, overlap, split_camel_case, stem


@pytest.mark.parametrize(
    "forms", ["migrate migrated migration migrates", "vm vms", "category categories", "address addresses"]
)
def test_forms_of_a_word_share_a_stem(forms):
    assert len({stem(word) for word in forms.split()}) == 1


def test_content_words_keep_figures_and_drop_filler():
    assert content_words("Please move the VMs to Tier 2, a must") == {"move", "vm", "tier", "2"}
    assert content_words(split_camel_case("maxRetryCount")) == content_words("max retries count")


@settings(derandomize=True)
@given(st.text(), st.text())
def test_overlap_is_a_symmetric_share(one, other):
    first, second = content_words(one), content_words(other)
    assert 0 <= overlap(first, second) == overlap(second, first) <= 1
    assert content_words(f"{one} {other}") == first | second
