"""Who a tab is signed in as. Finds the sign-in form as a visitor would, and never risks locking a user out."""

from collections.abc import Awaitable, Callable, Sequence

from playwright.async_api import Error

from qflow.suites.live.accounts import Account
from qflow.suites.live.browser.tab import Tab, complaint
from qflow.suites.live.environment import Unchecked
from qflow.suites.live.policy import origin_of
from qflow.suites.live.screen import Node, Screen
from qflow.suites.live.sign_in_form import entrance_on, refusal_on, sign_in_form, trouble_on
from qflow.suites.script.addresses import is_sign_in_address


class SignInRefused(Exception):
    """The site would not let the user in."""


class Session:
    def __init__(self, tab: Tab, refusals: dict[tuple[str, str], str]) -> None:
        self.tab = tab
        self.account: Account | None = None
        self.refusals = refusals
        # Where each way of signing in by hand has led.
        self.landings: dict[tuple[str, ...], str] = {}
        self._patience = tab.config.appear_seconds
        self._origins: set[str] = set()
        self._without_form: set[str] = set()
        self._is_new = False

    async def sign_out(self) -> None:
        if not self._is_new:
            await self.tab.start()
        self.account, self._origins, self._is_new = None, set(), True

    def mark_used(self) -> None:
        """From now on the context holds state that another case must not inherit."""
        self.account, self._is_new = None, False

    def is_signed_in(self, account: Account, page: str) -> bool:
        return self.account == account and origin_of(page) in self._origins

    def adopt(self, account: Account, origin: str) -> None:
        self.account, self._is_new = account, False
        self._origins.add(origin)

    async def sign_in(self, account: Account, pages: Sequence[str]) -> None:
        """Through the form on the first of `pages` that has one or links to one. Raises SignInRefused or Unchecked."""
        key = (origin_of(pages[0]), account.username)
        if key in self.refusals:
            raise SignInRefused(self.refusals[key])
        if self.account != account:
            await self.sign_out()
        self._is_new = False
        try:
            await self._fill(account, await self._find_form(pages))
        except SignInRefused as refusal:
            self.refusals[key] = str(refusal)
            raise
        self.adopt(account, key[0])

    async def submit(self, act: Callable[[], Awaitable[None]]) -> Screen:
        """Submit a sign-in form: the one write that is always allowed."""
        before = self.tab.last.labels
        self.tab.begin_action()
        self.tab.guard.open_for_sign_in()
        try:
            await act()
            screen = await self.tab.settle()
            # Giving up too early would lose every case of the user.
            return await self.tab.wait_for(
                screen, lambda now: not sign_in_form(now) or bool(trouble_on(now, before)), 4 * self._patience
            )
        finally:
            self.tab.guard.close_for_sign_in()

    async def _find_form(self, pages: Sequence[str]) -> Screen:
        setback = ""
        for page in [page for page in dict.fromkeys(pages) if page not in self._without_form]:
            screen = await self._form_behind(page)
            if isinstance(screen, Screen):
                return screen
            setback = setback or screen
            if not screen and not self.tab.guard.held:
                self._without_form.add(page)
        if setback:
            raise SignInRefused(setback)
        leaving = self.tab.guard.barred_site
        raise Unchecked(f"cannot sign in: {leaving}" if leaving else "no sign-in form was found: set live.sign-in-url")

    async def _form_behind(self, page: str) -> Screen | str:
        """The screen with the form, or else what is wrong with the sign-in page, if that is where `page` led."""
        tab = self.tab
        try:
            if tab.untouched != page:
                await tab.open(page)
            screen = await self._await(lambda now: sign_in_form(now) or entrance_on(now))
            if not sign_in_form(screen) and not is_sign_in_address(screen.url) and (entrance := entrance_on(screen)):
                tab.begin_action()
                await tab.element(entrance).click()
                screen = await self._await(lambda now: now.passwords)
        except Error as error:
            is_broken = is_sign_in_address(page) or "TOO_MANY_REDIRECTS" in error.message
            return f"the sign-in page {complaint(error)}" if is_broken and not tab.guard.held else ""
        is_sign_in_page = is_sign_in_address(screen.url)
        if sign_in_form(screen) or (is_sign_in_page and screen.status < 400 and len(_boxes(screen)) == 1):
            return screen
        return f"the sign-in page answers HTTP {screen.status}" if is_sign_in_page and screen.status >= 400 else ""

    async def _await(self, is_ready: Callable[[Screen], object]) -> Screen:
        screen = await self.tab.settle()
        return await self.tab.wait_for(screen, lambda now: now.status >= 400 or bool(is_ready(now)), self._patience)

    async def _fill(self, account: Account, screen: Screen) -> None:
        tab = self.tab
        try:
            if not screen.passwords:
                # The password is asked for on a second page.
                await tab.element(_boxes(screen)[0]).fill(account.username)
                screen = await self.submit(lambda: tab.page.keyboard.press("Enter"))
                screen = await tab.wait_for(screen, lambda now: bool(now.passwords), self._patience)
            if not (form := sign_in_form(screen)):
                raise Unchecked("the sign-in page asks for no password")
            if form.login:
                await tab.element(form.login).fill(account.username)
            await tab.element(form.password).fill(account.password)
            if form.button and form.button.states & {"disabled", "inert"}:
                # It has no handle until the form is filled in.
                form = sign_in_form(await tab.settle()) or form
            screen = await self.submit(
                tab.element(form.button).click if form.button else lambda: tab.page.keyboard.press("Enter")
            )
        except Error as error:
            raise Unchecked(f"the sign-in form cannot be filled in: it {complaint(error)}") from error
        if screen.passwords and self.tab.guard.held:
            raise Unchecked(f"cannot sign in: {self.tab.guard.held[-1]}")
        if reason := refusal_on(screen):
            raise SignInRefused(reason)


def _boxes(screen: Screen) -> list[Node]:
    return [node for node in screen.nodes if node.role == "textbox"]
