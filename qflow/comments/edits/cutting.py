"""Takes text out of a plan together with the space, comma or bullet that it would leave stranded."""

import re

from qflow.comments.edits import markdown
from qflow.comments.edits.fields import field_at, rewrite
from qflow.comments.edits.plan_edit import Undetermined, quoted
from qflow.comments.edits.plan_file import PlanFile
from qflow.text.splices import Span, Splice

OPENS_A_CLAUSE = re.compile(r"(?:^|[:.!?|(\[\"\]]|^\s*[-*]|\*\*)\** ?$")
_JOINT_AFTER = re.compile(r"(?:[,;.]| (?:and|or)\b| [—–-](?= ))? *(?=[^\s|])(?!\"$)")
_JOINT_BEFORE = re.compile(r"(?:[,;]|,? (?:and|or)| [—–-])? ?$")
_CLOSES_A_CLAUSE = re.compile(r"[.,;:)\]\"]| [—–] |\*\*(?!\w)| *(?:\||$)")


def cut(plan: PlanFile, span: Span) -> tuple[Splice, ...]:
    first, last = plan.number_at(span.start), plan.number_at(span.end)
    line = plan.span(first, last)
    before, after = plan.text[line.start : span.start], plan.text[span.end : line.end]
    if not (before[markdown.marker(before).end() :] + after).strip(" .\"'`*_"):
        return (plan.delete_lines(first, last),)
    if not before[markdown.marker(before).end() :] and re.fullmatch(r" \([^()]*\)\.?", after):
        raise Undetermined("it would leave only a remark in parentheses")
    start, end = span
    wrappers = ('""', "''") if plan.is_yaml and "[" in before else ("``", "**", "()", '""')[: 3 if plan.is_yaml else 4]
    while before[-1:] + after[:1] in wrappers:
        start, end, before, after = start - 1, end + 1, before[:-1], after[1:]
    field = field_at(plan, first)
    if field and field.label and start <= field.span.start and not plan.text[end : field.span.end].strip("."):
        raise Undetermined(f"it would leave {quoted(field.label)} empty")
    if OPENS_A_CLAUSE.search(before) and after != "." and (joint := _JOINT_AFTER.match(after)):
        end += joint.end()
    elif _CLOSES_A_CLAUSE.match(after) and (joint := _JOINT_BEFORE.search(before)):
        start -= len(joint[0])
        end += before.rstrip().endswith(".") and after.startswith(".")
    elif before.endswith(" ") and after.startswith(" "):
        end += 1
    return rewrite(plan, Span(start, end), "")
