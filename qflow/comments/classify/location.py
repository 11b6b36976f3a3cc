"""Finds the lines, the section and the requirement that a comment is about."""

import re
from collections.abc import Sequence

from qflow.comments.classification import UNKNOWN_SECTION, Classification, CommentRoute, PlanComment
from qflow.comments.classify.body import read_body
from qflow.comments.edits.plan_file import PlanFile
from qflow.comments.edits.shapes import TICKET

_MOST_LINES = 40
_MOST_CHARACTERS = 4000
_REQUIREMENT = re.compile(rf"\s{{0,8}}(?:[-*+|]|requirement_id:|- requirement_id:)[\s*`\"'\[]{{0,6}}({TICKET.pattern})")


def locate(comment: PlanComment, plan: PlanFile, replies: Sequence[PlanComment]) -> Classification:
    """A classification with only its place filled in; its route is "skipped" until one is chosen."""
    body = read_body(comment.body)
    section = plan.outline.section_at(comment.line)
    last = max(comment.line or 0, 0)
    first = max(comment.start_line or last, last - _MOST_LINES, 1)
    return Classification(
        comment,
        CommentRoute.SKIPPED,
        reason="",
        section=(comment.section or section) if section == UNKNOWN_SECTION else section,
        request=body.prose,
        target_text="\n".join(plan.lines[first - 1 : last]).strip()[:_MOST_CHARACTERS],
        requirement_id=_requirement(plan, last),
        also_lines=tuple(start for start, _ in body.also),
        replies=tuple(replies),
    )


def _requirement(plan: PlanFile, line: int) -> str | None:
    """The key that the scenario stands under in Section III, or that its YAML entry names."""
    section = plan.outline.section_at(line)
    if section == "III":
        numbers, entry = range(line, max(line - 200, 0), -1), section
    elif "]" in section:
        numbers, entry = range(max(line - 200, 1), line + 200), section.partition("]")[0] + "]"
    else:
        return None
    lines = (plan.line(number) for number in numbers if plan.outline.section_at(number).startswith(entry))
    return next((found[1] for text in lines if (found := _REQUIREMENT.match(text))), None)
