"""The named parts of a Markdown plan: sections, the bold labels inside them, and labelled list items."""

import re
from dataclasses import dataclass
from functools import lru_cache

from qflow.comments.edits import markdown
from qflow.comments.edits.markdown import PlanItem
from qflow.comments.edits.plan_file import PlanFile

NUMBER = re.compile(r"(?<=[#*] )(?:\*\*)?(?P<number>[IVX]+|\d+(?:\.\d+)*)(?=\.? )")
LABEL_LEVEL, ITEM_LEVEL = 7, 8


@dataclass(frozen=True)
class PlanPlace:
    # Plain words, without numbering or a remark in parentheses.
    name: str
    section: str
    # A heading's level; bold labels and then list items rank below every heading.
    level: int
    first: int
    last: int


@lru_cache(maxsize=64)
def places(plan: PlanFile) -> list[PlanPlace]:
    layout = markdown.layout(plan)
    starts = [(heading.line, heading.level, heading.title) for heading in plan.outline.headings]
    for first, _ in layout.paragraphs:
        if label := re.match(r"\*\*([^*]+)\*\*:?\s*$|\*\*([^*]+):\*\*", plan.line(first)):
            starts.append((first, LABEL_LEVEL, label[1] or label[2]))
    starts.sort()
    found = []
    for index, (first, level, title) in enumerate(starts):
        later = (starts[position] for position in range(index + 1, len(starts)))
        last = next((line - 1 for line, other, _ in later if other <= level), len(plan.lines))
        while last > first and plan.line(last).strip() in ("", "---"):
            last -= 1
        found.append(PlanPlace(_name(title), plan.outline.section_at(first), level, first, last))
    for item in layout.items:
        text = plan.line(item.first)
        if item.parent is None and (label := re.match(r"\*\*([^*\[]+)\*\*", text[markdown.marker(text).end() :])):
            found.append(
                PlanPlace(_name(label[1]), plan.outline.section_at(item.first), ITEM_LEVEL, item.first, item.last)
            )
    return sorted(found, key=lambda place: place.first)


def _name(title: str) -> str:
    return markdown.plain(re.sub(r"^(?:[IVX]+|[\d.]+)\.? | \([^()]*\)", "", title))


def list_under(plan: PlanFile, name: str) -> list[PlanItem]:
    """The list that a name introduces, looking past a lead-in such as "List the acceptance criteria:"."""
    layout = markdown.layout(plan)
    for place in places(plan):
        if name in place.name:
            inner = (item for item in layout.items if place.first < item.first <= place.last)
            item = next(inner, None)
            if item and item.children and plan.line(item.first).rstrip("*_ ").endswith(":"):
                return item.children
            return item.siblings if item else []
    return []
