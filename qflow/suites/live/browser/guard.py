"""Blocks a browser's requests that would leave the allowed origins or change data."""

import re
from collections import Counter
from contextlib import suppress
from typing import Any
from urllib.parse import parse_qs, urlsplit

from playwright.async_api import Browser, BrowserContext, Error, WebSocketRoute

from qflow.suites.live.browser.socket_gate import SocketGate
from qflow.suites.live.policy import Policy, origin_of

FOREIGN = "is not an allowed origin"
# Scripts, styles, images and fonts can only be read, so they pass unexamined and stay cached.
_EXAMINED = ("Document", "XHR", "Fetch", "Ping", "Other")
_SHAPES_PAGE = ("Script", "Stylesheet", "XHR", "Fetch")
_SIGNING_IN = re.compile(r"log-?in|sign[-_]?in|(?:/|\b)(?:o?auth\w*|token|sessions?)\b", re.IGNORECASE)
_TELEMETRY = re.compile(r"analytics|telemetry|sentry|\b(?:metrics|track|collect|beacon|rum|vitals|csp-report)\b", re.I)
_HEARTBEAT = re.compile(r"\W*\d?\W*|.{0,40}\b(?:ping|pong|heartbeat)\b.{0,40}|\{\"type\":6\}.?", re.IGNORECASE)


class Guard:
    """Playwright's own routing sees neither redirects nor every worker, so this listens at the browser itself."""

    def __init__(self, policy: Policy) -> None:
        self.policy = policy
        # Why each request was not sent.
        self.held: list[str] = []
        self.dropped_any = False
        self.has_acted = False
        self.has_socket = False
        self.is_sealed = False
        self._sign_in_posts: int | None = None
        # The `host:port` of each socket that a page is about to open, and whose messages are examined.
        self._expected: Counter[str] = Counter()
        self.gate = SocketGate(self._admits_socket)

    async def watch(self, browser: Browser) -> None:
        self._session = await browser.new_browser_cdp_session()
        self._session.on("Fetch.requestPaused", self._decide)
        await self.set_sealed(False)

    async def set_sealed(self, sealed: bool) -> None:
        """A sealed browser sends nothing at all to other origins, since a page can encode what it was given."""
        self.is_sealed = sealed
        patterns = [{"urlPattern": "*"}] if sealed else [{"resourceType": kind} for kind in _EXAMINED]
        await self._session.send("Fetch.enable", {"patterns": patterns})

    async def watch_sockets(self, context: BrowserContext) -> None:
        await context.route_web_socket(re.compile(""), self._connect)

    @property
    def barred_site(self) -> str:
        return next((reason for reason in self.held if reason.endswith(FOREIGN)), "")

    def forget(self) -> None:
        self.held, self.dropped_any, self.has_acted, self.has_socket = [], False, False, False

    def open_for_sign_in(self) -> None:
        self._sign_in_posts = 0

    def close_for_sign_in(self) -> None:
        self._sign_in_posts = None

    async def _decide(self, event: dict[str, Any]) -> None:
        verdict = {"requestId": event["requestId"]}
        # The page may have gone by the time that the answer arrives.
        with suppress(Error):
            if self._admits(event["request"], event["resourceType"]):
                await self._session.send("Fetch.continueRequest", verdict)
            else:
                self.dropped_any = True
                await self._session.send("Fetch.failRequest", verdict | {"errorReason": "Aborted"})

    def _admits(self, request: dict[str, Any], kind: str) -> bool:
        method, url = request["method"], request["url"]
        if kind == "Document" and not self.policy.allows(url):
            self.held.append(f"{origin_of(url) or url} {FOREIGN}")
            return False
        if self.is_sealed and not self.policy.allows(url):
            if kind in _SHAPES_PAGE:
                self.held.append(f"{origin_of(url)} is shut out, as the case holds a secret or a foreign address")
            return False
        if not self.policy.holds_back(method, url, request.get("postData", ""), request["headers"]):
            return True
        path = urlsplit(url).path
        is_noise = kind == "Ping" or (kind != "Document" and (_TELEMETRY.search(url) or not self._is_related(url)))
        if is_noise:
            return False
        if method == "POST" and self.policy.allows(url) and self._signs_in(path, request.get("postData", "")):
            return True
        where = path if self.policy.allows(url) else origin_of(url) + path
        self.held.append(f"{method} {where} would change data")
        return False

    def _signs_in(self, path: str, body: str) -> bool:
        """The first POST after a sign-in form is submitted is the sign-in. Any other must look like a part of one."""
        if self._sign_in_posts is None:
            return parse_qs(body).get("grant_type") == ["refresh_token"] and bool(_SIGNING_IN.search(path))
        self._sign_in_posts += 1
        return self._sign_in_posts == 1 or bool(_SIGNING_IN.search(path))

    def _is_related(self, url: str) -> bool:
        """Whether the host may be the site's own API, under a name that nobody listed."""
        return _domain(url) in map(_domain, self.policy.origins)

    def _admits_socket(self, endpoint: str) -> bool:
        """What a worker sends cannot be examined, so it may connect only where writes are allowed."""
        if self._expected[endpoint]:
            self._expected[endpoint] -= 1
            return True
        if endpoint in map(_endpoint, self.policy.writable):
            return True
        self.dropped_any = True
        if self.has_acted and endpoint in map(_endpoint, self.policy.origins):
            self.held.append("a worker's WebSocket might change data")
        return False

    def _connect(self, page_side: WebSocketRoute) -> None:
        url = re.sub("^ws", "http", page_side.url)
        if not self.policy.allows(url):
            return
        self._expected[_endpoint(url)] += 1
        self.has_socket = True
        server = page_side.connect_to_server()

        def relay(message: str | bytes) -> None:
            text = message if isinstance(message, str) else message.decode(errors="replace")
            may_write = (self.has_acted and not _HEARTBEAT.fullmatch(text)) or "mutation" in text
            if may_write and origin_of(url) not in self.policy.writable and self._sign_in_posts is None:
                self.held.append("a WebSocket message might change data")
            else:
                server.send(message)

        page_side.on_message(relay)


def _endpoint(url: str) -> str:
    parts = urlsplit(origin_of(url))
    return parts.netloc if parts.port else f"{parts.netloc}:{443 if parts.scheme == 'https' else 80}"


def _domain(url: str) -> list[str]:
    return (urlsplit(url).hostname or "").split(".")[-2:]
