"""Edits that need more than an order: those to what is required, to a sign-off, or that leave a blank to fill."""

from collections.abc import Iterator

from qflow.comments.classification import Category
from qflow.comments.edits import ranks
from qflow.comments.edits.fields import field_at
from qflow.comments.edits.places import list_under
from qflow.comments.edits.plan_edit import CutsScope, PlanEdit
from qflow.comments.edits.plan_file import PlanFile
from qflow.comments.edits.request import EditRequest
from qflow.comments.edits.resolve.replacements import is_respelling
from qflow.comments.edits.shapes import PLACEHOLDER
from qflow.comments.grammar.english import prose_of
from qflow.text.diffs import differences
from qflow.text.splices import Splice
from qflow.text.words import content_words, words

_SIGN_OFFS = ("sign off", "signed off", "agreement", "approved by")
_PROMISE_LISTS = ("testing goals", "acceptance criteria")
_PROMISE_KEYS = ("acceptance_criteria", "test_objective.title")
_REQUIREMENT_SECTIONS = ("I.1", "I.2", "II.1", "III")
_RETAGS = (Category.CHECKBOX_FIX, ranks.TIER.kind, ranks.PRIORITY.kind)


def checked(request: EditRequest, edit: PlanEdit) -> PlanEdit:
    """The edit, doubted if need be."""
    return edit.doubted(next((doubt for splice in edit.splices for doubt in _doubts(request, edit, splice)), ""))


def _doubts(request: EditRequest, edit: PlanEdit, splice: Splice) -> Iterator[str]:
    has_reasons = edit.least_belief > 0
    plan, prose, is_block = request.plan, request.prose, edit.kind is Category.SUGGESTION
    line, old = plan.number_at(splice.start), plan.text[splice.start : splice.end]
    if set(PLACEHOLDER.findall(splice.text)) - set(PLACEHOLDER.findall(old)):
        yield "the new text has a blank to fill in"
    texts = [plan.line(line)] if "\n" not in splice.text else splice.text.split("\n")
    is_signed = any(_is_sign_off(text) and text not in old.split("\n") for text in texts)
    if is_signed and (has_reasons or not request.is_outright) and set(words(splice.text)) - set(words(old)):
        yield "a sign-off is for the person who gives it"
    section = plan.outline.section_at(line)
    if (
        edit.kind in _RETAGS
        or not old
        or not (section in _REQUIREMENT_SECTIONS or any(key in section for key in _PROMISE_KEYS))
    ):
        return
    if not splice.text and old.endswith("\n") and _is_a_promise(plan, line) and not prose.says("NOTHING_LOST"):
        if not is_block:
            raise CutsScope("removing it changes what is tested")
        if has_reasons:
            yield "removing it changes what is tested"
    if prose.says("WORDING_FAULT") or not (changes := _changed_words(old, splice.text)):
        return
    alters_logic = bool(prose_of(changes).says("LOGIC"))
    # A reason that denies something is about the product, and not about the words.
    denies = has_reasons and bool(prose.says("DENIAL"))
    if is_block:
        is_doubtful = alters_logic and denies and len(content_words(changes)) <= 4
    else:
        is_swap = bool(splice.text) and len(words(old)) < 5
        swaps_a_term = is_swap and _is_a_requirement(plan, line)
        is_doubtful = denies or swaps_a_term or (alters_logic and (has_reasons or len(words(old)) < 5))
    if is_doubtful and (splice.text or not old.endswith("\n")):
        yield "it may change what is required"


def _is_a_requirement(plan: PlanFile, line: int) -> bool:
    """A goal, a criterion, a limitation or a user story. A scenario only says how one is tested."""
    is_a_scenario = ranks.is_scenario(plan, line) or plan.line(line).lstrip().startswith("|")
    return plan.outline.section_at(line) == "I.2" or (_is_a_promise(plan, line) and not is_a_scenario)


def _is_sign_off(line: str) -> bool:
    label = " ".join(words(line.partition(":")[0]))
    return ":" in line and label.endswith(_SIGN_OFFS)


def _changed_words(old: str, new: str) -> str:
    """Those that go and those that come, without mere respellings."""
    before, after = old.split(), new.split()
    pairs = ((" ".join(before[each.old]), " ".join(after[each.new])) for each in differences(before, after))
    changed = (pair for pair in pairs if not is_respelling(*pair) or _logic_in(pair[0]) != _logic_in(pair[1]))
    return " ".join(text for pair in changed for text in pair).strip()


def _logic_in(text: str) -> list[list[str]]:
    said = prose_of(text)
    return [words(said.read(place)) for place, _ in said.find("LOGIC")]


def _is_a_promise(plan: PlanFile, line: int) -> bool:
    """Whether a goal, a scenario or an acceptance criterion starts on the line."""
    section = plan.outline.section_at(line)
    if plan.is_yaml:
        return "acceptance_criteria[" in section or (
            plan.line(line).lstrip().startswith("- ") and section.count("[") == 1
        )
    if section == "III":
        field = field_at(plan, line)
        return plan.line(line).lstrip().startswith(("- ", "* ", "| ")) and not (field and field.label == "Priority")
    return any(item.first == line for name in _PROMISE_LISTS for item in list_under(plan, name))
