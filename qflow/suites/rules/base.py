"""What a rule of review-suite is. Its reason, exemptions and examples are in `docs/`."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from enum import StrEnum
from functools import cached_property
from importlib import import_module
from typing import TYPE_CHECKING, NamedTuple

from qflow.rulebook import BaseRule
from qflow.suites.cases import Case, Column, Suite
from qflow.suites.edits import CellEdit
from qflow.suites.findings import Detail, Severity
from qflow.suites.rules.formats import OWN_FORMAT, READS_ENGLISH

if TYPE_CHECKING:
    from qflow.suites.config import Config
    from qflow.suites.references import References

INFORMATIONAL, MEDIUM, HIGH, CRITICAL, BLOCKER = Severity


class Dimension(StrEnum):
    STRUCTURE = "Structure"
    DETERMINISM = "Determinism"
    COMPLETENESS = "Completeness"
    TESTABILITY = "Testability"
    DATA_VALIDITY = "Data Validity"
    COVERAGE = "BL/ECL Coverage + Req Traceability"
    DUPLICATION = "Duplication"
    ENVIRONMENT = "Env Verification"
    TECHNIQUE = "Technique Coverage"
    GROUNDING = "Assertion Grounding"
    TRIANGULATION = "Behavioral Triangulation"

    @property
    def number(self) -> int:
        return list(Dimension).index(self) + 1


_DIMENSIONS = {
    **dict(zip(("S", "D", "C", "T", "DV", "BL", "DUP", "ENV", "TC", "GRD", "TRI"), Dimension, strict=True)),
    "REQ": Dimension.COVERAGE,
}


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


@dataclass(frozen=True, eq=False)
class Rule(BaseRule[Severity]):
    """A rule has one of the three checks, or none if its findings come from a live run."""

    # An attribute of `References`. If that is None, the rule is reported as not run.
    needs: str = ""
    check_case: CaseCheck | None = None
    check_suite: SuiteCheck | None = None
    # Gets the suites in scope, all at once.
    check_project: ProjectCheck | None = None
    # Called under `--fix` for each case with a finding. It yields nothing when it has nothing true to write.
    fix: Fix | None = None

    @property
    def is_static(self) -> bool:
        return bool(self.check_case or self.check_suite or self.check_project)

    @cached_property
    def dimension(self) -> Dimension:
        return _DIMENSIONS[self.family]

    @property
    def heading(self) -> str:
        return f"{self.dimension.number}. {self.dimension}"

    @property
    def facts(self) -> list[str]:
        facts = super().facts
        if self.fix:
            facts.append("`--fix` can correct it.")
        if self.code in OWN_FORMAT:
            facts.append(f"In a team's own format: {OWN_FORMAT[self.code].word}.")
        if self.code in READS_ENGLISH:
            facts.append("It reads only English.")
        if self.needs:
            facts.append(f"It runs only where the repository has its reference: {self.needs.replace('_', ' ')}.")
        return facts


def derived(module: str) -> Fix:
    """The `edits` of a module of `derive`, whose grammar a plain review need not load."""
    return lambda case, _: import_module(f"qflow.suites.derive.{module}").edits(case)


def case_rule(
    code: str, severity: Severity, title: str, needs: str = "", fix: Fix | None = None
) -> Callable[[CaseCheck], Rule]:
    return lambda check: Rule(code, severity, title, needs, check_case=check, fix=fix)


def suite_rule(code: str, severity: Severity, title: str, needs: str = "") -> Callable[[SuiteCheck], Rule]:
    return lambda check: Rule(code, severity, title, needs, check_suite=check)


def project_rule(code: str, severity: Severity, title: str, needs: str = "") -> Callable[[ProjectCheck], Rule]:
    return lambda check: Rule(code, severity, title, needs, check_project=check)
