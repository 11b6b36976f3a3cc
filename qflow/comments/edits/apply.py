"""Applies several comments' edits to one plan, leaving out those that collide or break it."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from itertools import pairwise
from typing import TypeVar

from qflow.comments.edits.damage import damage, damage_nearby
from qflow.comments.edits.plan_edit import PlanEdit
from qflow.comments.edits.plan_file import PlanFile
from qflow.text.splices import Splice

Key = TypeVar("Key")
# How many characters may be parsed in search of the edits that break a plan.
_SEARCH_LIMIT = 2_000_000
_LEAST_CHECKS = 12


def apply_changes(plan: PlanFile, changes: Mapping[Key, PlanEdit]) -> tuple[PlanFile, dict[Key, str]]:
    """The edited plan, and why each change that is not in it was left out. Earlier changes win."""
    kept, refused = _select(plan, {}, changes)
    edited = _edited(plan, kept.values())
    if not damage(plan, edited):
        return edited, refused
    faults = {key: damage_nearby(plan, change.splices) for key, change in changes.items() if change.splices}
    refused = {key: _undone(fault) for key, fault in faults.items() if fault}
    kept, others = _search(plan, {key: change for key, change in changes.items() if key not in refused})
    return _edited(plan, kept.values()), refused | others


def _search(plan: PlanFile, changes: Mapping[Key, PlanEdit]) -> tuple[dict[Key, PlanEdit], dict[Key, str]]:
    """Checks the changes in one batch, which is halved whenever it breaks something."""
    kept: dict[Key, PlanEdit] = {}
    refused: dict[Key, str] = {}
    batches = [list(changes)]
    for _ in range(max(_SEARCH_LIMIT // (len(plan.text) + 1), _LEAST_CHECKS)):
        if not batches:
            break
        batch = batches.pop()
        tried, overlapping = _select(plan, kept, {key: changes[key] for key in batch})
        broken = damage(plan, _edited(plan, tried.values())) if tried != kept else None
        if not broken:
            kept, refused = tried, refused | overlapping
        elif len(batch) == 1:
            refused[batch[0]] = _undone(broken)
        else:
            batches += [batch[len(batch) // 2 :], batch[: len(batch) // 2]]
    unchecked = (key for batch in batches for key in batch)
    return kept, refused | dict.fromkeys(unchecked, "too many of this review's edits break the plan to check them all")


def _undone(fault: str) -> str:
    return f"the edit was undone, because {fault}"


def _select(
    plan: PlanFile, earlier: Mapping[Key, PlanEdit], changes: Mapping[Key, PlanEdit]
) -> tuple[dict[Key, PlanEdit], dict[Key, str]]:
    kept: dict[Key, PlanEdit] = {}
    refused: dict[Key, str] = {}
    by_line: dict[int, list[Splice]] = defaultdict(list)
    for key, change in {**earlier, **changes}.items():
        placed = [(line, splice) for splice in change.splices for line in plan.numbers(splice)]
        if any(one.overlaps(other) for one, other in pairwise(sorted(change.splices))):
            refused[key] = "it changes the same text twice"
            continue
        if clash := next((line for line, splice in placed if any(map(splice.overlaps, by_line[line]))), None):
            refused[key] = f"it overlaps another edit at line {clash}"
            continue
        kept[key] = change
        for line, splice in placed:
            by_line[line].append(splice)
    return kept, refused


def _edited(plan: PlanFile, changes: Iterable[PlanEdit]) -> PlanFile:
    return plan.edited(splice for change in changes for splice in change.splices)
