"""What one axis says about one claim, and the verdict that the three axes give together."""

from dataclasses import dataclass
from enum import Enum, auto

from qflow.suites.observations import AuditVerdict


class Stance(Enum):
    AGREES = auto()
    DIFFERS = auto()
    GONE = auto()
    # The axis cannot speak of this kind of claim at all.
    WAIVED = auto()
    SILENT = auto()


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

    @property
    def named(self) -> dict[str, AxisEvidence]:
        return {"docs": self.docs, "source": self.source, "live": self.live}

    @property
    def verdict(self) -> AuditVerdict:
        readings = self.named.values()
        positions = {
            (each.stance, each.instead) for each in readings if each.stance not in (Stance.WAIVED, Stance.SILENT)
        }
        if len(positions) > 1:
            # That the old label is gone, and that another took its place, do not conflict; nor do they prove a rename.
            stances = [stance for stance, _ in positions]
            return (
                AuditVerdict.UNGROUNDED
                if sorted(stances, key=str) == [Stance.DIFFERS, Stance.GONE]
                else AuditVerdict.CONTRADICTORY
            )
        if any(each.stance is Stance.SILENT for each in readings):
            return AuditVerdict.UNGROUNDED
        return {
            Stance.AGREES: AuditVerdict.CONFIRMED,
            Stance.DIFFERS: AuditVerdict.DRIFT,
            Stance.GONE: AuditVerdict.RETIRE,
        }[self.live.stance]


def silent(why: str, *, arguable: bool = False) -> AxisEvidence:
    return AxisEvidence(Stance.SILENT, why, is_arguable=arguable)


def waived(reason: str) -> AxisEvidence:
    return AxisEvidence(Stance.WAIVED, f"N/A — {reason}", f"N/A — {reason}")
