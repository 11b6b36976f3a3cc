"""Business invariants and edge-case patterns. Only a heading defines an id."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from qflow.text.markdown import hash_headings

INVARIANT_ID = re.compile(r"(?<![\w-])BL(?:-[A-Z][A-Z0-9]*)+-\d+[A-Z]?\b")
EDGE_CASE_ID = re.compile(r"(?<![\w-])ECL-\d+(?:\.\d+)?")

_INVARIANT = re.compile(rf"\W*({INVARIANT_ID.pattern})\W*([^`]*)")
_EDGE_CASE = re.compile(r"\W*(?:ECL-)?(\d+\.\d+)\W+(.*)")
_AREA_NUMBER = re.compile(r"^(?:Domain )?\d+[a-z]?[.:]\s*")


class KnowledgeEntry(NamedTuple):
    id: str
    title: str
    area: str  # the heading above it, such as "Pricing & Discounts"

    @property
    def family(self) -> str:
        """`BL-CART` for BL-CART-001, `ECL-2` for ECL-2.1."""
        return self.id.rpartition("." if "." in self.id else "-")[0]


def parse_invariants(markdown: str) -> dict[str, KnowledgeEntry]:
    found = ((_INVARIANT.match(heading), area) for heading, area in _headings(markdown))
    return {match[1]: KnowledgeEntry(match[1], match[2].strip(), area) for match, area in found if match}


def parse_edge_cases(markdown: str) -> dict[str, KnowledgeEntry]:
    found = ((_EDGE_CASE.match(heading), area) for heading, area in _headings(markdown))
    return {
        f"ECL-{match[1]}": KnowledgeEntry(f"ECL-{match[1]}", match[2].strip(), area) for match, area in found if match
    }


def _headings(markdown: str) -> Iterator[tuple[str, str]]:
    """Each heading, with the second-level heading that it stands under."""
    area = ""
    for level, title in hash_headings(markdown):
        if level == 2:
            area = _AREA_NUMBER.sub("", title).partition(" (BL-")[0].strip()
        yield title, area
