"""Tiers, priorities and traceability."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from qflow.comments.plan_review.document import PlanDocument
from qflow.comments.plan_review.entries import prose, quote
from qflow.comments.plan_review.rules.base import CRITICAL, MAJOR, MINOR, PlanFix, PlanProblem, Reach, rule
from qflow.comments.plan_review.scenarios import goals, priorities_in, scenarios, tiers_in, untagged
from qflow.text.splices import Splice
from qflow.text.words import content_words, overlap, words

_TICKET = re.compile(r"\b[A-Z][A-Z0-9]*-[A-Z]*-?\d|#\d|https?://")
_TOTAL = re.compile(r"total scenarios|(?:tier (?P<tier>\d)|p(?P<priority>\d)) count")
_PRIORITIES = {0, 1, 2}
# The share of words that makes a goal and a scenario the same test, and the least that shows a goal to be tested.
_SAME_TEST, _TRACED = 0.8, 0.35
# Bounds the work of comparing each with each.
_MOST_COMPARED = 200


def _subject(plan: PlanDocument, text: str) -> frozenset[str]:
    return plan.beyond(untagged(prose(text)), "checks")


def _allowed_tiers(plan: PlanDocument) -> list[int]:
    """Those that AGENTS.md lists, or else all that it and the template speak of."""
    spoken_of = [*(each.text for each in plan.guidelines), plan.template.file.text if plan.template else ""]
    sources = [*(each.text for each in plan.guidelines_on("tiers")), "\n".join(spoken_of)]
    return next((sorted(tiers) for tiers in map(tiers_in, sources) if len(tiers) > 1), [1, 2, 3])


@rule("J-tier", CRITICAL, "Scenario without exactly one allowed tier")
def tier(plan: PlanDocument) -> Iterator[PlanProblem]:
    allowed = _allowed_tiers(plan)
    help = "give it one of tiers " + ", ".join(map(str, allowed))
    for each in scenarios(plan):
        at, tiers = each.tier or each.statement, each.tiers
        if not tiers and not plan.find("unfilled", at.value):
            yield PlanProblem(at, "this scenario has no tier", help)
        elif len(tiers) > 1:
            yield PlanProblem(at, "this scenario has several tiers", "keep one, or split the scenario")
        elif tiers and tiers[0] not in allowed:
            yield PlanProblem(at, f"there is no Tier {tiers[0]}", help)


@rule("J-low-tier", MAJOR, "End-to-end or upgrade scenario in Tier 1", Reach.STATED)
def low_tier(plan: PlanDocument) -> Iterator[PlanProblem]:
    for each in scenarios(plan):
        if each.tiers == [1] and (found := plan.find("beyond-tier-1", each.statement.value)):
            at = each.tier or each.statement
            digit = at.value_span.start + at.value.find("1")
            opens_with_tier = tiers_in(f"Tier {at.value}"[:15]) == [1]
            fix = PlanFix("set Tier 2", [Splice(digit, digit + 1, "2")]) if opens_with_tier else None
            yield PlanProblem(at, f"{quote(found[0])} is more than Tier 1 covers", "make it Tier 2, or narrow it", fix)


@rule("P-priority", MAJOR, "Goal or scenario without one of P0, P1 and P2")
def priority(plan: PlanDocument) -> Iterator[PlanProblem]:
    allowed = {*_PRIORITIES, *priorities_in(plan.template.file.text if plan.template else "")}
    ranked = [(goal, "goal", priorities_in(goal.content if goal.kind == "row" else goal.text)) for goal in goals(plan)]
    ranked += [(each.priority or each.statement, "scenario", each.priorities) for each in scenarios(plan)]
    for at, what, found in ranked:
        if not (allowed.intersection(found[:1]) or plan.find("unfilled", at.value)):
            message = f"there is no P{found[0]}" if found else f"this {what} has no priority"
            yield PlanProblem(at, message, "give it P0, P1 or P2")
        elif len(found) > 1 and plan.is_a(at, "priority") and len(words(at.value)) <= len(found) + 1:
            yield PlanProblem(at, "this scenario has several priorities", "keep one, or split the scenario")


@rule("P-order", MINOR, "Goals out of the order of priority", Reach.STATED)
def order(plan: PlanDocument) -> Iterator[PlanProblem]:
    ranks = {goal: found[0] for goal in goals(plan) if (found := priorities_in(goal.text))}
    for parent in filter(None, dict.fromkeys(goal.parent for goal in ranks)):
        listed = [goal for goal in ranks if goal.parent is parent]
        late = next((second for first, second in pairwise(listed) if ranks[second] < ranks[first]), None)
        # Text between goals heads a list of its own.
        between = (each for each in parent.children if listed[0].line < each.line < listed[-1].line)
        if late and not any(each.kind == "paragraph" for each in between):
            spans = {goal: plan.file.span(goal.line, goal.last) for goal in listed}
            texts = [plan.file.read(spans[goal]) for goal in sorted(listed, key=ranks.__getitem__)]
            # Numbered goals may be referred to by their numbers.
            is_bulleted = all(text.lstrip()[0] in "-*+" for text in texts)
            is_one_run = not any(
                plan.file.text[one.end : other.start].strip() for one, other in pairwise(spans.values())
            )
            splices = [Splice(*span, text) for span, text in zip(spans.values(), texts, strict=True)]
            fix = PlanFix("sort the goals", splices) if is_bulleted and is_one_run else None
            yield PlanProblem(late, "this goal follows one of lower priority", "put P0 first, then P1 and P2", fix)


@rule("K-priority", MAJOR, "Goal and scenario that differ in priority")
def same_priority(plan: PlanDocument) -> Iterator[PlanProblem]:
    ranked = {goal: _subject(plan, goal.text) for goal in goals(plan)[:_MOST_COMPARED] if priorities_in(goal.text)}
    for each in (each for each in scenarios(plan) if _PRIORITIES.intersection(each.priorities)):
        subject = _subject(plan, each.statement.value)
        same = [goal for goal, other in ranked.items() if overlap(subject, other) >= _SAME_TEST]
        if same and not any(priorities_in(goal.text)[0] in each.priorities for goal in same):
            message = f"this is P{each.priorities[0]}, but its goal is P{priorities_in(same[0].text)[0]}"
            yield PlanProblem(each.priority or each.statement, message, f"make it agree with line {same[0].line}")


@rule("K-requirement-id", CRITICAL, "Scenario that is traced to no requirement")
def requirement_id(plan: PlanDocument) -> Iterator[PlanProblem]:
    has_seen_id = False
    for entry in dict.fromkeys(each.requirement for each in scenarios(plan) if each.requirement):
        continues = entry.kind == "cell" and has_seen_id and not entry.text
        has_seen_id |= bool(_TICKET.search(entry.text))
        if not (_TICKET.search(entry.text) or continues or plan.find("unfilled", entry.text)):
            yield PlanProblem(entry, "this scenario names no requirement", "give the ticket's id")


@rule("K-untraced-goal", MAJOR, "Goal or criterion that no scenario tests")
def untraced_goal(plan: PlanDocument) -> Iterator[PlanProblem]:
    tested = content_words(" ".join(entry.text for entry in plan.section("III")))
    criteria = [entry for entry in plan.statements("criteria") if entry.kind == "item" and not entry.label]
    for entries, what in ((goals(plan), "goal"), (criteria, "criterion")) if scenarios(plan) else ():
        for entry in entries:
            subject = _subject(plan, entry.text)
            is_exempt = len(subject) < 4 or plan.find("regression", entry.text) or entry.value.startswith("[")
            if len(subject & tested) < _TRACED * len(subject) and not is_exempt:
                yield PlanProblem(entry, f"no scenario speaks of this {what}", "add a scenario for it")


@rule("K-excluded-goal", CRITICAL, "Goal or scenario that is also out of scope")
def excluded_goal(plan: PlanDocument) -> Iterator[PlanProblem]:
    names = {entry: _subject(plan, entry.label or entry.text) for entry in plan.items("exclusions")[:_MOST_COMPARED]}
    for entry in (*goals(plan), *(each.statement for each in scenarios(plan))):
        subject = _subject(plan, entry.text)
        covering = (other for other, name in names.items() if name <= subject and len(name) > max(2, len(subject) / 2))
        if (same := next(covering, None)) and not plan.find("negative", f"{entry.text} {same.label}"):
            message = f"{quote(same.label or same.text)} is out of scope"
            yield PlanProblem(entry, message, f"remove this, or the exclusion at line {same.line}")


@rule("K-regression", MAJOR, "Regression tests among the goals or scenarios")
def regression(plan: PlanDocument) -> Iterator[PlanProblem]:
    # A goal may say which team's suites run.
    bare_goals = [goal for goal in (*goals(plan), *plan.items("regression-goals")) if not plan.find("teams", goal.text)]
    for entry in (*bare_goals, *(each.statement for each in scenarios(plan))):
        if plan.find("regression", entry.value):
            help = "describe it in the test strategy" + ", or say which team's suites run" * (entry in bare_goals)
            yield PlanProblem(entry, "this is regression testing", help)


@rule("K-no-negative", MINOR, "No test of a failure", Reach.STATED)
def no_negative(plan: PlanDocument) -> Iterator[PlanProblem]:
    texts = [*(goal.text + goal.content for goal in goals(plan)), *(each.statement.content for each in scenarios(plan))]
    if plan.section("III") and len(scenarios(plan)) > 1 and not any(plan.find("negative", text) for text in texts):
        yield PlanProblem(plan.section("III")[0], "every scenario is a happy path", "add one in which something fails")


@rule("K-totals", MAJOR, "Totals or ids that disagree with the scenarios")
def totals(plan: PlanDocument) -> Iterator[PlanProblem]:
    found, seen = scenarios(plan), Counter[tuple[str, str]]()
    for entry in plan.entries if plan.file.is_yaml and found else ():
        if (total := _TOTAL.fullmatch(entry.name)) and entry.value.isdigit():
            ranks = [each.tiers if total["tier"] else each.priorities for each in found]
            rank = total["tier"] or total["priority"]
            real = str(ranks.count([int(rank)]) if rank else len(found))
            if real != entry.value and (not rank or all(len(each) == 1 for each in ranks)):
                fix = PlanFix(f"set {entry.label} to {real}", [Splice(*entry.span, real)])
                yield PlanProblem(entry, f"{entry.label} is {entry.value}, but there are {real}", "correct it", fix)
        elif entry.label in ("test_id", "scenario_id"):
            seen[entry.label, entry.value] += 1
            if seen[entry.label, entry.value] > 1:
                yield PlanProblem(entry, f"another scenario has the id {quote(entry.value)}", "give each its own")
