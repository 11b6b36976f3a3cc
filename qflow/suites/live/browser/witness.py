"""Checks the claims of one case against what its tab shows, and records each with its evidence."""

import re
from collections.abc import Sequence
from dataclasses import replace

from qflow.suites.cases import Column
from qflow.suites.live.browser.tab import Tab
from qflow.suites.live.environment import Unchecked
from qflow.suites.live.health import Fault, feature_fault
from qflow.suites.live.ledger import Observation, Spot
from qflow.suites.live.locate import matches
from qflow.suites.live.meaning import Aspect, Claim, Target
from qflow.suites.live.plan import Plan
from qflow.suites.live.run import Run
from qflow.suites.live.screen import Screen
from qflow.suites.live.sightings import Outcome, Sighting, sight
from qflow.suites.script import Line

# That something is not there can only be waited out, so it gets less time than an element does to appear.
_LATE_DENIAL_SECONDS = 0.75


class Witness:
    def __init__(self, run: Run, plan: Plan, tab: Tab) -> None:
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

    def spot(self, line: Line | None, column: Column = Column.STEPS) -> Spot:
        return Spot(self.plan.case, column if line else Column.PRECONDITIONS, line, self.screen.url)

    def expanded(self, target: Target) -> Target:
        return replace(target, label=self.plan.values.expand(target.label), place=self.plan.values.expand(target.place))

    async def check(self, spot: Spot, claims: Sequence[Claim], *, since_start: bool = False) -> list[Sighting]:
        """`since_start` is for assertions, which may speak of any page on the way."""
        try:
            sightings = await self.await_claims(claims)
        except Unchecked as reason:
            self.run.ledger.observe(Observation(spot, self.plan.values, unchecked=str(reason)))
            return []
        sightings = [self._weighed(self._recalled(each) if since_start else each) for each in sightings]
        for sighting in sightings:
            target = sighting.claim.target
            if sighting.outcome is Outcome.ABSENT and target and (fault := feature_fault(self.plan, target.label)):
                await self.fault(spot, str(target), fault)
                sightings = [each.unknown(fault.message) if each is sighting else each for each in sightings]
        wants_picture = any(each.failed for each in sightings) or (
            self.run.pictures_all and spot.column is Column.ASSERTIONS
        )
        picture = await self.picture() if wants_picture else ""
        self.run.ledger.observe(Observation(spot, self.plan.values, tuple(sightings), self.screen, picture))
        return sightings

    async def await_claims(self, claims: Sequence[Claim]) -> list[Sighting]:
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
            return all(sight(each, screen, known).outcome is Outcome.HOLDS for each in claims if _is_awaited(each))

        seconds = self.run.config.appear_seconds
        if any(each.negated or each.aspect in (Aspect.CONSOLE, Aspect.NETWORK) for each in claims):
            self.screen = await self.tab.wait_for(self.screen, lambda _: False, min(seconds, _LATE_DENIAL_SECONDS))
        self.screen = await self.tab.wait_for(self.screen, all_hold, seconds)
        return [sight(each, self.screen, known) for each in claims]

    async def fault(self, spot: Spot, check: str, fault: Fault, *, once: str = "") -> None:
        self.run.ledger.failed(spot, check, fault.code, fault.message, fault.fix, await self.picture(), once=once)

    async def picture(self) -> str:
        if self.screen not in self._pictures:
            name = re.sub(r"[^\w-]+", "-", self.plan.case.id.lower(), flags=re.ASCII)[:60]
            self._pictures[self.screen] = self.run.save_screenshot(name, await self.tab.screenshot())
        return self._pictures[self.screen]

    def _recalled(self, sighting: Sighting) -> Sighting:
        claim = sighting.claim
        is_health = claim.aspect in (Aspect.CONSOLE, Aspect.NETWORK)
        if is_health and not sighting.failed and any(sight(claim, each, ()).failed for each in self._earlier):
            return sighting.unknown("an earlier page of the case reported errors")
        if sighting.outcome is Outcome.HOLDS or (
            claim.complete
            and (claim.negated or claim.aspect is not Aspect.PRESENT)
            and sighting.outcome is Outcome.REFUTED
        ):
            return sighting
        before = [sight(claim, screen, self.plan.vocabulary.labels) for screen in self._earlier if screen.nodes]
        if any(each.outcome is Outcome.HOLDS for each in before):
            return sighting.unknown("it held before the last step, but not after it")
        renamed = (each for each in before if each.outcome is Outcome.RENAMED and sighting.outcome is Outcome.ABSENT)
        return next(renamed, sighting)

    def _weighed(self, sighting: Sighting) -> Sighting:
        """On a page that may not be the one meant, what is there counts, and what is missing does not."""
        doubt = self.doubt or self.screen.held
        rests_on_absence = sighting.failed or (
            sighting.outcome is Outcome.HOLDS and not _rests_on_presence(sighting.claim)
        )
        return sighting.unknown(f"{sighting.note}, but {doubt}") if doubt and rests_on_absence else sighting


def _is_awaited(claim: Claim) -> bool:
    """Waiting is only worth its time where a miss would be reported."""
    return claim.target is None or claim.target.firm


def _rests_on_presence(claim: Claim) -> bool:
    return not claim.negated and claim.aspect not in (Aspect.CONSOLE, Aspect.NETWORK)
