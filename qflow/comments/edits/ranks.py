"""Where a scenario's or a goal's tier and priority are written, in each layout."""

import re
from dataclasses import dataclass

from qflow.comments.classification import Category
from qflow.comments.edits import markdown, yaml_tree
from qflow.comments.edits.fields import field_at, rewrite
from qflow.comments.edits.plan_edit import Undetermined
from qflow.comments.edits.plan_file import PlanFile
from qflow.text.splices import Span, Splice


@dataclass(frozen=True)
class Rank:
    name: str
    kind: Category
    # One value, with its number as the only group.
    value: re.Pattern[str]
    prefix: str

    def written(self, number: str, like: str = "") -> str:
        """In the spelling of a neighbour: "Tier 2" or "T2"."""
        neighbour = self.value.search(like)
        return (neighbour[0][:-1] if neighbour else self.prefix) + number


TIER = Rank("tier", Category.TIER_MISMATCH, re.compile(r"\b(?:tier[ -]?|T)([1-4])\b(?!\.\d)", re.IGNORECASE), "Tier ")
PRIORITY = Rank("priority", Category.RULE_VIOLATION, re.compile(r"\bP([0-4])\b(?!\.\d)", re.IGNORECASE), "P")
# What follows the first value of "Tier 1 / Tier 2".
_MORE_VALUES = re.compile(r"(?: ?(?:[/,&+]|and|or|\] ?\[) ?(?:tier[ -]?|[TP])?[0-4]\b)*", re.IGNORECASE)
_TAGS = re.compile(
    r"""
    ^(?:-\ )? (?:\W*Test\ Scenario:[*_]*\ )? (?:\**\[(?:Tier\ ?|T|P)\d\]\**\ ?)*
    | \ ?[(\[] (?:(?:Tier\ ?|T|P)\d[,/\ ]*)+ [)\]]$
    """,
    re.VERBOSE | re.IGNORECASE,
)


def rank_named(text: str) -> Rank | None:
    """The rank that this is the name or a value of."""
    return next((rank for rank in (TIER, PRIORITY) if text.lower() == rank.name or rank.value.search(text)), None)


def without_tags(text: str) -> tuple[str, list[str]]:
    """A new scenario's text, and the tags that it came with."""
    return _TAGS.sub("", text), _TAGS.findall(text)


def numbers_by_rank(texts: list[str]) -> dict[Rank, str]:
    found = {rank: set(rank.value.findall(" ".join(texts))) for rank in (TIER, PRIORITY)}
    if any(len(numbers) > 1 for numbers in found.values()):
        raise Undetermined("it names more than one tier or priority for the new text")
    return {rank: min(numbers) for rank, numbers in found.items() if numbers}


def slots_on(plan: PlanFile, line: int, rank: Rank) -> list[Span]:
    """The line's own cell, field or tag for this rank. "Tier 1 / Tier 2" is one slot."""
    if cell := markdown.cell_under(plan, line, rank.name):
        return [cell]
    field = field_at(plan, line)
    if field and markdown.plain(field.label).removeprefix("test ") == rank.name:
        return _values(plan, field.span, rank)[:1] or [field.span]
    values = _values(plan, plan.span(line), rank)
    return [at for at in values if plan.text[at.start - 1] in "[(*" and plan.text[at.end] in "])*:"][:1]


def _values(plan: PlanFile, within: Span, rank: Rank) -> list[Span]:
    runs = ((found, _MORE_VALUES.match(plan.text, found.end())) for found in rank.value.finditer(plan.text, *within))
    return [Span(found.start(), more.end()) for found, more in runs if more]


def slots_near(plan: PlanFile, line: int, rank: Rank) -> list[Span]:
    """The slots of the scenario that the line is part of."""
    if plan.is_yaml:
        entry = yaml_tree.entry_at(plan, line)
        keys = (holder.child(rf"(?:test_)?{rank.name}") for holder in (entry.lineage() if entry else ()))
        key = next(filter(None, keys), None)
        return slots_on(plan, key.first, rank) if key else []
    return [slot for number in scenario_lines(plan, line) for slot in slots_on(plan, number, rank)]


def scenario_lines(plan: PlanFile, line: int) -> range:
    """A scenario with its tier and priority lines, or a whole item that is not inside a requirement."""
    item = markdown.layout(plan).item_at(line)
    if item is None:
        return range(line, line + 1)
    if item.parent is None or plan.outline.section_at(line) != "III":
        return range(item.first, item.last + 1)
    starts = [sibling.first for sibling in item.siblings if is_scenario(plan, sibling.first)]
    first = max((start for start in starts if start <= line), default=item.parent.first)
    last = min((start - 1 for start in starts if start > line), default=item.parent.last)
    return range(first, plan.last_filled(first, last) + 1)


def is_scenario(plan: PlanFile, line: int) -> bool:
    field = field_at(plan, line)
    return bool(field and field.label.lower().removeprefix("test ").startswith("scenario"))


def set_slot(plan: PlanFile, slot: Span, rank: Rank, number: str) -> tuple[Splice, ...]:
    old = plan.read(slot)
    return rewrite(plan, slot, number if old.isdigit() else rank.written(number, like=old))


def add_slot(plan: PlanFile, line: int, rank: Rank, number: str) -> Splice:
    """Gives a rank to a scenario or goal that has none."""
    value = rank.written(number)
    if plan.is_yaml:
        entry = yaml_tree.entry_at(plan, line)
        keys = (holder.child("tier|priority|test_id") for holder in (entry.lineage() if entry else ()))
        if key := next(filter(None, keys), None):
            key = (key.parent and key.parent.child("tier")) or key
            return plan.insert_after(key.last, [f"{' ' * key.column}{rank.name}: {yaml_tree.scalar(value, key.style)}"])
    elif item := markdown.layout(plan).item_at(line):
        lines = scenario_lines(plan, line)
        scenario = next((number for number in lines if is_scenario(plan, number)), None)
        if scenario and rank is PRIORITY:
            return plan.insert_after(lines[-1], [f"{markdown.marker(plan.line(scenario))[0]}*Priority:* {value}"])
        if scenario and (field := field_at(plan, scenario)):
            return Splice(field.span.start, field.span.start, f"[{value}] ")
        tagged = next((other for other in item.siblings if slots_on(plan, other.first, rank)), None)
        if tagged and (tag := re.search(r"\**\[[^\]]*\d\]\** ", plan.line(tagged.first))):
            start = plan.start_of(item.first) + markdown.marker(plan.line(item.first)).end()
            return Splice(start, start, rank.value.sub(value, tag[0]))
    raise Undetermined(f"there is no {rank.name} on or near the line")
