"""Gets a case to its pages as the right user, and reports a page or a sign-in that does not work."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NoReturn
from urllib.parse import urljoin

from playwright.async_api import Error

from qflow.suites.cases import Column
from qflow.suites.live.accounts import Account
from qflow.suites.live.browser.claim_checker import ClaimChecker
from qflow.suites.live.browser.session import Session, SignInRefused
from qflow.suites.live.browser.tab import complaint
from qflow.suites.live.environment import Unchecked, names_in
from qflow.suites.live.labels import contains, key_words
from qflow.suites.live.page_faults import PageFault, expects, fault_of, is_sent_to_sign_in, turned_away
from qflow.suites.live.plan import PlannedStep
from qflow.suites.live.policy import origin_of
from qflow.suites.live.recorder import CaseStopped
from qflow.suites.live.screen import Screen
from qflow.suites.live.sign_in_form import sign_in_form
from qflow.suites.script import Line
from qflow.suites.script.addresses import SIGN_IN_WORDS
from qflow.suites.script.step_actions import Action, Verb

_UNREACHABLE = ("ERR_CONNECTION_REFUSED", "ERR_NAME_NOT_RESOLVED", "ERR_ADDRESS_UNREACHABLE")


class Navigator:
    def __init__(self, checker: ClaimChecker, session: Session) -> None:
        self.checker = checker
        self.session = session
        self.plan = checker.plan
        self.run = checker.run
        self.tab = session.tab

    async def begin(self) -> Sequence[PlannedStep]:
        """The steps to take. Signing in as an earlier case did is replaced by going to where that led."""
        steps, rest = self.plan.steps, self.plan.steps[self.plan.sign_in_steps :]
        landing = self.session.landings.get(self._way_in)
        verbs = [step.action.verb for step in rest if step.action.verb is not Verb.WAIT]
        if landing and verbs and self.plan.account and self.session.is_signed_in(self.plan.account, landing):
            resuming = PlannedStep(None, Action(Verb.SIGN_IN), account=self.plan.account)
            return (resuming, PlannedStep(steps[0].line, Action(Verb.OPEN, value=landing), landing), *rest)
        if steps[0].action.verb is not Verb.SIGN_IN:
            await self.session.sign_out()
        return steps

    def remember_landing(self) -> None:
        if self.session.account:
            self.session.landings[self._way_in] = self.checker.screen.url

    @property
    def _last_action(self) -> Line | None:
        return next((step.line for step in reversed(self.plan.steps) if step.action.verb is not Verb.WAIT), None)

    @property
    def _way_in(self) -> tuple[str, ...]:
        steps = self.plan.steps[: self.plan.sign_in_steps]
        return tuple(f"{step.action.verb} {step.url} {step.action.target}" for step in steps)

    async def sign_out(self) -> None:
        """Forgets the session in the browser. Signing out on the server would be a write."""
        await self.session.sign_out()
        self.checker.see(Screen())

    async def open(self, step: PlannedStep, *, is_detached: bool = False) -> None:
        """`is_detached`: the steps before this one were not all taken."""
        screen = await self._load(step)
        # A case whose own sign-in steps stopped short still needs its user for its other pages.
        account = self.session.account or (self.plan.account if is_detached else None)
        if account and is_sent_to_sign_in(screen, step.url):
            await self._sign_in(step, account, [screen.url])
            screen = await self._load(step)
        if is_sent_to_sign_in(screen, step.url) and not expects(self.plan.case, "refusal"):
            if account and not SIGN_IN_WORDS.search(self.plan.case[Column.ASSERTIONS]):
                await self._fail(step, turned_away(account.name))
            if is_detached or not expects(self.plan.case, "sign-in"):
                raise Unchecked("the page asks for a sign-in, and the preconditions name no user")
        await self.examine(step)
        self.run.recorder.passed(self.checker.spot(step.line), "page", f"HTTP {screen.status}")
        await self._baseline(step, screen)

    async def examine(self, step: PlannedStep) -> None:
        """Raises CaseStopped if the page that the step led to is broken or refused."""
        account = self.session.account
        fault = fault_of(self.checker.screen, self.plan, account.name if account else "")
        if fault and fault.gone and step.line is self._last_action and self.checker.is_page_described():
            return
        if fault and fault.code == "ENV-004" and not account:
            raise Unchecked(f"{fault.message}, and the preconditions name no user")
        if fault:
            await self._fail(step, fault)

    async def sign_in(self, step: PlannedStep, rest: Sequence[PlannedStep]) -> None:
        assert step.account, "a step with no obstacle has its account"
        here = self.checker.screen
        ahead = next((each.url for each in rest if each.url), "")
        page = here.url or ahead or self.plan.site
        if not page or not self.run.policy.allows(page):
            obstacles = (each.obstacle for each in rest if each.obstacle)
            raise Unchecked(next(obstacles, "nothing says which site to sign in to"))
        if not self.session.is_signed_in(step.account, page):
            await self._sign_in(step, step.account, [page] if sign_in_form(here) else self._sign_in_pages(page))
            if here.url:
                self.checker.see(await self.tab.settle())
        spot = replace(self.checker.spot(step.line), url=origin_of(page))
        self.run.recorder.passed(spot, f"sign in as {step.account.name}")

    async def refused(self, step: PlannedStep, account: Account, origin: str, reason: str) -> NoReturn:
        message = f"{account.name} cannot sign in to {origin}: {reason}"
        fault = PageFault("ENV-005", message, "correct the user's credentials, or repair the environment")
        spot = replace(self.checker.spot(step.line), url=origin)
        await self.checker.fault(spot, f"sign in as {account.name}", fault, once=f"{origin} {account.username}")
        raise CaseStopped(f"{account.name} cannot sign in")

    async def visit_remaining(
        self, steps: Sequence[PlannedStep], typed: Sequence[str], stopped_at: PlannedStep
    ) -> None:
        """After a case has stopped, its other pages must still load, unless its own steps would have made them."""
        if stopped_at.action.verb is Verb.SIGN_IN:
            return
        written = [*typed, *(step.action.value or "" for step in self.plan.steps if step.action.verb is Verb.FILL)]
        for step in steps:
            if step.action.verb in (Verb.SIGN_IN, Verb.SIGN_OUT):
                return
            is_data = any(not name.upper().endswith("URL") for name in names_in(step.action.value or ""))
            is_made = is_data or any(key_words(text) and key_words(text) <= key_words(step.url) for text in written)
            if step.url and not step.obstacle and not is_made:
                with suppress(Unchecked, CaseStopped):
                    await self.open(step, is_detached=True)

    def check_features(self) -> None:
        for feature in self.plan.preconditions.features:
            spot, check = self.checker.spot(None), f"{feature} is enabled"
            if any(node.clickable and contains(node.name, feature) for node in self.checker.screen.nodes):
                self.run.recorder.passed(spot, check, "the page offers it")
            else:
                self.run.recorder.unchecked(spot, check, "no control on the page is named after it")

    async def _sign_in(self, step: PlannedStep, account: Account, pages: Sequence[str]) -> None:
        self.run.recorder.require_up(pages[0])
        try:
            await self.session.sign_in(account, pages)
        except SignInRefused as refusal:
            await self.refused(step, account, origin_of(pages[0]), str(refusal))

    def _sign_in_pages(self, page: str) -> list[str]:
        configured = self.plan.values.get(self.run.config.sign_in_url)
        # These come from other cases, for which the browser is not sealed.
        plain = [each for each in self.plan.vocabulary.sign_in_pages if not self.plan.values.holds_secret(each)]
        urls = filter(None, map(self.plan.values.get, plain))
        named = [urljoin(page, url) for url in urls if not self.run.policy.names_other_site(url)]
        same_site = [
            url for url in (*named, self.plan.site, origin_of(page) + "/") if origin_of(url) == origin_of(page)
        ]
        preferred = urljoin(page, configured)
        return [preferred] if configured and origin_of(preferred) == origin_of(page) else [page, *same_site]

    async def _load(self, step: PlannedStep) -> Screen:
        self.run.recorder.require_up(step.url)
        self.run.recorder.pages.add(step.url)
        try:
            if self.tab.untouched != step.url:
                await self.tab.open(step.url)
                await self.tab.settle()
        except Error as error:
            self.checker.see(Screen(step.url))
            await self._not_loaded(step, error)
        self.checker.see(self.tab.last)
        return self.tab.last

    async def _not_loaded(self, step: PlannedStep, error: Error) -> NoReturn:
        if (leaving := self.tab.guard.barred_site) and "ABORTED" in error.message:
            raise Unchecked(f"the page redirects, and {leaving}") from error
        if "Download is starting" in error.message or "ERR_ABORTED" in error.message:
            raise Unchecked("the address does not lead to a page") from error
        cause = complaint(error)
        if error.message.startswith("Page.evaluate") and "Error:" in cause:
            raise Unchecked(f"qflow could not read the page: {cause}") from error
        if cause in _UNREACHABLE:
            self.run.recorder.site_down(self.checker.spot(step.line), origin_of(step.url), cause)
            raise CaseStopped("the site is down") from error
        if status := self.tab.traffic.status if cause == "ERR_HTTP_RESPONSE_CODE_FAILURE" else 0:
            # An error status with no body is a failed navigation to Chromium.
            self.checker.see(Screen(step.url, status=status))
            await self.examine(step)
            raise Unchecked(f"the page answers HTTP {status}, and is empty") from error
        wording = cause if cause[0].islower() else f"does not load: {cause}"
        fix = "correct the address, or report the fault"
        await self._fail(step, PageFault("ENV-001", f"{step.action.value} {wording}", fix))

    async def _fail(self, step: PlannedStep, fault: PageFault) -> NoReturn:
        await self.checker.fault(self.checker.spot(step.line), "page", fault)
        raise CaseStopped(fault.message, gone=fault.gone)

    async def _baseline(self, step: PlannedStep, screen: Screen) -> None:
        if step.url in self.run.baselined:
            return
        self.run.baselined.add(step.url)
        spot, check = self.checker.spot(step.line), "console and network"
        errors = [*screen.failed_requests, *(() if screen.held else screen.console_errors)]
        if errors:
            more = f" (and {len(errors) - 1} more)" if len(errors) > 1 else ""
            fix = "report the error, or add it to live.ignore-console"
            fault = PageFault("ENV-006", f"on load: {errors[0]}{more}", fix)
            await self.checker.fault(spot, check, fault, once=" ".join(sorted(errors)))
        elif screen.held:
            self.run.recorder.unchecked(spot, check, screen.held)
        else:
            self.run.recorder.passed(spot, check, "no errors")
