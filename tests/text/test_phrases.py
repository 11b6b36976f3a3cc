from hypothesis import given, settings
from hypothesis import strategies as st

from qflow.text.phrases import Phrases


def test_whole_words_plurals_and_gaps():
    phrases = Phrases(["tool", "no * change"])
    assert [found[0] for found in phrases.find_all("Tools, toolbox, no UI\nor API changes")] == [
        "Tools",
        "no UI\nor API changes",
    ]
    assert not phrases.find("no risk. A change") and not Phrases([]).find("tool")
    assert phrases.opens("**Tool** use") and phrases.is_all_of(" Tool. ") and not phrases.is_all_of("a tool")


@settings(derandomize=True)
@given(st.text("ab.(+[\\ ").filter(str.strip))
def test_a_phrase_is_text_and_no_pattern(phrase):
    assert Phrases([phrase]).find(f"x {phrase} y")
    assert not Phrases([phrase]).find("x y")
