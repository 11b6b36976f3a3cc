"""Runs cases in at most three browsers at once, each for a different user."""

import asyncio
import time
from collections.abc import Sequence

from playwright.async_api import Error, Playwright, async_playwright

from qflow.errors import QflowError
from qflow.suites.live.browser.case_runner import CaseRunner
from qflow.suites.live.browser.guard import Guard
from qflow.suites.live.browser.install import browser_environment
from qflow.suites.live.browser.session import Session
from qflow.suites.live.browser.tab import Tab, complaint
from qflow.suites.live.plan import CasePlan
from qflow.suites.live.run import LiveRun
from qflow.suites.live.terms import Verb

_MOST_AT_ONCE = 3


def run_in_browsers(run: LiveRun, plans: Sequence[CasePlan], executable: str) -> None:
    """Cases that time or a crash cuts short are left without observations."""
    queues: dict[str, list[CasePlan]] = {}
    for plan in sorted(plans, key=_sequence):
        queues.setdefault(plan.account.username if plan.account else "", []).append(plan)
    asyncio.run(_run_workers(run, list(queues.values()), executable))


def _sequence(plan: CasePlan) -> tuple[bool, str, bool]:
    """Order cases so that they can reuse a session and a loaded page."""
    return plan.steps[0].action.verb is Verb.SIGN_IN, plan.first_page, plan.is_flow


async def _run_workers(run: LiveRun, queues: list[list[CasePlan]], executable: str) -> None:
    slots = asyncio.Semaphore(_MOST_AT_ONCE)
    refusals: dict[tuple[str, str], str] = {}

    async def run_lane(playwright: Playwright, plans: list[CasePlan]) -> None:
        async with slots:
            if time.monotonic() < run.deadline:
                await _run_worker(run, plans, await _open_session(run, playwright, executable, refusals))

    async with async_playwright() as playwright:
        results = await asyncio.gather(*(run_lane(playwright, plans) for plans in queues), return_exceptions=True)
    if failure := next(filter(None, results), None):
        raise failure


async def _open_session(
    run: LiveRun, playwright: Playwright, executable: str, refusals: dict[tuple[str, str], str]
) -> Session:
    try:
        browser = await playwright.chromium.launch(executable_path=executable, env=browser_environment())
    except Error as error:
        help = "check that it runs, or set QFLOW_BROWSER to another Chromium"
        raise QflowError(f"the browser {executable} does not start: {complaint(error)}", help) from error
    guard = Guard(run.policy)
    await guard.watch(browser)
    return Session(Tab(browser, guard, run.config, run.language), refusals)


async def _run_worker(run: LiveRun, plans: list[CasePlan], session: Session) -> None:
    try:
        async with asyncio.timeout(run.deadline - time.monotonic()):
            for plan in plans:
                await _run_case(run, plan, session)
    except TimeoutError:
        pass
    finally:
        await session.tab.browser.close()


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
