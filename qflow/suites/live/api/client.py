"""Sends requests to the allowed origins only, redirects included."""

import json
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from http.cookiejar import DefaultCookiePolicy
from typing import Any, Self
from urllib.parse import urljoin

import requests

from qflow.suites.live.config import LiveConfig
from qflow.suites.live.environment import Unchecked
from qflow.suites.live.policy import Policy, origin_of
from qflow.workspace.files import MEGABYTE

_MOST_REDIRECTS = 10
_LARGEST_BODY = 20 * MEGABYTE
_PROBE_SECONDS = 20


class NoAnswer(Exception):
    """The server could not be reached, or never finished answering."""

    def __init__(self, cause: str, *, is_outage: bool = False) -> None:
        super().__init__(cause)
        self.is_outage = is_outage


@dataclass(frozen=True)
class HttpResponse:
    url: str
    status: int
    headers: Mapping[str, str]
    content: bytes
    milliseconds: float

    @cached_property
    def data(self) -> Any:
        """The body as JSON; None if it is something else."""
        try:
            return json.loads(self.content)
        except (ValueError, RecursionError):
            return None


class Client:
    def __init__(self, policy: Policy, config: LiveConfig) -> None:
        self._policy = policy
        self._seconds = config.page_seconds
        self._session = requests.Session()
        # One user's cookie must not sign another's request in.
        self._session.cookies.set_policy(DefaultCookiePolicy(allowed_domains=[]))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._session.close()

    def send(
        self, method: str, url: str, headers: Mapping[str, str], body: str = "", *, signs_in: bool = False
    ) -> HttpResponse:
        """Raises Unchecked for a request that must not be sent, and NoAnswer."""
        for _ in range(_MOST_REDIRECTS):
            if not self._policy.allows(url):
                raise Unchecked(f"{origin_of(url) or url} is not an allowed origin")
            if not signs_in and self._policy.holds_back(method, url, body, headers):
                raise Unchecked(f"{'the mutation' if 'mutation' in body else method} would change data")
            reply = self._exchange(method, url, headers, body, self._seconds)
            if reply.status not in (301, 302, 303, 307, 308) or "location" not in reply.headers:
                return reply
            following = urljoin(url, reply.headers["location"])
            headers = headers if origin_of(following) == origin_of(url) else {}
            method, body = (method, body) if reply.status > 303 else ("GET", "")
            url = following
        raise NoAnswer("redirects in a loop")

    def outage(self, pages: Sequence[str]) -> str:
        """How a site fails, if none of these pages of it answers."""
        cause = ""
        for page in dict.fromkeys(pages):
            try:
                status = self._exchange("GET", page, {}, "", min(self._seconds, _PROBE_SECONDS)).status
            except Unchecked:
                return ""
            except NoAnswer as silence:
                cause = str(silence)
                if silence.is_outage:
                    break
                continue
            if status < 500:
                return ""
            cause = f"HTTP {status}"
        return cause

    def _exchange(self, method: str, url: str, headers: Mapping[str, str], body: str, seconds: float) -> HttpResponse:
        began = time.monotonic()
        try:
            with self._session.request(
                method,
                url,
                headers=headers,
                data=body.encode(),
                timeout=seconds,
                allow_redirects=False,
                stream=True,
                auth=_as_given,
            ) as response:
                content = bytearray()
                for chunk in response.iter_content(65_536):
                    content += chunk
                    if len(content) > _LARGEST_BODY or time.monotonic() > began + seconds:
                        raise Unchecked("the response is too long")
        except requests.exceptions.SSLError as error:
            raise NoAnswer("its certificate is not trusted", is_outage=True) from error
        except requests.ReadTimeout as error:
            raise NoAnswer("times out") from error
        except (ValueError, UnicodeError) as error:
            raise Unchecked("its address or one of its headers is malformed") from error
        except requests.RequestException as error:
            is_refused = isinstance(error, requests.ConnectTimeout) or "Max retries" in str(error)
            raise NoAnswer("no connection" if is_refused else "drops the connection", is_outage=is_refused) from error
        lowered = {name.lower(): value for name, value in response.headers.items()}
        return HttpResponse(url, response.status_code, lowered, bytes(content), (time.monotonic() - began) * 1000)


def _as_given(request: requests.PreparedRequest) -> requests.PreparedRequest:
    """Keeps `requests` from adding credentials from ~/.netrc."""
    return request
