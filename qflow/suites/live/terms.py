"""The actions that a step can take and the claims that an assertion can make."""

from dataclasses import dataclass
from enum import StrEnum

Span = tuple[int, int]


class ElementKind(StrEnum):
    """What the tester calls an element."""

    ANY = "element"
    CONTROL = "control"
    BUTTON = "button"
    LINK = "link"
    TAB = "tab"
    FIELD = "field"
    CHECKBOX = "checkbox"
    OPTION = "option"
    HEADING = "heading"
    COLUMN = "column"
    TEXT = "text"
    # Its label is a CSS selector.
    SELECTED = "element by selector"


@dataclass(frozen=True)
class Target:
    label: str
    kind: ElementKind = ElementKind.ANY
    # Where the label stands in the line's text.
    span: Span = (0, 0)
    # The part of the page, or the row, that the line puts it in.
    place: str = ""
    # False where the words may describe the element rather than quote it: then its absence proves nothing.
    firm: bool = True
    first: bool = False

    def __str__(self) -> str:
        return f"'{self.label}'" + (
            "" if self.kind in (ElementKind.ANY, ElementKind.CONTROL, ElementKind.SELECTED) else f" {self.kind}"
        )


class Aspect(StrEnum):
    PRESENT = "present"
    STATE = "state"
    VALUE = "value"
    URL = "url"
    SIGN_IN_PAGE = "sign-in page"
    TITLE = "title"
    STATUS = "status"
    CONSOLE = "console"
    NETWORK = "network"
    # A predicate on an API's response, which the response itself decides.
    RESPONSE = "response"


@dataclass(frozen=True)
class Claim:
    aspect: Aspect
    target: Target | None = None
    # The state, value, address, title, or statuses joined by spaces; and where it stands in the line's text.
    value: str = ""
    span: Span = (0, 0)
    # "is", "contains" or "ends"
    relation: str = "is"
    negated: bool = False
    # False if the line says more than this: the claim can then fail, but its holding does not prove the line.
    complete: bool = True


class Verb(StrEnum):
    OPEN = "open"
    CLICK = "click"
    HOVER = "hover"
    FILL = "fill"
    SELECT = "select"
    TICK = "tick"
    UNTICK = "untick"
    PRESS = "press"
    BACK = "back"
    RELOAD = "reload"
    SIGN_IN = "sign-in"
    SIGN_OUT = "sign-out"
    WAIT = "wait"
    EXPECT = "expect"
    UNKNOWN = "unknown"


INTERACTIONS = frozenset({Verb.CLICK, Verb.HOVER, Verb.FILL, Verb.SELECT, Verb.TICK, Verb.UNTICK, Verb.PRESS})


@dataclass(frozen=True)
class Action:
    verb: Verb
    target: Target | None = None
    # The address, text, option, key, user or seconds. None: the step does not say what to type.
    value: str | None = ""
    claims: tuple[Claim, ...] = ()
