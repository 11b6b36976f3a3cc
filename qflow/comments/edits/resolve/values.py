"""A new value or a new wording, where the line itself shows what it replaces: "should be 4.22.1"."""

from rapidfuzz.fuzz import ratio

from qflow.comments.classification import Category
from qflow.comments.edits import markdown, ranks
from qflow.comments.edits.ellipses import filled, has_gaps
from qflow.comments.edits.fields import PlanField, field_at, rewrite
from qflow.comments.edits.plan_edit import PlanEdit, Undetermined, quoted
from qflow.comments.edits.request import EditRequest
from qflow.comments.edits.resolve.candidates import STOCK_VALUES, is_a_value_for
from qflow.comments.edits.resolve.parts import named_part
from qflow.comments.edits.search import find, nearest
from qflow.comments.edits.shapes import PLACEHOLDER, in_form_of, shape_of, values_shaped
from qflow.comments.grammar.english import prose_of
from qflow.comments.grammar.intents import SetValue
from qflow.comments.sections import SECTION_KEYS
from qflow.text.sentences import sentence_spans
from qflow.text.splices import Span
from qflow.text.words import content_words, words

_WHICH_PART = "it does not show how much of the line the new text replaces"
# The places that the new text stands in for, and any doubt of them.
Fit = tuple[list[Span], str]


def set_value(request: EditRequest, intent: SetValue) -> PlanEdit | None:
    plan, text = request.plan, intent.new.text.strip()
    if not request.last or not text or text in SECTION_KEYS:
        return None
    if not intent.new.is_quoted and prose_of(text).is_only("AGREEMENT"):
        return None
    cell = markdown.cell_under(plan, request.last, "applicable", "y/n") if len(request.numbers) == 1 else None
    if cell and text.upper() in ("Y", "N", "N/A"):
        return PlanEdit(Category.CHECKBOX_FIX, f"marked the row {text.upper()}", rewrite(plan, cell, text.upper()))
    if intent.new.is_quoted and markdown.marker(text)["bullet"]:
        return _whole_line(request, text)
    field, doubt = _field_meant(request, intent)
    if field is None or ranks.rank_named(markdown.plain(field.label).removeprefix("test ")):
        return None
    label, colon, rest = text.partition(":")
    if colon and field.label and words(label) == words(field.label):
        text = rest.lstrip("*_ ").strip('"' * plan.is_yaml)
    if has_gaps(text, field.value):
        text = filled(text, field.value)
        places, unsure = [field.span] * (text != field.value), ""
    else:
        places, unsure = _fit(request, intent, field, text)
    if not places or not text or (request.is_borrowed and not (shape_of(text) or field.is_placeholder)):
        return None
    old = plan.read(places[0])
    if old[:1] == old[-1:] == "`" and old.count("`") == 2 and "`" not in text:
        text = f"`{text}`"
    text = in_form_of(old, text) + "." * (old.endswith(".") and text[-1].isalnum() and len(text.split()) >= 4)
    kind = Category.METADATA_ERROR if len(text.split()) < 6 else Category.TEXT_REPLACEMENT
    summary = f"replaced {quoted(old)} with {quoted(text)}" if old else f"filled in {quoted(text)}"
    splices = tuple(splice for place in places for splice in rewrite(plan, place, text))
    return PlanEdit(kind, summary, splices, doubt=doubt or unsure or _doubt_of_text(request, intent, field, old))


def _doubt_of_text(request: EditRequest, intent: SetValue, field: PlanField, old: str) -> str:
    text = intent.new.text
    is_like_for_like = shape_of(text) and (shape_of(old) == shape_of(text))
    if not (intent.new.is_quoted or intent.is_rewording or is_like_for_like or is_a_value_for(request, field, text)):
        return f"{quoted(text)} may not be a value for this line"
    if intent.also and not (field.is_placeholder or (request.is_outright and shape_of(text) == "version")):
        return "it may add the text and not replace any"
    is_stressed = _stressed(text) - _stressed(request.plan.read(request.span))
    return "its emphasis may only point at what changes" if is_stressed else ""


def _stressed(text: str) -> set[str]:
    return {word for word in text.split() if word[0] in "_*"}


def _whole_line(request: EditRequest, text: str) -> PlanEdit | None:
    """Text with a bullet of its own is a new version of the line, if it resembles it."""
    plan, old = request.plan, request.plan.line(request.last)
    if "\n" in text or ratio(text, old) < 50 or has_gaps(text, old):
        return None
    new = markdown.marker(old)["indent"] + text
    splices = () if new == old else (plan.replace_lines(request.last, request.last, [new]),)
    return PlanEdit(Category.TEXT_REPLACEMENT, "replaced the line", splices)


def _field_meant(request: EditRequest, intent: SetValue) -> tuple[PlanField | None, str]:
    """The line's own field, or the column or nested field that the subject names."""
    plan, subject = request.plan, prose_of(intent.subject.text)
    wanted = content_words(
        " ".join(subject.tokens[at].text for at in subject.whole if not subject.has("VALUE_NOUN", at))
    )
    fields = [field for line in request.block[:20] if (field := field_at(plan, line))]
    if table := markdown.layout(plan).table_at(request.last):
        cells = zip(markdown.cells(plan, table.header), markdown.cells(plan, request.last), strict=False)
        fields += [PlanField(plan.read(title), cell, plan.read(cell)) for title, cell in cells]
    name = wanted or content_words(subject.text)
    named = [field for field in fields if name and name <= content_words(field.label)]
    if named and (len(named) == 1 or named[0] == request.field):
        return named[0], ""
    if not wanted:
        is_sure = request.is_outright or not subject.text or subject.says("CORRECT")
        return request.field, "" if is_sure else "it may only mention the value"
    if request.is_named_by(" ".join(wanted)):
        return request.field, "" if request.is_outright else "it may only mention the value"
    return request.field if request.is_outright else None, f"{quoted(subject.text)} may not be this line"


def _fit(request: EditRequest, intent: SetValue, field: PlanField, text: str) -> Fit:
    if intent.part:
        part = named_part(request, intent.part) if intent.new.is_quoted else None
        return [part] if part else [], ""
    holes = [Span(*found.span()) for found in PLACEHOLDER.finditer(request.plan.text, *field.span)]
    if field.is_placeholder or (len(holes) == 1 and len(text.split()) < 6):
        is_a_heading = not field.value and len(request.block) > 1
        is_sure = request.is_outright or intent.subject or (request.is_setting(field) and shape_of(text) != "handle")
        places = [field.span] if field.is_placeholder else holes
        return [] if is_a_heading else places, "" if is_sure else "it may only mention the value"
    if shape := shape_of(text):
        if fit := _same_shape(request, intent, field, text, shape):
            return fit
        if not shape.endswith("-") and field.value.strip(".") not in STOCK_VALUES:
            return [], ""
    return _reworded(request, intent, field, text)


def _same_shape(request: EditRequest, intent: SetValue, field: PlanField, text: str, shape: str) -> Fit | None:
    plan = request.plan
    found = values_shaped(plan, shape, field.span) or values_shaped(plan, shape, request.span) * (shape == "ticket")
    unit = text.lstrip("0123456789 ").lower() if shape == "amount" else ""
    found = [old for old in found if plan.read(old).lower().endswith(unit)] or found
    subject = set(words(intent.subject.text))
    found = [old for old in found if subject & set(words(plan.text[field.span.start : old.start])[-1:])] or found
    olds = {plan.read(old) for old in found}
    # A bare number may also be meant for the "32" of "32GB".
    amounts = values_shaped(plan, "amount", field.span) if shape == "number" and found else []
    if len(olds) > 1 or {amount.start for amount in amounts} - {old.start for old in found}:
        raise Undetermined(f"the line has several values that {quoted(text)} could replace")
    if not olds:
        return None
    link_text = field.value.partition("](")[0] if "](" in field.value else ""
    if shape == "url" and not {word for word in words(link_text) if word.isdigit()} <= set(words(text)):
        return found, "the link's text would no longer match its address"
    if shape in ("handle", "email") and ratio(min(olds), text) < 80:
        return found, "it may be another person's, or only a mention"
    # A ticket or a link by itself is also how people point at something related.
    is_a_reference = shape in ("url", "ticket") and not (request.is_outright or intent.subject or request.before)
    is_sure = request.is_outright or (bool(field.label) and len(field.value.split()) <= 8 and not is_a_reference)
    return found, "" if is_sure else "it may only mention the value"


def _reworded(request: EditRequest, intent: SetValue, field: PlanField, text: str) -> Fit:
    """The part of the value that the text is plainly a new version of, or the whole value."""
    plan, size, is_quoted = request.plan, len(text.split()), intent.new.is_quoted
    # A sentence is never an id: it is meant for another key of the entry.
    if field.value == text or (plan.is_yaml and field.label.endswith("_id") and size > 1):
        return [field.span] * (field.value == text), ""
    is_firm = request.is_outright or bool(intent.subject)
    if len(request.quotations) == 1 and is_quoted:
        return find(plan, request.quotations[0], field.span)[:1], "" if is_firm else _WHICH_PART
    is_a_sentence = size >= 4 and (is_quoted or intent.is_rewording) and text[0].isupper() >= field.value[:1].isupper()
    close = None if find(plan, text, field.span, exact=True) else nearest(plan, text.rstrip("."), field.span, 82)
    if close and close.end - close.start < 0.75 * len(field.value):
        return _twin(request, close, text)
    pieces = [piece for piece in request.quoted_before if len(piece) < 0.7 * len(field.value)]
    opens_alike = words(text)[:1] == words(field.value)[:1]
    if pieces and is_quoted and not (is_a_sentence and opens_alike):
        is_sure = is_firm and len(pieces) == 1 and request.opens_with_a_quote
        return request.locate(pieces[0]), "" if is_sure else _WHICH_PART
    if is_a_sentence and not request.is_wrapped:
        parts = sentence_spans(plan.text, field.span)
        place = max([field.span, *parts], key=lambda part: ratio(plan.read(part), text))
        is_alike = ratio(plan.read(place), text) >= 55 and size * 2 >= len(plan.read(place).split())
        is_firm &= not markdown.marker(plan.line(request.last))["box"] or is_alike
        is_whole = len(parts) == 1 and (intent.is_rewording or opens_alike or 2 * size >= len(field.value.split()))
        doubt = "" if is_firm and (is_alike or is_whole) else _WHICH_PART
        return [place if is_alike else field.span] * (is_firm or is_alike or opens_alike), doubt
    return _whole_setting(request, field, text, is_firm=is_firm)


def _twin(request: EditRequest, close: Span, text: str) -> Fit:
    """Words that read almost as the text does, with the marks that the text has at its ends."""
    source, (start, end) = request.plan.text, close
    start -= source[start - 1] == text[0] and not text[0].isalnum()
    end += source[end] == text[-1] and not text[-1].isalnum()
    if not request.is_outright and source[start:end].lower() == text.lower() and text[1:].islower():
        return [], ""
    has_new_marks = any(text.count(mark) != source.count(mark, start, end) for mark in "_*`[]()")
    return [Span(start, end)], _WHICH_PART * has_new_marks


def _whole_setting(request: EditRequest, field: PlanField, text: str, *, is_firm: bool) -> Fit:
    is_stock = text.rstrip(".") in STOCK_VALUES
    if "](" in field.value and not (is_stock or "](" in text or "@" in text):
        return [], ""
    if (
        not field.label
        or markdown.marker(request.plan.line(request.last))["box"]
        or not (is_stock or request.is_setting(field) or len(field.value.split()) == 1)
    ):
        return [], ""
    has_parts = any(joint in field.value for joint in (",", " (", " and ", "](")) and ratio(text, field.value) < 60
    most_words = 2 if request.section.startswith("scenarios") else 8
    is_sure = is_firm and not has_parts and len(field.value.split()) <= most_words
    is_plausible = (is_firm or not has_parts) and (most_words > 2 or is_sure or len(text.split()) > 1)
    return [field.span] * is_plausible, "" if is_sure else _WHICH_PART
