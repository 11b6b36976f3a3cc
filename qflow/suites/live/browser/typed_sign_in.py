"""Submits a sign-in form that the case's own steps filled in."""

from collections.abc import Sequence

from qflow.suites.live.browser.interactions import perform
from qflow.suites.live.browser.navigation import Navigator
from qflow.suites.live.browser.sign_in_form import refusal_on
from qflow.suites.live.environment import Unchecked
from qflow.suites.live.page_faults import expects
from qflow.suites.live.plan import PlannedStep
from qflow.suites.live.policy import origin_of
from qflow.suites.live.screen import Node


async def submit_typed_sign_in(
    navigator: Navigator, step: PlannedStep, control: Node | None, typed: Sequence[str]
) -> None:
    """Clicks `control`, or else presses Enter. Raises CaseStopped if the test user's true credentials are refused."""
    session, checker, account = navigator.session, navigator.checker, navigator.plan.account
    origin = origin_of(checker.screen.url)
    user = account if account and {account.username, account.password} <= set(typed) else None
    # A wrong password counts towards a lock-out, so each name gets one such attempt in a run.
    key = (origin, user.username if user else f"wrong password for {typed[:1]}")
    if key not in session.refusals:
        session.mark_used()
        checker.see(
            await session.submit(lambda: perform(session.tab, step.action.verb, control, "Enter" * (not control)))
        )
        if refusal := refusal_on(checker.screen):
            if session.tab.guard.held:
                raise Unchecked(f"cannot sign in: {session.tab.guard.held[-1].description}")
            session.refusals[key] = refusal
    elif not user or expects(navigator.plan.case, "refusal"):
        raise Unchecked("another failed sign-in might lock the user out")
    if user and key not in session.refusals:
        session.adopt(user, origin)
    elif user and not expects(navigator.plan.case, "refusal"):
        await navigator.refused(step, user, origin, session.refusals[key])
