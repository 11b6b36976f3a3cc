"""Takes the steps of one case, as far as it safely can, and then checks its assertions."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace

from qflow.suites.cases import Column
from qflow.suites.live.browser.claim_checker import ClaimChecker
from qflow.suites.live.browser.interactions import NotOperable, choose, perform
from qflow.suites.live.browser.navigation import Navigator
from qflow.suites.live.browser.session import Session
from qflow.suites.live.browser.sign_in_form import is_sign_in_password, submits_sign_in
from qflow.suites.live.browser.typed_sign_in import submit_typed_sign_in
from qflow.suites.live.claim_checks import ClaimOutcome
from qflow.suites.live.environment import Unchecked
from qflow.suites.live.locate import matches
from qflow.suites.live.page_faults import PageFault
from qflow.suites.live.plan import CasePlan, PlannedStep
from qflow.suites.live.recorder import CaseStopped, leave_unchecked
from qflow.suites.live.run import LiveRun
from qflow.suites.live.screen import Node
from qflow.suites.live.terms import INTERACTIONS, Aspect, Claim, ElementKind, Target, Verb
from qflow.suites.live.wording.claims import claims_of_assertion
from qflow.suites.script import script_of

_EARLY_STEPS = 4
_LONGEST_WAIT_SECONDS = 5


class CaseRunner:
    def __init__(self, run: LiveRun, plan: CasePlan, session: Session) -> None:
        self.run = run
        self.plan = plan
        self.session = session
        self.checker = ClaimChecker(run, plan, session.tab)
        self.navigator = Navigator(self.checker, session)
        # Why a field was left empty. The rest of its form can still be looked for, but nothing more is done.
        self._skipped = ""
        self._typed: list[str] = []
        self._may_act = False
        self._has_acted = False

    async def take(self) -> None:
        if any(self._needs_seal(step.action.value or "") for step in self.plan.steps if step.url):
            await self.session.tab.guard.set_sealed(True)
        halt = await self._take_steps()
        recorder, case = self.run.recorder, self.plan.case
        recorder.flows += self._has_acted
        if self.plan.is_flow and not halt:
            recorder.passed(self.checker.spot(None), "flow", "every step was performed")
        self.navigator.check_features()
        if halt:
            leave_unchecked(
                recorder, case, script_of(case).assertions, self.plan.values, f"not reached: {halt}", gone=halt.gone
            )
            return
        for line in script_of(case).assertions:
            if claims := claims_of_assertion(line):
                await self.checker.check(self.checker.spot(line, Column.ASSERTIONS), claims, since_start=True)
            else:
                leave_unchecked(recorder, case, [line], self.plan.values, "qflow cannot interpret the assertion")

    async def _take_steps(self) -> CaseStopped | None:
        steps = await self.navigator.begin()
        signing_in = self.plan.sign_in_steps if steps is self.plan.steps else 0
        for index, step in enumerate(steps):
            self._may_act = self.plan.is_flow or index < signing_in
            try:
                await self._take(step, steps[index + 1 :])
                if index + 1 == signing_in:
                    self.navigator.remember_landing()
            except (Unchecked, CaseStopped) as reason:
                halt = reason if isinstance(reason, CaseStopped) else CaseStopped(str(reason))
                if halt is not reason:
                    check = step.line.text if step.line else "preconditions"
                    self.run.recorder.unchecked(self.checker.spot(step.line), check, f"{reason}; the case stops here")
                await self.navigator.visit_remaining(steps[index + 1 :], self._typed, steps[index])
                return halt
        return CaseStopped(self._skipped) if self._skipped else None

    async def _take(self, step: PlannedStep, rest: Sequence[PlannedStep]) -> None:
        action = step.action
        if step.obstacle:
            raise Unchecked(step.obstacle)
        if self._skipped and action.verb not in (*INTERACTIONS, Verb.WAIT):
            raise Unchecked(self._skipped)
        match action.verb:
            case Verb.OPEN:
                await self.navigator.open(step)
            case Verb.SIGN_IN:
                await self.navigator.sign_in(step, rest)
            case Verb.SIGN_OUT:
                await self.navigator.sign_out()
            case Verb.WAIT:
                await self._wait(step)
            case Verb.EXPECT if action.claims:
                await self.checker.check(self.checker.spot(step.line), action.claims)
            case Verb.EXPECT:
                assert step.line, "only a written step expects something"
                self.run.recorder.unchecked(
                    self.checker.spot(step.line), step.line.text, "qflow cannot interpret the step"
                )
            case _:
                await self._interact(step)

    async def _wait(self, step: PlannedStep) -> None:
        if step.action.value and not self._skipped:
            await asyncio.sleep(min(float(step.action.value), _LONGEST_WAIT_SECONDS))
            self.checker.see(await self.session.tab.settle())
        claims = () if self._skipped else step.action.claims
        if claims and all(map(_names_lasting_element, claims)):
            await self.checker.check(self.checker.spot(step.line), claims)
        elif claims:
            await self.checker.await_claims(claims)

    async def _interact(self, step: PlannedStep) -> None:
        verb, target = step.action.verb, step.action.target
        if not self.checker.screen.url:
            raise Unchecked("no page is open")
        try:
            node = await self._find(step, target) if target else None
            if self._skipped or (verb in INTERACTIONS and not self._may_act):
                raise Unchecked(self._skipped or f"the budget of {self.run.config.max_flows} flows is spent")
            if step.action.value is None:
                raise Unchecked("the step does not say what to type")
            value = self.plan.values.expand(step.action.value)
        except (Unchecked, CaseStopped) as reason:
            if verb is not Verb.FILL:
                raise
            self._skipped = self._skipped or str(reason)
            return
        self._has_acted |= verb in INTERACTIONS and self.plan.is_flow
        try:
            await self._perform(step, node, value)
        except NotOperable as stuck:
            await self._stuck(step, str(stuck))

    async def _find(self, step: PlannedStep, target: Target) -> Node:
        checker = self.checker
        target = self._as_offered(target)
        results = await checker.check(checker.spot(step.line), [Claim(Aspect.PRESENT, replace(target, place=""))])
        if not results or results[0].outcome is not ClaimOutcome.HOLDS:
            raise CaseStopped(results[0].note if results else f"{target} has no value")
        return choose(checker.screen, checker.expanded(target))

    def _as_offered(self, target: Target) -> Target:
        """`Search for …` means the page's one search box, whatever its label."""
        screen = self.checker.screen
        if (
            target.kind is not ElementKind.FIELD
            or target.label.lower() != "search"
            or target.firm
            or matches(screen, target)
        ):
            return target
        boxes = [
            node
            for node in screen.nodes
            if node.role == "searchbox" or (node.role == "textbox" and "search" in " ".join(node.labels))
        ]
        if len(boxes) != 1:
            return target
        if "search" not in " ".join(boxes[0].labels):
            self.checker.doubt = f"qflow took '{boxes[0].name}' for the search box"
        return replace(target, label=boxes[0].name)

    async def _perform(self, step: PlannedStep, node: Node | None, value: str) -> None:
        tab, verb, before = self.session.tab, step.action.verb, self.checker.screen
        if self._needs_seal(step.action.value or "") and not await is_sign_in_password(tab, before, node):
            await tab.guard.set_sealed(True)
        held = len(tab.guard.held)
        is_submit = verb is Verb.CLICK or (verb is Verb.PRESS and value == "Enter")
        if is_submit and await submits_sign_in(tab, before, node):
            await submit_typed_sign_in(self.navigator, step, node, self._typed)
        else:
            tab.begin_action()
            await perform(tab, verb, node, value)
            self.checker.see(await tab.settle())
        self._typed += [value] if verb is Verb.FILL else []
        if tab.dismissed_dialog:
            self.checker.doubt = "qflow dismissed a browser dialog"
        if stopped := tab.guard.held[held:]:
            raise Unchecked(stopped[0].description)
        after = self.checker.screen
        if (after.url, after.status) != (before.url, before.status):
            await self.navigator.examine(step)
        if crashes := [
            each for each in after.failed_requests if each not in before.failed_requests and ": HTTP 5" in each
        ]:
            raise NotOperable(f"the step leads to {crashes[0]}")

    def _needs_seal(self, written: str) -> bool:
        values = self.plan.values
        return values.holds_secret(written) or self.run.policy.names_other_site(values.get(written))

    async def _stuck(self, step: PlannedStep, reason: str) -> None:
        case = self.plan.case
        is_early = step.line in script_of(case).steps[:_EARLY_STEPS]
        if case.priority != "Critical" or not is_early or self.checker.doubt or self.checker.screen.held:
            raise Unchecked(reason)
        fault = PageFault(
            "ENV-007", f"the flow stops: {reason}", "add the steps that it now needs, or report the defect"
        )
        await self.checker.fault(self.checker.spot(step.line), "flow", fault)
        raise CaseStopped(reason)


def _names_lasting_element(claim: Claim) -> bool:
    """A text that a step waits for may come and go, or take minutes; a heading or a control is simply there."""
    is_presence = claim.aspect is Aspect.PRESENT and claim.complete and not claim.negated
    return is_presence and claim.target is not None and claim.target.kind not in (ElementKind.ANY, ElementKind.TEXT)
