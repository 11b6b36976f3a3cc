"""Takes the steps of one case, as far as it safely can, and then checks its assertions."""

import asyncio
from collections.abc import Sequence

from qflow.suites.cases import Column
from qflow.suites.live.browser.claim_checker import ClaimChecker
from qflow.suites.live.browser.navigation import Navigator
from qflow.suites.live.browser.operator import Operator
from qflow.suites.live.browser.session import Session
from qflow.suites.live.claim_checks import Aspect
from qflow.suites.live.environment import Unchecked
from qflow.suites.live.plan import CasePlan, PlannedStep
from qflow.suites.live.reading.assertions import claim_of
from qflow.suites.live.reading.presence import UNREAD
from qflow.suites.live.recorder import CaseStopped
from qflow.suites.live.run import LiveRun
from qflow.suites.script import Line, script_of
from qflow.suites.script.step_actions import INTERACTIONS, Verb
from qflow.suites.script.targets import ElementKind, selectors_in

_LONGEST_WAIT_SECONDS = 5


class CaseRunner:
    def __init__(self, run: LiveRun, plan: CasePlan, session: Session) -> None:
        self.run = run
        self.plan = plan
        self.session = session
        self.checker = ClaimChecker(run, plan, session.tab)
        self.navigator = Navigator(self.checker, session)
        self.operator = Operator(self.navigator)
        self._waiting = list(script_of(plan.case).assertions)

    async def take(self) -> None:
        tab, recorder, script = self.session.tab, self.run.recorder, script_of(self.plan.case)
        if any(self.operator.needs_seal(step.action.value or "") for step in self.plan.steps if step.url):
            await tab.guard.set_sealed(True)
        tab.seek({selector for line in (*script.steps, *script.assertions) for selector in selectors_in(line.text)})
        halt = await self._take_steps()
        recorder.flows += self.operator.has_acted
        if self.plan.is_flow and not halt:
            recorder.passed(self.checker.spot(None), "flow", "every step was performed")
        self.navigator.check_features()
        if halt:
            why = f"not reached: {halt}"
            recorder.not_reached(self.plan.case, self._waiting, self.plan.values, why, gone=halt.gone)
        else:
            await self._assert(self._waiting)

    async def _take_steps(self) -> CaseStopped | None:
        steps = await self.navigator.begin()
        signing_in = self.plan.sign_in_steps if steps is self.plan.steps else 0
        for index, step in enumerate(steps):
            rest = steps[index + 1 :]
            self.operator.may_act = self.plan.is_flow or index < signing_in
            try:
                await self._take(step, rest)
            except (Unchecked, CaseStopped) as reason:
                halt = reason if isinstance(reason, CaseStopped) else CaseStopped(str(reason))
                if halt is not reason:
                    check = step.line.text if step.line else "preconditions"
                    self.run.recorder.unchecked(self.checker.spot(step.line), check, f"{reason}; the case stops here")
                await self.navigator.visit_remaining(rest, self.operator.typed, step)
                return halt
            if index + 1 == signing_in:
                self.navigator.remember_landing()
            self.checker.user = self.session.account.username if self.session.account else ""
            if step.line and rest and not self.operator.skipped:
                await self._assert_results_of(step.line, rest)
        return CaseStopped(self.operator.skipped) if self.operator.skipped else None

    async def _take(self, step: PlannedStep, rest: Sequence[PlannedStep]) -> None:
        action = step.action
        if any(step is each for each in self.operator.covered):
            return
        if step.obstacle:
            raise Unchecked(step.obstacle)
        if self.operator.skipped and action.verb not in (*INTERACTIONS, Verb.WAIT):
            raise Unchecked(self.operator.skipped)
        match action.verb:
            case Verb.OPEN:
                await self.navigator.open(step)
            case Verb.SIGN_IN:
                await self.navigator.sign_in(step, rest)
            case Verb.SIGN_OUT:
                await self.navigator.sign_out()
            case Verb.WAIT:
                await self._wait(step)
            case Verb.EXPECT:
                assert step.line and action.claim is not None, "only a written step expects something"
                await self.checker.check({step.line: action.claim}, Column.STEPS)
            case _:
                await self.operator.interact(step, rest)

    async def _wait(self, step: PlannedStep) -> None:
        if self.operator.skipped:
            return
        if step.action.value:
            await asyncio.sleep(min(float(step.action.value), _LONGEST_WAIT_SECONDS))
            self.checker.screen = await self.session.tab.settle()
        if step.line and step.action.claim and step.action.claim.quotes:
            results = (await self.checker.judge({step.line: step.action.claim}))[step.line]
            # A text that a step waits for may come and go, or take minutes; a heading or a control is simply there.
            claims = [each.claim for each in results]
            kinds = {each.target.kind if each.target else ElementKind.ANY for each in claims}
            is_plain = all(each.aspect is Aspect.PRESENT and each.complete and not each.negated for each in claims)
            if is_plain and kinds.isdisjoint((ElementKind.ANY, ElementKind.TEXT)):
                await self.checker.record(self.checker.spot(step.line), results)

    async def _assert_results_of(self, step: Line, rest: Sequence[PlannedStep]) -> None:
        """In some formats each step has an expected result of its own."""
        for line in list(self._waiting):
            pair = self.plan.case.result_at(line.start)
            if not pair or not pair.step.start <= step.start < pair.step.end:
                continue
            if any(each.line and each.line.start < pair.step.end for each in rest):
                continue
            # A result that only shares the step's number may be meant for the end, where it gets its next chance.
            if pair.by_number:
                judged = await self.checker.judge({line: claim}, is_patient=False) if (claim := claim_of(line)) else {}
                if not all(each.is_proof and not each.claim.negated for each in judged.get(line, [UNREAD])):
                    continue
            await self._assert([line])

    async def _assert(self, lines: Sequence[Line]) -> None:
        claims = {line: claim for line in lines if (claim := claim_of(line))}
        unread = [line for line in lines if line not in claims]
        self._waiting = [line for line in self._waiting if line not in lines]
        await self.checker.check(claims, Column.ASSERTIONS)
        self.run.recorder.not_reached(self.plan.case, unread, self.plan.values, UNREAD.note)
