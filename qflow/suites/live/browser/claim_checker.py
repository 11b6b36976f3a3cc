"""Checks the lines of one case against what its tab shows, and records each with its evidence."""

import re
from collections.abc import Mapping, Sequence

from qflow.suites.cases import Column
from qflow.suites.live.browser.tab import Tab
from qflow.suites.live.claim_checks import Aspect, ClaimOutcome, ClaimResult
from qflow.suites.live.environment import Unchecked
from qflow.suites.live.labels import key_words
from qflow.suites.live.page_faults import PageFault, feature_fault
from qflow.suites.live.plan import CasePlan
from qflow.suites.live.reading.assertions import check, claim_of
from qflow.suites.live.reading.messages import messages
from qflow.suites.live.reading.presence import UNREAD
from qflow.suites.live.reading.scene import Scene
from qflow.suites.live.recorder import CaseLine, Observation
from qflow.suites.live.regions import furniture
from qflow.suites.live.run import LiveRun
from qflow.suites.live.screen import Screen
from qflow.suites.script import Line, script_of
from qflow.suites.script.targets import ElementKind
from qflow.suites.script.tokens import TokenRun

# What holds at once may stop holding when a late script or a debounced search has run.
_LATE_CHANGE_SECONDS = 0.75


class ClaimChecker:
    def __init__(self, run: LiveRun, plan: CasePlan, tab: Tab) -> None:
        self.run = run
        self.plan = plan
        self.tab = tab
        # Why what the case names may rightly be missing.
        self.doubt = plan.doubt
        self.screen = Screen()
        self.typed: dict[str, str] = {}
        self.has_just_typed = False
        self.user = ""
        self._earlier: list[Screen] = []
        self._pictures: dict[Screen, str] = {}

    def see(self, screen: Screen) -> None:
        self._earlier.append(self.screen)
        self.screen = screen

    def spot(self, line: Line | None, column: Column = Column.STEPS) -> CaseLine:
        return CaseLine(self.plan.case, column if line else Column.PRECONDITIONS, line, self.screen.url)

    def scene(self, screen: Screen | None = None) -> Scene:
        plan, screen = self.plan, screen or self.screen
        done, known = key_words(f"{plan.case[Column.PRECONDITIONS]} {plan.case[Column.STEPS]}"), plan.vocabulary.labels
        return Scene(screen, self._earlier, plan.values.expand, known, self.typed, done, self.user, plan.site)

    async def judge(self, claims: Mapping[Line, TokenRun], *, is_patient: bool = True) -> dict[Line, list[ClaimResult]]:
        """All on one state of the page, which has until `appear-seconds` after the last step to agree."""
        judged: dict[Screen, dict[Line, list[ClaimResult]]] = {}

        def results_on(screen: Screen) -> dict[Line, list[ClaimResult]]:
            if screen not in judged:
                judged[screen] = {line: self._results(claim, screen) for line, claim in claims.items()}
            return judged[screen]

        def agrees(screen: Screen) -> bool:
            return not any(each.failed for results in results_on(screen).values() for each in results)

        seconds = self.run.config.appear_seconds * is_patient
        first = [each for results in results_on(self.screen).values() for each in results]
        if self.has_just_typed or not all(map(_rests_on_presence, first)):
            self.screen = await self.tab.wait_for(self.screen, lambda _: False, min(seconds, _LATE_CHANGE_SECONDS))
        self.screen = await self.tab.wait_for(self.screen, agrees, seconds)
        return {line: self._unless_passing(claims[line], results) for line, results in results_on(self.screen).items()}

    async def check(self, claims: Mapping[Line, TokenRun], column: Column) -> None:
        for line, results in (await self.judge(claims)).items():
            pair = self.plan.case.result_at(line.start)
            is_final = column is Column.ASSERTIONS and (not pair or pair.by_number)
            results = self._unless_earlier(claims[line], results) if is_final else results
            await self.record(self.spot(line, column), results)

    def is_page_described(self) -> bool:
        """Whether the assertions quote what this page says, and it contradicts none. An error page is then meant."""
        claims = filter(None, map(claim_of, script_of(self.plan.case).assertions))
        results = [each for claim in claims for each in self._results(claim, self.screen)]
        said = (each.node for each in results if each.is_proof and each.claim.target and each.claim.target.is_literal)
        is_quoted = any(node and not node.clickable and node.index not in furniture(self.screen) for node in said)
        return is_quoted and not any(each.failed for each in results)

    async def record(self, spot: CaseLine, results: Sequence[ClaimResult]) -> list[ClaimResult]:
        results = [self._unless_doubtful(each) for each in results]
        for index, result in enumerate(results):
            target = result.claim.target
            if result.outcome is ClaimOutcome.ABSENT and target and (fault := feature_fault(self.plan, target.label)):
                await self.fault(spot, str(target), fault)
                results[index] = result.unknown(fault.message)
        # Triangulation also cites screenshots of assertions that hold.
        is_evidence = self.run.settings.triangulate and spot.column is Column.ASSERTIONS
        picture = await self.picture() if is_evidence or any(each.failed for each in results) else ""
        if all(each.claim.aspect is Aspect.UNREAD for each in results):
            self.run.recorder.observe(Observation(spot, self.plan.values, unchecked=results[0].note))
        else:
            self.run.recorder.observe(Observation(spot, self.plan.values, tuple(results), self.screen, picture))
        return results

    async def fault(self, spot: CaseLine, check: str, fault: PageFault, *, once: str = "") -> None:
        self.run.recorder.failed(spot, check, fault.code, fault.message, fault.fix, await self.picture(), once=once)

    async def picture(self) -> str:
        if self.screen not in self._pictures:
            name = re.sub(r"[^\w-]+", "-", self.plan.case.id.lower(), flags=re.ASCII)[:60]
            self._pictures[self.screen] = self.run.save_screenshot(name, await self.tab.screenshot())
        return self._pictures[self.screen]

    def _results(self, claim: TokenRun, screen: Screen) -> list[ClaimResult]:
        try:
            return check(claim, self.scene(screen)) if screen.url else [UNREAD.unknown("no page is open")]
        except Unchecked as reason:
            return [UNREAD.unknown(str(reason))]

    def _unless_passing(self, claim: TokenRun, results: list[ClaimResult]) -> list[ClaimResult]:
        """A toast may have come and gone since the last step."""
        if all(each.is_proof or not _is_message(each) for each in results):
            return results
        old = self.scene().before.labels
        passing = (self._results(claim, screen) for screen in self.tab.recent if screen.labels - old)
        for shown in passing:
            if all(each.is_proof and _is_new(each, old) for each in shown):
                return shown
        # For a wrong message, the one that was shown is worth more than what is left of the page.
        told = [screen for screen in self.tab.recent if messages(screen, screen.nodes)]
        is_gone = told and not messages(self.screen, self.screen.nodes) and all(each.failed for each in results)
        then = self._results(claim, told[-1]) if is_gone else results
        return then if all(each.failed for each in then) else results

    def _unless_earlier(self, claim: TokenRun, results: list[ClaimResult]) -> list[ClaimResult]:
        """An assertion at the end of a case may speak of any page on the way."""
        missed = [each for each in results if each.outcome in (ClaimOutcome.ABSENT, ClaimOutcome.RENAMED)]
        screens = {screen for screen in self._earlier if screen.nodes and missed}
        before = [each for screen in screens for each in self._results(claim, screen)]

        held = {each.claim.target for each in before if each.outcome is ClaimOutcome.HOLDS}
        why = "it held before the last step, but not after it"
        return [each.unknown(why) if each in missed and each.claim.target in held else each for each in results]

    def _unless_doubtful(self, result: ClaimResult) -> ClaimResult:
        """If the page may be the wrong one or incomplete, a result that rests on absence becomes unknown."""
        doubt = self.doubt or self.screen.held
        rests_on_absence = result.failed or (result.outcome is ClaimOutcome.HOLDS and not _rests_on_presence(result))
        return result.unknown(f"{result.note}, but {doubt}") if doubt and rests_on_absence else result


def _is_message(result: ClaimResult) -> bool:
    target = result.claim.target
    return target is not None and target.kind in (ElementKind.TEXT, ElementKind.ANY) and not result.claim.negated


def _is_new(result: ClaimResult, old: frozenset[str]) -> bool:
    node = result.node
    return _is_message(result) and node is not None and not node.labels & old and not node.clickable


def _rests_on_presence(result: ClaimResult) -> bool:
    return not result.claim.negated and result.claim.aspect not in (Aspect.CONSOLE, Aspect.NETWORK, Aspect.COUNT)
