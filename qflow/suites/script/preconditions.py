"""What a case's preconditions ask for: a user, pages, features, and states that qflow cannot set up."""

import re
from dataclasses import dataclass

from qflow.suites.script.addresses import address_in, has_placeholder
from qflow.suites.script.step_actions import Verb
from qflow.suites.script.steps import preflight
from qflow.suites.script.tokens import LONGEST_LINE

_SIGNED_IN = re.compile(
    r"\b(?:(?:logged|logs|signed|signs)[ -](?:in|on)(?:to)?|authenticated"
    r"|(?:active|valid|open|admin) session)\b|^(?=as |(?:admin|administrator)(?: user)?$)",
    re.IGNORECASE,
)
_ANONYMOUS = re.compile(
    r"\b(?:not|no|nobody|never|guest|anonymous|unauthenticated|(?:logged|signed)[ -]out)\b", re.IGNORECASE
)
_FEATURE = re.compile(r"(?:the )?(.{2,60}?) (?:(?:feature|module|flag) )?(?:is )?(?:enabled|turned on|installed)", re.I)
# States of a session or of a dialogue, unlike data that the environment is simply expected to hold.
_SET_UP = re.compile(
    r"\bstate from\b|\b(?:cart|basket|wishlist) (?:has|contains|with)|\bin (?:the )?(?:cart|basket|checkout)\b"
    r"|\b(?:modal|dialog|popup|menu|panel|drawer) (?:is )?open|\bselected\b|\bapplied\b|\bat .{1,30} step\b"
    r"|\bviewport\b|\bmobile\b|\b(?:SEED|CONFIG)[ -]REQUIRED|^BLOCKED\b|\b[A-Z]+-\d+ (?:has )?(?:passed|completed|run)",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Preconditions:
    # The words that name the user, or None for a visitor who is not signed in.
    user: str | None = None
    pages: tuple[str, ...] = ()
    features: tuple[str, ...] = ()
    unmet: tuple[str, ...] = ()


def read_preconditions(cell: str) -> Preconditions:
    named = [preflight(argument) for argument in re.findall(r"\[PRE:([^\]]*)\]", cell)]
    users = [action.value or "" for action in named if action.verb is Verb.SIGN_IN]
    pages, features, unmet = [], [], []
    for piece in re.split(r"[;\n]|\.\s|\[PRE:[^\]]*\]", cell):
        clause = piece.strip(' -•".')[:LONGEST_LINE]
        address = address_in(clause)
        if (user := _user_in(clause.replace(address[0], "") if address else clause)) is not None:
            users.append(user)
        if address and _is_page(clause, address):
            pages.append(address[0])
        if feature := _FEATURE.fullmatch(clause):
            features.append(feature[1].strip("'\""))
        elif _SET_UP.search(clause):
            unmet.append(clause)
    return Preconditions(users[0] if users else None, tuple(pages), tuple(features), tuple(unmet))


def _user_in(clause: str) -> str | None:
    """What follows `as` names the user, and else the subject does."""
    said = _SIGNED_IN.search(clause)
    if not said or _ANONYMOUS.search(re.split(r",| and ", clause[: said.start()])[-1]):
        return None
    before, after = re.split(r",| and ", clause[: said.start()])[-1], re.split(r",| and ", clause[said.end() :])[0]
    named = re.search(r"\bas .*", after, re.IGNORECASE)
    who = named[0] if named else f"{before} {'admin' * ('admin' in said[0].lower())} {after}"
    return None if _ANONYMOUS.search(who) and said.start() == said.end() else who.strip()


def _is_page(clause: str, address: re.Match[str]) -> bool:
    is_endpoint = re.search(r"\b(?:GET|POST|PUT|DELETE|token|endpoint|not|no)\b|/api/|graphql", clause)
    is_located = not address[0].startswith("/") or re.search(r"\b(?:on|at|page)\s+$", clause[: address.start()])
    return bool(is_located) and not is_endpoint and not has_placeholder(address[0])
