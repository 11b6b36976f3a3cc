"""Whether a page that has loaded is the page that the case expects to find."""

import re
from dataclasses import dataclass
from urllib.parse import urlsplit

from qflow.suites.cases import Case, Column
from qflow.suites.live.labels import key_words
from qflow.suites.live.plan import CasePlan
from qflow.suites.live.screen import Screen
from qflow.suites.script.addresses import ADDRESS, SIGN_IN_WORDS, is_sign_in_address

_NOT_FOUND = re.compile(
    r"(?:error )?(?:404\b.{0,30}|(?:page )?not found\W*|.{0,12}page (?:does not|doesn't) exist\W*)", re.I
)
_DENIED_STATUS = re.compile(r"\b(?:not?|never|without)\s+(?:an?\s+|HTTP\s+)*\d{3}(?:\s*(?:/|or)\s*\d{3})*", re.I)
_GRANT, _RETIRE = "turn the feature on, or give the test user access to it", "correct the address, or retire the case"
_EXPECTS = {
    "missing": re.compile(r"\b(?:404|410|not[ -]found|non-?existent|unknown (?:page|url|route|path))\b", re.IGNORECASE),
    "refusal": re.compile(
        r"\b(?:40[13]|forbidden|denied|unauthori[sz]ed|no permission|not (?:allowed|authori[sz]ed)|cannot|refused"
        r"|rejected|locked|inactive|suspended|blocked|expired)\b",
        re.IGNORECASE,
    ),
}


@dataclass(frozen=True)
class PageFault:
    code: str
    message: str
    fix: str
    gone: bool = False


def expects(case: Case, what: str) -> bool:
    """Whether the case is about a `missing` page, a `refusal` or a `sign-in`, so that meeting one is no fault."""
    if what == "sign-in":
        addresses = (found[0] for found in ADDRESS.finditer(case[Column.ASSERTIONS].replace("[", " ")))
        return any(map(is_sign_in_address, addresses)) or bool(
            SIGN_IN_WORDS.search(f"{_denials_removed(case)} {case[Column.STEPS]}")
        )
    return bool(_EXPECTS[what].search(_denials_removed(case)))


def expects_status(case: Case, status: int) -> bool:
    what = {404: "missing", 410: "missing", 401: "refusal", 403: "refusal"}.get(status)
    return bool(re.search(rf"\b{status}\b", _denials_removed(case)) or (what and expects(case, what)))


def _denials_removed(case: Case) -> str:
    """Negated mentions, as in `loads (not 404)`, do not count."""
    return _DENIED_STATUS.sub("", f"{case.title}\n{case[Column.ASSERTIONS]}")


def not_found_sign(screen: Screen) -> str:
    """A single-page site draws its own 404."""
    headings = [node.name for node in screen.nodes if node.role == "heading"][:2]
    texts = [node.name for node in screen.nodes if node.text and node.name.lower() == "page not found"]
    return next(filter(_NOT_FOUND.fullmatch, [screen.title, *headings, *texts]), "")


def fault_of(screen: Screen, plan: CasePlan, user: str) -> PageFault | None:
    """`user` is the name of the account that is signed in, if any."""
    path, status = urlsplit(screen.url).path, screen.status
    if status >= 400 and expects_status(plan.case, status):
        return None
    if status in (401, 403):
        return PageFault("ENV-004", f"{path} answers HTTP {status} to {user or 'a visitor'}", _GRANT)
    if status >= 400:
        fix = _RETIRE if status < 500 else "report the server error"
        return PageFault("ENV-001", f"{path} answers HTTP {status}", fix, gone=status in (404, 410))
    if not expects(plan.case, "missing") and (said := not_found_sign(screen)):
        return PageFault("ENV-001", f"{screen.url} shows “{said}”", _RETIRE, gone=True)
    if screen.console_errors and not screen.held and not any(node.named for node in screen.nodes):
        return PageFault("ENV-001", f"{path} stays blank: {screen.console_errors[0]}", "report the script error")
    return None


def turned_away(user: str) -> PageFault:
    return PageFault("ENV-004", f"the page sends {user} back to the sign-in form", _GRANT)


def is_sent_to_sign_in(screen: Screen, asked_for: str) -> bool:
    """Whether a sign-in form came in place of the page."""
    is_there, was_meant = (SIGN_IN_WORDS.search(url) or is_sign_in_address(url) for url in (screen.url, asked_for))
    return bool(screen.passwords and is_there and not was_meant)


def feature_fault(plan: CasePlan, label: str) -> PageFault | None:
    """For an element that is missing although the preconditions say that its feature is on."""
    for feature in plan.preconditions.features:
        if key_words(feature) & key_words(label):
            return PageFault("ENV-004", f"'{label}' is not on the page, although “{feature}” should be enabled", _GRANT)
    return None
