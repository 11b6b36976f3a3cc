"""Runs cases in at most three browsers at once, each for a different user."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from functools import partial
from itertools import takewhile

from playwright.async_api import Browser, Error, Playwright, async_playwright

from qflow.errors import QflowError
from qflow.suites.live.browser.case_runner import CaseRunner
from qflow.suites.live.browser.guard import Guard
from qflow.suites.live.browser.install import browser_environment
from qflow.suites.live.browser.session import Session
from qflow.suites.live.browser.tab import Tab, complaint
from qflow.suites.live.plan import CasePlan
from qflow.suites.live.run import LiveRun
from qflow.suites.script.step_actions import Verb

_MOST_AT_ONCE = 3
# A name that is looked up can carry a secret. The rest repeats Playwright's value, which this replaces: a mouse.
_SETTINGS = (
    "--blink-settings=dnsPrefetchingEnabled=false,"
    "primaryHoverType=2,availableHoverTypes=2,primaryPointerType=4,availablePointerTypes=4"
)


def run_in_browsers(run: LiveRun, plans: Sequence[CasePlan], executable: str) -> None:
    """Cases that time or a crash cuts short are left without observations."""
    writers = [plan for plan in plans if plan.may_write and run.policy.writable]
    # A case that writes changes what the later ones see, so then the file's order is kept.
    ordered = sorted(plans, key=(lambda plan: (plan.case.file, plan.case.line)) if writers else _sequence)
    users = list(dict.fromkeys(map(_user, ordered)))
    queues = [
        [plan for plan in ordered if users.index(_user(plan)) % _MOST_AT_ONCE == lane]
        for lane in range(min(len(users), _MOST_AT_ONCE))
    ]
    asyncio.run(_run_workers(run, queues, executable, _Turns(ordered, writers)))


def _user(plan: CasePlan) -> str:
    return plan.account.username if plan.account else ""


def _sequence(plan: CasePlan) -> tuple[str, bool, list[str], bool]:
    """Order cases so that they can reuse a session and a loaded page."""
    return _user(plan), plan.steps[0].action.verb is Verb.SIGN_IN, plan.pages[:1], plan.is_flow


class _Turns:
    """Cases that only read run side by side. One that may write runs alone, after those before it."""

    def __init__(self, ordered: Sequence[CasePlan], writers: Sequence[CasePlan]) -> None:
        self.done = {plan.case: asyncio.Event() for plan in ordered}
        self._writers = {plan.case for plan in writers}

    async def wait(self, plan: CasePlan) -> None:
        for case in takewhile(lambda case: case is not plan.case, self.done if self._writers else ()):
            if case in self._writers or plan.case in self._writers:
                await self.done[case].wait()


async def _run_workers(run: LiveRun, queues: list[list[CasePlan]], executable: str, turns: _Turns) -> None:
    async with async_playwright() as playwright:
        lanes = (_run_lane(run, plans, turns, partial(_launch, playwright, executable)) for plans in queues)
        results = await asyncio.gather(*lanes, return_exceptions=True)
    if failure := next(filter(None, results), None):
        raise failure


async def _launch(playwright: Playwright, executable: str, guard: Guard) -> Browser:
    try:
        arguments = [_SETTINGS, *await guard.gate.open()]
        return await playwright.chromium.launch(executable_path=executable, args=arguments, env=browser_environment())
    except Error as error:
        help = "check that it runs, or set QFLOW_BROWSER to another Chromium"
        raise QflowError(f"the browser {executable} does not start: {complaint(error)}", help) from error


async def _run_lane(
    run: LiveRun, plans: list[CasePlan], turns: _Turns, launch: Callable[[Guard], Awaitable[Browser]]
) -> None:
    guard = Guard(run.policy)
    try:
        async with await launch(guard) as browser:
            await guard.watch(browser)
            session = Session(Tab(browser, guard, run.config, run.language), run.refusals)
            with suppress(TimeoutError):
                async with asyncio.timeout(run.deadline - time.monotonic()):
                    for plan in plans:
                        await turns.wait(plan)
                        await _run_case(run, plan, session)
                        turns.done[plan.case].set()
    finally:
        guard.gate.close()
        for plan in plans:
            turns.done[plan.case].set()


async def _run_case(run: LiveRun, plan: CasePlan, session: Session) -> None:
    guard = session.tab.guard
    try:
        if guard.is_sealed:
            # Unload the page before the guard reopens, or it could send out what the last case typed.
            session.mark_used()
            await session.sign_out()
            await guard.set_sealed(False)
        await CaseRunner(run, plan, session).take()
    except Error as error:
        run.recorder.notes.append(f"The browser failed during {plan.case.id}: {complaint(error)}")
        session.mark_used()
    # What a flow left in storage must not reach the next visitor.
    if plan.is_flow and not session.account:
        session.mark_used()
