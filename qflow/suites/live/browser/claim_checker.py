"""Checks the claims of one case against what its tab shows, and records each with its evidence."""

import re
from collections.abc import Sequence
from dataclasses import replace

from qflow.suites.cases import Column
from qflow.suites.live.browser.tab import Tab
from qflow.suites.live.claim_checks import ClaimOutcome, ClaimResult, check_claim
from qflow.suites.live.environment import Unchecked
from qflow.suites.live.locate import matches
from qflow.suites.live.page_faults import PageFault, feature_fault
from qflow.suites.live.plan import CasePlan
from qflow.suites.live.recorder import CaseLine, Observation
from qflow.suites.live.run import LiveRun
from qflow.suites.live.screen import Screen
from qflow.suites.live.terms import Aspect, Claim, Target
from qflow.suites.script import Line

# A check for absence always waits its full time, so keep that short.
_LATE_DENIAL_SECONDS = 0.75


class ClaimChecker:
    def __init__(self, run: LiveRun, plan: CasePlan, tab: Tab) -> None:
        self.run = run
        self.plan = plan
        self.tab = tab
        # Why what the case names may rightly be missing.
        self.doubt = plan.doubt
        self.screen = Screen()
        self._earlier: list[Screen] = []
        self._pictures: dict[Screen, str] = {}

    def see(self, screen: Screen) -> None:
        self._earlier.append(self.screen)
        self.screen = screen

    def spot(self, line: Line | None, column: Column = Column.STEPS) -> CaseLine:
        return CaseLine(self.plan.case, column if line else Column.PRECONDITIONS, line, self.screen.url)

    def expanded(self, target: Target) -> Target:
        return replace(target, label=self.plan.values.expand(target.label), place=self.plan.values.expand(target.place))

    async def check(self, spot: CaseLine, claims: Sequence[Claim], *, since_start: bool = False) -> list[ClaimResult]:
        """`since_start` is for assertions, which may speak of any page on the way."""
        try:
            results = await self.await_claims(claims)
        except Unchecked as reason:
            self.run.recorder.observe(Observation(spot, self.plan.values, unchecked=str(reason)))
            return []
        results = [self._unless_doubtful(self._with_earlier_pages(each) if since_start else each) for each in results]
        for result in results:
            target = result.claim.target
            if result.outcome is ClaimOutcome.ABSENT and target and (fault := feature_fault(self.plan, target.label)):
                await self.fault(spot, str(target), fault)
                results = [each.unknown(fault.message) if each is result else each for each in results]
        wants_picture = any(each.failed for each in results) or (
            self.run.pictures_all and spot.column is Column.ASSERTIONS
        )
        picture = await self.picture() if wants_picture else ""
        self.run.recorder.observe(Observation(spot, self.plan.values, tuple(results), self.screen, picture))
        return results

    async def await_claims(self, claims: Sequence[Claim]) -> list[ClaimResult]:
        """Raises Unchecked if a claim has a variable with no value."""
        values, known = self.plan.values, self.plan.vocabulary.labels
        claims = [
            replace(each, target=each.target and self.expanded(each.target), value=values.expand(each.value))
            for each in claims
        ]

        if unseen := {each.target for each in claims if each.target and not matches(self.screen, each.target)}:
            self.tab.sought |= unseen
            self.screen = await self.tab.look()

        def all_hold(screen: Screen) -> bool:
            return all(
                check_claim(each, screen, known).outcome is ClaimOutcome.HOLDS for each in claims if _is_awaited(each)
            )

        seconds = self.run.config.appear_seconds
        if any(each.negated or each.aspect in (Aspect.CONSOLE, Aspect.NETWORK) for each in claims):
            self.screen = await self.tab.wait_for(self.screen, lambda _: False, min(seconds, _LATE_DENIAL_SECONDS))
        self.screen = await self.tab.wait_for(self.screen, all_hold, seconds)
        return [check_claim(each, self.screen, known) for each in claims]

    async def fault(self, spot: CaseLine, check: str, fault: PageFault, *, once: str = "") -> None:
        self.run.recorder.failed(spot, check, fault.code, fault.message, fault.fix, await self.picture(), once=once)

    async def picture(self) -> str:
        if self.screen not in self._pictures:
            name = re.sub(r"[^\w-]+", "-", self.plan.case.id.lower(), flags=re.ASCII)[:60]
            self._pictures[self.screen] = self.run.save_screenshot(name, await self.tab.screenshot())
        return self._pictures[self.screen]

    def _with_earlier_pages(self, result: ClaimResult) -> ClaimResult:
        claim = result.claim
        is_health = claim.aspect in (Aspect.CONSOLE, Aspect.NETWORK)
        if is_health and not result.failed and any(check_claim(claim, each, ()).failed for each in self._earlier):
            return result.unknown("an earlier page of the case reported errors")
        if result.outcome is ClaimOutcome.HOLDS or (
            claim.complete
            and (claim.negated or claim.aspect is not Aspect.PRESENT)
            and result.outcome is ClaimOutcome.REFUTED
        ):
            return result
        before = [check_claim(claim, screen, self.plan.vocabulary.labels) for screen in self._earlier if screen.nodes]
        if any(each.outcome is ClaimOutcome.HOLDS for each in before):
            return result.unknown("it held before the last step, but not after it")
        renamed = (
            each for each in before if each.outcome is ClaimOutcome.RENAMED and result.outcome is ClaimOutcome.ABSENT
        )
        return next(renamed, result)

    def _unless_doubtful(self, result: ClaimResult) -> ClaimResult:
        """If the page may be the wrong one or incomplete, a result that rests on absence becomes unknown."""
        doubt = self.doubt or self.screen.held
        rests_on_absence = result.failed or (
            result.outcome is ClaimOutcome.HOLDS and not _rests_on_presence(result.claim)
        )
        return result.unknown(f"{result.note}, but {doubt}") if doubt and rests_on_absence else result


def _is_awaited(claim: Claim) -> bool:
    """Waiting is only worth its time where a miss would be reported."""
    return claim.target is None or claim.target.firm


def _rests_on_presence(claim: Claim) -> bool:
    return not claim.negated and claim.aspect not in (Aspect.CONSOLE, Aspect.NETWORK)
