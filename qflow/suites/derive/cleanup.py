"""The fix of C-007: says how to undo what a case did, or that there is nothing to undo."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from qflow.report.console import series
from qflow.suites.cases import Case, Column
from qflow.suites.derive.phrases import CHANGES, LISTS, base_of, is_state, split, word_class
from qflow.suites.derive.places import unknown_names
from qflow.suites.derive.step_effects import LOOKING, StepEffect, StepPart, actions, parse
from qflow.suites.derive.step_references import steps_named
from qflow.suites.edits import CellEdit
from qflow.suites.rules.common.intent import is_negative
from qflow.suites.rules.completeness.expectations import expectations
from qflow.suites.script import Line, parse_lines, script_of
from qflow.suites.script.actions import CREATING, DELETING, clauses, is_action
from qflow.text.words import vocabulary, words

Actions = Sequence[tuple[Line, StepPart]]

_MAKES = (StepEffect.CREATES, StepEffect.ADDS, StepEffect.OPENS_FORM)
_CHANGED = {StepEffect.SETS: "", StepEffect.SETS_STATUS: "the status", StepEffect.ASSIGNS: "the assignment"}
_UNDERSTOOD = (*_MAKES, *_CHANGED, StepEffect.INPUTS, StepEffect.SAVES)
# A form that asks for one of these makes a record, where "Add funds" only changes one.
_NAMING = vocabulary("name title email create new")
_MOST_NAMES = 4
_LONGEST_NAME = 3


class _Cleanup(NamedTuple):
    text: str = ""
    # Why it is only offered.
    doubt: str = ""


def edits(case: Case) -> Iterator[CellEdit]:
    text, doubt = _cleanup_for(case, actions(case)) if expectations(case) and script_of(case).steps else _Cleanup()
    if text:
        doubt = doubt or ("the preconditions have the tester do something" if _prepares_by_hand(case) else "")
        yield CellEdit.whole(case, Column.CLEANUP, text).offered(doubt)


def _prepares_by_hand(case: Case) -> bool:
    for line in parse_lines(case[Column.PRECONDITIONS].replace(";", "\n")):
        if any(is_action(clause.verb) and not clause.joint for clause in clauses(line.prose)):
            is_statement = any(word_class(word) in ("be", "verb") or is_state(word) for word in split(line.text)[1:4])
            if not is_statement and any(part.effect not in LOOKING for part in parse(line.text)):
                return True
    return False


def _cleanup_for(case: Case, acts: Actions) -> _Cleanup:
    said = {word.lower() for _, part in acts for word in part.words[:3]}
    if not DELETING.isdisjoint(said):
        return _Cleanup()
    if all(part.effect is StepEffect.INPUTS for _, part in acts):
        return _nothing_to_undo(case, acts)
    # What follows a creation fills in the new thing, and goes when that is deleted.
    first = next((at for at, (_, part) in enumerate(acts) if part.effect in _MAKES), len(acts))
    removal, restoration = _removal(case, acts[first:]), _restoration(case, acts[:first])
    if not removal and (first < len(acts) or not CREATING.isdisjoint([*words(case.title)[:1], *said])):
        return _Cleanup()
    text = "; ".join(filter(None, (removal, restoration)))
    return _Cleanup(text[:1].upper() + text[1:], _doubt(case, acts, first, bool(restoration)))


def _doubt(case: Case, acts: Actions, first: int, restores: bool) -> str:
    effects = [part.effect for _, part in acts]
    if unknown := [step for step, part in acts if part.effect not in _UNDERSTOOD]:
        return f"{steps_named(case, unknown)} may change something else too"
    if StepEffect.OPENS_FORM in effects and _NAMING.isdisjoint(words(case[Column.STEPS])):
        return "the form may change something rather than create it"
    if effects[0] is StepEffect.SAVES:
        return f"{steps_named(case, [acts[0][0]])} saves something that no step made"
    if is_negative(case) and first < len(acts):
        return "the product may refuse the change"
    # Once the new thing is stored, a further change may be to something else.
    saved = effects.index(StepEffect.SAVES, first) if StepEffect.SAVES in effects[first:] else first
    restored = {part.target for _, part in acts[:first] if part.effect is StepEffect.SETS}
    changes_more = any(part.effect in _CHANGED and part.target not in restored for _, part in acts[saved:])
    if changes_more or (first and not restores):
        return "the steps may change something else too"
    return ""


def _nothing_to_undo(case: Case, inputs: Actions) -> _Cleanup:
    steps = script_of(case).steps
    checks = [part.words for step in steps for part in parse(step.text) if part.effect is StepEffect.CHECKS]
    is_seen = all(map(_is_only_seen, [*checks, *(split(each.text) for each in expectations(case))]))
    if not CHANGES.isdisjoint(words(case.title)[:1]) or (inputs and not is_seen):
        return _Cleanup()
    if inputs:
        return _Cleanup("none", f"what {steps_named(case, (step for step, _ in inputs))} enters may be saved at once")
    if name := next(unknown_names(case), ""):
        return _Cleanup("none", f"“{name}” may name an action, and not a place")
    return _Cleanup("none", "" if is_seen else "an expected result may be a change that stays")


def _is_only_seen(outcome: Sequence[str]) -> bool:
    """Whether an outcome tells of no change, such as a visit that was counted."""
    predicates = [word for before, word in pairwise(outcome) if before in ("is", "are", "be", "been", "gets", "now")]
    states = {word for word in (*predicates, *outcome[-1:]) if is_state(word)}
    verbs = {
        word if before.endswith("s") and not base_of(word) else base_of(word) for before, word in pairwise(outcome)
    }
    return states <= LISTS["seen"] and LISTS["changing"].isdisjoint(verbs)


def _removal(case: Case, acts: Actions) -> str:
    made: dict[tuple[str, str], list[Line]] = {}
    for at, (step, part) in enumerate(acts):
        if part.effect in (StepEffect.CREATES, StepEffect.ADDS):
            verb = "added" if part.effect is StepEffect.ADDS else "created"
            made.setdefault((_noun(part.target), verb), []).append(step)
        elif part.effect is StepEffect.OPENS_FORM:
            if not (saves := [later for later, each in acts[at:] if each.effect is StepEffect.SAVES]):
                return ""
            titled = parse(case.title.partition(" (")[0])[0]
            name = _noun(part.target) or _noun(titled.target if titled.effect in _MAKES else "")
            made.setdefault((name, "created"), []).append(saves[0])
    # In reverse, so that nothing is removed while something else still refers to it.
    removals = [
        f"the {thing}{'s' * (len(steps) > 1 and thing[-1] != 's')} {verb} in {steps_named(case, steps)}"
        if thing
        else f"what {steps_named(case, steps)} {verb}"
        for (thing, verb), steps in reversed(made.items())
    ]
    order = "delete" if all(verb == "created" for _, verb in made) else "remove"
    return f"{order} {', then '.join(removals)}" if removals else ""


def _noun(name: str) -> str:
    plain = [word for word in name.split() if word.lower() not in ("button", "toolbar", "two", "three")]
    return " ".join(plain).lower() if len(plain) <= _LONGEST_NAME and all(map(str.isalpha, plain)) else ""


def _restoration(case: Case, acts: Actions) -> str:
    """The order to restore what steps say that they change; empty if none says so."""
    if not any(part.effect in _CHANGED for _, part in acts) and not _saves_what_it_opened(case, acts):
        return ""
    changes = [(step, part) for step, part in acts if part.effect in (*_CHANGED, StepEffect.INPUTS)]
    names = [_CHANGED.get(part.effect) or _setting(part) for _, part in changes]
    if not all(names) or len({*names}) > _MOST_NAMES:
        return f"restore the values that {steps_named(case, (step for step, _ in changes))} changed"
    # "The setting" refers back to one that has been named.
    listed = series([names[0], *(name for name in names if name != "the setting")])
    state = "they were" if " and " in listed or listed.endswith(("fields", "settings", "values")) else "it was"
    return f"restore {listed} to what {state} before {steps_named(case, [changes[0][0]])}"


def _saves_what_it_opened(case: Case, acts: Actions) -> bool:
    effects = [part.effect for _, part in acts]
    opens_first = parse(script_of(case).steps[0].text)[0].effect is StepEffect.OPENS
    return opens_first and effects[:1] == [StepEffect.INPUTS] and effects[-1] is StepEffect.SAVES


def _setting(part: StepPart) -> str:
    name = part.target if part.effect is StepEffect.SETS else ""
    is_label = name[:1] in ("'", '"') or name[:1].isupper()
    if is_label and name[0].isalpha() and " and " not in name and not name.endswith(("field", "fields")):
        return f"'{name}'"
    return name if is_label or not name or name.startswith("the ") else f"the {name}"
