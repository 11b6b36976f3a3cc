import pytest
from hypothesis import given
from hypothesis import strategies as st

from qflow.suites.derive.opposites import opposites
from qflow.suites.derive.phrases import ENGLISH
from qflow.suites.derive.step_effects import LOOKING, parse
from qflow.text.words import vocabulary

STEPS = [(effect, example) for effect, forms in ENGLISH["steps"].items() for _, example in forms]


@pytest.mark.parametrize(("effect", "example"), STEPS)
def test_each_form_of_a_step_reads_its_example(effect, example):
    assert [part.effect for part in parse(example)] == [effect]


@pytest.mark.parametrize(
    ("step", "only_looks"),
    [("Press F5", True), ("Go back", True), ("Open the start page", True), ("Log out of every device", False)],
)
def test_a_form_of_the_live_run_counts_only_if_it_leaves_no_word_open(step, only_looks):
    assert all(part.effect in LOOKING for part in parse(step)) is only_looks


@pytest.mark.parametrize(("example", "opposite"), [each[2:] for each in ENGLISH["statements"]["opposites"]])
def test_each_form_of_a_statement_reads_its_example(example, opposite):
    assert opposites(example) == [opposite]


@pytest.mark.parametrize("more", [" and {} the fee", ", {} it", " > {}", ". {} the fee", " ({} it first)", " then {}"])
@pytest.mark.parametrize("verb", ["waive", "delete"])
def test_no_step_that_goes_on_to_do_more_passes_for_a_look(more, verb):
    readings = {example: parse(example + more.format(verb)) for _, example in STEPS}
    assert [example for example, parts in readings.items() if all(part.effect in LOOKING for part in parts)] == []


WORDS = vocabulary("the list is not and or , > ( ) ' shows Open verify no : to =")


@given(st.lists(st.sampled_from(sorted(WORDS)), max_size=9).map(" ".join))
def test_any_words_give_parts_and_signals_that_stay_one_item(text):
    assert all(part.effect for part in parse(text))
    assert not any({",", ";"} & {*signal} for signal in opposites(text))
