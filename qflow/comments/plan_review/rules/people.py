"""Who owns, reviews and signs."""

import re
from collections.abc import Iterator

from qflow.comments.edits.shapes import HANDLE
from qflow.comments.plan_review.document import PlanDocument, top_level
from qflow.comments.plan_review.entries import Entry, prose, quote
from qflow.comments.plan_review.placeholders import placeholders
from qflow.comments.plan_review.rules.base import CRITICAL, MAJOR, MINOR, PlanProblem, Reach, rule
from qflow.comments.plan_review.rules.risks import risks
from qflow.text.words import words

_DATE = re.compile(r"\b20\d\d\b|\b\d\d?[-/.]\d\d?[-/.]\d\d\b")
_MONTH = re.compile(r"\b(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]*\.? ?,? ?(?=\d)")
_NEXT_PERSON = re.compile(r"(?<=\)) (?:and|&|/) |, (?!@)")
_SIGNED_PARTS = {"limitations": "limitation", "test-limitations": "test limitation", "exclusions": "exclusion"}


def _lacks(plan: PlanDocument, signature: str) -> str:
    """Which of a name and a date it lacks."""
    rest = plan.words["unsigned"].removed_from(plan.words["nothing"].removed_from(_MONTH.sub("", signature)))
    has_name = "@" in rest or any(word[0].isupper() for word in prose(rest).replace("/", " ").split())
    return " or ".join(part for part, has in (("name", has_name), ("date", _DATE.search(signature))) if not has)


def _is_open(plan: PlanDocument, entry: Entry) -> bool:
    return any(any(placeholders(plan, each)) for each in (entry, *entry.below()))


def _signed(plan: PlanDocument, entry: Entry, what: str) -> Iterator[PlanProblem]:
    signature = plan.child(entry, "sign-off")
    if signature is None and not (plan.find("sign-off", entry.content) and _DATE.search(entry.content)):
        yield PlanProblem(entry, f"this {what} has no sign-off", "add the name of whoever accepted it, and the date")
    # A placeholder, and an item with no value, are other rules' findings.
    elif signature and not _is_open(plan, signature) and (signature.content or signature.kind == "cell"):
        lacks = _lacks(plan, signature.content)
        if lacks or signature.value.startswith("[ ]"):
            message = f"this sign-off has no {lacks}" if lacks else "this sign-off is not ticked"
            yield PlanProblem(signature, message, "write who accepted it, and when", severity=MAJOR)


def _own_statements(plan: PlanDocument, part: Entry) -> list[Entry]:
    """Without introductions, and without the template's wording, which may say "none" and ask for no name."""
    template = " ".join(words(plan.template.file.text)) if plan.template else ""
    said = {each: " ".join(words(each.text or each.label)) for each in part.children if not plan.is_a(each, "sign-off")}
    own = (each for each, text in said.items() if text and not (text.count(" ") > 3 and text in template))
    return [each for each in own if not plan.opens("introductions", each.text)]


@rule("B-sign-off", CRITICAL, "Limitation, exclusion or risk that nobody has accepted", Reach.STATED)
def sign_off(plan: PlanDocument) -> Iterator[PlanProblem]:
    for part, what in _SIGNED_PARTS.items():
        for owner in (owner for owner in plan.parts(part) if owner.kind in ("heading", "group")):
            items = [entry for entry in top_level(owner.below()) if not plan.is_a(entry, "sign-off")]
            real = [entry for entry in items if not plan.opens("nothing", entry.text or entry.label)]
            yield from (problem for entry in real for problem in _signed(plan, entry, what))
            # Running text, and "None", are signed as a whole.
            if (
                not real
                and (said := _own_statements(plan, owner))
                and _lacks(plan, owner.content)
                and not _is_open(plan, owner)
            ):
                help = "add who confirmed it, and the date"
                yield PlanProblem(said[-1], "nobody is named as having confirmed this", help, severity=MAJOR)
    # A table of risks has no column for it.
    for risk in (risk for risk in risks(plan) if risk.is_real and risk.entry.kind != "row"):
        yield from _signed(plan, risk.entry, "risk")


@rule("B-rationale", MAJOR, "Exclusion without a rationale")
def rationale(plan: PlanDocument) -> Iterator[PlanProblem]:
    for entry in plan.items("exclusions"):
        given = plan.child(entry, "rationale")
        has_one = not plan.is_nothing(given.content) if given else len(entry.value.split()) > 8
        if not (has_one or plan.denies(entry.text)):
            yield PlanProblem(entry, "this exclusion has no rationale", "say why it is not tested")


@rule("B-handle", MINOR, "Person without a handle", Reach.STATED)
def handle(plan: PlanDocument) -> Iterator[PlanProblem]:
    for owner in plan.parts("owners"):
        content = plan.value_of(owner).content.strip("- ")
        # After somebody's handle, a comma leads to the next person.
        people = content.split("), ") if content and not _is_open(plan, owner) else []
        if not all({"@", "["} & set(person) for person in people):
            yield PlanProblem(owner, f"{quote(owner.label)} gives no way to reach them", "add a handle or an address")
    for entry in (entry for owner in plan.parts("signers", "IV") for entry in (owner, *owner.below())):
        # Without a label, what stands before a comma may be a role.
        people = _NEXT_PERSON.split(entry.value) if entry.label else [entry.value]
        is_open = plan.find("unfilled", entry.value) or plan.is_nothing(entry.value) or entry.kind == "paragraph"
        # A bracket opens a link to a profile, or a placeholder.
        named = (each.replace("`", " ").replace("/", " ") for each in people if each.strip() and "[" not in each)
        if not (is_open or entry.children or all(map(HANDLE.search, named))):
            yield PlanProblem(entry, "somebody here has no handle", "add their @handle")


@rule("B-approvers", MAJOR, "Role missing among the approvers", Reach.STATED)
def approvers(plan: PlanDocument) -> Iterator[PlanProblem]:
    roles = plan.unmentioned("B-approvers", "")
    for owner in plan.parts("approvers", "IV"):
        missing = plan.unmentioned("B-approvers", owner.content)
        if missing and (len(missing) < len(roles) or len(owner.children) < len(roles)):
            message = f"the approvers include no {' and no '.join(missing)}"
            yield PlanProblem(owner, message, "add them, with their roles")
