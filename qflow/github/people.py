"""Who may give qflow orders."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cache
from typing import TYPE_CHECKING
from urllib.parse import quote

if TYPE_CHECKING:
    from qflow.github.client import GitHub


@cache
def can_write(github: GitHub, login: str) -> bool:
    """Whether a person has write permission. `author_association` would miss private members and admit readers."""
    if not login or login.endswith("[bot]"):
        return False
    # Accounts that are not users, such as Copilot, give 404.
    found = github.find(f"collaborators/{quote(login, safe='')}/permission", needs="contents: read")
    return found is not None and found["permission"] in ("admin", "write")


def rest_login(actor: Mapping[str, str] | None) -> str:
    """A GraphQL actor as REST spells it. GraphQL leaves out a bot's suffix, and a deleted account."""
    return actor["login"] + "[bot]" * (actor["__typename"] == "Bot") if actor else "ghost"
