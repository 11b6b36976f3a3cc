"""Writes a new scenario in the layout that the plan already uses."""

import re
from dataclasses import dataclass
from functools import lru_cache

from qflow.comments.classification import Category
from qflow.comments.edits import markdown, ranks, yaml_tree
from qflow.comments.edits.fields import field_at
from qflow.comments.edits.lists import next_id_line
from qflow.comments.edits.markdown import plain
from qflow.comments.edits.plan_edit import PlanEdit, Undetermined, quoted
from qflow.comments.edits.plan_file import PlanFile
from qflow.comments.edits.ranks import PRIORITY, TIER, Rank
from qflow.comments.edits.shapes import TICKET
from qflow.text.splices import Splice
from qflow.text.words import content_words


@dataclass(frozen=True)
class Scenario:
    text: str
    tier: str | None = None
    priority: str | None = None
    requirement: str | None = None


def add_scenario(plan: PlanFile, line: int, scenario: Scenario) -> PlanEdit:
    """Under the requirement at `line`, or else the one that shares most words with it."""
    summary = f"added the scenario {quoted(scenario.text)}"
    if _has_scenario(plan, scenario.text):
        return PlanEdit(Category.MISSING_SCENARIO, summary)
    first, last = _neighbour(plan, line, scenario)
    near = line if first <= line <= last else last
    tier, priority = (
        _rank(plan, near, rank, given) for rank, given in ((TIER, scenario.tier), (PRIORITY, scenario.priority))
    )
    if plan.is_yaml:
        splice = _yaml_scenario(plan, first, scenario.text, tier, priority)
    elif table := markdown.layout(plan).table_at(first):
        splice = _row(plan, table, first, scenario.text, tier, priority)
    else:
        splice = _list_entry(plan, first, last, scenario.text, tier, priority)
    guessed = [name for name, given in (("tier", scenario.tier), ("priority", scenario.priority)) if not given]
    checks = [f"Check its {' and '.join(guessed)}, copied from the scenario next to it."] if guessed else []
    checks += ["Check that it is under the right requirement."] if near != line else []
    checks += ["Write its steps."] if plan.is_yaml else []
    return PlanEdit(Category.MISSING_SCENARIO, f"{summary} ({tier}, {priority})", (splice,), " ".join(checks))


def _has_scenario(plan: PlanFile, text: str) -> bool:
    places = re.finditer(re.escape(text.rstrip(".")), plan.text, re.IGNORECASE)
    lines = (plan.number_at(place.start()) for place in places)
    fields = (field_at(plan, line) for line in lines if _is_among_scenarios(plan, line))
    return any(field and plain(field.value) == plain(text) for field in fields)


def _is_among_scenarios(plan: PlanFile, line: int) -> bool:
    return plan.is_yaml or plan.outline.section_at(line) == "III"


@lru_cache(maxsize=8)
def _groups(plan: PlanFile) -> list[tuple[int, int]]:
    """The first and last line of each requirement, table row or YAML scenario."""
    if plan.is_yaml:
        lists = (
            entry for entry in yaml_tree.entries(plan) or [] if re.fullmatch(r"(test_)?scenarios", entry.key or "")
        )
        return [(item.first, item.last) for entry in lists if not entry.style for item in entry.children]
    layout = markdown.layout(plan)
    items = [(item.first, item.last) for item in layout.items if item.parent is None and item.children]
    rows = [
        (row, row)
        for table in layout.tables
        if markdown.column(plan, table, "scenario") is not None
        for row in table.rows
    ]
    return [group for group in items + rows if _is_among_scenarios(plan, group[0])]


def _neighbour(plan: PlanFile, line: int, scenario: Scenario) -> tuple[int, int]:
    groups = _groups(plan)
    if not groups:
        raise Undetermined("the plan has no scenario whose layout the new one could follow")
    if scenario.requirement:
        groups = [group for group in groups if scenario.requirement in TICKET.findall(plan.read(plan.span(*group)))]
        if not groups:
            raise Undetermined(f"the plan has no requirement {scenario.requirement}")
    if here := next((group for group in groups if group[0] <= line <= group[1]), None):
        return here
    wanted = content_words(scenario.text)
    return max(reversed(groups), key=lambda group: len(wanted & content_words(plan.read(plan.span(*group)))))


def _rank(plan: PlanFile, line: int, rank: Rank, given: str | None) -> str:
    if plan.is_yaml:
        line = next(first for first, last in _groups(plan) if first <= line <= last)
    slots = ranks.slots_near(plan, line, rank)
    like = plan.read(slots[-1]) if slots else ""
    numbers = [given] if given else re.findall(r"\d", like)
    if len(numbers) != 1:
        raise Undetermined(f"neither the comment nor the scenario next to it gives one {rank.name}")
    return rank.written(numbers[0], like)


def _list_entry(plan: PlanFile, first: int, last: int, text: str, tier: str, priority: str) -> Splice:
    lines = range(first + 1, last + 1)
    scenarios = [line for line in lines if ranks.is_scenario(plan, line)]
    model = scenarios[-1] if scenarios else first
    field = field_at(plan, model)
    assert field
    head = plan.text[plan.start_of(model) : field.span.start]
    written = [re.sub(r"\[(?:Tier|T) ?\d.*\]", f"[{tier}]", head) + text]
    for line in range(model + 1, last + 1):
        for rank, value in ((TIER, tier), (PRIORITY, priority)):
            written += [
                plan.text[plan.start_of(line) : slot.start] + value for slot in ranks.slots_on(plan, line, rank)
            ]
    if not any(line.endswith(priority) for line in written[1:]):
        written.append(f"{markdown.marker(plan.line(last))[0]}*Priority:* {priority}")
    spaced = not plan.line(model - 1).strip()
    return plan.insert_after(last, [""] * spaced + written)


def _row(plan: PlanFile, table: markdown.PlanTable, row: int, text: str, tier: str, priority: str) -> Splice:
    def first_cell(line: int) -> str:
        return plan.read(markdown.cells(plan, line)[0])

    width = len(markdown.cells(plan, table.header))
    values = ([plan.read(cell) for cell in markdown.cells(plan, row)] + [""] * width)[:width]
    if not all(map(first_cell, table.rows)):
        # This table names a requirement on its first row only.
        values = [""] * width
        while row < table.last and not first_cell(row + 1):
            row += 1
    for heading, value in (("scenario", text), ("tier", tier), ("priority", priority)):
        if (index := markdown.column(plan, table, heading)) is not None:
            values[index] = value
    return plan.insert_after(row, [markdown.new_row(plan, table, values)])


def _yaml_scenario(plan: PlanFile, first: int, text: str, tier: str, priority: str) -> Splice:
    model = next(entry for entry in yaml_tree.entries(plan) or [] if entry.is_item and entry.first == first)
    assert model.parent
    siblings = model.parent.children
    given = {"tier": tier, "priority": priority, "title": text, "name": text}
    lines = []
    for child in model.children:
        key, title = child.key or "", child.child("title")
        if re.fullmatch(r"(?:scenario_|test_)?id", key) and child.value:
            lines.append(next_id_line(model.parent, child))
        elif title:
            lines += [f"{key}:", f"{' ' * (title.column - child.column)}title: {yaml_tree.scalar(text, title.style)}"]
        elif value := child.value if key == "requirement_id" else given.get(key):
            lines.append(f"{key}: {yaml_tree.scalar(value, child.style)}")
    if not any(line.lstrip().startswith(("title:", "name:")) for line in lines):
        raise Undetermined("the scenarios have no title that the text could go in")
    spaced = not plan.line(siblings[-1].first - 1).strip()
    return plan.insert_after(siblings[-1].last, [""] * spaced + yaml_tree.as_item(plan, model, lines))
