"""The fixed actions that a step can stand for."""

from dataclasses import dataclass
from enum import StrEnum

from qflow.suites.script.targets import ElementKind, Target
from qflow.suites.script.tokens import TokenRun
from qflow.text.words import vocabulary


class Verb(StrEnum):
    OPEN = "open"
    CLICK = "click"
    DOUBLE_CLICK = "double-click"
    RIGHT_CLICK = "right-click"
    HOVER = "hover"
    FILL = "fill"
    SELECT = "select"
    TICK = "tick"
    UNTICK = "untick"
    PRESS = "press"
    SUBMIT = "submit"
    ACCEPT = "accept"
    DISMISS = "dismiss"
    BACK = "back"
    RELOAD = "reload"
    SIGN_IN = "sign-in"
    SIGN_OUT = "sign-out"
    WAIT = "wait"
    EXPECT = "expect"
    UNKNOWN = "unknown"


_WITHOUT_ELEMENT = vocabulary("open back reload sign-in sign-out wait expect unknown")
INTERACTIONS = frozenset(verb for verb in Verb if verb not in _WITHOUT_ELEMENT)


@dataclass(frozen=True)
class Action:
    verb: Verb
    target: Target | None = None
    # The address, text, option, key, user or seconds. None: the step does not say what to type.
    value: str | None = ""
    # What a step checks or waits for; or the page that a click should lead to.
    claim: TokenRun | None = None
    # Every reading of the words, this one among them. The page decides.
    readings: tuple["Action", ...] = ()
    # In `Click Save and add another`, the label if the next action's words are a part of it.
    joined: Target | None = None
    # What `Find Bob's row` or a hover draws attention to, for the next action to refer to.
    subject: TokenRun | None = None
    # `Close the banner if it appears`: with no such element, there is nothing to do.
    is_optional: bool = False


UNKNOWN = Action(Verb.UNKNOWN)
LOGIN, PASSWORD = (Target(name, ElementKind.FIELD, firm=False, noun="credential") for name in ("login", "password"))
