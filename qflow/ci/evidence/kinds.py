"""The kinds of evidence on which a fix is written, and what stands in their place when there is none."""

from dataclasses import dataclass
from enum import Enum, StrEnum, auto


class EvidenceKind(StrEnum):
    """From the one that needs the least checking to the one that needs the most."""

    SAME_PROGRAM = "same-program"
    LINTER = "linter-vouches"
    INERT_IMPORT = "inert-import"
    ONE_CURE = "one-cure"
    EXERCISED = "exercised"
    APPROVED = "approved"


class Remedy(Enum):
    """What would settle a doubt, from the easiest to the hardest."""

    #: Passing tests run the changed code.
    TESTS = auto()
    #: They also run every function of the file, as any of them may rely on what an import did.
    THOROUGH_TESTS = auto()
    APPROVAL = auto()
    #: The change is shown to be wrong.
    NOTHING = auto()


@dataclass(frozen=True)
class Doubt:
    reason: str
    remedy: Remedy = Remedy.TESTS
