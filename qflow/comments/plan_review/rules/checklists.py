"""The review checklists and the test strategy."""

from collections.abc import Iterator

from qflow.comments.plan_review.document import PlanDocument
from qflow.comments.plan_review.entries import Entry, prose, quote
from qflow.comments.plan_review.rules.base import MAJOR, MINOR, PlanFix, PlanProblem, Reach, rule
from qflow.comments.plan_review.scenarios import goals, scenarios
from qflow.text.sentences import sentences
from qflow.text.splices import Splice
from qflow.text.words import content_words


def _ticking(plan: PlanDocument, entry: Entry, mark: str, summary: str = "") -> PlanFix | None:
    """An approval's box is only for whoever gives it."""
    if entry.box is None or plan.find("approvals", entry.label or entry.text):
        return None
    summary = summary or f"{'tick' if mark == 'x' else 'clear'} {quote(entry.label)}"
    return PlanFix(summary, [Splice(entry.box, entry.box + 1, mark)])


def _strategy(plan: PlanDocument, part: str = "") -> Iterator[tuple[Entry, str]]:
    """Each kind of testing with its details. Without a field for them, they are what stands under the item."""
    for entry in plan.settings("II.2", part):
        value = plan.value_of(entry)
        answers = " ".join(each.text for each in entry.below() if "?" not in each.text)
        yield entry, prose(answers if value is entry else value.content)


def _rules_out(plan: PlanDocument, entry: Entry, details: str) -> bool:
    """It opens with a denial, and nothing that follows says what is tested instead."""
    first, *later = [clause for sentence in sentences(details) for clause in sentence.split(";")] or [""]
    goes_on = any(plan.opens("checks", each) or plan.find("tested", each) for each in later)
    if goes_on or plan.find("promises", details) or plan.find("contrasts", details) or plan.opens("checks", first):
        return False
    description = entry.children[1].text if entry.kind == "row" and len(entry.children) > 3 else entry.value
    subject = plan.beyond(f"{entry.label} {description}", "no-reason")
    absence = None if later else plan.find("absences", first)
    is_absent = absence and content_words(first[absence.end() :]) & subject
    is_excluded = plan.find("excluded", first) and content_words(first) & plan.beyond(entry.label, "no-reason")
    return plan.denies(details) or bool(is_absent or is_excluded or plan.find("inapplicable", first))


def _says_what_is_tested(plan: PlanDocument, details: str) -> bool:
    orders = plan.opens("checks", details) and not details.startswith(("Tests", "Test "))
    # What is to be checked may itself hold a "not".
    if orders and len(sentences(details.replace(";", "."), any_case=True)) == 1:
        return True
    if any(plan.find(name, details) for name in ("denials", "deliveries", "inapplicable", "not-ours")):
        return False
    speaks_of_tests = plan.find("tested", details) and not plan.find("excuses", details)
    return bool(orders or speaks_of_tests or plan.find("promises", details))


@rule("K-tick", MAJOR, "Tick that contradicts its details")
def tick(plan: PlanDocument) -> Iterator[PlanProblem]:
    for entry, details in _strategy(plan):
        is_others = (
            plan.is_a(entry, "usability") and plan.find("elsewhere", details) and not plan.find("promises", details)
        )
        if entry.ticked and (is_others or _rules_out(plan, entry, details)) and not plan.find("weighed", details):
            said = "another team tests it" if is_others else "it does not apply"
            message = f"{quote(entry.label)} is ticked, but its details say that {said}"
            yield PlanProblem(entry, message, "clear the box, or say what is tested", _ticking(plan, entry, " "))
        elif entry.ticked is False and (plan.opens("blockers", details) or _says_what_is_tested(plan, details)):
            message = f"{quote(entry.label)} is not ticked, but its details say that it applies"
            yield PlanProblem(entry, message, "tick the box, or say why it does not apply", _ticking(plan, entry, "x"))


@rule("K-unticked", MINOR, "Review item that is filled in but not ticked")
def unticked(plan: PlanDocument) -> Iterator[PlanProblem]:
    for entry in (*plan.settings("I.1"), *plan.settings("I.3")):
        values = [plan.value_of(entry).value] if entry.kind == "row" else [each.value for each in entry.below()]
        is_pending = any(plan.is_unfilled(value) or plan.find("late", value) for value in values)
        fix = _ticking(plan, entry, "x", "tick what is filled in")
        if entry.ticked is False and fix and any(values) and not is_pending:
            yield PlanProblem(entry, "this is filled in but not ticked", "tick it once it is reviewed", fix)


@rule("E-upgrade", MAJOR, "Upgrade testing that is dismissed unweighed, or promised and not planned")
def upgrade(plan: PlanDocument) -> Iterator[PlanProblem]:
    for entry, details in _strategy(plan, "upgrade"):
        tested = (*(goal.text for goal in goals(plan)), *(each.statement.content for each in scenarios(plan)))
        is_weighed = plan.find("evaluated", details) or len(content_words(details)) > 12
        # No reason at all, and a placeholder, are other rules' findings.
        has_reason = details and not (plan.is_nothing(details) or plan.is_unfilled(details))
        if entry.ticked is False and has_reason and not is_weighed:
            help = "say that the upgrade path was evaluated, and whether any state persists"
            yield PlanProblem(plan.value_of(entry), "upgrade testing is ruled out without weighing what persists", help)
        elif (
            entry.ticked
            and _says_what_is_tested(plan, details)
            and not any(plan.find("upgrade", each) for each in tested)
        ):
            message, help = "no goal or scenario tests an upgrade", "add a scenario for what this promises"
            yield PlanProblem(plan.value_of(entry), message, help, subject="scenario")


@rule("D-dependency", MAJOR, "Infrastructure called a dependency")
def dependency(plan: PlanDocument) -> Iterator[PlanProblem]:
    for entry, details in _strategy(plan, "dependencies"):
        is_delivery = plan.denies(details) or plan.find("deliveries", details)
        if entry.ticked and (found := plan.find("infrastructure", details)) and not is_delivery:
            message = f"{quote(found[0])} is infrastructure, and no team is named that must deliver it"
            yield PlanProblem(plan.value_of(entry), message, "move it to the test environment")


@rule("I-kickoff", MAJOR, "Kickoff that is late or has no takeaways")
def kickoff(plan: PlanDocument) -> Iterator[PlanProblem]:
    said = [entry for entry in plan.statements("kickoff") if entry.ticked is None and plan.section_of(entry) == "I.3"]
    text = " ".join(prose(entry.value) for entry in said)
    if late := next(plan.occurrences("late", said), None):
        yield PlanProblem(late, "the kickoff is not held during design", "hold it before the design is final")
    elif plan.is_nothing(text) or (plan.find("meetings", text) and len(plan.beyond(text, "meetings")) < 3):
        yield PlanProblem(said[0], "the kickoff has no takeaways", "write what was learned, and which concerns came up")


@rule("B-nfrs", MAJOR, "Non-functional requirement that is not addressed", Reach.STATED)
def nfrs(plan: PlanDocument) -> Iterator[PlanProblem]:
    found = plan.parts("nfrs", "I.1")
    if found and (missing := plan.unmentioned("B-nfrs", "\n".join(entry.content for entry in found))):
        help = "give a target for each, or say why it needs none"
        yield PlanProblem(found[0], f"nothing is said of {', '.join(missing)}", help)


@rule("B-ui-dismissed", MAJOR, "UI testing dismissed because the UI does not change", Reach.STATED)
def ui_dismissed(plan: PlanDocument) -> Iterator[PlanProblem]:
    undecided = (entry for entry in plan.statements("nfrs") if not plan.find("customer-value", entry.value))
    for span in plan.occurrences("unchanged-ui", undecided):
        yield PlanProblem(span, "UI testing is dismissed with no word from PM or UX", "record their decision")


@rule("B-scale-dismissed", MAJOR, "Scale dismissed although the feature rests on something with limits", Reach.STATED)
def scale_dismissed(plan: PlanDocument) -> Iterator[PlanProblem]:
    if mechanism := plan.find("limited-mechanisms", " ".join(entry.text for entry in plan.section("Overview"))):
        unlimited = (entry for entry in plan.statements("nfrs") if not plan.find("limits", entry.value))
        for span in plan.occurrences("unchanged-scale", unlimited):
            yield PlanProblem(span, f"nothing is said of the limits of {mechanism[0]}", "acknowledge them")
