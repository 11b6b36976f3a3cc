"""Business invariants and edge-case patterns. Only a heading defines an id."""

import re
from collections.abc import Iterator
from typing import NamedTuple

INVARIANT_ID = re.compile(r"(?<![\w-])BL(?:-[A-Z][A-Z0-9]*)+-\d+[A-Z]?\b")
EDGE_CASE_ID = re.compile(r"(?<![\w-])ECL-\d+(?:\.\d+)?")

_HEADING_OR_FENCE = re.compile(r"^(?:(#{1,6})[ \t]+([^\r\n]*)|```)", re.MULTILINE)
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
    """Each heading outside code fences, with the second-level heading that it stands under."""
    area, fenced = "", False
    for marks, heading in _HEADING_OR_FENCE.findall(markdown):
        fenced ^= not marks
        if marks and not fenced:
            yield heading, area
            if len(marks) == 2:
                area = _AREA_NUMBER.sub("", heading).partition(" (BL-")[0].strip()
