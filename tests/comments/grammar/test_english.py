"""Every example holds, and every entry of the lexicon and every form is needed by some example."""

import re
from dataclasses import fields
from itertools import product
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from qflow.comments.grammar.english import FORMS, LEXICON, STRENGTHS, Grammar, Prose, english, yaml_data
from qflow.comments.grammar.intents import Phrase
from qflow.comments.grammar.orders import read_orders
from qflow.comments.grammar.templates import Lexicon
from qflow.comments.grammar.tokens import tokenise

CLASSES, GROUPS = yaml_data(LEXICON), yaml_data(FORMS)
WORDINGS = yaml_data(Path(__file__).with_name("wordings.yaml"))


def expanded(text):
    parts = [part.split("|") for part in re.split(r"[{}]", text)]
    return ["".join(choice).replace("\\n", "\n") for choice in product(*parts)]


def shown(value):
    if isinstance(value, tuple | list):
        return ",".join(map(shown, value))
    return (f'"{value.text}"' if value.is_quoted else value.text) if isinstance(value, Phrase) else str(value)


def facts(prose, order):
    """`within` is for an order that has other words around it."""
    values = {field.name: getattr(order.intent, field.name) for field in fields(order.intent)}
    is_all = not any(prose.is_wordlike(position) for position in prose.whole if position not in order.place)
    manner = "hedged" if order.is_hedged else "question" if order.is_a_question else "firm"
    found = {type(order.intent).__name__, order.strength, manner, f"scope={order.scope}", "all" if is_all else "within"}
    return found | {f"{name}={shown(value)}" for name, value in values.items()} | set(filter(values.get, values))


def holds(example, grammar):
    text, expected = example
    prose = Prose(text, grammar=grammar)
    if isinstance(expected, str):
        return any(end == len(prose.tokens) for end, _ in prose.matcher.at(expected, 0))
    wanted = set(expected) if "within" in expected else {*expected, "all"}
    return any(wanted <= facts(prose, order) for order in read_orders(prose))


def split(reading):
    return re.findall(r'\w+="[^"]*"|list=.*|\S+', reading)


EXAMPLES = [
    *(
        (text, [group["intent"], *(f"{name}={shown(value)}" for name, value in values.items())])
        for group in GROUPS
        for text, values in group["examples"].items()
    ),
    *((text, split(reading)) for texts, reading in WORDINGS["orders"] for text in expanded(texts)),
    *((text, name) for name, texts in WORDINGS["phrases"].items() for text in expanded(texts)),
]


def test_every_example_holds():
    assert [example for example in EXAMPLES if not holds(example, english())] == []


def is_missed(grammar, first_keys):
    """Whether an example fails. One that has none of the keys that an entry starts with cannot have used it."""
    return any(not holds(example, grammar) for example, keys in KEYS if "" in first_keys or first_keys & keys)


KEYS = [(example, {key for token in Prose(example[0]).tokens for key in token.keys}) for example in EXAMPLES]


def without(entries, entry):
    if isinstance(entries, dict):
        return {meaning: without(listed, entry) for meaning, listed in entries.items()}
    return [other for other in entries if other != entry]


def first_keys(template):
    return set(Lexicon({**CLASSES, "ONE": [template]}).index("ONE"))


@pytest.mark.parametrize("name", CLASSES)
def test_disabling_any_entry_fails_an_example(name):
    entries = CLASSES[name]
    listed = [entry for each in entries.values() for entry in each] if isinstance(entries, dict) else entries
    grammars = {entry: Grammar({**CLASSES, name: without(entries, entry)}, GROUPS) for entry in listed}

    assert [entry for entry in listed if not is_missed(grammars[entry], first_keys(entry))] == []


def test_disabling_any_form_fails_an_example():
    unused = []
    for group, strength in product(GROUPS, STRENGTHS):
        for form in group.get(strength, ()):
            fewer = [{**each, strength: without(each[strength], form)} if each is group else each for each in GROUPS]
            grammar = Grammar(CLASSES, fewer)
            if all(holds(example, grammar) for example in EXAMPLES if example[1][0] == group["intent"]):
                unused.append(form)
    assert unused == []


WORDS = sorted({word for text, _ in EXAMPLES for word in text.split()})


@given(st.text(max_size=60) | st.lists(st.sampled_from(WORDS), max_size=12).map(" ".join))
def test_any_prose_gives_tokens_in_order_and_orders_within_them(text):
    starts = [token.start for token in tokenise(text)]
    assert starts == sorted(starts)
    assert all(order.place.stop <= len(starts) for order in read_orders(Prose(text)))
