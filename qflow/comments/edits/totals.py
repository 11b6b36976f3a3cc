"""Totals in a YAML description, such as `p0_count`, that edits to its scenarios have put out of date."""

import re
from collections import Counter

from qflow.comments.edits import yaml_tree
from qflow.comments.edits.plan_file import PlanFile

_TOTAL = r"total_scenarios|(?:tier_|p)\d_count"


def stale_totals(before: PlanFile, after: PlanFile) -> dict[str, int]:
    """The right value of each."""
    if not after.is_yaml:
        return {}
    old, new = _counted(before), _counted(after)
    stated = (entry for entry in yaml_tree.entries(after) or [] if entry.key and re.fullmatch(_TOTAL, entry.key))
    totals = ((entry.key or "", entry.value) for entry in stated)
    return {key: new[key] for key, value in totals if new[key] != old[key] and value != str(new[key])}


def _counted(plan: PlanFile) -> Counter[str]:
    counts: Counter[str] = Counter()
    for entry in yaml_tree.entries(plan) or []:
        if entry.is_item and entry.parent and entry.parent.key == "scenarios":
            counts["total_scenarios"] += 1
            for name, total in (("tier", "tier_{}_count"), ("priority", "p{}_count")):
                if (rank := entry.child(name)) and (number := re.fullmatch(r"\D*(\d)", rank.value or "")):
                    counts[total.format(number[1])] += 1
    return counts
