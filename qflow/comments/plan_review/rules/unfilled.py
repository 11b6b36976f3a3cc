"""What is left to fill in."""

import math
from collections.abc import Iterator

from qflow.comments.plan_review.document import PlanDocument
from qflow.comments.plan_review.entries import Entry, quote
from qflow.comments.plan_review.placeholders import BLANK, placeholders
from qflow.comments.plan_review.rules.base import CRITICAL, MAJOR, MINOR, PlanProblem, Reach, rule
from qflow.text.splices import Span
from qflow.text.words import words


@rule("B-placeholder", MAJOR, "Placeholder left in", Reach.EVERY_PLAN)
def placeholder(plan: PlanDocument) -> Iterator[PlanProblem]:
    for entry in plan.entries:
        if found := next(placeholders(plan, entry), None):
            is_vital = plan.is_standard and (plan.is_a(entry, "sign-off") or plan.section_of(entry) in ("III", "IV"))
            span = Span(entry.start + found.start(), entry.start + found.end())
            message, help = "a placeholder is left in", f"write the real value in place of {quote(found[0])}"
            part = next(each for each in (entry, *entry.above()) if each.kind in ("heading", "key"))
            yield PlanProblem(span, message, help, severity=CRITICAL if is_vital else None, part=part)


@rule("B-empty", MAJOR, "Empty section or field", Reach.EVERY_PLAN)
def empty(plan: PlanDocument) -> Iterator[PlanProblem]:
    rows = {plan.value_of(row): row for key in ("Metadata", "II.3", "I.1", "I.3") for row in plan.settings(key)}
    for entry, following in zip(plan.entries, [*plan.entries[1:], None], strict=False):
        if entry.children or entry.value.strip("-—–_* ") or BLANK.search(entry.value) or plan.is_optional(entry.label):
            continue
        is_cell = entry.kind == "cell" and entry in rows and plan.is_standard
        if entry.kind == "heading" and entry.level > 1 and not _titles_what_follows(plan, entry, following):
            help = "fill it in, or say why it does not apply"
            yield PlanProblem(
                entry, f"{quote(entry.label)} is empty", help, severity=CRITICAL if plan.is_standard else None
            )
        elif is_cell or (entry.kind == "item" and _is_field(plan, entry, following)):
            label = rows[entry].label if is_cell else entry.label
            yield PlanProblem(entry, f"{quote(label)} has no value", "give one, or write N/A and the reason")


def _titles_what_follows(plan: PlanDocument, heading: Entry, following: Entry | None) -> bool:
    """Some plans give a part and its sections headings of one level, or write a field as a heading."""
    if following is None or following.level != heading.level:
        return ": " in heading.label
    if plan.template and not plan.is_standard:
        levels = {entry.name: entry.level for entry in plan.template.entries if entry.kind == "heading"}
        return levels.get(following.name, math.inf) > levels.get(heading.name, 0)
    return ": " in heading.label or bool(heading.parent and heading.parent.children[0] is heading)


def _is_field(plan: PlanDocument, item: Entry, following: Entry | None) -> bool:
    """Outside the standard layout, "Steps:" often leads to text that is not indented under it."""
    leads_on = following is not None and following.kind != "heading"
    is_named = item.is_marked or plan.section_of(item) == "IV"
    return is_named and ":" in item.text[len(item.label) :] and (plan.is_standard or not leads_on)


@rule("B-no-reason", MAJOR, "“None” or “N/A” without a reason")
def no_reason(plan: PlanDocument) -> Iterator[PlanProblem]:
    nfrs = [entry for part in plan.parts("nfrs", "I.1") for entry in (part, *part.below()) if entry.kind != "cell"]
    # "None" answers the question which are not covered.
    nfrs = [entry for entry in nfrs if "not covered" not in entry.name]
    strategy = dict.fromkeys(entry for entry in plan.settings("II.2") if entry.ticked is not None)
    # Where a sign-off is asked for, its absence is the finding.
    scope = () if plan.guidelines_on("B-sign-off") else (*plan.parts("test-limitations"), *plan.parts("exclusions"))
    for entry in (*plan.parts("enhancement", "Metadata"), *nfrs, *scope, *strategy):
        value = plan.value_of(entry)
        has_no_details = not value.value if value.kind == "cell" else not (entry.children or plan.denies(entry.value))
        name = entry.label or entry.text.replace(" - ", " — ").rpartition(" — ")[0]
        is_bare = plan.is_nothing(value.content, name if len(name.split()) < 5 else "")
        # A tick beside a denial is another rule's finding.
        if (is_bare or (entry in strategy and has_no_details)) and not (entry in strategy and entry.ticked):
            said = quote(value.content) if is_bare and entry.label and plan.denies(value.content) else "ruled out"
            yield PlanProblem(value, f"{quote(name or 'this')} is {said}, with no reason", "say why it does not apply")
    for entry in (*plan.settings("I.1", "explained"), *plan.settings("I.3", "explained")):
        value = plan.value_of(entry)
        answers = [each for each in (value, *value.below()) if each.value]
        if answers and all(plan.is_nothing(each.value, f"{entry.label} {each.label}") for each in answers):
            message, help = (
                f"{quote(entry.label)} is {quote(answers[0].value)}, with no reason",
                "say why there is nothing to note",
            )
            yield PlanProblem(answers[0], message, help, severity=MINOR, subject=entry.label)


@rule("B-pointer", MINOR, "Requirements or takeaways replaced by a pointer")
def pointer(plan: PlanDocument) -> Iterator[PlanProblem]:
    help = "write the content here"
    for entry in plan.statements("requirements", "criteria", "kickoff"):
        if entry.children or not (entry.parent and len(entry.parent.children) == 1):
            continue
        if (
            plan.section_of(entry) == "I.1"
            and plan.find("meetings", entry.value)
            and not plan.beyond(entry.value, "meetings")
        ):
            yield PlanProblem(entry, f"{quote(entry.value)} names no requirement", help)
        elif plan.opens("pointers", entry.value) and "parent" not in words(entry.value):
            yield PlanProblem(entry, f"{quote(entry.label or entry.value)} only points elsewhere", help)


@rule("B-syntax", CRITICAL, "Test description that is not valid YAML")
def syntax(plan: PlanDocument) -> Iterator[PlanProblem]:
    if error := plan.syntax_error:
        mark = getattr(error, "problem_mark", None)
        line = min(mark.line + 1, len(plan.file.lines)) if mark else 1
        problem = getattr(error, "problem", None) or str(error).partition("\n")[0]
        yield PlanProblem(plan.file.span(line), f"this is not valid YAML: {problem}", "correct the syntax")
