"""Sections and items that belong elsewhere, and those that the template has and the plan lacks."""

import re
from collections.abc import Iterator

from qflow.comments.classification import Category
from qflow.comments.edits import lists, markdown
from qflow.comments.edits.fields import field_at
from qflow.comments.edits.places import ITEM_LEVEL, LABEL_LEVEL, NUMBER, PlanPlace, list_under, places
from qflow.comments.edits.plan_edit import PlanEdit, Undetermined, quoted
from qflow.comments.edits.plan_file import PlanFile
from qflow.comments.edits.ranks import PRIORITY
from qflow.comments.edits.request import EditRequest
from qflow.comments.grammar.intents import MoveBlock, RestorePart
from qflow.comments.sections import SECTION_KEYS
from qflow.text.splices import Splice

# Plain lists, where an item reads the same as it did where it came from.
_DESTINATIONS = ("out of scope", "test limitations", "known limitations", "entry criteria")
_GUIDANCE = re.compile(r"^[ \t]*<!--.*?-->[ \t]*\n\n?", re.MULTILINE | re.DOTALL)


def move_block(request: EditRequest, intent: MoveBlock) -> PlanEdit | None:
    if request.plan.is_yaml or request.is_borrowed:
        return None
    here = (place for place in places(request.plan) if place.first == request.first and place.level < LABEL_LEVEL)
    section = next(here, None)
    return _move_section(request, section) if section else _move_item(request, intent.list)


def _move_section(request: EditRequest, section: PlanPlace) -> PlanEdit | None:
    """To where the template has it, which must be what the comment asks for."""
    plan, said = request.plan, {token.word for token in request.prose.tokens}
    if section.section not in SECTION_KEYS or said.isdisjoint((section.section.lower(), "template", "order")):
        return None
    rank = SECTION_KEYS.index
    peers = [place for place in places(plan) if place.level == section.level and place.section in SECTION_KEYS]
    earlier = [place for place in peers if rank(place.section) < rank(section.section)]
    if not earlier:
        return None
    after = max(reversed(earlier), key=lambda place: rank(place.section))
    summary = f"moved the section to {section.section}"
    if peers.index(after) + 1 == peers.index(section):
        return PlanEdit(Category.STRUCTURAL, summary)
    lines = plan.lines[section.first - 1 : section.last]
    lines[0] = _numbered(lines[0], section.section)
    splices = (plan.delete_lines(section.first, section.last), plan.insert_after(after.last, ["", *lines]))
    return PlanEdit(Category.STRUCTURAL, summary, (*splices, *_renumber(plan, section)))


def _numbered(heading: str, key: str) -> str:
    number = NUMBER.search(heading)
    if number is None or "." not in key or not number["number"][0].isdigit():
        return heading
    return heading[: number.start("number")] + key.partition(".")[2] + heading[number.end("number") :]


def _renumber(plan: PlanFile, arrival: PlanPlace) -> Iterator[Splice]:
    """Gives the sections that follow a new arrival, in its part of the plan, the numbers that the template has."""
    part = arrival.section.partition(".")[0] + "."
    peers = [place for place in places(plan) if place.level == arrival.level and place.section.startswith(part)]
    for place in peers:
        heading = plan.line(place.first)
        is_only = sum(other.section == place.section for other in peers) == 1
        if is_only and place.section > arrival.section and _numbered(heading, place.section) != heading:
            yield Splice(*plan.span(place.first), _numbered(heading, place.section))


def _move_item(request: EditRequest, destination: str) -> PlanEdit | None:
    plan = request.plan
    item = markdown.layout(plan).item_at(request.first)
    if destination not in _DESTINATIONS or item is None or item.first != request.first or request.last > item.last:
        return None
    own = plan.line(item.first)
    is_a_test = request.section == "III" or PRIORITY.value.search(own)
    is_a_piece = request.quoted_before or any(map(request.prose.says, ("PART", "PIECE", "TEXT_NOUN")))
    if is_a_test or is_a_piece or (item.parent and request.field and request.field.label):
        return None
    siblings = list_under(plan, destination)
    title = destination.title().replace(" Of ", " of ")
    summary = f"moved the item to {title}"
    if item in siblings:
        return PlanEdit(Category.STRUCTURAL, summary)
    if not siblings:
        raise Undetermined(f"there is no list under {title} that the item could join")
    mark = markdown.marker(own)
    children = [line.removeprefix(mark["indent"]) for line in plan.lines[item.first : item.last]]
    splices = (plan.delete_lines(item.first, item.last), lists.join_list(plan, siblings, own[mark.end() :], children))
    return PlanEdit(Category.STRUCTURAL, summary, splices)


def restore_part(request: EditRequest, intent: RestorePart) -> PlanEdit | None:
    plan, template, name = request.plan, request.template, markdown.plain(intent.name.text)
    if template is None or plan.is_yaml or request.is_borrowed:
        return None
    own = {_identity(place) for place in places(plan)}
    if name in (place.name for place in places(plan)) or f"**{intent.name.text.lower()}" in plan.text.lower():
        return None
    wanted = (
        place
        for place in places(template)
        if place.name == name
        and _identity(place) not in own
        and (place.level < ITEM_LEVEL or place.section == request.section)
    )
    place = next(wanted, None)
    return _copy(plan, template, place, intent.value.text) if place else None


def _copy(plan: PlanFile, template: PlanFile, place: PlanPlace, value: str) -> PlanEdit:
    heading = template.line(place.first).replace(":**", "—").partition("—")[0]
    title = quoted(heading.replace("*", "").strip("#-[] "))
    text = _GUIDANCE.sub("", template.read(template.span(place.first, place.last)) + "\n")
    lines = text.strip("\n").split("\n")
    if value:
        field = field_at(template, place.first)
        if len(lines) > 1 or not field or not field.label:
            raise Undetermined(f"it is not clear where in {title} {quoted(value)} goes")
        lines = [template.text[template.start_of(place.first) : field.span.start] + value]
    after = _line_before(plan, template, place)
    if after is None or (place.level == ITEM_LEVEL and markdown.layout(plan).table_at(after + 2)):
        raise Undetermined(f"the plan's layout does not show where {title} goes")
    spaced = plan.line(after).startswith("#") or not template.line(place.first - 1).strip()
    splices = [plan.insert_after(after, [""] * spaced + lines)]
    splices += _renumber(plan, place) if place.level < LABEL_LEVEL else ()
    remainder = "" if value else "Fill in its placeholders."
    doubt = "" if value else "the new text has a blank to fill in"
    return PlanEdit(Category.STRUCTURAL, f"added {title} from the template", tuple(splices), remainder, doubt)


def _line_before(plan: PlanFile, template: PlanFile, place: PlanPlace) -> int | None:
    """The end of the nearest part that the template has before this one and the plan has too, or their parent."""
    own = {_identity(other): other for other in reversed(places(plan))}
    for before in reversed([other for other in places(template) if other.first < place.first]):
        if before.level <= place.level and (match := own.get(_identity(before))):
            return match.first if before.last >= place.last else match.last
    return None


def _identity(place: PlanPlace) -> tuple[str, int, str]:
    """Headings are told by their section, since plans word them in more than one way."""
    return place.section, place.level, "" if place.level < LABEL_LEVEL else place.name
