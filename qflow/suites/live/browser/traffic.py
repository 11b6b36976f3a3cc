"""What a tab's requests and console have reported since it last opened a page."""

import re
import time
from contextlib import suppress
from urllib.parse import urlsplit

from playwright.async_api import BrowserContext, ConsoleMessage, Error, Request, Response

from qflow.suites.live.policy import Policy

SLOW_REQUEST_SECONDS = 15
# A worker's script is never reported as loaded, and a poll is answered only when there is news.
_CHANNELS = ("worker", "socket", "sockjs", "signalr", "poll", "eventsource")
_ICON = re.compile(r"favicon|apple-touch-icon|\.map$")


class Traffic:
    def __init__(self, policy: Policy) -> None:
        self._policy = policy
        # The paths of requests that were never answered, and so are kept open on purpose.
        self._long_lived: set[str] = set()
        self.heard_at = 0.0
        self.forget()

    def forget(self) -> None:
        self.status = 0
        self.console: list[str] = []
        self.failures: list[str] = []
        # One of the page's own requests was answered 401 or 403.
        self.was_refused = False
        # The server can send the page news at any time.
        self.has_channel = False
        self._pending: dict[Request, float] = {}

    def watch(self, context: BrowserContext) -> None:
        context.on("request", self._on_request)
        context.on("requestfinished", self._on_done)
        context.on("requestfailed", self._on_failure)
        context.on("response", self._on_response)
        context.on("console", self._on_console)
        context.on("weberror", lambda event: self._log(f"Uncaught {event.error.message}"))

    @property
    def is_loading(self) -> bool:
        return any(time.monotonic() - since < SLOW_REQUEST_SECONDS for since in self._pending.values())

    def stop_awaiting(self) -> None:
        self._long_lived |= {urlsplit(each.url).path for each in self._pending if each.resource_type != "document"}

    def _on_request(self, request: Request) -> None:
        kind, path = request.resource_type, urlsplit(request.url).path
        is_channel = kind != "document" and (
            path in self._long_lived or any(word in path.lower() for word in _CHANNELS)
        )
        is_own_image = kind == "image" and self._policy.allows(request.url)
        self.has_channel |= is_channel or kind == "eventsource"
        if not is_channel and (is_own_image or kind in ("document", "script", "stylesheet", "xhr", "fetch")):
            self._pending[request] = time.monotonic()

    def _on_done(self, request: Request) -> None:
        if self._pending.pop(request, None):
            self.heard_at = time.monotonic()

    def _on_failure(self, request: Request) -> None:
        self._on_done(request)
        if "ERR_ABORTED" not in (request.failure or ""):
            self._fail(request, request.failure or "")

    def _on_response(self, response: Response) -> None:
        request = response.request
        if "event-stream" in response.headers.get("content-type", ""):
            self.has_channel = True
            self._on_done(request)
        if request.is_navigation_request():
            # The first request of a new window has no frame yet.
            with suppress(Error):
                if request.frame.parent_frame is not None:
                    return
            self.status = response.status
        elif response.status in (401, 403):
            # No fault: a visitor's page commonly asks who is signed in, and is refused.
            self.was_refused = True
        elif response.status >= 400:
            self._fail(request, f"HTTP {response.status}")

    def _on_console(self, message: ConsoleMessage) -> None:
        source = message.location.get("url", "")
        is_foreign = source.startswith("http") and not self._policy.allows(source)
        if message.type == "error" and not is_foreign and not message.text.startswith("Failed to load resource"):
            self._log(message.text)

    def _log(self, error: str) -> None:
        self.console.append(error)
        self.heard_at = time.monotonic()

    def _fail(self, request: Request, cause: str) -> None:
        if self._policy.allows(request.url) and not _ICON.search(request.url):
            self.failures.append(f"{request.method} {urlsplit(request.url).path}: {cause}")
