"""Checkboxes, and the text that is asked for with them."""

import re

from qflow.comments.classification import Category
from qflow.comments.edits import markdown
from qflow.comments.edits.fields import PlanField, append, field_at, rewrite
from qflow.comments.edits.plan_edit import PlanEdit, Undetermined, quoted
from qflow.comments.edits.plan_file import PlanFile
from qflow.comments.edits.request import EditRequest
from qflow.comments.grammar.intents import SetBox
from qflow.text.splices import Span, Splice
from qflow.text.words import content_words

_BOX = re.compile(r"(?:^\s*[-*+] +|\| *)(\[[ xX]?\])(?!\()")


def set_box(request: EditRequest, intent: SetBox) -> PlanEdit | None:
    plan, boxes = request.plan, _boxes(request)
    if not boxes:
        return None
    line = plan.number_at(boxes[0].start)
    if not content_words(intent.subject.text) <= content_words(plan.line(line)):
        return None
    if (len(boxes) > 1) != bool(intent.count):
        raise Undetermined("the boxes that it speaks of are not those that it is attached to")
    mark, summary = ("[x]", "ticked the box") if intent.state == "ticked" else ("[ ]", "cleared the box")
    splices = tuple(Splice(*box, mark) for box in boxes if plan.read(box).lower() != mark)
    if not intent.note:
        return PlanEdit(Category.CHECKBOX_FIX, summary, splices)
    if len(boxes) > 1 or request.is_borrowed:
        raise Undetermined("its text was written for one item")
    text = intent.note.text if intent.note.is_quoted else f"{intent.note.text[0].upper()}{intent.note.text[1:]}."
    splices += write_details(plan, line, text, replaces=intent.note_verb == "replaces")
    return PlanEdit(Category.CHECKBOX_FIX, f"{summary} and added {quoted(text)}", splices)


def _boxes(request: EditRequest) -> list[Span]:
    """Those on the commented lines, else that of the item which they are under."""
    plan = request.plan
    found = [box for line in request.numbers if (box := _box_on(plan, line))]
    item = markdown.layout(plan).item_at(request.last)
    while item and not found:
        found, item = list(filter(None, [_box_on(plan, item.first)])), item.parent
    return [] if plan.is_yaml else found


def _box_on(plan: PlanFile, line: int) -> Span | None:
    box = _BOX.search(plan.line(line))
    return box and Span(plan.start_of(line) + box.start(1), plan.start_of(line) + box.end(1))


def write_details(plan: PlanFile, line: int, text: str, *, replaces: bool) -> tuple[Splice, ...]:
    item = markdown.layout(plan).item_at(line)
    if item is None:
        cell = markdown.cell_under(plan, line, "details", "notes") or markdown.cell_under(plan, line, "comments")
        if cell is None:
            raise Undetermined("the row has no cell for the text")
        return rewrite(plan, cell, text) if replaces else append(plan, PlanField("", cell, plan.read(cell)), text)
    fields = [field for child in item.children if (field := field_at(plan, child.own_last)) and field.label]
    details = [field for field in fields if field.label.lower() == "details"] or fields
    if len(details) == 1 and details[0].value:
        return rewrite(plan, details[0].span, text) if replaces else append(plan, details[0], text)
    if markdown.plain(text) in markdown.plain(plan.read(plan.span(item.first, item.last))):
        return ()
    indent = markdown.marker(plan.line(item.children[0].first if item.children else line))["indent"]
    indent += "" if item.children else "  "
    return (plan.insert_after(item.last, [f"{indent}- {'' if fields else '*Details:* '}{text}"]),)
