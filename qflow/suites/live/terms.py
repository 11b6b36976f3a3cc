"""The claims that an assertion can make."""

from dataclasses import dataclass
from enum import StrEnum

from qflow.suites.script.targets import Target

Span = tuple[int, int]


class Aspect(StrEnum):
    PRESENT = "present"
    STATE = "state"
    VALUE = "value"
    COUNT = "count"
    ORDER = "order"
    URL = "url"
    # Which page this is: `the dashboard`, `a 404 page`.
    PAGE = "page"
    SIGN_IN_PAGE = "sign-in page"
    SESSION = "session"
    TITLE = "title"
    STATUS = "status"
    CONSOLE = "console"
    NETWORK = "network"
    # A predicate on an API's response, which the response itself decides.
    RESPONSE = "response"
    # Words that qflow cannot interpret.
    UNREAD = "unread"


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
