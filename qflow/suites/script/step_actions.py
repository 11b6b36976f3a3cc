"""The fixed actions that a step can stand for."""

from dataclasses import dataclass
from enum import StrEnum

from qflow.suites.script.targets import ElementKind, Target
from qflow.suites.script.tokens import TokenRun
from qflow.text.words import vocabulary


class Verb(StrEnum):
    OPEN = "open"
    CLICK = "click"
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


INTERACTIONS = frozenset(map(Verb, vocabulary("click hover fill select tick untick press submit accept dismiss")))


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


UNKNOWN = Action(Verb.UNKNOWN)
LOGIN, PASSWORD = (Target(name, ElementKind.FIELD, firm=False, noun="credential") for name in ("login", "password"))
