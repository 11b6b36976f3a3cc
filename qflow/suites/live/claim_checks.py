"""Judges one claim against one screen."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from enum import StrEnum
from urllib.parse import parse_qsl, unquote, urlsplit

from qflow.report.console import clip
from qflow.suites.live.labels import contains, normal, tidy
from qflow.suites.live.locate import (
    CLICKABLE_KINDS,
    PLAIN_ROLES,
    in_place,
    is_of_kind,
    matches,
    mentions,
    nearest_label,
    renamed,
)
from qflow.suites.live.screen import CLICK_ROLES, FIELD_ROLES, TICK_ROLES, Node, Screen
from qflow.suites.live.terms import Aspect, Claim, ElementKind, Target
from qflow.suites.live.wording.phrases import is_sign_in_address


class ClaimOutcome(StrEnum):
    HOLDS = "holds"
    RENAMED = "renamed"
    ABSENT = "absent"
    REFUTED = "refuted"
    UNKNOWN = "unknown"


@dataclass(frozen=True)
class ClaimResult:
    claim: Claim
    outcome: ClaimOutcome
    note: str = ""
    node: Node | None = None
    # What the page has in place of the label or value that was claimed.
    observed: str = ""
    # False where the label is only a part of a longer text.
    exact: bool = True

    @property
    def failed(self) -> bool:
        return self.outcome not in (ClaimOutcome.HOLDS, ClaimOutcome.UNKNOWN)

    @property
    def is_proof(self) -> bool:
        """Whether the claim holds, and is all that its line says of the element."""
        claim = self.claim
        may_be_part = claim.relation == "contains" or (
            claim.target is not None and claim.target.kind is ElementKind.TEXT
        )
        return self.outcome is ClaimOutcome.HOLDS and claim.complete and (self.exact or may_be_part)

    def unknown(self, why: str) -> "ClaimResult":
        return ClaimResult(self.claim, ClaimOutcome.UNKNOWN, why)


# The flag that a word speaks of, whether it says that the flag is set, and the word for the reverse.
_STATES = {
    "disabled": ("disabled", True, "enabled"),
    "enabled": ("disabled", False, "disabled"),
    "checked": ("checked", True, "unchecked"),
    "unchecked": ("checked", False, "checked"),
    "ticked": ("checked", True, "unticked"),
    "unticked": ("checked", False, "ticked"),
    "expanded": ("expanded", True, "collapsed"),
    "collapsed": ("expanded", False, "expanded"),
    "selected": ("selected", True, "not selected"),
    "required": ("required", True, "not required"),
    "empty": ("empty", True, "not empty"),
}


def check_claim(claim: Claim, screen: Screen, known: Collection[str]) -> ClaimResult:
    """`known` holds the labels that the suite names, none of which can be the new name of another."""
    match claim.aspect:
        case Aspect.URL:
            return _verdict(claim, _is_at(screen.url, claim), f"the address is {screen.url}", screen.url)
        case Aspect.SIGN_IN_PAGE:
            if screen.asks_password != is_sign_in_address(screen.url):
                return ClaimResult(claim, ClaimOutcome.UNKNOWN, f"cannot tell whether {screen.url} is the sign-in page")
            return _verdict(claim, screen.asks_password, f"the address is {screen.url}")
        case Aspect.TITLE:
            return _title(claim, screen)
        case Aspect.STATUS:
            status = str(screen.status)
            return _verdict(claim, status in claim.value.split(), f"the page answers HTTP {status}", status)
        case Aspect.CONSOLE | Aspect.NETWORK:
            errors = screen.console_errors if claim.aspect is Aspect.CONSOLE else screen.failed_requests
            if claim.aspect is Aspect.NETWORK and not errors and (screen.was_refused or screen.status >= 400):
                return ClaimResult(claim, ClaimOutcome.UNKNOWN, "a request was refused, which may be intended")
            return _verdict(claim, not errors, f"the page reports {errors[0]}" if errors else "no errors")
    assert claim.target, "every other aspect is about an element"
    return (
        _absence(claim, claim.target, screen)
        if _denies_presence(claim)
        else _element(claim, claim.target, screen, known)
    )


def _denies_presence(claim: Claim) -> bool:
    return claim.negated and claim.aspect is Aspect.PRESENT


def _verdict(claim: Claim, true: bool, note: str, observed: str = "", node: Node | None = None) -> ClaimResult:
    return ClaimResult(
        claim, ClaimOutcome.HOLDS if true != claim.negated else ClaimOutcome.REFUTED, note, node, observed
    )


def _is_at(url: str, claim: Claim) -> bool:
    url, wanted = unquote(url), unquote(claim.value)
    if claim.relation == "contains":
        return wanted in url
    ours, theirs = urlsplit(wanted), urlsplit(url)
    if claim.relation == "ends":
        return any(text.rstrip("/").endswith(wanted.rstrip("/")) for text in (url, theirs.path))
    route = theirs.fragment.lstrip("!").partition("?")[0] if not ours.netloc else ""
    return (
        ours.netloc in ("", theirs.netloc)
        and ours.path.rstrip("/") in (theirs.path.rstrip("/"), route.rstrip("/") or None)
        and set(parse_qsl(ours.query)) <= set(parse_qsl(theirs.query))
        and ours.fragment in ("", theirs.fragment, theirs.fragment.partition("?")[0])
    )


def _title(claim: Claim, screen: Screen) -> ClaimResult:
    headings = [node for node in screen.nodes if node.role == "heading"] if claim.target else []
    for node in headings:
        if _reads(node.name, claim):
            return _verdict(claim, True, f"the heading is '{node.name}'", node.name, node)
    # Sites append their own name to the title of each page.
    own = screen.title.replace(" - ", " | ").replace(" — ", " | ").replace(" · ", " | ").split(" | ")
    holds = any(_reads(title, claim) for title in (screen.title, *own))
    return _verdict(claim, holds, f"the title is '{screen.title}'", own[0])


def _reads(text: str, claim: Claim) -> bool:
    return contains(text, claim.value) if claim.relation == "contains" else normal(text) == normal(claim.value)


def _absence(claim: Claim, target: Target, screen: Screen) -> ClaimResult:
    found = matches(screen, target) or (mentions(screen, target.label) if target.kind is ElementKind.TEXT else [])
    if (
        not found
        and target.kind in (ElementKind.ANY, ElementKind.TEXT)
        and any(contains(n.name, target.label) for n in screen.nodes)
    ):
        return ClaimResult(claim, ClaimOutcome.UNKNOWN, f"{target} is part of a longer text")
    if not found and not target.firm:
        return ClaimResult(claim, ClaimOutcome.UNKNOWN, f"nothing is labelled {target}, which may only describe it")
    placed = in_place(screen, found, target.place)
    if found and placed is None:
        return ClaimResult(claim, ClaimOutcome.UNKNOWN, f"cannot tell which part of the page is “{target.place}”")
    if placed:
        return ClaimResult(claim, ClaimOutcome.REFUTED, f"{target} is on the page", placed[0])
    return ClaimResult(claim, ClaimOutcome.HOLDS, f"{target} is not on the page")


def _element(claim: Claim, target: Target, screen: Screen, known: Collection[str]) -> ClaimResult:
    found = matches(screen, target)
    if not found:
        return _without_match(claim, target, screen, known)
    placed = in_place(screen, found, target.place)
    if not placed:
        note = f"{target} is on the page; whether it is in “{target.place}” was not established"
        is_element_check = claim.aspect is Aspect.PRESENT
        return ClaimResult(
            replace(claim, complete=False),
            ClaimOutcome.HOLDS if is_element_check else ClaimOutcome.UNKNOWN,
            note,
            found[0],
        )
    if claim.aspect is Aspect.PRESENT:
        return ClaimResult(claim, ClaimOutcome.HOLDS, f"{placed[0].role} '{target.label}' is on the page", placed[0])
    results = [(_state if claim.aspect is Aspect.STATE else _value)(claim, node, screen) for node in placed]
    agreed = len({result.outcome for result in results}) == 1
    return results[0] if agreed else results[0].unknown(f"several elements are labelled {target}")


def _without_match(claim: Claim, target: Target, screen: Screen, known: Collection[str]) -> ClaimResult:
    if target.kind is ElementKind.SELECTED and target.firm:
        return ClaimResult(claim, ClaimOutcome.ABSENT, f"no visible element matches {target}")
    is_text = target.kind in (ElementKind.ANY, ElementKind.TEXT) or claim.relation == "contains"
    if claim.aspect is Aspect.PRESENT and is_text and (texts := _longer_texts(claim, target, screen)):
        complete = claim.complete and bool(in_place(screen, texts, target.place))
        note = f"the page reads '{clip(texts[0].name, 120)}'"
        return ClaimResult(replace(claim, complete=complete), ClaimOutcome.HOLDS, note, texts[0], exact=False)
    if not target.firm:
        return ClaimResult(claim, ClaimOutcome.UNKNOWN, f"nothing is labelled {target}, which may only describe it")
    successor = renamed(screen, target, known)
    if not (successor and target.kind in CLICKABLE_KINDS) and _is_plain_text(screen, target):
        return ClaimResult(claim, ClaimOutcome.UNKNOWN, f"'{target.label}' is on the page, but not as a {target.kind}")
    if successor:
        label = tidy(successor.name)
        return ClaimResult(claim, ClaimOutcome.RENAMED, f"{target} is now labelled '{label}'", successor, label)
    nearest = nearest_label(screen, target, known)
    return ClaimResult(
        claim,
        ClaimOutcome.ABSENT,
        f"{target} is not on the page" + (f"; the nearest is '{nearest}'" if nearest else ""),
    )


def _longer_texts(claim: Claim, target: Target, screen: Screen) -> list[Node]:
    """Where the label is a part of a text that the claim would be content with."""
    if target.kind not in (ElementKind.ANY, ElementKind.TEXT):
        of_kind = (node for node in screen.nodes if node.named and is_of_kind(node, target.kind))
        return [node for node in of_kind if contains(node.name, target.label)]
    texts = mentions(screen, target.label)
    if target.kind is ElementKind.TEXT or claim.relation == "contains":
        return texts
    # A help text that speaks of `the open orders` is not the 'Open orders' list.
    in_prose = f" {target.label.lower()}" if target.label[:1].isupper() else None
    return [node for node in texts if node.role != "heading" and not (in_prose and in_prose in node.name)]


def _is_plain_text(screen: Screen, target: Target) -> bool:
    """Markup need not say what an element is: a heading may be bold text, a button a styled span, a list a button."""
    roles = PLAIN_ROLES | (
        {"button"} if target.kind in (ElementKind.FIELD, ElementKind.CHECKBOX, ElementKind.OPTION) else set()
    )
    label = normal(target.label)
    return any(
        node.role in roles and node.named and (label in node.labels or _runs_together(node, target))
        for node in screen.nodes
        if not any(part.role in ("navigation", "link", "heading") for part in screen.around(node))
    )


def _runs_together(node: Node, target: Target) -> bool:
    """Neighbouring spans reach us as one short text."""
    is_short = len(node.name) < 3 * len(target.label) + 20 and not node.name.endswith(".")
    return (
        node.role in ("text", "generic")
        and is_short
        and target.label in node.name
        and contains(node.name, target.label)
    )


def _state(claim: Claim, node: Node, screen: Screen) -> ClaimResult:
    flag, asserted, reverse = _STATES[claim.value]
    flags = set(node.states)
    if node.role in FIELD_ROLES and not _value_of(node, screen):
        flags.add("empty")
    if flags & {"checked", "pressed"}:
        flags.add("selected")
    # Where markup often leaves the flag out, a missing flag says nothing.
    decisive = {
        "disabled": node.role in FIELD_ROLES | TICK_ROLES | CLICK_ROLES - {"link"} or not asserted,
        "checked": node.role in TICK_ROLES,
        "selected": node.role in TICK_ROLES | {"option", "tab"},
        "empty": node.role in FIELD_ROLES,
    }
    if flag not in flags and not decisive.get(flag):
        return ClaimResult(
            claim, ClaimOutcome.UNKNOWN, f"the page does not say whether {claim.target} is {claim.value}"
        )
    true = (flag in flags) == asserted
    observed = claim.value if true else reverse
    return _verdict(claim, true, f"{claim.target} is {observed}", observed, node)


def _value(claim: Claim, node: Node, screen: Screen) -> ClaimResult:
    value = _value_of(node, screen)
    return _verdict(claim, _reads(value, claim), f"{claim.target} holds '{value}'", value, node)


def _value_of(node: Node, screen: Screen) -> str:
    return node.text or ", ".join(option.name for option in screen.below(node) if "selected" in option.states)
