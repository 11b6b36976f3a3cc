"""Shares out the pages and the flows that one run may take."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from qflow.suites.cases import Case
from qflow.suites.live.config import LiveConfig
from qflow.suites.live.plan import CasePlan
from qflow.suites.script import script_of
from qflow.suites.script.step_actions import INTERACTIONS, Verb

_RANKS = {"Critical": 0, "High": 1, "Medium": 2}


def within_budget(
    plans: Sequence[CasePlan], config: LiveConfig, fresh: frozenset[Case] = frozenset()
) -> Iterator[CasePlan]:
    """The most important cases get the flows and the pages. `fresh` ones, audited lately, come last."""
    pages: set[str] = set()
    flows = 0
    for plan in sorted(plans, key=lambda plan: _importance(plan, fresh)):
        steps = []
        for step in plan.steps:
            is_page = step.action.verb is Verb.OPEN and not step.obstacle and not plan.lacks_user
            if is_page and len(pages) < config.max_pages:
                pages.add(step.url)
            over = is_page and step.url not in pages
            steps.append(replace(step, obstacle=f"the budget of {config.max_pages} pages is spent") if over else step)
        plan = replace(plan, steps=tuple(steps))
        is_flow = flows < config.max_flows and _interacts(plan)
        flows += is_flow
        yield replace(plan, is_flow=is_flow)


def _interacts(plan: CasePlan) -> bool:
    return any(step.action.verb in INTERACTIONS for step in plan.walkable[plan.sign_in_steps :])


def _importance(plan: CasePlan, fresh: frozenset[Case]) -> tuple[bool, int, bool, bool]:
    needs_grounding = any(line.provenance in ("HYPOTHESIS", "SPEC") for line in script_of(plan.case).assertions)
    is_whole = len(plan.walkable) == len(plan.steps) and not plan.doubt
    return plan.case in fresh, _RANKS.get(plan.case.priority, 3), not is_whole, not needs_grounding
