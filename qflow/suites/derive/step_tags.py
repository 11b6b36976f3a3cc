"""The fix of D-001: gives a step the tag that its wording shows."""

from collections.abc import Iterator
from itertools import takewhile

from qflow.suites.cases import Case, Column
from qflow.suites.derive.phrases import is_state, split, word_class
from qflow.suites.derive.step_effects import LOOKING, StepEffect, parse
from qflow.suites.edits import CellEdit
from qflow.suites.rules.common.intent import runnable_steps
from qflow.suites.script import Line
from qflow.suites.script.actions import VERBS, clauses, is_check, kind_of


def edits(case: Case) -> Iterator[CellEdit]:
    steps = runnable_steps(case)
    for step in steps:
        tag = "" if step.tag else _tag(step)
        # A check that ends the steps belongs in Assertions, and a tag would only make it a D-006.
        if tag and not (tag == "ASSERT" and step is steps[-1]):
            yield CellEdit(Column.STEPS, step.start, step.start, f"[{tag}] ")


def _tag(step: Line) -> str:
    """The first verb proposes a tag, and the rest of the step must bear it out."""
    kind = kind_of(step)
    if kind in ("", "HTTP"):
        return kind
    if kind == "ACT":
        return kind if _is_an_order(step) else ""
    if kind == "ASSERT" and all(map(is_check, clauses(step.prose))) and _orders_nothing_more(step):
        return kind
    parts = parse(step.text)
    if kind == "NAV" and parts[0].effect is not StepEffect.NAVIGATES:
        return ""
    return kind if all(part.effect in LOOKING for part in parts[kind == "KEY" :]) else ""


def _is_an_order(step: Line) -> bool:
    """A statement such as "Search results are shown" only starts like an order."""
    first = clauses(step.prose)[0]
    said = split(f"{first.verb} {first.rest}")[1:]
    opening = next((at for at, word in enumerate(said) if word_class(word) not in ("word", "label")), len(said))
    has_verb = any(word_class(word) in ("be", "verb") for word in said[opening : opening + 1] if word.islower())
    # Up to any "that" or "and", an order has no "is".
    main_clause = takewhile(lambda word: word_class(word) not in ("other", "joint"), said)
    has_verb = has_verb or any(word_class(word) == "be" for word in main_clause)
    is_understood = parse(step.text)[0].effect is not StepEffect.UNKNOWN
    is_statement = has_verb or (opening == len(said) and any(map(is_state, said[-1:])))
    return first.verb in step.words[:5] and first.verb in VERBS and (is_understood or not is_statement)


def _orders_nothing_more(step: Line) -> bool:
    """Whether the step is one statement to verify, in whatever words."""
    parts = parse(step.text)
    is_statement = any(word_class(word) in ("be", "verb") for word in split(step.text)[2:])
    return step.words[0] == "verify" and len(parts) == 1 and is_statement
