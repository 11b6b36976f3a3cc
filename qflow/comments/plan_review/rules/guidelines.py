"""Reads the lists that a guideline gives."""

import re

from qflow.comments.plan_review.document import Guideline, PlanDocument
from qflow.text.phrases import Phrases

_LIST = re.compile(r"[(:]\s*([^():]*,[^():]*)")
_SEPARATOR = re.compile(r",? (?:and|or) |, ?")
# What follows the last name, as in "Dev Lead at minimum".
_TAIL = re.compile(r"\s*\b(?:etc|at (?:a )?minimum|at least|are|is)\b.*")


def listed(guideline: Guideline | None) -> list[str]:
    """The names after a colon or in parentheses, as in "Approvers (QE Lead, PM at minimum)"."""
    found = _LIST.search(guideline.text) if guideline else None
    names = _SEPARATOR.split(_TAIL.sub("", found[1])) if found else []
    return [name.strip("`. ") for name in names if name.strip("`. ")]


def mentions(plan: PlanDocument, text: str, name: str) -> bool:
    others = plan.words.get(f"same-as-{name.lower().replace(' ', '-')}")
    return bool(Phrases([name]).find(text) or (others and others.find(text)))
