"""What one axis says about one claim, and the verdict that the three axes give together."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum, auto

from qflow.suites.live.claim_checks import ClaimResult
from qflow.suites.observations import AuditVerdict


class Stance(Enum):
    AGREES = auto()
    DIFFERS = auto()
    GONE = auto()
    # The axis cannot speak of this kind of claim at all.
    WAIVED = auto()
    SILENT = auto()


_VERDICTS = {
    Stance.AGREES: AuditVerdict.CONFIRMED,
    Stance.DIFFERS: AuditVerdict.DRIFT,
    Stance.GONE: AuditVerdict.RETIRE,
}


@dataclass(frozen=True)
class AxisEvidence:
    stance: Stance
    # The quotation, place or observation; for a silent axis, why it is silent.
    evidence: str
    # Its short form, for the stamp.
    anchor: str = ""
    # What the axis has in place of what the case says.
    instead: str = ""
    # Silent only because the evidence could be about something else, which a model may weigh.
    is_arguable: bool = False
    # Why a person should see the evidence before anything is written on it.
    doubt: str = ""


@dataclass(frozen=True)
class Axes:
    docs: AxisEvidence
    source: AxisEvidence
    live: AxisEvidence
    # What the live checker made of the claim, if it got that far.
    result: ClaimResult | None = None

    @property
    def named(self) -> dict[str, AxisEvidence]:
        return {"docs": self.docs, "source": self.source, "live": self.live}

    @property
    def verdict(self) -> AuditVerdict:
        stances = {each.stance for each in self.named.values()}
        positions = {(each.stance, each.instead) for each in self.named.values() if each.stance in _VERDICTS}
        # That the old label is gone, and that another took its place, do not conflict; nor do they prove a rename.
        is_unproven_rename = len(positions) == 2 and {Stance.DIFFERS, Stance.GONE} <= stances
        if len(positions) > 1 and not is_unproven_rename:
            return AuditVerdict.CONTRADICTORY
        return (
            AuditVerdict.UNGROUNDED if is_unproven_rename or Stance.SILENT in stances else _VERDICTS[self.live.stance]
        )


def silent(why: str, *, arguable: bool = False) -> AxisEvidence:
    return AxisEvidence(Stance.SILENT, why, is_arguable=arguable)


def waived(reason: str) -> AxisEvidence:
    return AxisEvidence(Stance.WAIVED, f"N/A — {reason}", f"N/A — {reason}")


def first_spoken(readings: Iterable[AxisEvidence]) -> AxisEvidence:
    """Or else the first silence."""
    return min(readings, key=lambda each: each.stance is Stance.SILENT)


UNREADABLE = silent("qflow cannot read this kind of claim off it")
