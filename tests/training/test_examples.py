from random import Random

from qflow.comments.classify.kinds import LEARNED
from training.examples import load, varied


def test_every_kind_has_examples_and_variations_keep_to_the_kinds():
    examples = load()
    assert {example.kinds[0] for example in examples} == set(LEARNED)
    assert all(each.remark.text and set(each.kinds) <= set(LEARNED) for each in varied(examples, Random(0)))
