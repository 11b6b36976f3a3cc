"""One user's isolated browser context: opens pages, reads them and acts on them as a person would."""

import asyncio
import json
import re
import time
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from pathlib import Path
from urllib.parse import urlsplit

from playwright.async_api import (
    Browser,
    BrowserContext,
    ConsoleMessage,
    Dialog,
    Error,
    Locator,
    Page,
    Request,
    Response,
)
from playwright.async_api import TimeoutError as PlaywrightTimeout

from qflow.secrets import mask
from qflow.suites.live.browser.guard import Guard
from qflow.suites.live.config import LiveConfig
from qflow.suites.live.regions import VIEWPORT_HEIGHT, VIEWPORT_WIDTH
from qflow.suites.live.screen import Node, Screen, nodes_of

ACTION_MILLISECONDS = 5000
_POLL_SECONDS = 0.05
# A page that polls or animates never comes to rest.
_RESTLESS_SECONDS = 3
_MOST_NAVIGATIONS = 4
_SLOW_REQUEST_SECONDS = 15
_BUSY = re.compile(r"(?:loading|please wait)\b.{0,30}", re.IGNORECASE)
_CAUSED_BY_GUARD = re.compile(r"failed to fetch|network ?error|ERR_ABORTED|WebSocket connection", re.IGNORECASE)
_MARKUP = Path(__file__).with_name("markup.js").read_text()
_SPINNERS = frozenset({"spinner", "skeleton", "loader"})
_CHANNELS = ("worker", "socket", "sockjs", "signalr", "poll", "eventsource")
_ICON = re.compile(r"favicon|apple-touch-icon|\.map$")


class Tab:
    context: BrowserContext
    page: Page

    def __init__(self, browser: Browser, guard: Guard, config: LiveConfig, language: str) -> None:
        self.guard = guard
        self.config = config
        # The address that was opened, for as long as nothing has been done on the page.
        self.untouched = ""
        self.last = Screen()
        # When it was last opened or acted on; last changed or got an answer; and last read.
        self.changed_at = self._active_at = self._looked_at = self._look_seconds = 0.0
        # The browser's own dialog that the last action raised, and whether to accept the next one.
        self.dialog: Dialog | None = None
        self.answer: bool | None = None
        # Each look since the last action.
        self.recent: list[Screen] = []
        self.browser = browser
        self._language = language
        self.status = 0
        self._selectors: set[str] = set()
        # The paths of requests that are kept open on purpose.
        self._long_lived: set[str] = set()
        self._was_refused = False
        self._pending: dict[Request, float] = {}
        self._console: list[str] = []
        self._failures: list[str] = []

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
        self.context.set_default_timeout(ACTION_MILLISECONDS)
        self.context.set_default_navigation_timeout(self.config.page_seconds * 1000)
        await self.guard.watch_sockets(self.context)
        self.context.on("request", self._on_request)
        self.context.on("requestfinished", self._on_done)
        self.context.on("requestfailed", self._on_failure)
        self.context.on("response", self._on_response)
        self.context.on("console", self._on_console)
        self.context.on("weberror", lambda event: self._console.append(f"Uncaught {event.error.message}"))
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
        self.untouched, self._console, self._failures, self._pending, self.status = "", [], [], {}, 0
        self.dialog, self.answer, self.recent, self._was_refused = None, None, [], False
        self.guard.forget()
        try:
            await self.page.goto(url, wait_until="domcontentloaded")
        except PlaywrightTimeout:
            # Until the navigation is given up, the page can be neither read nor captured.
            await self.page.goto("about:blank")
            raise
        self.untouched, self.changed_at = url, time.monotonic()

    def begin_action(self) -> None:
        self.untouched, self.changed_at, self.dialog, self.recent = "", time.monotonic(), None, []
        self.guard.has_acted = True

    def seek(self, selectors: set[str]) -> None:
        """From now on, nodes know which of these CSS selectors pick them."""
        self._selectors, self.untouched = selectors, self.untouched if selectors <= self._selectors else ""

    def element(self, node: Node) -> Locator:
        return self.page.locator(f"aria-ref={node.ref}")

    @property
    def password_fields(self) -> Locator:
        return self.page.locator("input[type=password]:visible")

    async def settle(self) -> Screen:
        """The page once its requests are answered and it has stopped changing."""
        before = self.last
        restless, limit = 0.0, time.monotonic() + min(self.config.page_seconds, _SLOW_REQUEST_SECONDS)
        for looks in count():
            while self._is_loading() and time.monotonic() < limit:
                await asyncio.sleep(_POLL_SECONDS / 2)
            began = time.monotonic()
            screen = await self.look()
            if began > limit:
                self._long_lived |= {
                    urlsplit(each.url).path for each in self._pending if each.resource_type != "document"
                }
            is_still = looks and self._active_at < began and not _is_busy(screen) and not self._is_loading()
            # A single-page site changes its address and shuts its menu first, and draws the new page when it is ready.
            is_behind = _route(screen) != _route(before) and _names(screen) <= _names(before) and not self.untouched
            if (is_still and not is_behind) or restless > _RESTLESS_SECONDS or began > limit:
                break
            await asyncio.sleep(_POLL_SECONDS)
            restless += min(time.monotonic() - began, 6 * _POLL_SECONDS)
        return screen

    async def linger(self, screen: Screen, seconds: float) -> Screen:
        """The page at least `seconds` after it was last opened or acted on."""
        await asyncio.sleep(self.changed_at + seconds - time.monotonic())
        return screen if self._looked_at > self.changed_at + seconds else await self.settle()

    async def wait_for(self, screen: Screen, is_ready: Callable[[Screen], bool], seconds: float) -> Screen:
        """Gives a page until `seconds` after it was last opened or acted on, and longer if it has been slow."""
        latest = time.monotonic() + 3 * seconds
        while not is_ready(screen):
            slowness = max(self._active_at - self.changed_at, 10 * self._look_seconds)
            if self._looked_at > min(self.changed_at + max(seconds, 2 * slowness), latest) or not seconds:
                break
            await asyncio.sleep(4 * _POLL_SECONDS)
            screen = await self.settle() if self._is_loading() else await self.look()
        return screen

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
            return await self.page.screenshot(mask=[self.password_fields, *places], timeout=15_000)
        return b""

    async def _look(self, timeout: float) -> Screen:
        self._looked_at = time.monotonic()
        tree, markup, title = await asyncio.gather(
            self.page.aria_snapshot_json(mode="ai", boxes=True, timeout=timeout),
            self.page.evaluate(_MARKUP, sorted(self._selectors)),
            self.page.title(),
        )
        self._look_seconds = time.monotonic() - self._looked_at
        rows = json.loads(markup)
        passwords = sum("masked" in row["states"] and all(row["box"][2:]) for row in rows)
        native = (
            [{"role": "alertdialog", "children": [{"role": "paragraph", "text": self.dialog.message}]}]
            if self.dialog
            else []
        )
        console = [text for text in self._console if not (self.guard.dropped_any and _CAUSED_BY_GUARD.search(text))]
        held = next((each.description for each in self.guard.held if not each.leaves_site), "")
        held = held or ("the page was still loading" if self._is_loading() else "")
        screen = Screen(
            self.page.url,
            title,
            self.status,
            nodes_of([*tree, *native], rows),
            self._heeded(console),
            self._heeded(self._failures),
            passwords == 1,
            held,
            self._was_refused,
        )
        if screen.nodes != self.last.nodes:
            self.recent.append(screen)
            self._active_at = time.monotonic()
        self.last = screen
        return screen

    def _heeded(self, messages: list[str]) -> tuple[str, ...]:
        return tuple(
            dict.fromkeys(text for text in messages if not any(part in text for part in self.config.ignore_console))
        )

    def _is_loading(self) -> bool:
        return any(time.monotonic() - since < _SLOW_REQUEST_SECONDS for since in self._pending.values())

    def _is_long_lived(self, request: Request) -> bool:
        """A worker's script is never reported as loaded, and a poll is answered only when there is news."""
        path = urlsplit(request.url).path
        is_channel = request.resource_type != "document" and any(word in path.lower() for word in _CHANNELS)
        return is_channel or path in self._long_lived

    def _on_request(self, request: Request) -> None:
        is_own_image = request.resource_type == "image" and self.guard.policy.allows(request.url)
        is_awaited = is_own_image or request.resource_type in ("document", "script", "stylesheet", "xhr", "fetch")
        if is_awaited and not self._is_long_lived(request):
            self._pending[request] = time.monotonic()

    def _on_done(self, request: Request) -> None:
        if self._pending.pop(request, None):
            self._active_at = time.monotonic()

    def _on_failure(self, request: Request) -> None:
        self._on_done(request)
        if "ERR_ABORTED" not in (request.failure or "") and self._is_ours(request.url):
            self._failures.append(f"{request.method} {urlsplit(request.url).path}: {request.failure}")

    def _on_response(self, response: Response) -> None:
        request = response.request
        if "event-stream" in response.headers.get("content-type", ""):
            self._on_done(request)
        if request.is_navigation_request():
            # The first request of a new window has no frame yet.
            with suppress(Error):
                if request.frame.parent_frame is not None:
                    return
            self.status = response.status
        elif response.status in (401, 403):
            # No fault: a visitor's page commonly asks who is signed in, and is refused.
            self._was_refused = True
        elif response.status >= 400 and self._is_ours(response.url):
            self._failures.append(f"{request.method} {urlsplit(response.url).path}: HTTP {response.status}")

    def _on_console(self, message: ConsoleMessage) -> None:
        source = message.location.get("url", "")
        is_foreign = source.startswith("http") and not self.guard.policy.allows(source)
        if message.type == "error" and not is_foreign and not message.text.startswith("Failed to load resource"):
            self._console.append(message.text)

    async def _on_dialog(self, dialog: Dialog) -> None:
        is_leaving = dialog.type == "beforeunload"
        self.dialog = self.dialog if is_leaving else dialog
        with suppress(Error):
            await (dialog.accept() if is_leaving or self.answer else dialog.dismiss())

    def _on_page(self, page: Page) -> None:
        """A person looks at the window that has just opened, and back at the last one when it closes."""
        self.page = page
        page.on("close", self._on_close)

    def _on_close(self, closed: Page) -> None:
        if closed is self.page and self.context.pages:
            self.page = self.context.pages[-1]

    def _is_ours(self, url: str) -> bool:
        return self.guard.policy.allows(url) and not _ICON.search(url)


def _route(screen: Screen) -> tuple[str, str]:
    address = urlsplit(screen.url)
    return address.path, address.fragment.partition("?")[0] if "/" in address.fragment else ""


def _names(screen: Screen) -> set[str]:
    return {node.name for node in screen.nodes if node.named}


def _is_busy(screen: Screen) -> bool:
    texts = _names(screen)
    return (
        not texts
        or any(_BUSY.fullmatch(text) for text in texts)
        or any(node.heads & _SPINNERS and node.box.height for node in screen.nodes)
    )


def complaint(error: Error) -> str:
    """Playwright's message without its call log."""
    if found := re.search(r"net::(\w+)", error.message):
        return {"ERR_TOO_MANY_REDIRECTS": "redirects in a loop"}.get(found[1], found[1])
    return "times out" if "Timeout" in error.message else error.message.splitlines()[0].partition(": ")[2]
