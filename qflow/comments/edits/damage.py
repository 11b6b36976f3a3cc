"""Whether an edit left the document in one piece."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from qflow.comments.classification import UNKNOWN_SECTION
from qflow.comments.edits import markdown, yaml_tree
from qflow.comments.edits.plan_file import PlanFile
from qflow.text.splices import Splice

_OWN_ID = r"(?:scenario_|test_|step_|assertion_)?id"


def damage(before: PlanFile, after: PlanFile) -> str | None:
    """What the edit broke. Faults that the document already had are not held against it."""
    lost = set() if before.is_yaml else set(before.outline.sections) - set(after.outline.sections) - {UNKNOWN_SECTION}
    return f"section {min(lost)} would be lost" if lost else _new_fault(before, after)


def damage_nearby(plan: PlanFile, splices: Sequence[Splice]) -> str | None:
    """What shows in the entries around one edit, which are quicker to parse than a long plan."""
    first, last = plan.reach(splices)
    head = range(0)
    if plan.is_yaml:
        entries = (yaml_tree.entry_at(plan, line) for line in (first, last))
        items = [[holder for holder in entry.lineage() if holder.is_item] if entry else [] for entry in entries]
        # Two outermost items of one list make a document by themselves.
        if not all(items) or items[0][-1].parent is not items[1][-1].parent:
            return None
        first, last = items[0][-1].first, items[1][-1].last
    else:
        layout = markdown.layout(plan)
        item = layout.item_at(first)
        while item and item.parent:
            item = item.parent
        first, last = item.first if item else layout.paragraph_at(first)[0], layout.paragraph_at(last)[1]
        if table := layout.table_at(first):
            head = range(table.header, min(table.header + 2, first))
    before, moved = plan.excerpt(head, first, last, splices)
    return _new_fault(before, before.edited(moved))


def _new_fault(before: PlanFile, after: PlanFile) -> str | None:
    if before.is_yaml:
        return _yaml_damage(before, after)
    return next(iter(_markdown_faults(after) - _markdown_faults(before)), None)


@lru_cache(maxsize=4)
def _markdown_faults(plan: PlanFile) -> Counter[str]:
    layout = markdown.layout(plan)
    faults: Counter[str] = Counter()
    for table in layout.tables:
        width = len(markdown.padded_cells(plan, table.header))
        faults["a table row would have the wrong number of cells"] += sum(
            len(markdown.padded_cells(plan, row)) != width for row in table.rows
        )
    for first, last in layout.paragraphs:
        text = plan.read(plan.span(first, last))
        faults["a table would fall apart"] += len(re.findall(r"(?m)^ *\|", text))
        faults["bold or code marks would be left open"] += text.count("**") % 2 + text.count("`") % 2
    faults["a link would have no text"] = len(re.findall(r"(?<![!\w])\[\]\(", plan.text))
    numbers = Counter(re.findall(r"(?m)^ *[-*] \**([A-Z]{2,3} ?-?\d+)\**:", plan.text))
    faults.update({f"{number} would be there twice": count - 1 for number, count in numbers.items()})
    faults["a code block would be left open"] = len(re.findall(r"(?m)^ *(?:```|~~~)", plan.text)) % 2
    faults["an HTML comment would be left open"] = abs(plan.text.count("<!--") - plan.text.count("-->"))
    return faults


def _yaml_damage(before: PlanFile, after: PlanFile) -> str | None:
    old, new = yaml_tree.entries(before), yaml_tree.entries(after)
    if new is None:
        return "the file would not be valid YAML"
    if old is None:
        return None
    if sum(entry.parent is None for entry in old) != sum(entry.parent is None for entry in new):
        return "the number of YAML documents would change"
    return next(iter(_yaml_faults(new) - _yaml_faults(old)), None)


def _yaml_faults(entries: list[yaml_tree.YamlEntry]) -> Counter[str]:
    faults: Counter[str] = Counter()
    for entry in entries:
        keys = Counter(child.key for child in entry.children if child.key is not None)
        faults.update(f"the key {key} would be there twice" for key, count in keys.items() if count > 1)
        ids = Counter(key.value for item in entry.children if item.is_item and (key := item.child(_OWN_ID)))
        faults.update({f"the id {id} would be there twice": count - 1 for id, count in ids.items()})
        if entry.value == "" and not entry.style:
            faults[f"{entry.key or 'a list item'} would be left without a value"] += 1
    return faults
