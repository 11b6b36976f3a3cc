"""What a rule is. The reference, `qflow explain` and the example tests are all made from these objects."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from enum import IntEnum
from typing import TYPE_CHECKING, NamedTuple

from qflow.suites.cases import Case, Column, Suite
from qflow.suites.edits import CellEdit
from qflow.suites.findings import Detail, Severity

if TYPE_CHECKING:
    from qflow.suites.config import Config
    from qflow.suites.references import References


class Dimension(IntEnum):
    STRUCTURE = 1
    DETERMINISM = 2
    COMPLETENESS = 3
    TESTABILITY = 4
    DATA_VALIDITY = 5
    COVERAGE = 6
    DUPLICATION = 7
    ENVIRONMENT = 8
    TECHNIQUE = 9
    GROUNDING = 10
    TRIANGULATION = 11

    @property
    def label(self) -> str:
        return _LABELS[self - 1]


_LABELS = (
    *("Structure", "Determinism", "Completeness", "Testability", "Data Validity", "BL/ECL Coverage + Req Traceability"),
    *("Duplication", "Env Verification", "Technique Coverage", "Assertion Grounding", "Behavioral Triangulation"),
)


@dataclass(frozen=True)
class RuleContext:
    """What a rule may know beyond the cases that it is given."""

    references: "References"
    config: "Config"
    today: date
    # Every suite of the repository, also those outside the scope. It reads them all: call it only when needed.
    all_suites: Callable[[], Sequence[Suite]]
    # The other suites of the same domain; with no manifest, all the others.
    neighbours: Callable[[Suite], Sequence[Suite]] = lambda _: ()
    # Whether the scope is `all`.
    reviews_everything: bool = False


class Problem(NamedTuple):
    """One thing that a check saw. The engine folds those of one rule in one case into a finding."""

    message: str
    fix: str
    # The offending text is `case[column][start:end]`.
    column: Column | None = None
    start: int = 0
    end: int = 0
    # Left out by case checks. A problem with no case is about a file: the suite's, unless `file` names another.
    case: Case | None = None
    file: str = ""
    line: int = 0
    # Only where it differs from the rule's.
    severity: Severity | None = None
    related: tuple[Case, ...] = ()
    detail: Detail | None = None
    # The offending text, where it is in no cell.
    text: str = ""


CaseCheck = Callable[[Case, RuleContext], Iterable[Problem]]
SuiteCheck = Callable[[Suite, RuleContext], Iterable[Problem]]
ProjectCheck = Callable[[Sequence[Suite], RuleContext], Iterable[Problem]]
Fix = Callable[[Case, RuleContext], Iterable[CellEdit]]

# An example is one case or several, each given by the cells that matter; or else the text of a whole file.
# Other cells come from a clean case, with ids EX-001, EX-002... A "file" key puts a case in another suite.
Cells = Mapping[str, str]
Example = Cells | Sequence[Cells] | str


@dataclass(frozen=True, eq=False)
class Rule:
    """A rule has one of the three checks, or none if its findings come from a live run."""

    code: str
    severity: Severity
    dimension: Dimension
    # What it detects, as a short phrase: "Step without a type tag".
    title: str
    reason: str
    exemptions: str = ""
    bad: Example = ""
    good: Example = ""
    # Reference files that the examples rely on, by path.
    files: Mapping[str, str] = field(default_factory=dict)
    # Other versions of those files, for a rule whose bad example is in them.
    bad_files: Mapping[str, str] = field(default_factory=dict)
    # Attributes of `References`. If one is None, the rule is reported as not run.
    needs: tuple[str, ...] = ()
    check_case: CaseCheck | None = None
    check_suite: SuiteCheck | None = None
    # Gets the suites in scope, all at once.
    check_project: ProjectCheck | None = None
    # Called under `--fix` for each case with a finding. It yields nothing when it has nothing true to write.
    fix: Fix | None = None

    @property
    def is_static(self) -> bool:
        return bool(self.check_case or self.check_suite or self.check_project)
