"""What a page says to one claim."""

from dataclasses import dataclass, replace
from enum import StrEnum

from qflow.suites.live.screen import Node
from qflow.suites.live.terms import Claim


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
    # False where the label is only a part of the element's text.
    exact: bool = True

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
