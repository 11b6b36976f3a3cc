"""Adds an item to a list, in Markdown or YAML, written as its neighbours are."""

import re

from qflow.comments.edits import markdown, yaml_tree
from qflow.comments.edits.markdown import PlanItem
from qflow.comments.edits.plan_edit import Undetermined
from qflow.comments.edits.plan_file import PlanFile
from qflow.comments.edits.yaml_tree import YamlEntry
from qflow.text.splices import Splice

_NUMBERED = re.compile(r"(\**)([A-Z]{2,3} ?-?\d+)(:\**|\**:) ")
_PRIORITY_TAG = re.compile(r"\**\[P(\d)\]\** ")


def is_numbered(text: str) -> bool:
    return bool(_NUMBERED.match(text))


def next_id(like: str, taken: list[str]) -> str:
    """The id after the highest of those that are spelled as `like` is."""
    stem = like.rstrip("0123456789")
    numbers = [int(other[len(stem) :]) for other in taken if re.fullmatch(re.escape(stem) + r"\d{1,9}", other)]
    return stem + str(max(numbers, default=0) + 1).zfill(len(like) - len(stem))


def join_list(plan: PlanFile, siblings: list[PlanItem], text: str, children: list[str]) -> Splice:
    """After the last item, with the same bullet and an empty box if it has one."""
    last = siblings[-1]
    line = plan.line(last.first)
    mark = markdown.marker(line)
    if re.match(r"\W*None\b|\*(?:List|Note|Describe)", line[mark.end() :]):
        raise Undetermined("the plan has no list there that the text could join")
    bullet = re.sub(r"\d+", lambda number: str(int(number[0]) + 1), mark["bullet"] or "- ")
    lines = [bullet + "[ ] " * bool(mark["box"]) + text, *children]
    spaced = len(siblings) > 1 and not plan.line(last.first - 1).strip()
    return plan.insert_after(last.last, [""] * spaced + [line and mark["indent"] + line for line in lines])


def labelled_like(plan: PlanFile, siblings: list[PlanItem], text: str, priority: str | None) -> str:
    """The text with the number or the priority tag that the list's items have."""
    lines = [plan.line(item.first) for item in siblings]
    texts = [line[markdown.marker(line).end() :] for line in lines]
    if numbered := _NUMBERED.match(texts[-1]):
        return f"{numbered[1]}{next_id(numbered[2], [numbered[2]])}{numbered[3]} {_NUMBERED.sub('', text, count=1)}"
    if tag := next(filter(None, map(_PRIORITY_TAG.match, texts)), None):
        own = _PRIORITY_TAG.match(text)
        if not (number := own[1] if own else priority):
            raise Undetermined("it gives no priority for the new goal")
        return tag[0].replace(tag[1], number) + text[own.end() if own else 0 :]
    return text


def nearest_yaml_list(entry: YamlEntry, key: str | None) -> YamlEntry | None:
    """The list that the entry is in or, given a key, the one of that name in the same scenario."""
    for holder in entry.lineage():
        if key is None and holder.children and holder.children[0].is_item:
            return holder
        mappings = (holder, *(child for child in holder.children if not child.is_item))
        if key and (found := next(filter(None, (mapping.child(key) for mapping in mappings)), None)):
            return found
        if holder.parent and holder.parent.key == "scenarios":
            break
    return None


def join_yaml_list(plan: PlanFile, holder: YamlEntry, text: str) -> Splice | None:
    """A plain value, or a step or an assertion with the next id."""
    if not holder.children:
        return None
    last = holder.children[-1]
    if holder.style == "[":
        end = last.span.end + bool(last.style)
        return Splice(end, end, ", " + yaml_tree.scalar(text, last.style)) if last.value is not None else None
    if last.value is not None:
        return plan.insert_after(last.last, yaml_tree.as_item(plan, last, [yaml_tree.scalar(text, last.style)]))
    words, identity = last.child("action|description"), last.child(r"(?:step_|assertion_)?id")
    if words is None:
        return None
    lines = [f"{words.key}: {yaml_tree.scalar(text, words.style)}"]
    if identity and identity.value:
        lines.insert(0, next_id_line(holder, identity))
    return plan.insert_after(last.last, yaml_tree.as_item(plan, last, lines))


def next_id_line(holder: YamlEntry, like: YamlEntry) -> str:
    taken = [other.value or "" for item in holder.children if (other := item.child(re.escape(like.key or "")))]
    return f"{like.key}: {yaml_tree.scalar(next_id(like.value or '', taken), like.style)}"
