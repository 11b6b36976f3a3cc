"""What a pull request's branch is to the repository."""

from __future__ import annotations

from typing import TYPE_CHECKING
from urllib.parse import quote

from qflow.github.pulls import READ

if TYPE_CHECKING:
    from qflow.github.client import GitHub

# Rulesets also put every branch under rules such as signed commits, which say nothing of how long it lives.
_RULES_OF_SHARED_BRANCHES = {"deletion", "update", "pull_request", "required_status_checks", "merge_queue"}


def why_long_lived(github: GitHub, branch: str) -> str:
    """Empty for a branch that exists only for its pull request."""
    found = github.find(f"branches/{quote(branch)}", needs="contents: read") or {}
    if found.get("protected") and (found["protection"].get("enabled") or _has_shared_rules(github, branch)):
        return f"{branch} is protected"
    if github.get("pulls", needs=READ, base=branch, state="all", per_page=1):
        return f"{branch} is the base of other pull requests"
    return ""


def _has_shared_rules(github: GitHub, branch: str) -> bool:
    rules = github.find(f"rules/branches/{quote(branch)}", needs="contents: read", per_page=100) or []
    return any(rule["type"] in _RULES_OF_SHARED_BRANCHES for rule in rules)
