"""Tiers, priorities and traceability."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from qflow.comments.plan_review.document import PlanDocument, top_level
from qflow.comments.plan_review.entries import prose
from qflow.comments.plan_review.rules.base import (
    CRITICAL,
    MAJOR,
    MINOR,
    PlanFix,
    PlanProblem,
    Reach,
    quote,
    rule,
    together,
)
from qflow.comments.plan_review.scenarios import goals, priorities_in, scenarios, tiers_in, untagged
from qflow.text.splices import Splice
from qflow.text.words import content_words, overlap

_TICKET = re.compile(r"\b[A-Z][A-Z0-9]*-[A-Z]*-?\d|#\d|https?://")
_TOTAL = re.compile(r"total scenarios|(?:tier (?P<tier>\d)|p(?P<priority>\d)) count")
_PRIORITIES = (0, 1, 2)
_SAME_TEST = 0.8


def _subject(plan: PlanDocument, text: str) -> frozenset[str]:
    return content_words(plan.words["checks"].removed_from(untagged(prose(text))))


def _allowed_tiers(plan: PlanDocument) -> list[int]:
    """Those that AGENTS.md lists, or else all that it and the template speak of."""
    for guideline in plan.guidelines_on("tiers"):
        if len(named := tiers_in(guideline.text)) > 1:
            return named
    sources = [*(each.text for each in plan.guidelines), plan.template.file.text if plan.template else ""]
    known = sorted(tiers_in("\n".join(sources)))
    return known if len(known) > 1 else [1, 2, 3]


@rule("J-tier", CRITICAL, "Scenario without exactly one allowed tier")
def tier(plan: PlanDocument) -> Iterator[PlanProblem]:
    allowed, problems = _allowed_tiers(plan), []
    help = "give it one of tiers " + ", ".join(map(str, allowed))
    for each in scenarios(plan):
        at, tiers = each.tier or each.statement, each.tiers
        if not tiers and not plan.words["unfilled"].find(at.value):
            problems.append(PlanProblem(at, "this scenario has no tier", help))
        elif len(tiers) > 1:
            problems.append(PlanProblem(at, "this scenario has several tiers", "keep one, or split the scenario"))
        elif tiers and tiers[0] not in allowed:
            problems.append(PlanProblem(at, f"there is no Tier {tiers[0]}", help))
    yield from together(problems)


@rule("J-low-tier", MAJOR, "End-to-end or upgrade scenario in Tier 1", Reach.STATED)
def low_tier(plan: PlanDocument) -> Iterator[PlanProblem]:
    for each in scenarios(plan):
        if each.tiers == [1] and (found := plan.words["beyond-tier-1"].find(each.statement.value)):
            at = each.tier or each.statement
            digit = at.value_span.start + at.value.find("1")
            fix = (
                PlanFix("set Tier 2", [Splice(digit, digit + 1, "2")])
                if tiers_in(f"Tier {at.value}"[:15]) == [1]
                else None
            )
            yield PlanProblem(at, f"{quote(found[0])} is more than Tier 1 covers", "make it Tier 2, or narrow it", fix)


@rule("P-priority", MAJOR, "Goal or scenario without one of P0, P1 and P2")
def priority(plan: PlanDocument) -> Iterator[PlanProblem]:
    allowed = {*_PRIORITIES, *priorities_in(plan.template.file.text if plan.template else "")}
    ranked = [
        (goal, "goal", priorities_in(f"{goal.text} {goal.content}" if goal.kind == "row" else goal.text))
        for goal in goals(plan)
    ]
    ranked += [(each.priority or each.statement, "scenario", each.priorities) for each in scenarios(plan)]
    yield from together(
        PlanProblem(at, f"there is no P{found[0]}" if found else f"this {what} has no priority", "give it P0, P1 or P2")
        for at, what, found in ranked
        if not (allowed.intersection(found[:1]) or plan.words["unfilled"].find(at.value))
    )


@rule("P-order", MINOR, "Goals out of the order of priority", Reach.STATED)
def order(plan: PlanDocument) -> Iterator[PlanProblem]:
    ranks = {goal: found[0] for goal in goals(plan) if (found := priorities_in(goal.text))}
    for parent in dict.fromkeys(goal.parent for goal in ranks):
        listed_goals = [goal for goal in ranks if goal.parent is parent]
        spans = [plan.file.span(goal.line, goal.last) for goal in listed_goals]
        # Text between goals heads a list of its own.
        is_divided = parent and any(
            each.kind == "paragraph" and listed_goals[0].line < each.line < listed_goals[-1].line
            for each in parent.children
        )
        late = next((second for first, second in pairwise(listed_goals) if ranks[second] < ranks[first]), None)
        if late and not is_divided:
            texts = [
                plan.file.read(plan.file.span(goal.line, goal.last))
                for goal in sorted(listed_goals, key=ranks.__getitem__)
            ]
            # Numbered goals may be referred to by their numbers.
            is_bulleted = all(text.lstrip()[0] in "-*+" for text in texts)
            is_one_run = not any(plan.file.text[one.end : other.start].strip() for one, other in pairwise(spans))
            splices = [Splice(*span, text) for span, text in zip(spans, texts, strict=True)]
            # Only offered, since a goal may speak of "the above".
            fix = PlanFix("sort the goals", splices) if is_bulleted and is_one_run else None
            yield PlanProblem(late, "this goal follows one of lower priority", "put P0 first, then P1 and P2", fix)


@rule("K-priority", MAJOR, "Goal and scenario that differ in priority")
def same_priority(plan: PlanDocument) -> Iterator[PlanProblem]:
    ranked = [(goal, _subject(plan, goal.text)) for goal in goals(plan)[:200] if priorities_in(goal.text)]
    for each in (each for each in scenarios(plan) if set(each.priorities) & set(_PRIORITIES)):
        subject = _subject(plan, each.statement.value)
        same = [goal for goal, other in ranked if overlap(subject, other) >= _SAME_TEST]
        if same and not any(priorities_in(goal.text)[0] in each.priorities for goal in same):
            message = f"this is P{each.priorities[0]}, but its goal is P{priorities_in(same[0].text)[0]}"
            yield PlanProblem(each.priority or each.statement, message, f"make it agree with line {same[0].line}")


@rule("K-requirement-id", CRITICAL, "Scenario that is traced to no requirement")
def requirement_id(plan: PlanDocument) -> Iterator[PlanProblem]:
    problems, has_seen_id = [], False
    for entry in dict.fromkeys(each.requirement for each in scenarios(plan) if each.requirement):
        continues = entry.kind == "cell" and has_seen_id and not entry.text
        has_seen_id |= bool(_TICKET.search(entry.text))
        if not (_TICKET.search(entry.text) or continues or plan.words["unfilled"].find(entry.text)):
            problems.append(PlanProblem(entry, "this scenario names no requirement", "give the ticket's id"))
    yield from together(problems)


@rule("K-untraced-goal", MAJOR, "Goal or criterion that no scenario tests")
def untraced_goal(plan: PlanDocument) -> Iterator[PlanProblem]:
    tested = content_words(" ".join(entry.text for entry in plan.section("III")))
    criteria = [entry for entry in plan.statements("criteria") if entry.kind == "item" and not entry.label]
    for entries, what in ((goals(plan), "goal"), (criteria, "criterion")) if scenarios(plan) else ():
        yield from together(
            PlanProblem(entry, f"no scenario speaks of this {what}", "add a scenario for it")
            for entry in entries
            if len(subject := _subject(plan, entry.text)) > 3
            and len(subject & tested) < 0.35 * len(subject)
            and not (plan.words["regression"].find(entry.text) or entry.value.startswith("["))
        )


@rule("K-excluded-goal", CRITICAL, "Goal or scenario that is also out of scope")
def excluded_goal(plan: PlanDocument) -> Iterator[PlanProblem]:
    excluded = top_level(entry for part in plan.parts("exclusions") for entry in part.children)[:200]
    names = [(entry, _subject(plan, entry.label or entry.text)) for entry in excluded]
    for entry in (*goals(plan), *(each.statement for each in scenarios(plan))):
        subject = _subject(plan, entry.text)
        same = next(
            (other for other, name in names if len(name) > 2 and name <= subject and 2 * len(name) > len(subject)), None
        )
        if same and not plan.words["negative"].find(f"{entry.text} {same.label}"):
            message = f"{quote(same.label or same.text)} is out of scope"
            yield PlanProblem(entry, message, f"remove this, or the exclusion at line {same.line}")


@rule("K-regression", MAJOR, "Regression tests among the goals or scenarios")
def regression(plan: PlanDocument) -> Iterator[PlanProblem]:
    # A goal may say which team's suites run.
    listed = [*goals(plan), *top_level(entry for part in plan.parts("regression-goals") for entry in part.children)]
    bare_goals = (goal for goal in listed if not plan.words["teams"].find(goal.text))
    yield from together(
        PlanProblem(entry, "this is regression testing", "describe it in the test strategy instead")
        for entry in (*bare_goals, *(each.statement for each in scenarios(plan)))
        if plan.words["regression"].find(entry.value)
    )


@rule("K-no-negative", MINOR, "No test of a failure", Reach.STATED)
def no_negative(plan: PlanDocument) -> Iterator[PlanProblem]:
    texts = [*(goal.text + goal.content for goal in goals(plan)), *(each.statement.content for each in scenarios(plan))]
    if plan.section("III") and scenarios(plan) and not any(map(plan.words["negative"].find, texts)):
        yield PlanProblem(plan.section("III")[0], "every scenario is a happy path", "add one in which something fails")


@rule("K-totals", MAJOR, "Totals or ids that disagree with the scenarios")
def totals(plan: PlanDocument) -> Iterator[PlanProblem]:
    found, seen = scenarios(plan), Counter[tuple[str, str]]()
    for entry in plan.entries if plan.file.is_yaml and found else ():
        if (total := _TOTAL.fullmatch(entry.name)) and entry.value.isdigit():
            ranks = [each.tiers if total["tier"] else each.priorities for each in found]
            rank = total["tier"] or total["priority"]
            real = str(sum([int(rank)] == each for each in ranks) if rank else len(found))
            if real != entry.value and (not rank or all(len(each) == 1 for each in ranks)):
                fix = PlanFix(f"set {entry.label} to {real}", [Splice(*entry.span, real)])
                yield PlanProblem(entry, f"{entry.label} is {entry.value}, but there are {real}", "correct it", fix)
        elif entry.label in ("test_id", "scenario_id"):
            seen[entry.label, entry.value] += 1
            if seen[entry.label, entry.value] > 1:
                yield PlanProblem(entry, f"another scenario has the id {quote(entry.value)}", "give each its own")
