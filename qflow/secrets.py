"""Secrets that qflow knows of or can recognise, and their removal from whatever it writes."""

import json
import re
from collections.abc import Callable, Mapping
from typing import Any
from urllib.parse import quote

MASK = "***"
# Masking anything shorter would shred ordinary words.
SHORTEST = 4

_SECRET_NAME = re.compile(r"(?:^|[_-])(?:TOKEN|SECRET|PASSWORD|PASSWD|(?:API|ACCESS|PRIVATE)[_-]?KEY)(?:$|[_-])", re.I)
_WELL_KNOWN = re.compile(
    r"gh[pousr]_[A-Za-z0-9]{30,}|github_pat_\w{30,}|sk-(?:ant-api|proj-)[\w-]{40,}|npm_[A-Za-z0-9]{36}"
    r"|pypi-AgE[\w-]{50,}|xox[abprs]-\d[\w-]{20,}|A[KS]IA[A-Z0-9]{16}\b"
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


def register_environment(environment: Mapping[str, str]) -> None:
    """Mask variables whose names say that they are secret, unless the value is only a switch, a count or a path."""
    for name, value in environment.items():
        if _SECRET_NAME.search(name) and len(value) >= 8 and not name.upper().endswith(("_FILE", "_PATH", "_URL")):
            register(value)


def mask(text: str) -> str:
    for secret in _known:
        text = text.replace(secret, MASK)
    return _WELL_KNOWN.sub(MASK, text)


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


def is_reserved(name: str) -> bool:
    """Whether a variable is the runner's or qflow's own, which no config and no suite can ask for."""
    return name.upper().startswith(("INPUT_", "ACTIONS_", "GITHUB_", "RUNNER_", "QFLOW_"))
