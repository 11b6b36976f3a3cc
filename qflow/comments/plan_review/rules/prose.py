"""How goals, criteria and scenarios are worded."""

import re
from collections.abc import Iterator

from qflow.comments.plan_review.document import PlanDocument
from qflow.comments.plan_review.entries import Entry, prose
from qflow.comments.plan_review.rules.base import (
    CRITICAL,
    MAJOR,
    MINOR,
    PlanProblem,
    Reach,
    quote,
    rule,
    together,
    within,
)
from qflow.comments.plan_review.scenarios import goals, scenarios, untagged
from qflow.text.sentences import sentences
from qflow.text.words import content_words, words

# A field's path, or the name of a type or a field that is made of several words.
_API_NAME = re.compile(r"\b(?:(?:spec|status|metadata)\.\w[\w.]*\w|[A-Za-z][a-z]+(?:[A-Z][a-z]{2,}){2,})\b")
_NARRATOR = re.compile(r"\b(?:[Ii]|[Ww]e)\b(?![./])")
_SENTENCE_LIMIT = re.compile(r"(\d{1,3}) sentences")
_CLAUSE = re.compile(r"[.,;] (?:and |then )*")


def _outcomes(plan: PlanDocument) -> list[Entry]:
    """All that says what a test is to show."""
    if plan.file.is_yaml:
        owners = (entry for entry in plan.entries if plan.words["outcomes"].is_all_of(entry.name))
        return [entry for owner in owners for entry in (owner, *owner.below()) if entry.value]
    stated = (entry for each in scenarios(plan) for entry in (each.statement, *each.statement.below()))
    return list(dict.fromkeys([*plan.statements("goals", "criteria", "exit-criteria"), *stated]))


@rule("A-internals", CRITICAL, "Implementation detail where a user's view belongs")
def internals(plan: PlanDocument) -> Iterator[PlanProblem]:
    defined = (entry for part in plan.parts("conventions") for entry in part.children)
    title = content_words(
        " ".join([*(entry.label for entry in plan.entries[:2]), *(entry.label or entry.text for entry in defined)])
    )
    problems = []
    for entry in dict.fromkeys([*plan.section("Overview"), *plan.statements("requirements"), *_outcomes(plan)]):
        terms = [
            *plan.words["internals"].find_all(entry.value),
            *_API_NAME.finditer("" if plan.file.is_yaml else entry.value),
        ]
        own = (each for each in terms if not content_words(each[0]) <= title and each[0] in prose(entry.value))
        if found := next(own, None):
            help = "say what the user does and sees"
            problems.append(PlanProblem(within(entry, found), f"{quote(found[0])} is how it is built", help))
    yield from together(problems)


@rule("A-steps", MAJOR, "Scenario written as test steps")
def steps(plan: PlanDocument) -> Iterator[PlanProblem]:
    listed = () if plan.file.is_yaml else (each.statement for each in scenarios(plan))
    yield from together(
        PlanProblem(entry, "this scenario is a list of steps", "give only the outcome")
        for entry in listed
        if sum(bool(plan.words["actions"].opens(clause)) for clause in _CLAUSE.split(untagged(entry.value))) > 2
    )


@rule("A-story", MAJOR, "Use case or requirement that is not a user story")
def story(plan: PlanDocument) -> Iterator[PlanProblem]:
    cases = [
        entry for entry in plan.statements("use-cases") if plan.section_of(entry) == "I.1" and entry.ticked is None
    ]
    summaries = dict.fromkeys(each.summary for each in scenarios(plan) if each.summary and each.summary.value)
    for entries, what in ((cases, "use case"), (summaries, "requirement")):
        told = {
            entry for entry in entries if plan.words["stories"].find(entry.content) and _NARRATOR.search(entry.content)
        }
        yield from together(
            PlanProblem(entry, f"this {what} is not a user story", "write “As a <role>, I want <action>”")
            for entry in entries
            if told.isdisjoint([entry, *(above for above in entry.above() if plan.words["stories"].find(above.value))])
            and not (entry.value.startswith("[") or plan.words["pointers"].opens(entry.value))
        )


@rule("A.2-vague", MINOR, "Outcome that can neither pass nor fail")
def vague(plan: PlanDocument) -> Iterator[PlanProblem]:
    problems = []
    for entry in dict.fromkeys([*plan.section("Overview"), *_outcomes(plan)]):
        found = plan.words["vague"].find(entry.value)
        if found and not entry.value[found.end() :].lstrip().startswith((":", "(", "—", "by ")):
            message = f"{quote(found[0].lower())} can neither pass nor fail"
            problems.append(PlanProblem(within(entry, found), message, "name the result that can be seen or measured"))
    for entry in dict.fromkeys([*_outcomes(plan), *plan.section("II.2")]):
        if found := plan.words["hedges"].find(entry.value):
            message = f"{quote(found[0])} commits to nothing"
            problems.append(PlanProblem(within(entry, found), message, "say what will be done", severity=MAJOR))
    yield from together(problems)


@rule("B-criteria-list", MINOR, "Acceptance criteria run together", Reach.STATED)
def criteria_list(plan: PlanDocument) -> Iterator[PlanProblem]:
    for entry in plan.parts("criteria", "I.1"):
        if (
            entry.kind == "item"
            and not entry.children
            and len(sentences(prose(entry.value).replace(";", "."), any_case=True)) > 1
        ):
            yield PlanProblem(entry, "several criteria are written as one", "give each a list item")


@rule("C-prerequisite", CRITICAL, "Prerequisite listed as a scenario")
def prerequisite(plan: PlanDocument) -> Iterator[PlanProblem]:
    steps = (entry for entry in plan.statements("steps") if entry.label == "action")
    for entry in (*(each.statement for each in scenarios(plan)), *steps):
        text = prose(untagged(entry.value))
        is_setup = plan.words["setup-verbs"].opens(text) or plan.words["setup-states"].find(text)
        if is_setup and not plan.words["conditions"].find(text):
            yield PlanProblem(entry, "this is a prerequisite", "move it to the environment or the preconditions")


@rule("L-goal", MAJOR, "Goal without an outcome")
def goal(plan: PlanDocument) -> Iterator[PlanProblem]:
    yield from together(
        PlanProblem(entry, "this goal names no outcome", "say what a user can do, and how that is seen")
        for entry in goals(plan)
        if 0 < len(words(untagged(entry.text))) < 5 and not entry.children
    )


@rule("M-overview", MINOR, "Overview that is too long", Reach.STATED)
def overview(plan: PlanDocument) -> Iterator[PlanProblem]:
    guideline, entries = plan.guideline("M-overview"), plan.section("Overview")
    limit = _SENTENCE_LIMIT.search(guideline.text) if guideline and guideline.section == "Overview" else None
    length = sum(len(sentences(prose(entry.value))) for entry in entries if entry.kind == "paragraph")
    if limit and length > int(limit[1]):
        yield PlanProblem(
            entries[0], f"the overview has more than {limit[1]} sentences", "trim it, or link to the design"
        )


@rule("M-repeated-overview", MINOR, "Requirements that repeat the overview", Reach.STATED)
def repeated_overview(plan: PlanDocument) -> Iterator[PlanProblem]:
    told = content_words(" ".join(entry.value for entry in plan.section("Overview")))
    required = list(plan.statements("requirements"))
    said = content_words(" ".join(entry.value for entry in required))
    if len(said) > 5 and len(required) == 1 and len(said & told) >= 0.8 * len(said):
        yield PlanProblem(required[0], "this only repeats the overview", "list the requirements one by one")
