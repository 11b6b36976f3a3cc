"""Who owns, reviews and signs."""

import re
from collections.abc import Iterator

from qflow.comments.plan_review.document import PlanDocument, top_level
from qflow.comments.plan_review.entries import Entry, prose
from qflow.comments.plan_review.rules.base import CRITICAL, MAJOR, MINOR, PlanProblem, Reach, quote, rule, together
from qflow.comments.plan_review.rules.guidelines import listed, mentions
from qflow.comments.plan_review.rules.risks import risks

_DATE = re.compile(r"\b20\d\d\b|\b\d\d?[-/.]\d\d?[-/.]\d\d\b")
_MONTH = re.compile(r"\b(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]*\.? ?,? ?(?=\d)")


def _lacks(plan: PlanDocument, signature: str) -> str:
    """A placeholder is another rule's."""
    if plan.words["unfilled"].find(signature) or "[name" in signature.lower():
        return ""
    rest = plan.words["unsigned"].removed_from(plan.words["nothing"].removed_from(_MONTH.sub("", signature)))
    has_name = "@" in rest or any(word[0].isupper() for word in prose(rest).replace("/", " ").split())
    return " or ".join(part for part, has in (("name", has_name), ("date", _DATE.search(signature))) if not has)


def _signed(plan: PlanDocument, entry: Entry, what: str) -> Iterator[PlanProblem]:
    signature = plan.child(entry, "sign-off")
    if signature is None and not (plan.words["sign-off"].find(entry.content) and _DATE.search(entry.content)):
        yield PlanProblem(entry, f"this {what} has no sign-off", "add the name of whoever accepted it, and the date")
    elif signature and signature.content and (lacks := _lacks(plan, signature.content)):
        yield PlanProblem(signature, f"this sign-off has no {lacks}", "write who accepted it, and when", severity=MAJOR)


@rule("B-sign-off", CRITICAL, "Limitation, exclusion or risk that nobody has accepted", Reach.STATED)
def sign_off(plan: PlanDocument) -> Iterator[PlanProblem]:
    problems: list[PlanProblem] = []
    for part, what in (
        ("limitations", "limitation"),
        ("test-limitations", "test limitation"),
        ("exclusions", "exclusion"),
    ):
        for owner in (owner for owner in plan.parts(part) if owner.kind in ("heading", "group")):
            items = [entry for entry in top_level(owner.below()) if not plan.is_a(entry, "sign-off")]
            real = [entry for entry in items if not plan.words["nothing"].opens(entry.text or entry.label)]
            problems += (problem for entry in real for problem in _signed(plan, entry, what))
            # "None" needs no sign-off of its own, but one that is begun has to be whole.
            begun = (entry for entry in items if entry not in real and plan.child(entry, "sign-off"))
            problems += (problem for entry in begun if part != "limitations" for problem in _signed(plan, entry, what))
            none = next((entry for entry in owner.children if plan.denies(entry.text)), None)
            if part == "limitations" and none and not real and _lacks(plan, owner.content.replace("None", "")):
                help = "write “None — reviewed and confirmed with”, a name and a date"
                problems.append(PlanProblem(none, "nobody is named as having confirmed this", help, severity=MAJOR))
    # A table of risks has no column for it.
    listed_risks = (risk.entry for risk in risks(plan) if risk.is_real and risk.entry.kind != "row")
    yield from together([*problems, *(problem for entry in listed_risks for problem in _signed(plan, entry, "risk"))])


@rule("B-rationale", MAJOR, "Exclusion without a rationale")
def rationale(plan: PlanDocument) -> Iterator[PlanProblem]:
    items = top_level(entry for owner in plan.parts("exclusions") for entry in owner.children)
    yield from together(
        PlanProblem(entry, "this exclusion has no rationale", "say why it is not tested")
        for entry in items
        if not (_has_rationale(plan, entry) or plan.denies(entry.text))
    )


def _has_rationale(plan: PlanDocument, entry: Entry) -> bool:
    given = plan.child(entry, "rationale")
    return not plan.is_nothing(given.content) if given else len(entry.value.split()) > 8


def _lacks_handle(plan: PlanDocument, entry: Entry) -> bool:
    """Without a label, what stands before a comma may be a role."""
    people = entry.value.replace(") and ", "), ").split(", ") if entry.label else [entry.value]
    is_open = plan.words["unfilled"].find(entry.value) or plan.is_nothing(entry.value) or entry.kind == "paragraph"
    return not is_open and any(person.strip() and not {"@", "["} & set(person) for person in people)


@rule("B-handle", MINOR, "Person without a handle", Reach.STATED)
def handle(plan: PlanDocument) -> Iterator[PlanProblem]:
    for owner in plan.parts("owners"):
        content = plan.value_of(owner).content
        if (
            content.strip("- ")
            and not any(mark in content for mark in "@[")
            and not plan.words["unfilled"].find(content)
        ):
            yield PlanProblem(owner, f"{quote(owner.label)} gives no way to reach them", "add a handle or an address")
    people = (entry for owner in plan.parts("signers", "IV") for entry in (owner, *owner.below()) if not entry.children)
    yield from together(
        PlanProblem(entry, "somebody here has no handle", "add their @handle")
        for entry in people
        if _lacks_handle(plan, entry)
    )


@rule("B-approvers", MAJOR, "Role missing among the approvers", Reach.STATED)
def approvers(plan: PlanDocument) -> Iterator[PlanProblem]:
    roles = listed(plan.guideline("B-approvers"))
    for owner in plan.parts("approvers", "IV"):
        missing = [role for role in roles if not mentions(plan, owner.content, role)]
        if missing and (len(missing) < len(roles) or len(owner.children) < len(roles)):
            yield PlanProblem(
                owner, f"the approvers include no {' and no '.join(missing)}", "add them, with their roles"
            )
