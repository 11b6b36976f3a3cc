"""How goals, criteria and scenarios are worded."""

import re
from collections.abc import Iterator

from qflow.comments.plan_review.document import PlanDocument
from qflow.comments.plan_review.entries import Entry, prose, quote
from qflow.comments.plan_review.rules.base import CRITICAL, MAJOR, MINOR, PlanProblem, Reach, rule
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
    return [*plan.statements("goals", "criteria", "exit-criteria"), *stated]


@rule("A-internals", CRITICAL, "Implementation detail where a user's view belongs")
def internals(plan: PlanDocument) -> Iterator[PlanProblem]:
    defined = (entry.label or entry.text for part in plan.parts("conventions") for entry in part.children)
    own_terms = plan.title_words | content_words(" ".join(defined))
    for entry in dict.fromkeys([*plan.section("Overview"), *plan.statements("requirements"), *_outcomes(plan)]):
        terms = [
            *plan.words["internals"].find_all(entry.value),
            *_API_NAME.finditer("" if plan.file.is_yaml else entry.value),
        ]
        foreign = (each for each in terms if not content_words(each[0]) <= own_terms and each[0] in prose(entry.value))
        if found := next(foreign, None):
            message = f"{quote(found[0])} is how it is built"
            yield PlanProblem(entry.place_of(found), message, "say what the user does and sees")


@rule("A-steps", MAJOR, "Scenario written as test steps")
def steps(plan: PlanDocument) -> Iterator[PlanProblem]:
    for each in () if plan.file.is_yaml else scenarios(plan):
        if sum(bool(plan.opens("actions", clause)) for clause in _CLAUSE.split(untagged(each.statement.value))) > 2:
            yield PlanProblem(each.statement, "this scenario is a list of steps", "give only the outcome")


@rule("A-story", MAJOR, "Use case or requirement that is not a user story")
def story(plan: PlanDocument) -> Iterator[PlanProblem]:
    cases = [each for each in plan.statements("use-cases") if plan.section_of(each) == "I.1" and each.ticked is None]
    summaries = dict.fromkeys(each.summary for each in scenarios(plan) if each.summary and each.summary.value)
    for entries, what in ((cases, "use case"), (summaries, "requirement")):
        told = {each for each in entries if plan.find("stories", each.content) and _NARRATOR.search(each.content)}
        for entry in entries:
            is_told = entry in told or any(each in told and plan.find("stories", each.value) for each in entry.above())
            if not (is_told or entry.value.startswith("[") or plan.opens("pointers", entry.value)):
                yield PlanProblem(entry, f"this {what} is not a user story", "write “As a <role>, I want <action>”")


@rule("A.2-vague", MINOR, "Outcome that can neither pass nor fail")
def vague(plan: PlanDocument) -> Iterator[PlanProblem]:
    for span in plan.occurrences("vague", _outcomes(plan)):
        if not plan.file.text[span.end : span.end + 9].lstrip(" ").startswith((":", "(", "—", "by ")):
            message = f"{quote(plan.file.read(span).lower())} can neither pass nor fail"
            yield PlanProblem(span, message, "name the result that can be seen or measured")
    for span in plan.occurrences("hedges", [*_outcomes(plan), *plan.section("II.2")]):
        message = f"{quote(plan.file.read(span))} commits to nothing"
        yield PlanProblem(span, message, "say what will be done", severity=MAJOR)


@rule("B-criteria-list", MINOR, "Acceptance criteria run together", Reach.STATED)
def criteria_list(plan: PlanDocument) -> Iterator[PlanProblem]:
    for entry in plan.parts("criteria", "I.1"):
        statements = sentences(prose(entry.value).replace(";", "."), any_case=True)
        if entry.kind == "item" and not entry.children and len(statements) > 1:
            yield PlanProblem(entry, "several criteria are written as one", "give each a list item")


@rule("C-prerequisite", CRITICAL, "Prerequisite listed as a scenario")
def prerequisite(plan: PlanDocument) -> Iterator[PlanProblem]:
    steps = (entry for entry in plan.statements("steps") if entry.label == "action")
    for entry in (*(each.statement for each in scenarios(plan)), *steps):
        text = prose(untagged(entry.value))
        if (plan.opens("setup-verbs", text) or plan.find("setup-states", text)) and not plan.find("conditions", text):
            help = "move it to the environment or the preconditions"
            yield PlanProblem(entry, f"{quote(text)} is a prerequisite", help)


@rule("L-goal", MAJOR, "Goal without an outcome")
def goal(plan: PlanDocument) -> Iterator[PlanProblem]:
    for entry in goals(plan):
        if 0 < len(words(untagged(entry.text))) < 5 and not entry.children:
            yield PlanProblem(entry, "this goal names no outcome", "say what a user can do, and how that is seen")


@rule("M-overview", MINOR, "Overview that is too long", Reach.STATED)
def overview(plan: PlanDocument) -> Iterator[PlanProblem]:
    entries = plan.section("Overview")
    stated = " ".join(each.text for each in plan.guidelines_on("M-overview") if each.section == "Overview")
    length = sum(len(sentences(prose(entry.value))) for entry in entries if entry.kind == "paragraph")
    if (limit := _SENTENCE_LIMIT.search(stated)) and length > int(limit[1]):
        message = f"the overview has more than {limit[1]} sentences"
        yield PlanProblem(entries[0], message, "trim it, or link to the design")


@rule("M-repeated-overview", MINOR, "Requirements that repeat the overview", Reach.STATED)
def repeated_overview(plan: PlanDocument) -> Iterator[PlanProblem]:
    told = content_words(" ".join(entry.value for entry in plan.section("Overview")))
    required = list(plan.statements("requirements"))
    said = content_words(" ".join(entry.value for entry in required))
    if len(said) > 5 and len(required) == 1 and len(said & told) >= 0.8 * len(said):
        yield PlanProblem(required[0], "this only repeats the overview", "list the requirements one by one")
