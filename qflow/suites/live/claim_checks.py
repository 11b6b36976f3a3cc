"""The claims that an assertion can make, and what a page says to one."""

from dataclasses import dataclass, replace
from enum import StrEnum

from qflow.suites.live.screen import Node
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


class ClaimOutcome(StrEnum):
    HOLDS = "holds"
    RENAMED = "renamed"
    ABSENT = "absent"
    REFUTED = "refuted"
    UNKNOWN = "unknown"


@dataclass(frozen=True)
class ClaimResult:
    claim: Claim
    outcome: ClaimOutcome
    note: str = ""
    node: Node | None = None
    # What the page has in place of the label or value that was claimed.
    observed: str = ""

    @property
    def failed(self) -> bool:
        return self.outcome not in (ClaimOutcome.HOLDS, ClaimOutcome.UNKNOWN)

    @property
    def is_proof(self) -> bool:
        """Whether the claim holds, and is all that its line says of the element."""
        return self.outcome is ClaimOutcome.HOLDS and self.claim.complete

    def unknown(self, why: str) -> "ClaimResult":
        return undecided(self.claim, why, self.node)

    def in_part(self) -> "ClaimResult":
        return replace(self, claim=replace(self.claim, complete=False))


def decided(claim: Claim, true: bool, note: str, observed: str = "", node: Node | None = None) -> ClaimResult:
    """`true` is said of the claim without its negation."""
    outcome = ClaimOutcome.HOLDS if true != claim.negated else ClaimOutcome.REFUTED
    return ClaimResult(claim, outcome, note, node, observed)


def undecided(claim: Claim, why: str, node: Node | None = None) -> ClaimResult:
    return ClaimResult(claim, ClaimOutcome.UNKNOWN, why, node)
