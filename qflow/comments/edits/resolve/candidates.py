"""Whether unquoted words are a value for a field. "Should be Azure" gives one, and "should be Fine" does not."""

from qflow.comments.edits import markdown
from qflow.comments.edits.fields import PlanField
from qflow.comments.edits.plan_file import PlanFile
from qflow.comments.edits.request import EditRequest
from qflow.comments.edits.search import find
from qflow.comments.edits.shapes import shape_of
from qflow.comments.grammar.english import prose_of
from qflow.text.words import content_words

STOCK_VALUES = ("N/A", "None", "Standard")
_SHORTEST_NAME = 4


def is_a_value_for(request: EditRequest, field: PlanField, text: str) -> bool:
    """For a value that takes the place of one of another shape, or of a placeholder."""
    shape = shape_of(text)
    held = _shapes_held(request, field)
    if shape and not shape.endswith("-"):
        return shape in held
    # After "should be", words may also say what the value is to be like.
    may_describe = "be" in request.prose.keys
    is_a_person = "handle" in held and text.istitle() and " " in text
    return (
        text in STOCK_VALUES
        or any(f" {marker} {text}" in request.prose.text for marker in ("to", "with"))
        or ((is_a_person or bool(shape)) and not may_describe)
        or not content_words(text).isdisjoint(content_words(field.value * (not field.is_placeholder)))
        or any(_is_technical(word) for word in text.split())
        or all(each.isalpha() and each.isupper() and len(each) > 2 for each in (text, field.value))
        or any(_has_it(plan, request.section, text) for plan in (request.plan, request.template) if plan)
    )


def _shapes_held(request: EditRequest, field: PlanField) -> set[str]:
    """Those that the field's label or placeholder calls for, or the label of the item that it is under."""
    item = markdown.layout(request.plan).item_at(request.last)
    above = request.plan.line(item.parent.first) if item and item.parent else ""
    label = prose_of(markdown.plain(f"{field.label} {field.value * field.is_placeholder} {above}"))
    return {str(shape) for at in label.whole for _, slots in label.matcher.at("HOLDS", at) for _, shape in slots}


def _is_technical(word: str) -> bool:
    """As IPv4, OVN-Kubernetes and ceph-rbd-fast are. In "GPU-free" and "up-to-date", the parts are English."""
    head, dash, tail = word.rpartition("-")
    if dash and tail.isalpha() and tail.islower():
        return "-" in head and not prose_of(word.replace("-", " ")).says("SMALL_WORD")
    is_one_case = word.isalpha() and (word.isupper() or word[1:].islower())
    is_marked = prose_of(word.strip("(),")).has("NAME", 0) and any(map(str.isalpha, word))
    return is_marked and not is_one_case and len(word) >= _SHORTEST_NAME


def _has_it(plan: PlanFile, section: str, text: str) -> bool:
    lines = (plan.number_at(place.start) for place in find(plan, text, exact=True))
    return any(plan.is_yaml or plan.outline.section_at(line) == section for line in lines)
