"""Bearer tokens for `[AUTH]` steps: given in a variable, or got once per user by an OAuth password grant."""

import re
from urllib.parse import urlencode

from qflow import secrets
from qflow.suites.live.accounts import Account, account_for
from qflow.suites.live.api.client import Client
from qflow.suites.live.environment import Unchecked, Values, names_in
from qflow.suites.live.plan import Planner
from qflow.suites.live.vocabulary import Vocabulary
from qflow.suites.script.addresses import ADDRESS

_ANONYMOUS = re.compile(r"PUBLIC|ANONYMOUS|GUEST|NONE", re.IGNORECASE)
_TOKEN_PAGE = re.compile(r"(?:/connect|/oauth2?|/auth|/api|\}\})/token/?$")
_PLUMBING = re.compile(
    rf"{ADDRESS.pattern}|\b(?:POST|get|obtain|to obtain|for|via|authenticate|log ?in|sign ?in|access)\b", re.I
)


class TokenRefused(Exception):
    pass


class Tokens:
    def __init__(self, client: Client, planner: Planner) -> None:
        self._client = client
        self._planner = planner
        # A refusal is kept too: asking again might lock the user out.
        self._answers: dict[tuple[str, Account], str | Exception] = {}

    def token_for(self, who: str, values: Values, vocabulary: Vocabulary, site: str) -> str:
        """Empty for a visitor. Raises Unchecked, TokenRefused or NoAnswer."""
        if _ANONYMOUS.fullmatch(who):
            return ""
        if re.search(r"\b(?:wrong|invalid|expired|revoked)\b", who):
            raise Unchecked("qflow cannot interpret the sign-in")
        given = [name for name in (*names_in(who), f"{who}_TOKEN") if name.isidentifier() and name.endswith("TOKEN")]
        if token := next(filter(None, (values.get(f"{{{{{name}}}}}") for name in given)), ""):
            return token
        config = self._planner.config
        account = account_for(_PLUMBING.sub(" ", who).strip(), values, config, vocabulary.names)
        named = config.token_url or next(filter(_TOKEN_PAGE.search, vocabulary.addresses), "")
        url = self._planner.resolve(named or site.rstrip("/") + "/connect/token", values, site)
        if (url, account) not in self._answers:
            self._answers[url, account] = self._grant(url, account, values, is_guess=not named)
        answer = self._answers[url, account]
        if isinstance(answer, Exception):
            raise answer
        return answer

    def _grant(self, url: str, account: Account, values: Values, *, is_guess: bool) -> str | Exception:
        extra = {name: values.expand(value) for name, value in self._planner.config.token_fields.items()}
        form = urlencode({"grant_type": "password", "username": account.username, "password": account.password} | extra)
        reply = self._client.send(
            "POST", url, {"Content-Type": "application/x-www-form-urlencoded"}, form, signs_in=True
        )
        body = reply.data if isinstance(reply.data, dict) else {}
        token = body.get("access_token") or body.get("token")
        if isinstance(token, str) and reply.status < 300:
            secrets.register(token)
            return token
        if is_guess and not body.get("error"):
            return Unchecked("no token endpoint is known: set live.token-url")
        return TokenRefused(f"{account.name} cannot sign in: {url} answers HTTP {reply.status} with no token")
