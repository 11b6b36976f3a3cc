"""One user's isolated browser context: opens pages, waits for them and reads them."""

import asyncio
import json
import re
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from playwright.async_api import Browser, BrowserContext, Dialog, Error, Locator, Page
from playwright.async_api import TimeoutError as PlaywrightTimeout

from qflow.secrets import mask
from qflow.suites.live.browser.guard import FOREIGN, Guard
from qflow.suites.live.browser.traffic import SLOW_REQUEST_SECONDS, Traffic
from qflow.suites.live.config import LiveConfig
from qflow.suites.live.screen import VIEWPORT_HEIGHT, VIEWPORT_WIDTH, Node, Screen, nodes_of

_ACTION_MILLISECONDS = 5000
_POLL_SECONDS = 0.04
# How long a page that plans nothing must have kept still, before it is taken to be finished.
_IDLE_SECONDS = 0.3
# A page that polls or animates never comes to rest. These bound the polls before a look, and the looks.
_MOST_POLLS, _MOST_LOOKS = 8, 10
_MOST_NAVIGATIONS = 4
_BUSY = re.compile(r"(?:loading|please wait)\b.{0,30}", re.IGNORECASE)
_CAUSED_BY_GUARD = re.compile(r"failed to fetch|network ?error|ERR_ABORTED|WebSocket connection", re.IGNORECASE)
_MARKUP, _ACTIVITY = (Path(__file__).with_name(name).read_text() for name in ("markup.js", "activity.js"))
_SPINNERS = frozenset({"spinner", "skeleton", "loader"})


class Tab:
    context: BrowserContext
    page: Page

    def __init__(self, browser: Browser, guard: Guard, config: LiveConfig, language: str) -> None:
        self.browser = browser
        self.guard = guard
        self.config = config
        self.traffic = Traffic(guard.policy)
        # The address that was opened, for as long as nothing has been done on the page.
        self.untouched = ""
        self.last = Screen()
        # Each look since the last action.
        self.recent: list[Screen] = []
        # The browser's own dialog that the last action raised, and whether to accept the next one.
        self.dialog: Dialog | None = None
        self.answer: bool | None = None
        self._language = language
        self._selectors: set[str] = set()
        # When it was last opened or acted on, came to rest after that, stirred, and was read.
        self._acted_at = self._settled_at = self._stirred_at = self._looked_at = 0.0
        # From activity.js: a mark that changes with the page, and when the page's next timer is due.
        self._mark, self._due_at = "", 0.0

    async def start(self) -> None:
        """Begin as a new visitor, with no cookies or storage."""
        for context in self.browser.contexts:
            await context.close()
        self.context = await self.browser.new_context(
            viewport={"width": VIEWPORT_WIDTH, "height": VIEWPORT_HEIGHT},
            locale=self._language,
            reduced_motion="reduce",
            service_workers="block",
            accept_downloads=False,
        )
        self.context.set_default_timeout(_ACTION_MILLISECONDS)
        self.context.set_default_navigation_timeout(self.config.page_seconds * 1000)
        await self.guard.watch_sockets(self.context)
        await self.context.add_init_script(_ACTIVITY)
        self.traffic.watch(self.context)
        self.context.on("dialog", self._on_dialog)
        self.context.on("page", self._on_page)
        self.page = await self.context.new_page()
        self.untouched = ""

    async def open(self, url: str) -> None:
        """Raises Playwright's Error if the page does not load."""
        for other in self.context.pages:
            if other is not self.page:
                await other.close()
        if "#" in url:
            # A change of fragment alone would keep the last case's state.
            await self.page.goto("about:blank")
        self.begin_action()
        self.answer = None
        self.traffic.forget()
        self.guard.forget()
        try:
            await self.page.goto(url, wait_until="domcontentloaded")
        except PlaywrightTimeout:
            # Until the navigation is given up, the page can be neither read nor captured.
            await self.page.goto("about:blank")
            raise
        self.untouched, self._acted_at = url, time.monotonic()

    def begin_action(self) -> None:
        self.untouched, self._acted_at, self.dialog, self.recent = "", time.monotonic(), None, []
        self.guard.has_acted = True

    def seek(self, selectors: set[str]) -> None:
        """From now on, nodes know which of these CSS selectors pick them."""
        self._selectors, self.untouched = selectors, self.untouched if selectors <= self._selectors else ""

    def element(self, node: Node) -> Locator:
        return self.page.locator(f"aria-ref={node.ref}")

    async def settle(self) -> Screen:
        """The page once its requests are answered and it has stopped changing."""
        before, earlier = self.last, None
        limit = time.monotonic() + min(self.config.page_seconds, SLOW_REQUEST_SECONDS)
        for _ in range(_MOST_LOOKS):
            await self._await_calm(limit)
            screen = await self.look()
            if time.monotonic() > limit:
                self.traffic.stop_awaiting()
                break
            is_same = screen.nodes == earlier and self.traffic.heard_at < self._looked_at
            is_still = (is_same or not await self._has_stirred(self._looked_at)) and not self.traffic.is_loading
            # A single-page site changes its address and shuts its menu first, and draws the new page when it is ready.
            is_behind = screen.route != before.route and _names(screen) <= _names(before) and not self.untouched
            if is_still and not ((is_behind or _is_busy(screen)) and await self._is_unfinished()):
                break
            earlier = screen.nodes
        self._settled_at = self._settled_at if self._settled_at > self._acted_at else time.monotonic()
        return screen

    async def wait_for(self, screen: Screen, is_ready: Callable[[Screen], bool], seconds: float) -> Screen:
        """Gives a page `seconds` from the last step, and more if it was slow to settle, unless it is idle."""
        slowness = self._settled_at - self._acted_at
        deadline = max(self._acted_at + seconds, self._settled_at + min(slowness, seconds))
        while not is_ready(screen) and self._looked_at < deadline:
            if screen is self.last and not await self._will_stir(deadline, deadline):
                break
            screen = await self.settle()
        return screen

    async def _await_calm(self, limit: float) -> None:
        """A look is costly, and slows down the page that it waits for."""
        polls = 0
        await self._has_stirred(0)
        while polls < _MOST_POLLS and (began := time.monotonic()) < limit:
            await asyncio.sleep(_POLL_SECONDS)
            if not self.traffic.is_loading:
                polls += 1
                if not await self._has_stirred(began):
                    return

    async def _is_unfinished(self) -> bool:
        now = time.monotonic()
        return await self._will_stir(now + 1.5 * _IDLE_SECONDS, now + SLOW_REQUEST_SECONDS)

    async def _will_stir(self, until: float, horizon: float) -> bool:
        """Waits for the page to differ from the last look. False once it is seen to plan nothing before `horizon`."""
        quiet_since = time.monotonic()
        while not await self._has_stirred(self._looked_at) and (now := time.monotonic()) < until:
            may_hear = self.traffic.has_channel or self.guard.has_socket or self.page.workers or self.page.frames[1:]
            if may_hear or self._due_at < horizon:
                quiet_since = now
            elif now > quiet_since + _IDLE_SECONDS:
                return False
            await asyncio.sleep(2 * _POLL_SECONDS)
        return True

    async def _has_stirred(self, since: float) -> bool:
        try:
            asking = self.page.evaluate("window[Symbol.for('qflow.activity')]()")
            mark, wait = await asyncio.wait_for(asking, self.config.page_seconds)
        except (Error, TimeoutError):
            # The document is being replaced, or its script hangs.
            mark, wait = str(time.monotonic()), 0
        if mark != self._mark:
            self._mark, self._stirred_at = mark, time.monotonic()
        self._due_at = time.monotonic() + wait
        return self.traffic.is_loading or max(self._stirred_at, self.traffic.heard_at) > since

    async def look(self) -> Screen:
        timeout = self.config.page_seconds * 1000
        for _ in range(_MOST_NAVIGATIONS):
            try:
                return await self._look(timeout)
            except PlaywrightTimeout:
                raise
            except Error:
                # A navigation replaced the document while it was being read.
                await asyncio.sleep(_POLL_SECONDS)
                await self.page.wait_for_load_state("domcontentloaded")
        return await self._look(timeout)

    async def screenshot(self) -> bytes:
        """Whatever shows a secret is painted over. Empty if the page cannot be captured."""
        with suppress(Error):
            nodes = (await self.look()).nodes
            texts = ((node, f"{node.name} {node.text}") for node in nodes if node.named)
            shown = [node for node, text in texts if mask(text) != text]
            places = [self.element(node) if node.ref else self.page.locator("body") for node in shown]
            passwords = self.page.locator("input[type=password]:visible")
            return await self.page.screenshot(mask=[passwords, *places], timeout=15_000)
        return b""

    async def _look(self, timeout: float) -> Screen:
        self._looked_at = time.monotonic()
        tree, markup, title = await asyncio.gather(
            self.page.aria_snapshot_json(mode="ai", boxes=True, timeout=timeout),
            self.page.evaluate(_MARKUP, sorted(self._selectors)),
            self.page.title(),
        )
        if self.dialog:
            tree.append({"role": "alertdialog", "children": [{"role": "paragraph", "text": self.dialog.message}]})
        traffic, guard = self.traffic, self.guard
        console = [text for text in traffic.console if not (guard.dropped_any and _CAUSED_BY_GUARD.search(text))]
        held = next((reason for reason in guard.held if not reason.endswith(FOREIGN)), "")
        self.last = Screen(
            self.page.url,
            title,
            traffic.status,
            nodes_of(tree, json.loads(markup)),
            self._heeded(console),
            self._heeded(traffic.failures),
            held or ("the page was still loading" if traffic.is_loading else ""),
            traffic.was_refused,
        )
        self.recent.append(self.last)
        return self.last

    def _heeded(self, messages: list[str]) -> tuple[str, ...]:
        return tuple(
            dict.fromkeys(text for text in messages if not any(part in text for part in self.config.ignore_console))
        )

    async def _on_dialog(self, dialog: Dialog) -> None:
        is_leaving = dialog.type == "beforeunload"
        self.dialog, self._stirred_at = self.dialog if is_leaving else dialog, time.monotonic()
        with suppress(Error):
            await (dialog.accept() if is_leaving or self.answer else dialog.dismiss())

    def _on_page(self, page: Page) -> None:
        """A person looks at the window that has just opened, and back at the last one when it closes."""
        self.page = page
        page.on("close", self._on_close)

    def _on_close(self, closed: Page) -> None:
        if closed is self.page and self.context.pages:
            self.page = self.context.pages[-1]


def _names(screen: Screen) -> set[str]:
    return {node.name for node in screen.nodes if node.named}


def _is_busy(screen: Screen) -> bool:
    texts = _names(screen)
    has_spinner = any(node.heads & _SPINNERS and node.box.height for node in screen.nodes)
    return not texts or has_spinner or any(map(_BUSY.fullmatch, texts))


def complaint(error: Error) -> str:
    """Playwright's message without its call log."""
    if found := re.search(r"net::(\w+)", error.message):
        return {"ERR_TOO_MANY_REDIRECTS": "redirects in a loop"}.get(found[1], found[1])
    return "times out" if "Timeout" in error.message else error.message.splitlines()[0].partition(": ")[2]
