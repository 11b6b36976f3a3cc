"""Secrets that qflow knows of or can recognise, and their removal from whatever it writes."""

import json
import re
from collections.abc import Callable, Mapping
from functools import cache
from itertools import pairwise, takewhile
from typing import Any
from urllib.parse import quote

MASK = "***"
# Masking anything shorter would shred ordinary words.
SHORTEST = 4

# A piece of a secret that is this long is masked even where nothing shows that it was cut.
_SHORTEST_PIECE = 10
_SHORTEST_TOKEN = 32
_ANCHOR, _ANCHORED_ENDS = 6, 40
_CUT = "…"

_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
_SECRET_ENDINGS = ("token", "secret", "password", "passwd", "passphrase", "apikey", "accesskey", "privatekey")
_SECRET_WORDS = {"pass", "pwd", "pat"}
_NOT_THE_VALUE = {"file", "path", "url", "uri", "dir", "name", "id", "type", "endpoint"}
_ADDRESS_PASSWORD = re.compile(r"://[^/@\s:]{0,200}:([^/@\s]{8,200})@")
_WELL_KNOWN = re.compile(
    r"gh[pousr]_[A-Za-z0-9]{30,}|github_pat_\w{30,}|sk-(?:ant-api|proj-)[\w-]{40,}|npm_[A-Za-z0-9]{36}"
    r"|pypi-AgE[\w-]{50,}|xox[abprs]-\d[\w-]{20,}|A[KS]IA[A-Z0-9]{16}\b"
    # Each choice starts with a plain letter, which makes the search four times faster.
    r"|g(?:h[pousr]_|ithub_pat_)[\w-]{4,}(?=…)|sk-(?:ant-api|proj-)[\w-]{4,}(?=…)"
)

# The body may have headers, and may be split over the quoted lines of a program.
_PRIVATE_KEY = re.compile(r"-----BEGIN [A-Z ]{0,20}PRIVATE KEY[A-Z ]{0,6}-----(?:[\w+/=\s\\\"':,.]|-(?!-))*")
_CREDENTIAL = re.compile(
    r"(?<=://)[^/@\s:]{0,200}:[^/@\s]{1,200}(?=@)|(?:(?<=Bearer )|(?<=Basic ))(?![a-z]+\b)[\w.~+/=-]{16,}"
    r"|(?<![\w-])(?:eyJ[\w-]{8,}\.eyJ[\w.-]{8,}|(?:[sr]k_(?:live|test)_|glpat-|AIza|hf_|sk-)(?=[\w-]{0,60}\d)[\w-]{20,})"
)
# In quotes, any one word. Without them it needs a digit, to be told from a variable.
_ASSIGNED = re.compile(
    r"""((?:password|passwd|secret|token|(?:api|access|private|secret)[_-]?key)["']?(?:: ?str(?:ing)?)?"""
    r""" {0,20}(?:[:=]|:=|=>) {0,2}(["'`])?)"""
    r"""(?(2)(?![$]?\{)[^\s"'`]{6,}|(?=[^\s"'(]{0,60}\d)[\w!#%+/=.@$&*^~?-]{8,})""",
    re.I,
)

_known: list[str] = []


def register(value: str | None) -> None:
    """Mask this value from now on: each of its lines, as written and as it appears in an address."""
    lines = {line.strip() for line in (value or "").splitlines()}
    forms = {form for line in lines if len(line) >= SHORTEST for form in (line, quote(line, safe=""))}
    # Longest first, so that a secret that contains another leaves no remainder.
    _known[:] = sorted(forms.union(_known), key=len, reverse=True)


def is_secret_name(name: str) -> bool:
    """Such as `API_TOKEN`, `PGPASSWORD` and `authToken`, but not `TOKEN_FILE` or `MAX_TOKENS`."""
    words = [word.lower() for word in _WORD.findall(name)]
    if not words or (words[-1] in _NOT_THE_VALUE and words[-2:] != ["key", "id"]):
        return False
    joined = (*words, *map("".join, pairwise(words)))
    return any(word.endswith(_SECRET_ENDINGS) for word in joined) or (len(words) > 1 and words[-1] in _SECRET_WORDS)


def register_environment(environment: Mapping[str, str]) -> None:
    """Mask variables whose names say that they are secret, unless the value is only a switch or a count."""
    for name, value in environment.items():
        if is_secret_name(name) and len(value) >= 8:
            register(value)
        # A plain word, such as `postgres`, guards only a throwaway service.
        elif (address := _ADDRESS_PASSWORD.search(value)) and not address[1].isalpha():
            register(address[1])


def mask(text: str) -> str:
    """Text is often shortened before it comes here, so what is left of a secret is masked too."""
    if any(map(text.__contains__, _signs(*_known))):
        for secret in _known:
            text = text.replace(secret, MASK)
        for secret in _known:
            text = _without_pieces(text, secret)
    return _WELL_KNOWN.sub(MASK, text)


@cache
def _signs(*secrets: str) -> frozenset[str]:
    """Text with none of these holds nothing of the secrets. A report asks this of every cell."""
    starts = (secret[:_ANCHOR] for secret in secrets)
    return frozenset([_CUT, *starts, *(anchor for secret in secrets for _, anchor in _anchors(secret))])


def _without_pieces(text: str, secret: str) -> str:
    for length in range(min(len(secret), 2 * _SHORTEST_PIECE), SHORTEST - 1, -1) if _CUT in text else ():
        text = text.replace(_CUT + secret[-length:], _CUT + MASK).replace(secret[:length] + _CUT, MASK + _CUT)
    for offset, anchor in _anchors(secret):
        at = text.find(anchor)
        while at >= 0:
            before = _shared_start(text[max(at - offset, 0) : at][::-1], secret[:offset][::-1])
            end = at + _shared_start(text[at : at + len(secret)], secret[offset:])
            if _gives_away(text[at - before : end], secret):
                text, end = text[: at - before] + MASK + text[end:], at - before
            at = text.find(anchor, end + 1)
    return text


def _shared_start(one: str, other: str) -> int:
    return sum(takewhile(bool, map(str.__eq__, one, other)))


@cache
def _anchors(secret: str) -> list[tuple[int, str]]:
    """Every piece worth masking holds one of these, unless it comes from the middle of a long secret."""
    offsets = range(0, len(secret) - _ANCHOR + 1, _SHORTEST_PIECE - _ANCHOR + 1)
    ends = (offset for offset in offsets if min(offset, len(secret) - offset) < _ANCHORED_ENDS)
    return [(offset, secret[offset : offset + _ANCHOR]) for offset in ends]


def _gives_away(piece: str, secret: str) -> bool:
    """Words and dates occur in passwords and addresses, and everywhere else too. No piece of a token is one."""
    is_token = len(secret) >= _SHORTEST_TOKEN and " " not in secret and "://" not in secret
    mixed = any(map(str.isdigit, piece)) and any(map(str.isalpha, piece))
    return len(piece) >= (_SHORTEST_PIECE if mixed or is_token else 2 * _SHORTEST_PIECE)


def may_be_in_json(text: str) -> bool:
    return any(json.dumps(secret)[1:-1] in text for secret in _known) or bool(_WELL_KNOWN.search(text))


def mask_foreign(text: str) -> str:
    """Also mask what merely looks like a credential: for text that is about to leave the runner."""
    text = _CREDENTIAL.sub(MASK, _PRIVATE_KEY.sub(MASK, mask(text)))
    return _ASSIGNED.sub(rf"\1{MASK}", text)


def mask_data(data: Any, masker: Callable[[str], str] = mask) -> Any:
    """JSON data with every string value masked. Keys are ours, and stay."""
    if isinstance(data, str):
        return masker(data)
    if isinstance(data, Mapping):
        return {key: mask_data(value, masker) for key, value in data.items()}
    if isinstance(data, list | tuple):
        return [mask_data(item, masker) for item in data]
    return data


def is_runners(name: str) -> bool:
    """Whether a variable is the runner's own, which no config can pass on."""
    return name.upper().startswith(("INPUT_", "ACTIONS_", "GITHUB_", "RUNNER_"))


def is_reserved(name: str) -> bool:
    """Whether a variable is the runner's or qflow's, which no suite can ask for."""
    return is_runners(name) or name.upper().startswith("QFLOW_")
