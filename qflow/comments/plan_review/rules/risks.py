"""Risks, limitations and what cannot be tested."""

from bisect import bisect_right
from collections.abc import Iterator
from typing import NamedTuple

from qflow.comments.plan_review.document import PlanDocument, top_level
from qflow.comments.plan_review.entries import Entry, prose, quote
from qflow.comments.plan_review.rules.base import MAJOR, MINOR, PlanProblem, Reach, removal, rule
from qflow.text.sentences import sentences
from qflow.text.words import content_words

_REPEATED_SHARE, _FEWEST_SHARED = 0.7, 4


class PlanRisk(NamedTuple):
    entry: Entry
    category: str
    statement: Entry
    mitigation: Entry | None
    is_real: bool


def risks(plan: PlanDocument) -> Iterator[PlanRisk]:
    for top in top_level(plan.section("II.5")):
        labelled = (each for each in (top, *top.below()) if plan.words["risk"].is_all_of(each.name))
        if statement := next(labelled, None):
            mitigations = (each for each in (*top.below(), *_following(top)) if plan.is_a(each, "mitigation"))
            category = top.parent.label if statement is top and top.parent else top.label
            said = statement.value or statement.content
            is_real = bool(said.strip("- ")) and not (_dismisses(plan, said) or said.startswith("["))
            yield PlanRisk(top, category, statement, next(mitigations, None), is_real)
        # A category with no risk may have only a mitigation, which then says why.
        elif len(top.children) == 1 and plan.is_a(top.children[0], "mitigation"):
            yield PlanRisk(top, top.label, top.children[0], top.children[0], is_real=False)
    for group in plan.section("II.5"):
        if group.kind == "group" and len(group.children) == 1 and plan.is_nothing(group.content):
            yield PlanRisk(group.children[0], group.label, group.children[0], None, is_real=False)


def _dismisses(plan: PlanDocument, text: str) -> bool:
    """Some risks open with a denial too, as in "No printer is available"."""
    return plan.denies(text) and not (text.startswith("No ") and plan.find("lacks", text.partition(";")[0]))


def _following(entry: Entry) -> list[Entry]:
    """Some plans put a risk's mitigation beside it."""
    siblings = entry.parent.children if entry.parent and entry.kind == "item" else [entry]
    after = bisect_right(siblings, entry.line, key=lambda each: each.line)
    return siblings[after : after + 1]


@rule("B-mitigation", MAJOR, "Risk without a mitigation")
def mitigation(plan: PlanDocument) -> Iterator[PlanProblem]:
    for risk in risks(plan):
        at, said = risk.mitigation or risk.entry, risk.mitigation.content.strip("- ") if risk.mitigation else ""
        is_absent = not said or plan.is_nothing(said, "mitigation")
        is_vague = plan.find("empty-promises", said) and len(content_words(said)) < 5
        is_explained = len(content_words(risk.statement.value)) > 5 or plan.is_optional(risk.category)
        if risk.is_real and (is_absent or is_vague):
            yield PlanProblem(at, "this risk has no mitigation", "name an action")
        elif is_absent and not is_explained:
            yield PlanProblem(
                at, "no reason is given why there is no risk", "give it as the mitigation", severity=MINOR
            )


@rule("B-risk-fields", MINOR, "Risk without the details that the template asks for", Reach.TEMPLATE)
def risk_fields(plan: PlanDocument) -> Iterator[PlanProblem]:
    def details(risk: PlanRisk) -> list[str]:
        return [
            each.label for each in risk.entry.children if not (plan.is_a(each, "sign-off") or each.name == "mitigation")
        ]

    asked = {risk.category.lower(): details(risk) for risk in risks(plan.model) if risk.entry.kind == "item"}
    for risk in (risk for risk in risks(plan) if risk.is_real and risk.entry.kind == "item"):
        if (wanted := asked.get(risk.category.lower())) and not details(risk):
            yield PlanProblem(risk.entry, f"this risk lacks {quote(*wanted)}", "add it")


@rule("B-no-risks", MAJOR, "Every risk dismissed", Reach.STATED)
def no_risks(plan: PlanDocument) -> Iterator[PlanProblem]:
    found = list(risks(plan))
    if len(found) > 1 and all(_dismisses(plan, risk.statement.value) for risk in found):
        help = "name what could delay or weaken the testing"
        yield PlanProblem(plan.section("II.5")[0], "every risk is dismissed", help)


@rule("M-other-risk", MINOR, "“Other” category without a risk", Reach.STATED)
def other_risk(plan: PlanDocument) -> Iterator[PlanProblem]:
    for risk in risks(plan):
        group = risk.entry.parent
        if group and group.name == "other" and len(group.children) == 1 and plan.denies(risk.statement.value):
            fix = removal("remove “Other”", plan, group)
            yield PlanProblem(group, "there is no other risk", "leave the category out", fix)


@rule("H-repeated-risk", MAJOR, "Risk that repeats the environment or another risk")
def repeated_risk(plan: PlanDocument) -> Iterator[PlanProblem]:
    earlier = [(entry, content_words(prose(plan.value_of(entry).content))) for entry in plan.settings("II.3")]
    for risk in (risk for risk in risks(plan) if risk.is_real):
        said = content_words(prose(risk.statement.value))
        least = max(_FEWEST_SHARED, _REPEATED_SHARE * len(said))
        if same := next((entry for entry, other in earlier[:200] if len(said & other) >= least), None):
            help = f"drop it, or merge it with line {same.line}"
            yield PlanProblem(risk.statement, f"this risk repeats {quote(same.label)}", help)
        earlier.append((risk.statement, said))


@rule("K-misplaced-limitation", MAJOR, "Product limitation, test limitation and exclusion mixed up")
def misplaced_limitation(plan: PlanDocument) -> Iterator[PlanProblem]:
    help = "move it to Out of Scope if it is a decision, or to Test Limitations if it is imposed"
    items = [entry for entry in plan.statements("limitations") if entry.kind == "item"]
    for span in [*plan.occurrences("untested", items)] or plan.occurrences("imposed", items):
        yield PlanProblem(span, "this is about the testing, not the product", help)
    # A rationale that gives other reasons first is a decision.
    forced = (
        each for each in plan.statements("exclusions") if plan.find("imposed", "".join(sentences(each.value)[:1]))
    )
    for span in plan.occurrences("imposed", forced) if plan.parts("test-limitations") else ():
        yield PlanProblem(span, "this is imposed on the testing, and no decision", "move it to Test Limitations")
    for span in plan.occurrences("chosen", plan.statements("test-limitations")):
        yield PlanProblem(span, "this is a decision, and not imposed on the testing", "move it to Out of Scope")


@rule("O-untestable", MAJOR, "Untestable requirement without a risk")
def untestable(plan: PlanDocument) -> Iterator[PlanProblem]:
    if not any(risk.is_real and plan.find("untestable", risk.category) for risk in risks(plan)):
        affirmed = (entry for entry in plan.statements("testability") if not plan.denies(entry.value))
        for span in plan.occurrences("untested", affirmed):
            help = "add it under Untestable Aspects, with the reason and until when"
            yield PlanProblem(span, "something cannot be tested, but no risk says so", help)
