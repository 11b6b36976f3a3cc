"""Collects what a live run sees, and words it as table rows, findings and offered edits."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from qflow.report.console import clip
from qflow.suites.cases import Case, Column
from qflow.suites.edits import CaseChange
from qflow.suites.live.claim_checks import ClaimOutcome, ClaimResult
from qflow.suites.live.environment import Values
from qflow.suites.live.policy import origin_of
from qflow.suites.live.rewording import retagging, rewording
from qflow.suites.live.screen import Screen
from qflow.suites.observations import LiveAssertion, LiveCheck, LiveResult, Verification
from qflow.suites.rules.base import Problem
from qflow.suites.script import Line, script_of

# Every other finding is a change.
_RESULTS = {"ENV-001": LiveResult.BROKEN} | dict.fromkeys(("ENV-004", "ENV-005", "ENV-006"), LiveResult.BLOCKED)
_WORST_FIRST = (LiveResult.BROKEN, LiveResult.CHANGED, LiveResult.BLOCKED)
_LONGEST_NOTE = 300


class CaseStopped(Exception):
    """The case can go no further, for a reason that is already on record."""

    def __init__(self, reason: str, *, gone: bool = False) -> None:
        super().__init__(reason)
        self.gone = gone


@dataclass(frozen=True)
class CaseLine:
    """A line of a case, or a whole cell, and the page on which it was checked."""

    case: Case
    column: Column
    line: Line | None = None
    url: str = ""


@dataclass(frozen=True)
class Observation:
    """The live axis of one assertion, or of one label in a step."""

    spot: CaseLine
    values: Values
    results: tuple[ClaimResult, ...] = ()
    screen: Screen | None = None
    screenshot: str = ""
    # Why there is nothing to go on, when there are no results.
    unchecked: str = ""
    # The page or endpoint itself no longer exists.
    gone: bool = False

    @property
    def proves_line(self) -> bool:
        """Whether everything that the line says was seen to be true."""
        return bool(self.results) and all(each.is_proof for each in self.results)

    @property
    def result(self) -> LiveResult:
        if any(each.failed for each in self.results):
            return LiveResult.CHANGED
        return LiveResult.VERIFIED if self.proves_line else LiveResult.UNCHECKED

    @property
    def notes(self) -> str:
        """What decided the result."""
        failed = [each.note for each in self.results if each.failed]
        unknown = [each.note for each in self.results if each.outcome is ClaimOutcome.UNKNOWN]
        notes = "; ".join(dict.fromkeys(failed or unknown or [each.note for each in self.results]))
        is_part = self.result is LiveResult.UNCHECKED and len(unknown) < len(self.results)
        return clip(f"only a part could be checked: {notes}" if is_part else notes or self.unchecked, _LONGEST_NOTE)


@dataclass
class LiveRecorder:
    checks: list[LiveCheck] = field(default_factory=list)
    observations: list[Observation] = field(default_factory=list)
    offers: list[CaseChange] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    pages: set[str] = field(default_factory=set)
    # Origins that do not answer, and how each failed.
    down: dict[str, str] = field(default_factory=dict)
    elements: int = 0
    flows: int = 0
    _faults: dict[Case, set[LiveResult]] = field(default_factory=dict)
    _problems: list[tuple[str, Problem, str]] = field(default_factory=list)

    def passed(self, spot: CaseLine, check: str, note: str = "") -> None:
        self._row(spot, check, LiveResult.VERIFIED, note)

    def unchecked(self, spot: CaseLine, check: str, why: str) -> None:
        self._row(spot, check, LiveResult.UNCHECKED, why)

    def failed(
        self, spot: CaseLine, check: str, code: str, message: str, fix: str, screenshot: str = "", *, once: str = ""
    ) -> None:
        """Findings that share a key in `once` have one cause, and only the first is reported."""
        result = _RESULTS.get(code, LiveResult.CHANGED)
        self._row(spot, check, result, message, screenshot)
        # Errors in the console stop nothing.
        if code != "ENV-006":
            self._faults.setdefault(spot.case, set()).add(result)
        start, end = (spot.line.text_start, spot.line.text_end) if spot.line else (0, 0)
        problem = Problem(clip(message, _LONGEST_NOTE), fix, spot.column, start, end, spot.case)
        self._problems.append((code, problem, once))

    def site_down(self, spot: CaseLine, origin: str, cause: str) -> None:
        if origin not in self.down:
            self.down[origin] = cause
            message = f"{origin} is down ({cause}), so its cases were not checked"
            self.failed(spot, "site", "ENV-001", message, "start the site, or correct the variable that names it")

    def require_up(self, url: str) -> None:
        if origin_of(url) in self.down:
            raise CaseStopped("the site is down")

    def set_aside(self, case: Case, values: Values, why: str) -> None:
        """One row for a case of which nothing could be checked."""
        self.unchecked(CaseLine(case, Column.STEPS), "whole case", why)
        spots = (CaseLine(case, Column.ASSERTIONS, line) for line in script_of(case).assertions)
        self.observations += [Observation(spot, values, unchecked=why) for spot in spots]

    def not_reached(self, case: Case, lines: Iterable[Line], values: Values, why: str, *, gone: bool = False) -> None:
        for line in lines:
            self.observe(Observation(CaseLine(case, Column.ASSERTIONS, line), values, unchecked=why, gone=gone))

    def observe(self, observation: Observation) -> None:
        spot = observation.spot
        assert spot.line, "an observation is about a line"
        self.observations.append(observation)
        self.elements += sum(
            bool(each.claim.target) and each.outcome is not ClaimOutcome.UNKNOWN for each in observation.results
        )
        if observation.result is not LiveResult.CHANGED:
            self._row(spot, spot.line.text, observation.result, observation.notes)
        for result in observation.results:
            if result.failed:
                self._contradicted(observation, spot.line, result)
        if spot.column is Column.ASSERTIONS and observation.proves_line and (tag := retagging(spot.case, spot.line)):
            self.offers.append(CaseChange(spot.case, "GRD-001", (tag,), "tag as {OBSERVED}: it holds on the live site"))

    def verification(self) -> Verification:
        problems, causes = [], set()
        for code, problem, once in sorted(self._problems, key=lambda each: _order(each[1].case)):
            if not once or once not in causes:
                problems.append((code, problem))
                causes.add(once)
        assertions = sorted(self._assertions(), key=lambda each: (*_order(each.case), each.line.start))
        return Verification(
            assertions=tuple(assertions),
            statuses=tuple(self._statuses(assertions)),
            failure=self._failure(assertions),
            checks=tuple(sorted(self.checks, key=lambda check: _order(check.case))),
            problems=tuple(problems),
            offers=tuple(sorted(self.offers, key=lambda offer: _order(offer.case))),
            pages=len(self.pages),
            elements=self.elements,
            flows=self.flows,
            notes=tuple(dict.fromkeys(self.notes)),
        )

    def _assertions(self) -> Iterator[LiveAssertion]:
        for each in self.observations:
            if each.spot.column is Column.ASSERTIONS and each.spot.line:
                yield LiveAssertion(each.spot.case, each.spot.line, each.result, each.notes)

    def _statuses(self, assertions: Sequence[LiveAssertion]) -> Iterator[tuple[Case, LiveResult]]:
        results: dict[Case, set[LiveResult]] = {check.case: set() for check in self.checks}
        for each in assertions:
            results.setdefault(each.case, set()).add(each.result)
        for case in sorted(results, key=_order):
            worst = next((each for each in _WORST_FIRST if each in self._faults.get(case, ())), None)
            held = LiveResult.PARTIAL if LiveResult.UNCHECKED in results[case] else LiveResult.VERIFIED
            yield case, worst or (held if LiveResult.VERIFIED in results[case] else LiveResult.UNCHECKED)

    def _failure(self, assertions: Sequence[LiveAssertion]) -> str:
        """A page that is gone or a label that has changed is something checked. A site that is down is not."""
        results = {each.result for each in assertions or self.checks} - {LiveResult.UNCHECKED}
        has_findings = not self.down and any(each - {LiveResult.BLOCKED} for each in self._faults.values())
        if results or has_findings or not self.checks:
            return ""
        reasons = Counter(each.notes.removeprefix("not reached: ") for each in assertions or self.checks)
        return reasons.most_common(1)[0][0]

    def _contradicted(self, observation: Observation, line: Line, result: ClaimResult) -> None:
        spot = observation.spot
        code = _code(line, result)
        edit = rewording(spot.column, line, result, observation.values)
        if edit:
            is_sole = len(observation.results) == 1 and result.claim.complete
            tag = retagging(spot.case, line) if code == "ENV-008" and is_sole else None
            summary = f"'{spot.case[spot.column][edit.start : edit.end]}' becomes '{edit.text}'"
            self.offers.append(CaseChange(spot.case, code, (edit, tag) if tag else (edit,), summary))
        fix = f"write '{edit.text}', if the site is right" if edit else _ADVICE[code]
        self.failed(spot, line.text, code, result.note, fix, observation.screenshot)

    def _row(self, spot: CaseLine, check: str, result: LiveResult, note: str, screenshot: str = "") -> None:
        self.checks.append(
            LiveCheck(spot.case, spot.url, clip(check, 160), result, screenshot, clip(note, _LONGEST_NOTE))
        )


_ADVICE = {
    "ENV-002": "name the element as the page does, or report that it is gone",
    "ENV-003": "use the new label",
    "ENV-008": "report the defect, or rewrite the assertion as the site behaves",
}


def _code(line: Line, result: ClaimResult) -> str:
    if result.outcome is ClaimOutcome.REFUTED or line.provenance == "HYPOTHESIS":
        return "ENV-008"
    if result.outcome is ClaimOutcome.RENAMED:
        return "ENV-003"
    return "ENV-008" if line.provenance == "SPEC" else "ENV-002"


def _order(case: Case | None) -> tuple[str, int]:
    return (case.file, case.line) if case else ("", 0)
