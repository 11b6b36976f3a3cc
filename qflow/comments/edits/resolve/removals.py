"""Text to take out: quoted words, a named part of the line, or the line itself."""

from dataclasses import replace

from qflow.comments.classification import Category
from qflow.comments.edits import markdown, ranks, yaml_tree
from qflow.comments.edits.cutting import cut
from qflow.comments.edits.ellipses import ELLIPSIS
from qflow.comments.edits.plan_edit import PlanEdit, Undetermined, quoted
from qflow.comments.edits.request import EditRequest
from qflow.comments.edits.resolve.parts import list_member, named_part, sentences_of
from qflow.comments.edits.shapes import shape_of
from qflow.comments.grammar.english import prose_of
from qflow.comments.grammar.intents import Phrase, RemoveText
from qflow.text.splices import Span
from qflow.text.words import content_words

_PART_OR_WHOLE = "it does not show how much of the line goes"


def remove_text(request: EditRequest, intent: RemoveText) -> PlanEdit | None:
    plan, field, doubt = request.plan, request.field, ""
    spans: list[Span | None]
    if intent.part:
        holding = [text.text for text in intent.texts] or request.quotations or [""]
        spans = [named_part(request, intent.part, holding[0])]
    elif intent.unit:
        spans = [_unit(request, intent)]
    elif intent.texts:
        found = [_text(request, text) for text in intent.texts]
        spans = [span for each in found for span in each] if all(found) else []
    else:
        spans, doubt = _what_it_is(request, intent)
    places = list(filter(None, spans))
    if not places or not all(spans):
        return None
    if field and request.is_setting(field) and len(places) > field.value.replace(" and ", ",").count(",") > 0:
        raise Undetermined("it would leave the list empty")
    doubt = doubt or _PART_OR_WHOLE * any(_is_unclear(request, place) for place in places)
    doubt = doubt or "it leaves half a sentence" * any(_splits_a_sentence(request, place) for place in places)
    summary = "removed " + ", ".join(quoted(plan.read(span).strip().lstrip("-| ")) for span in places)
    splices = tuple(splice for span in _joined(request, places) for splice in cut(plan, span))
    return PlanEdit(Category.TEXT_REMOVAL, summary, splices, doubt=doubt)


def _is_unclear(request: EditRequest, place: Span) -> bool:
    """The line is no "heading", a name and its parenthesis would part, or "this line" has a list under it."""
    plan, field = request.plan, request.field
    opens_member = field and (place.start == field.span.start or plan.text.endswith((", ", " and "), 0, place.start))
    if "heading" in request.prose.keys and not plan.line(plan.number_at(place.start)).startswith(("#", "**")):
        return True
    if opens_member and plan.text.startswith(" (", place.end):
        return True
    if shape_of(plan.read(place)) in ("handle", "email") and plan.text.endswith(" (", 0, place.start):
        return True
    nested = plan.lines[request.last : plan.number_at(place.end)] if plan.read(place).count("\n") else []
    return "line" in request.prose.keys and any(markdown.marker(line)["bullet"] for line in nested)


def _splits_a_sentence(request: EditRequest, place: Span) -> bool:
    """Whether whole lines go from a wrapped paragraph, and its sentence runs on into those that stay."""
    plan = request.plan
    first, last = plan.number_at(place.start), plan.number_at(place.end)
    if plan.is_yaml or place != plan.span(first, last):
        return False
    layout = markdown.layout(plan)
    edges = [first - 1] * (layout.paragraph_at(first)[0] < first) + [last] * (layout.paragraph_at(last)[1] > last)
    return any(plan.line(edge + 1).lstrip()[:1].islower() or plan.line(edge)[-1:].isalpha() for edge in edges)


def _joined(request: EditRequest, places: list[Span]) -> list[Span]:
    """Neighbours go as one, since each would take the comma between them."""
    joined: list[Span] = []
    for place in sorted(places):
        if joined and request.plan.text[joined[-1].end : place.start].strip(", \"'`") in ("", "and"):
            place = Span(joined[-1].start, max(place.end, joined.pop().end))
        joined.append(place)
    return joined


def _text(request: EditRequest, phrase: Phrase) -> list[Span]:
    text = phrase.text
    if doubled := request.on_lines(f"{text} {text}"):
        return [Span(doubled[0].end - len(text), doubled[0].end)]
    if request.prose.says("DOUBLED"):
        return []
    if not phrase.is_quoted:
        if prose_of(text).is_only("IT"):
            return []
        member = list_member(request, text)
        is_called_a_word = request.prose.says("TEXT_NOUN") and request.on_lines(text)
        return [member] if member else request.locate(text) if is_called_a_word else []
    if text == "v":
        return list(filter(None, [named_part(request, "v")]))
    ends = ELLIPSIS.split(text)
    if len(ends) == 2 and ends[0] and not request.on_lines(text):
        first = request.locate(ends[0])
        last = next(iter(request.locate(ends[1])), None) if ends[1] else named_part(request, "sentence", ends[0])
        places = [Span(first[0].start, last.end)] if first and last and first[0].start < last.end else []
    else:
        places = request.locate(text) or request.locate(text.rstrip(".,"))
    if not places:
        raise Undetermined(f"{quoted(text)} is not on the line")
    return places


def _what_it_is(request: EditRequest, intent: RemoveText) -> tuple[list[Span | None], str]:
    """What "it" stands for in '"foo" says nothing, drop it', and any doubt of that."""
    prose, field, texts = request.prose, request.field, request.quoted_before
    mentions = [*prose.find("PART", request.before), *prose.find("UNIT", request.before)]
    named = {slot: str(meaning) for _, slots in reversed(mentions) for slot, meaning in slots}
    if "part" in named:
        return [named_part(request, named["part"], "".join(texts[:1]))], ""
    if named.get("unit") == "paragraph" or ("unit" in named and not request.quotations):
        return [_unit(request, replace(intent, unit=named["unit"]))], ""
    if len(texts) > 1 and not (request.quotations or intent.count):
        raise Undetermined("it quotes more than one piece of the line, and does not say which goes")
    if texts:
        doubt = "" if request.opens_with_a_quote else _PART_OR_WHOLE
        return [span for text in texts for span in _text(request, Phrase(text, is_quoted=True))], doubt
    said = [prose.tokens[at].text for at in prose.whole if content_words(prose.tokens[at].word)]
    members = {list_member(request, word) for word in said if field and request.on_lines(word)} - {None}
    if len(members) == 1 and field and field.span not in members:
        return [*members], ""
    # The whole line goes only if it is one thing, and the comment has not singled out some of it.
    has_parts = (
        len(sentences_of(request)) > 1
        or request.is_wrapped
        or (field and request.is_setting(field) and "," in field.value)
    )
    if prose.says("TEXT_NOUN") or prose.says("PIECE") or (not members and _opens_with_a_word_of_the_line(request)):
        return [], ""
    is_unsure = (has_parts and field) or not (members or _is_about_all_of_it(request))
    return [_unit(request, intent)], _PART_OR_WHOLE if is_unsure else ""


def _is_about_all_of_it(request: EditRequest) -> bool:
    """In "stray tab, remove it", nothing shows that "it" is the line."""
    prose = request.prose
    return (
        prose.is_only("COURTESY", within=request.before)
        or "this" in prose.keys
        or bool(prose.says("WHOLE_FAULT"))
        or bool(prose.says("IT_IS", request.before))
    )


def _opens_with_a_word_of_the_line(request: EditRequest) -> bool:
    """As in "the worker is an internal detail, remove it"."""
    verb = next(request.prose.find("AUXILIARY", request.before), None)
    subject = content_words(request.prose.read(range(verb[0].start))) if verb else frozenset()
    return not subject.isdisjoint(content_words(request.plan.read(request.span)))


def _unit(request: EditRequest, intent: RemoveText) -> Span | None:
    if intent.texts:
        name = intent.texts[0]
        places = request.locate(name.text) if name.is_quoted else request.on_lines(name.text)
        if not places:
            return None
        line = request.plan.number_at(places[0].start)
        request = request if line in request.numbers else replace(request, first=line, last=line)
    field = request.field
    if not request.last or (
        intent.unit == "note" and field and not field.is_placeholder and field.label.lower() != "note"
    ):
        return None
    if intent.count and len(request.numbers) < int(intent.count.replace("several", "2")):
        raise Undetermined("it speaks of more lines than it is attached to")
    return request.plan.span(*(_yaml_lines if request.plan.is_yaml else _markdown_lines)(request, intent.unit))


def _yaml_lines(request: EditRequest, unit: str) -> tuple[int, int]:
    entry = yaml_tree.entry_at(request.plan, request.last)
    holders = [holder for holder in entry.lineage() if holder.is_item] if entry else []
    if unit in ("item", "scenario") and holders and request.first == request.last:
        holder = holders[-1] if unit == "scenario" else holders[0]
        return holder.first, holder.last
    return request.first, request.block[-1] if entry and entry.first >= request.first else request.last


def _markdown_lines(request: EditRequest, unit: str) -> tuple[int, int]:
    plan, first, last = request.plan, request.first, request.last
    item, line = markdown.layout(plan).item_at(last), plan.line(first).rstrip(": ")
    is_heading = line.startswith("#") or (line.startswith("**") and line.endswith("**"))
    if first == last and is_heading and unit != "line":
        raise Undetermined("removing a whole section is left to the author")
    is_nested = item and item.parent and first == last
    if item and item.parent and is_nested and ranks.is_scenario(plan, first):
        lines = ranks.scenario_lines(plan, first)
        is_only = lines == range(item.parent.own_last + 1, item.parent.last + 1)
        return item.parent.first if is_only else lines[0], lines[-1]
    if is_nested and unit in ("item", "scenario") and request.field and request.field.label:
        raise Undetermined("it is not clear whether the line goes or the whole entry that it is part of")
    if not item and unit in ("paragraph", "note"):
        return markdown.layout(plan).paragraph_at(first)[0], request.block[-1]
    return first, request.block[-1] if item else last
