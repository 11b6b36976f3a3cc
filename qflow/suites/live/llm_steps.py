"""Lets a model read the steps that our wording rules cannot. It may only rearrange the step's own words."""

from collections.abc import Mapping, Sequence
from typing import Any

from qflow.llm.gateway import ModelTask, open_gateway, record
from qflow.settings import Settings
from qflow.suites.cases import Case
from qflow.suites.live.environment import REFERENCE
from qflow.suites.live.plan import Readings, is_unread
from qflow.suites.script import script_of
from qflow.suites.script.addresses import address_in
from qflow.suites.script.english import ENGLISH
from qflow.suites.script.step_actions import Action, Verb
from qflow.suites.script.targets import ElementKind, Target
from qflow.suites.script.tokens import LONGEST_LINE

_KINDS = {
    Verb.CLICK: ElementKind.CONTROL,
    Verb.HOVER: ElementKind.ANY,
    Verb.FILL: ElementKind.FIELD,
    Verb.SELECT: ElementKind.FIELD,
    Verb.TICK: ElementKind.CHECKBOX,
    Verb.UNTICK: ElementKind.CHECKBOX,
}
_VERBS = [*map(str, (*_KINDS, Verb.OPEN, Verb.PRESS, Verb.BACK, Verb.RELOAD))]
_ACTION = record({"verb": {"type": "string", "enum": _VERBS}, "label": {"type": "string"}, "value": {"type": "string"}})
_TASK = ModelTask(
    "Each item is one step of a manual browser test. Give the actions that perform all of it, in order. "
    "`label` is the visible label of the element acted on. `value` is the address to open, the text to type, the "
    "option to select or the key to press. Copy both from the step exactly, and leave empty what does not apply. "
    "If any part of the step is not one of these actions, or needs a choice that the step leaves open, give none.",
    {"actions": {"type": "array", "items": _ACTION}},
    tokens=200,
)
_MOST_STEPS = 100
_MOST_ACTIONS = 6


def read_with_model(cases: Sequence[Case], settings: Settings) -> Readings:
    if not (gateway := open_gateway(settings)):
        return {}
    # Only a case's first unread steps can be reached, and only important cases are walked.
    ordered = sorted(cases, key=lambda case: case.priority != "Critical")
    unread = (step.text for case in ordered for step in script_of(case).steps if is_unread(step))
    texts = [text for text in dict.fromkeys(unread) if len(text) <= LONGEST_LINE][:_MOST_STEPS]
    answers = gateway.ask_each(_TASK, [{"step": text} for text in texts])
    readings = {text: _checked(text, answer["actions"]) for text, answer in zip(texts, answers, strict=True) if answer}
    return {text: actions for text, actions in readings.items() if actions}


def _checked(text: str, proposed: Sequence[Mapping[str, Any]]) -> tuple[Action, ...]:
    actions = [_action(text, Verb(each["verb"]), each["label"], each["value"]) for each in proposed]
    return tuple(filter(None, actions)) if all(actions) and len(actions) <= _MOST_ACTIONS else ()


def _action(text: str, verb: Verb, label: str, value: str) -> Action | None:
    if label not in text or value not in text or REFERENCE.search(label):
        return None
    if verb in _KINDS:
        takes_value = verb in (Verb.FILL, Verb.SELECT)
        # The label is a model's guess, so its absence from the page is no finding.
        action = Action(verb, Target(label, _KINDS[verb], firm=False), value if takes_value else "")
        return action if label and (value or not takes_value) else None
    if verb is Verb.OPEN:
        address = address_in(text[text.index(value) :])
        return Action(verb, value=value) if address and address[0] == value else None
    if verb is Verb.PRESS:
        return Action(verb, value=key) if (key := ENGLISH["keys"].get(value.lower())) else None
    return Action(verb)
