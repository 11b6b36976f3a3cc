"""Dimension 7: the same scenario, or the same set-up, written twice."""

from collections.abc import Iterator, Sequence
from typing import Any

from qflow.suites.cases import Case, Column, Suite
from qflow.suites.findings import Overlap
from qflow.suites.rules.base import INFORMATIONAL, MEDIUM, Problem, Rule, RuleContext, project_rule, suite_rule
from qflow.suites.rules.duplication.similarity import layer_of, normal_steps, repeats, resembling, same_scenario
from qflow.suites.script import script_of

_SETUP_SHARE = 0.7
_SHORTEST_SETUP = 3


@suite_rule("DUP-001", MEDIUM, "Same scenario twice in a suite")
def repeated_in_suite(suite: Suite, _: RuleContext) -> Iterator[Problem]:
    for case, earlier, share in repeats(suite.cases):
        yield _repeat(case, earlier, share, earlier.id)


@project_rule("DUP-002", MEDIUM, "Same scenario in two suites of one layer")
def repeated_across_suites(suites: Sequence[Suite], context: RuleContext) -> Iterator[Problem]:
    files = {suite.file for suite in suites}
    # Suites outside the scope come first, so that a pair is reported on the side that is being reviewed.
    around = () if context.reviews_everything else (other for suite in suites for other in context.neighbours(suite))
    others = [other for other in dict.fromkeys(around) if other.file not in files]
    for layer in dict.fromkeys(map(layer_of, suites)):
        own, near = (
            [case for suite in each if layer_of(suite) == layer for case in suite.cases] for each in (suites, others)
        )
        for case, earlier, share in repeats([*resembling(own, near), *own], across_files=True):
            if case.file in files:
                yield _repeat(case, earlier, share, f"{earlier.id} in {earlier.file}")


def _repeat(case: Case, earlier: Case, share: float, name: str) -> Problem:
    message = f"the case repeats {name}: {share:.0%} of the steps are the same"
    fix = f"merge it into {earlier.id}, or make clear what role, setting or data differs"
    return Problem(message, fix, Column.TITLE, 0, len(case.title), case, related=(earlier,), detail=Overlap(share))


# Expected, and so never reported.
OTHER_LAYER = Rule("DUP-003", INFORMATIONAL, "Same feature at two layers")


@suite_rule("DUP-004", MEDIUM, "Set-up restated from an earlier case")
def restated_setup(suite: Suite, _: RuleContext) -> Iterator[Problem]:
    # Each path of steps leads to the first case that took it, and on to the steps that followed.
    openings: dict[str, tuple[Case, dict[str, Any]]] = {}
    for case in suite.cases:
        if script_of(case).runner_native:
            continue
        steps = normal_steps(case)
        level, shared, earlier = openings, 0, case
        for step in steps:
            first, level = level.setdefault(step, (case, {}))
            if first is not case:
                shared, earlier = shared + 1, first
        if len(steps) > shared >= max(_SHORTEST_SETUP, _SETUP_SHARE * len(steps)) and not same_scenario(case, earlier):
            message = f"the first {shared} of {len(steps)} steps repeat {earlier.id}"
            fix = f"replace them with a precondition: state from {earlier.id} (<the state they reach>)"
            opening = script_of(case).steps[0]
            overlap = Overlap(shared / len(steps))
            yield Problem(
                message, fix, Column.STEPS, opening.start, opening.text_end, case, related=(earlier,), detail=overlap
            )
