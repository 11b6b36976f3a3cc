"""C-007: a case says how to undo what it did, or that there is nothing to undo."""

from collections.abc import Iterator, Sequence
from itertools import pairwise, takewhile
from typing import NamedTuple

from qflow.suites.cases import Case, Column
from qflow.suites.edits import CellEdit
from qflow.suites.rules.base import RuleContext
from qflow.suites.rules.common.intent import is_negative
from qflow.suites.rules.completeness.expectations import expectations
from qflow.suites.rules.completeness.step_effects import (
    STATUS_CHANGES,
    StepEffect,
    StepPart,
    mentions_change,
    step_parts,
)
from qflow.suites.rules.completeness.step_references import steps_named
from qflow.suites.script import Line
from qflow.suites.script.actions import CREATING, DELETING
from qflow.suites.script.prose import LABEL, LINKING, prose_of, quotations, without_asides
from qflow.text.words import stem, vocabulary, words

_ARTICLES = vocabulary("a an the new another")
_MAKING = CREATING | {"new"}
_MAKES = (StepEffect.CREATES, StepEffect.OPENS_FORM)
_SWITCHING = vocabulary("enable disable toggle")
_LONGEST_NAME = 3
_PASSIVE = vocabulary("is are was were been be gets get now")
# What can be done to something by only looking at it.
_SEEN = vocabulary(
    "displayed listed rendered loaded opened closed expanded collapsed sorted ordered filtered grouped highlighted "
    "focused selected redirected returned enabled disabled aligned formatted labelled labeled announced truncated "
    "masked required populated prefilled included excluded limited logged signed denied unchanged defined"
)
_MOVES = vocabulary("increase decrease increment decrement persist become drop mark disappear new sent paid sold made")
# A form that asks for one of these makes a record, where "Add funds" only changes one.
_NAMING = vocabulary("name title email create new")


class _Cleanup(NamedTuple):
    text: str = ""
    # Why it is only offered.
    doubt: str = ""


def add_cleanup(case: Case, _: RuleContext) -> Iterator[CellEdit]:
    text, doubt = _cleanup_for(case)
    if text:
        yield CellEdit.whole(case, Column.CLEANUP, text).offered(doubt)


def _cleanup_for(case: Case) -> _Cleanup:
    parts = step_parts(case) if expectations(case) else []
    acts = [part for part in parts if part.effect is not StepEffect.READS]
    if not parts or any(part.verb in DELETING for part in acts):
        return _Cleanup()
    if all(part.effect is StepEffect.INPUTS for part in acts):
        return _nothing_to_undo(case, acts)
    # What follows a creation fills in the new thing, and goes when that is deleted.
    first = next((at for at, part in enumerate(acts) if part.effect in _MAKES), len(acts))
    removal = _removal(case, acts[first:])
    restoration = _restoration(case, acts[:first])
    makes = first < len(acts) or not _MAKING.isdisjoint([*words(case.title), *(part.verb for part in acts)])
    if makes and not removal:
        return _Cleanup()
    text = "; ".join(filter(None, (removal, restoration)))
    text = text[:1].upper() + text[1:]
    if unknown := [part.step for part in acts if part.effect is StepEffect.UNKNOWN]:
        return _Cleanup(text, f"{steps_named(case, unknown)} may change something else too")
    if any(part.effect is StepEffect.OPENS_FORM for part in acts) and _NAMING.isdisjoint(words(case[Column.STEPS])):
        return _Cleanup(text, "the form may change something rather than create it")
    if is_negative(case):
        return _Cleanup(text, "the product may refuse the change")
    # Once the new thing is stored, a further change may be to something else.
    saved = next((at for at in range(first, len(acts)) if acts[at].effect is StepEffect.SAVES), first)
    is_unsure = any(part.effect is StepEffect.SETS for part in acts[saved:]) or (first and not restoration)
    return _Cleanup(text, "the steps may change something else too" if is_unsure else "")


def _nothing_to_undo(case: Case, inputs: Sequence[StepPart]) -> _Cleanup:
    outcomes = " ".join(each.line.prose for each in expectations(case))
    opening = [
        " ".join(words(line)[:1]) for line in (case.title, *case[Column.PRECONDITIONS].replace(";", "\n").split("\n"))
    ]
    if not CREATING.isdisjoint(opening) or (inputs and mentions_change(outcomes)):
        return _Cleanup()
    if inputs:
        return _Cleanup("none", f"what {steps_named(case, (part.step for part in inputs))} enters may be saved at once")
    is_unsure = any(_may_be_a_change(words(prose_of(each.text))) for each in expectations(case))
    return _Cleanup("none", "an expected result may be a change that stays" if is_unsure else "")


def _may_be_a_change(outcome: Sequence[str]) -> bool:
    """Opening a message can mark it as read: steps only look if their outcomes, too, are only things seen."""
    done = {word for before, word in pairwise(outcome) if before in _PASSIVE and word.endswith("ed")}
    return bool(done - _SEEN) or not {*map(stem, _MOVES)}.isdisjoint(map(stem, outcome))


def _removal(case: Case, acts: Sequence[StepPart]) -> str:
    made: dict[str, list[Line]] = {}
    for at, part in enumerate(acts):
        if part.effect is StepEffect.CREATES:
            made.setdefault(_thing(part.rest), []).append(part.step)
        elif part.effect is StepEffect.OPENS_FORM:
            if not (saves := [later.step for later in acts[at:] if later.effect is StepEffect.SAVES]):
                return ""
            verb, *titled = words(without_asides(case.title).partition(" — ")[0].partition(" - ")[0]) or [""]
            named = [word for word in part.rest if word not in ("button", "toolbar")] or titled * (
                verb in ("create", "add")
            )
            made.setdefault(_thing(("the", *named)), []).append(saves[0])
    # In reverse, so that nothing is removed while something else still refers to it.
    removals = [
        f"the {thing} created in {steps_named(case, steps)}" if thing else f"what {steps_named(case, steps)} created"
        for thing, steps in reversed(made.items())
    ]
    return f"delete {', then '.join(removals)}" if removals else ""


def _thing(rest: Sequence[str]) -> str:
    """The noun after "create", if an article shows that there is one and a preposition or the end closes it."""
    name = [word for word in takewhile(lambda word: word not in LINKING and word != "§", rest) if word not in _ARTICLES]
    has_article = bool(rest) and rest[0] in _ARTICLES
    return " ".join(name) if has_article and len(name) <= _LONGEST_NAME and all(map(str.isalpha, name)) else ""


def _restoration(case: Case, acts: Sequence[StepPart]) -> str:
    """Only where a step says that it changes something, which must then have been there before."""
    changes = [part for part in acts if part.effect in (StepEffect.SETS, StepEffect.INPUTS)]
    if not any(part.effect is StepEffect.SETS for part in changes):
        return ""
    steps = steps_named(case, (part.step for part in changes))
    if all(part.verb in STATUS_CHANGES for part in changes):
        return f"restore the status from before {steps}"
    if all(part.verb == "assign" for part in changes):
        return f"restore the assignment from before {steps}"
    # A label right after the verb names the setting: "Disable 'Reviews'".
    labels = {
        quotations(part.step.text)[0]
        if part.rest[:1] == (LABEL,) and part.verb in _SWITCHING and part.step.words[0] == part.verb
        else ""
        for part in changes
    }
    if len(labels) == 1 and (label := labels.pop()):
        return f"set '{label}' back to what it was before {steps_named(case, [changes[0].step])}"
    return f"restore the values that {steps} changed"
