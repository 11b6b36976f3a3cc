"""Edits that need more than an order: those to what is required, to a sign-off, or that leave a blank to fill."""

from collections import Counter
from collections.abc import Iterator

from qflow.comments.classification import Category
from qflow.comments.edits import markdown, ranks
from qflow.comments.edits.fields import field_at
from qflow.comments.edits.places import list_under
from qflow.comments.edits.plan_edit import CutsScope, PlanEdit
from qflow.comments.edits.plan_file import PlanFile
from qflow.comments.edits.request import EditRequest
from qflow.comments.edits.resolve.replacements import is_respelling
from qflow.comments.edits.shapes import HANDLE, PLACEHOLDER
from qflow.comments.grammar.english import prose_of
from qflow.text.diffs import differences
from qflow.text.splices import Splice
from qflow.text.words import content_words, words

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
    if (has_reasons or not request.is_outright) and _signs(plan, splice):
        yield "a sign-off is for the person who gives it"
    # A bot's example of a name looks just like a real one.
    if has_reasons and any(name not in plan.text and name not in prose.text for name in HANDLE.findall(splice.text)):
        yield "it names a person whom neither the plan nor the comment's words do"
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
    if not (changes := _changed_words(old, splice.text)):
        return
    # To call it a typo does not show that a requirement is meant to be reversed.
    reverses = len(words(changes)) < 5 and len(list(prose_of(changes).find("DENIAL"))) % 2 and not is_block
    if prose.says("WORDING_FAULT") and not reverses:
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


def _signs(plan: PlanFile, splice: Splice) -> bool:
    """Whether it changes the words or ticks the box of a sign-off: after such a label, or in such a column."""
    first, last = plan.reach([splice])
    table = markdown.layout(plan).table_at(plan.number_at(splice.start))
    head = range(table.header, min(table.header + 2, first)) if table else range(0)
    before, moved = plan.excerpt(head, first, last, [splice])
    return bool(_sign_offs(before.edited(moved)) - _sign_offs(before))


def _sign_offs(plan: PlanFile) -> Counter[str]:
    """The words that stand in them, with "x" for a tick."""
    found: Counter[str] = Counter()
    for number, line in enumerate(plan.lines, 1):
        if table := markdown.layout(plan).table_at(number):
            cells = zip(markdown.cells(plan, table.header), markdown.cells(plan, number), strict=False)
            signed = (plan.read(cell) for title, cell in cells if prose_of(plan.read(title)).says("SIGN_OFF"))
            found.update(words(" ".join(signed)))
        said = prose_of(line)
        if label := next(said.find("SIGN_OFF"), None):
            box = markdown.marker(line)["box"] or ""
            found.update(words(f"{box} {line[said.tokens[label[0][-1]].end :]}"))
    return found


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
