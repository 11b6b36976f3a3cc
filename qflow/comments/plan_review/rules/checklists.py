"""The review checklists and the test strategy."""

from collections.abc import Iterator

from qflow.comments.plan_review.document import PlanDocument
from qflow.comments.plan_review.entries import Entry, prose
from qflow.comments.plan_review.rules.base import MAJOR, MINOR, PlanFix, PlanProblem, Reach, quote, rule, within
from qflow.comments.plan_review.rules.guidelines import listed, mentions
from qflow.comments.plan_review.scenarios import goals, scenarios
from qflow.text.sentences import sentences
from qflow.text.splices import Splice
from qflow.text.words import content_words


def _ticking(plan: PlanDocument, entry: Entry, mark: str) -> PlanFix | None:
    """An approval's box is only for whoever gives it."""
    verb = "tick" if mark == "x" else "clear"
    if entry.box is None or plan.words["approvals"].find(entry.label or entry.text):
        return None
    return PlanFix(f"{verb} {quote(entry.label)}", [Splice(entry.box, entry.box + 1, mark)])


def _details(plan: PlanDocument, entry: Entry) -> str:
    """Without a field for them, they are what stands under the item, but for the template's questions."""
    value = plan.value_of(entry)
    return prose(
        " ".join(each.text for each in entry.below() if "?" not in each.text) if value is entry else value.content
    )


def _rules_out(plan: PlanDocument, entry: Entry, details: str) -> bool:
    """It opens with a denial, and nothing that follows says what is tested instead."""
    later = [*details.split(";")[1:], *sentences(details)[1:]]
    goes_on = plan.words["promises"].find(details) or any(plan.words["checks"].opens(part) for part in later)
    first = details.partition(";")[0].partition(". ")[0]
    absence = plan.words["absences"].find(first)
    subject = content_words(plan.words["no-reason"].removed_from(f"{entry.label} {entry.value}"))
    subject |= content_words(entry.children[1].text) if entry.kind == "row" and len(entry.children) > 3 else set()
    is_absent = absence and first == details and content_words(first[absence.end() :]) & subject
    is_ruled_out = (is_absent or plan.words["inapplicable"].find(first)) and not plan.words["checks"].opens(first)
    denies = plan.denies(details) or is_ruled_out
    return bool(denies) and not goes_on and not {"but", "however"} & set(details.lower().split())


@rule("K-tick", MAJOR, "Tick that contradicts its details")
def tick(plan: PlanDocument) -> Iterator[PlanProblem]:
    for entry in plan.settings("II.2"):
        details, name = _details(plan, entry), quote(entry.label)
        is_others = (
            plan.is_a(entry, "usability")
            and plan.words["elsewhere"].find(details)
            and not plan.words["promises"].find(details)
        )
        # What is to be checked may itself hold a "not".
        orders = plan.words["checks"].opens(details) and not details.startswith(("Tests", "Test "))
        is_one_order = orders and len(sentences(details.replace(";", "."), any_case=True)) == 1
        is_qualified = plan.words["denials"].find(details) or plan.words["deliveries"].find(details)
        promises = is_one_order or ((orders or plan.words["promises"].find(details)) and not is_qualified)
        if entry.ticked and (is_others or _rules_out(plan, entry, details)) and not plan.words["weighed"].find(details):
            said = "another team tests it" if is_others else "it does not apply"
            message = f"{name} is ticked, but its details say that {said}"
            yield PlanProblem(entry, message, "clear the box, or say what is tested", _ticking(plan, entry, " "))
        elif entry.ticked is False and promises:
            message = f"{name} is not ticked, but its details say what is tested"
            yield PlanProblem(entry, message, "tick the box, or say why it does not apply", _ticking(plan, entry, "x"))


@rule("K-unticked", MINOR, "Review item that is filled in but not ticked")
def unticked(plan: PlanDocument) -> Iterator[PlanProblem]:
    for key in ("I.1", "I.3"):
        done = []
        for entry in plan.settings(key):
            values = [plan.value_of(entry).value] if entry.kind == "row" else [each.value for each in entry.below()]
            is_pending = any(
                value.startswith("[") or plan.words["unfilled"].find(value) or plan.words["late"].find(value)
                for value in values
            )
            if entry.ticked is False and _ticking(plan, entry, "x") and any(values) and not is_pending:
                done.append(entry)
        if done:
            fix = PlanFix("tick what is filled in", [Splice(each.box, each.box + 1, "x") for each in done if each.box])
            yield PlanProblem(
                done[0], "this is filled in but not ticked", "tick it once it is reviewed", fix, repeats=done[1:]
            )


@rule("E-upgrade", MAJOR, "Upgrade testing that is dismissed unweighed, or promised and not planned")
def upgrade(plan: PlanDocument) -> Iterator[PlanProblem]:
    for entry in (entry for entry in plan.settings("II.2") if plan.is_a(entry, "upgrade")):
        details = _details(plan, entry)
        tested = (*(goal.text for goal in goals(plan)), *(each.statement.content for each in scenarios(plan)))
        is_weighed = plan.words["evaluated"].find(details) or len(content_words(details)) > 12
        if (
            entry.ticked is False
            and details
            and not (is_weighed or plan.is_nothing(details) or details.startswith("["))
        ):
            help = "say that the upgrade path was evaluated, and whether any state persists"
            yield PlanProblem(plan.value_of(entry), "upgrade testing is ruled out without weighing what persists", help)
        elif entry.ticked and plan.words["checks"].opens(details) and not any(map(plan.words["upgrade"].find, tested)):
            yield PlanProblem(
                plan.value_of(entry),
                "no goal or scenario tests an upgrade",
                "add a scenario for what this promises",
                subject="scenario",
            )


@rule("D-dependency", MAJOR, "Infrastructure called a dependency")
def dependency(plan: PlanDocument) -> Iterator[PlanProblem]:
    for entry in (entry for entry in plan.settings("II.2") if entry.ticked and plan.is_a(entry, "dependencies")):
        details = _details(plan, entry)
        is_delivery = plan.denies(details) or plan.words["deliveries"].find(details)
        if (found := plan.words["infrastructure"].find(details)) and not is_delivery:
            message = f"{quote(found[0])} is infrastructure, and no team is named that must deliver it"
            yield PlanProblem(plan.value_of(entry), message, "move it to the test environment")


@rule("I-kickoff", MAJOR, "Kickoff that is late or has no takeaways")
def kickoff(plan: PlanDocument) -> Iterator[PlanProblem]:
    said = [entry for entry in plan.statements("kickoff") if entry.ticked is None and plan.section_of(entry) == "I.3"]
    text = " ".join(prose(entry.value) for entry in said)
    if late := next(((entry, found) for entry in said if (found := plan.words["late"].find(entry.value))), None):
        yield PlanProblem(within(*late), "the kickoff is not held during design", "hold it before the design is final")
    elif plan.is_nothing(text) or (
        plan.words["meetings"].find(text) and len(content_words(plan.words["meetings"].removed_from(text))) < 3
    ):
        yield PlanProblem(said[0], "the kickoff has no takeaways", "write what was learned, and which concerns came up")


@rule("B-nfrs", MAJOR, "Non-functional requirement that is not addressed", Reach.STATED)
def nfrs(plan: PlanDocument) -> Iterator[PlanProblem]:
    if found := plan.parts("nfrs", "I.1"):
        text = "\n".join(entry.content for entry in found)
        if missing := [name for name in listed(plan.guideline("B-nfrs")) if not mentions(plan, text, name)]:
            yield PlanProblem(
                found[0], f"nothing is said of {', '.join(missing)}", "give a target for each, or say why it needs none"
            )


@rule("B-ui-dismissed", MAJOR, "UI testing dismissed because the UI does not change", Reach.STATED)
def ui_dismissed(plan: PlanDocument) -> Iterator[PlanProblem]:
    for entry in plan.statements("nfrs"):
        if (found := plan.words["unchanged-ui"].find(entry.value)) and not plan.words["customer-value"].find(
            entry.value
        ):
            yield PlanProblem(
                within(entry, found), "UI testing is dismissed with no word from PM or UX", "record their decision"
            )


@rule("B-scale-dismissed", MAJOR, "Scale dismissed although the feature rests on something with limits", Reach.STATED)
def scale_dismissed(plan: PlanDocument) -> Iterator[PlanProblem]:
    mechanism = plan.words["limited-mechanisms"].find(" ".join(entry.text for entry in plan.section("Overview")))
    for entry in plan.statements("nfrs") if mechanism else ():
        if (
            mechanism
            and (found := plan.words["unchanged-scale"].find(entry.value))
            and not plan.words["limits"].find(entry.value)
        ):
            yield PlanProblem(
                within(entry, found), f"nothing is said of the limits of {mechanism[0]}", "acknowledge them"
            )
