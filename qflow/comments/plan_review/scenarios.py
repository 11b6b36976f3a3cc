"""A plan's goals and scenarios, in whichever layout they are written."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from qflow.comments.plan_review.document import PlanDocument, top_level
from qflow.comments.plan_review.entries import Entry

_TIERS = re.compile(r"\b(?:Tiers?[ -]?\(?|T)(\d{1,2}(?:(?: ?[/,+&] ?|,? and |,? or )\d\b)*)\b(?!\.\d)", re.IGNORECASE)
_PRIORITY = re.compile(r"\bP(\d)\b")
_TAG = re.compile(r"\[[^\[\]]{1,30}\](?!\()")


class PlanScenario(NamedTuple):
    # What is tested, and the entry that names its requirement.
    statement: Entry
    requirement: Entry | None
    summary: Entry | None
    tier: Entry | None
    priority: Entry | None

    @property
    def tiers(self) -> list[int]:
        if self.tier:
            return tiers_in(f"Tier {self.tier.value}")
        return tiers_in(" ".join(_TAG.findall(self.statement.text))) or tiers_in(self.statement.content)[:1]

    @property
    def priorities(self) -> list[int]:
        return priorities_in(self.priority.value if self.priority else self.statement.content)


def tiers_in(text: str) -> list[int]:
    numbers = (number for found in _TIERS.findall(text) for number in re.findall(r"\d+", found))
    return list(dict.fromkeys(map(int, numbers)))


def priorities_in(text: str) -> list[int]:
    return list(dict.fromkeys(map(int, _PRIORITY.findall(text))))


def untagged(text: str) -> str:
    return _TAG.sub(" ", text).strip("*_ —–-")


def goals(plan: PlanDocument) -> list[Entry]:
    """An item that only heads goals with priorities of their own is none."""
    found = []
    for entry in plan.items("goals"):
        ranked = [child for child in entry.children if child.kind == "item" and priorities_in(child.text)]
        found += ranked if ranked and not priorities_in(entry.text) else [entry]
    return found


@lru_cache(maxsize=4)
def scenarios(plan: PlanDocument) -> list[PlanScenario]:
    if plan.file.is_yaml:
        lists = (entry for entry in plan.entries if entry.label == "scenarios")
        return [_described(plan, entry) for each in lists for entry in each.children if entry.children]
    return [scenario for entry in top_level(plan.section("III")) for scenario in _listed(plan, entry)]


def _described(plan: PlanDocument, entry: Entry) -> PlanScenario:
    title = next((each for each in entry.below() if each.label == "title"), entry)
    keys = {child.name: child for child in entry.children}
    return PlanScenario(title, plan.child(entry, "requirement-id"), None, keys.get("tier"), keys.get("priority"))


def _listed(plan: PlanDocument, entry: Entry) -> Iterator[PlanScenario]:
    if entry.kind == "row":
        statement, tier, priority = (plan.child(entry, part) for part in ("scenario", "tier", "priority"))
        if statement and statement.value:
            yield PlanScenario(
                statement, plan.child(entry, "requirement-id"), plan.child(entry, "summary"), tier, priority
            )
        return
    runs: list[dict[str, Entry]] = []
    for child in entry.below():
        part = next((part for part in ("tier", "priority", "scenario") if plan.is_a(child, part)), None)
        if part and (not runs or part in runs[-1]):
            runs.append({})
        if part:
            runs[-1][part] = child
    for run in runs or ([{}] if tiers_in(entry.text) else []):
        yield PlanScenario(run.get("scenario", entry), entry, entry, run.get("tier"), run.get("priority"))
