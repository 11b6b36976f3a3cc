"""Text that the reviewer supplies: a scenario, a criterion, a list item, a step, or words for the end of the line."""

from qflow.comments.classification import Category
from qflow.comments.edits import lists, markdown, ranks, yaml_tree
from qflow.comments.edits.ellipses import ELLIPSIS
from qflow.comments.edits.fields import PlanField, append, rewrite
from qflow.comments.edits.markdown import PlanItem
from qflow.comments.edits.places import list_under
from qflow.comments.edits.plan_edit import PlanEdit, Undetermined, merged, quoted
from qflow.comments.edits.request import EditRequest
from qflow.comments.edits.resolve.candidates import is_a_value_for
from qflow.comments.edits.scenarios import Scenario, add_scenario
from qflow.comments.edits.shapes import shape_of
from qflow.comments.grammar.english import prose_of
from qflow.comments.grammar.intents import AddText, Phrase
from qflow.text.splices import Span, Splice

_CRITERIA = {"I.1": "acceptance criteria", "II.4": "entry criteria"}
_YAML_LISTS = {
    "acceptance criteria": "acceptance_criteria",
    "criterion": "acceptance_criteria",
    "assertion": "assertions",
}
_UNNAMED = ("", "item", "step", "assertion", "criterion")


def add_text(request: EditRequest, intent: AddText) -> PlanEdit | None:
    if request.is_borrowed or any(not text.text.strip() or ELLIPSIS.search(text.text) for text in intent.texts):
        return None
    if intent.field and not request.is_named_by(intent.field.text):
        return None
    edits = [_add(request, intent, text) for text in intent.texts]
    return merged(list(filter(None, edits))) if all(edits) else None


def _add(request: EditRequest, intent: AddText, phrase: Phrase) -> PlanEdit | None:
    plan, text, named = request.plan, phrase.text.strip(), intent.list
    if "\n" in text:
        raise Undetermined("the new text has several lines; a suggestion block would show how they fit")
    text, tags = ranks.without_tags(text)
    given = ranks.numbers_by_rank([*tags, *(rank.text for rank in intent.ranks)])
    is_among_scenarios = request.section == "III" or "test_objective.title" in request.section
    is_a_test = prose_of(text).has("TEST_SENTENCE", 0) and is_among_scenarios and intent.where in ("", "list")
    if named == "scenario" or (is_a_test and named in ("", "item")):
        tier, priority, key = given.get(ranks.TIER), given.get(ranks.PRIORITY), intent.requirement.text or None
        scenario = Scenario(text[:1].upper() + text[1:], tier, priority, key)
        return add_scenario(plan, request.last, scenario) if len(text.split()) >= 4 else None
    if plan.is_yaml and intent.where not in ("end", "details"):
        return _add_to_yaml(request, text, named)
    if named == "criterion" or (not named and lists.is_numbered(text)):
        named = _CRITERIA.get(request.section, "")
    if named in _UNNAMED:
        return _add_here(request, request.field, Phrase(text, phrase.is_quoted), intent) if request.field else None
    if siblings := list_under(plan, named):
        return _new_item(request, siblings, text, given.get(ranks.PRIORITY))
    raise Undetermined(f"the plan has no list of {named} to add to")


def _add_here(request: EditRequest, field: PlanField, phrase: Phrase, intent: AddText) -> PlanEdit | None:
    plan, text = request.plan, phrase.text
    summary, item = f"added {quoted(text)}", markdown.layout(plan).item_at(request.last)
    is_short, to_the_line = len(text.split()) < 4 or text[0].islower(), intent.where in ("end", "details")
    if field.label and is_short and (request.is_setting(field) or request.section == "IV") and field.value:
        edit = PlanEdit(Category.METADATA_ERROR, summary, _extend(request, field, text, ", "))
        # "Add RBAC" on a sentence, or on a person's name, asks for something on the subject.
        is_a_list = phrase.is_quoted or field.is_placeholder or all(" " not in each for each in field.value.split(", "))
        is_out_of_place = text.startswith("@") and "@" not in field.value and not field.is_placeholder
        is_out_of_place |= text.isalpha() and not (phrase.is_quoted or is_a_value_for(request, field, text))
        is_out_of_place |= shape_of(field.value) == "version" and not (phrase.is_quoted or shape_of(text))
        return edit if is_a_list and not is_out_of_place else edit.doubted("it may name what is wanted and not give it")
    if (
        not phrase.is_quoted
        or plan.line(request.last).startswith("#")
        or (request.section == "III" and not to_the_line)
    ):
        return None
    if item and item.children and not (field.label and field.value) and intent.where != "end":
        return None if field.value else _new_item(request, item.children, text, None)
    is_a_sibling = not is_short and (not field.label or field.label[-1].isdigit())
    if item and not to_the_line and (intent.list or intent.where or is_a_sibling):
        return _new_item(request, item.siblings, text, None)
    if text[0].isupper() and (to_the_line or not is_short):
        edit = PlanEdit(Category.TEXT_REPLACEMENT, summary, append(plan, field, text))
        return edit.doubted("it does not say where in the paragraph the text goes") if request.is_wrapped else edit
    splices = _extend(request, field, text.removesuffix("."), "" if text[0] in ",;" else " ")
    return PlanEdit(Category.TEXT_REPLACEMENT, summary, splices) if intent.where == "end" else None


def _extend(request: EditRequest, field: PlanField, text: str, joint: str) -> tuple[Splice, ...]:
    if request.on_lines(text):
        return ()
    if field.is_placeholder or field.value in ("N/A", "None"):
        return rewrite(request.plan, field.span, text)
    end = field.span.end - field.value.endswith(".")
    joint = " " if text.startswith(("or ", "and ", "with ", "(")) else joint
    return rewrite(request.plan, Span(end, end), joint + text)


def _new_item(request: EditRequest, siblings: list[PlanItem], text: str, priority: str | None) -> PlanEdit:
    plan = request.plan
    text = text[markdown.marker(text).end() :]
    summary = f"added {quoted(text)}"
    if markdown.plain(text) in markdown.plain(plan.read(plan.span(siblings[0].first, siblings[-1].last))):
        return PlanEdit(Category.MISSING_SCENARIO, summary)
    text = lists.labelled_like(plan, siblings, text, priority)
    return PlanEdit(Category.MISSING_SCENARIO, summary, (lists.join_list(plan, siblings, text, []),))


def _add_to_yaml(request: EditRequest, text: str, named: str) -> PlanEdit | None:
    plan, summary = request.plan, f"added {quoted(text)}"
    entry, key = yaml_tree.entry_at(plan, request.last), _YAML_LISTS.get(named)
    holder = entry and lists.nearest_yaml_list(entry, key)
    if not holder or not holder.children or (holder.children[0].value is None and not (key or named == "step")):
        return None
    if text in plan.read(plan.span(holder.first, holder.last)):
        return PlanEdit(Category.MISSING_SCENARIO, summary)
    splice = lists.join_yaml_list(plan, holder, text)
    return PlanEdit(Category.MISSING_SCENARIO, summary, (splice,)) if splice else None
