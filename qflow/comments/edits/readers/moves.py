"""Sections and items that belong elsewhere, and those that the template has and the plan lacks."""

import re
from collections.abc import Iterator

from qflow.comments.classification import Category
from qflow.comments.edits import lists, markdown
from qflow.comments.edits.fields import field_at
from qflow.comments.edits.places import ITEM_LEVEL, LABEL_LEVEL, NUMBER, PlanPlace, list_under, places
from qflow.comments.edits.plan_edit import PlanEdit, Undetermined, quoted
from qflow.comments.edits.plan_file import PlanFile
from qflow.comments.edits.request import EditRequest
from qflow.comments.edits.wording import LITERAL, pattern
from qflow.comments.sections import SECTION_KEYS
from qflow.text.splices import Splice

_MOVE_ORDER = r"\b(?:mov(?:e|ing)|relocate|reorder|put)\b"
_MOVE = (
    r"\b(?:belongs?|goes|(?:should|must|needs? to) (?:go|be moved|come|live|sit|be listed|be))"
    r"(?= (?:in|under|to|before|after|with)\b)"
)
_MISSING = (
    r"\b(?:missing|absent|lacks?|omit(?:s|ted)|left out|(?:there is|there's|has|I see) no|where is|restore)\b"
    r"|\badd(?= (?:(?!that|to |for )\S+ ){1,5}(?:section|field|heading|item|back)\b)"
)
_GIVEN_VALUE = rf"(?:: |\bwith |\bsay |\bshould be |\bit(?:'s| is) )({LITERAL}|[\w.-]*[\d-][\w.-]*\w|N/A|None)\W*$"
# Plain lists, where an item reads the same as it did where it came from.
_DESTINATIONS = {
    r"out.of.scope": "out of scope",
    r"test limitations?": "test limitations",
    r"known limitations?|\bI\.2\b": "known limitations",
    r"entry criteria|\bII\.4\b": "entry criteria",
}


def read(request: EditRequest) -> Iterator[PlanEdit]:
    wording = request.wording
    if request.plan.is_yaml or request.borrowed:
        return
    move = next(wording.orders(_MOVE_ORDER), None) or next(wording.statements(_MOVE), None)
    missing = next(wording.statements(_MISSING), None)
    if move:
        here = (place for place in places(request.plan) if place.first == request.first and place.level < LABEL_LEVEL)
        section = next(here, None)
        if change := _move_section(request, section) if section else _move_item(request):
            wording.claim(move, despite="before" if wording.says(r"\bbefore\b") else "after")
            wording.spend(r"\band renumber\b" if section else _MOVE_ORDER)
            yield change
    elif request.template and missing and (changes := list(_restore(request, request.template, missing))):
        wording.claim(missing, despite="?" if missing[0].lower() == "where is" else "")
        wording.spend(f"{LITERAL}|{_GIVEN_VALUE}")
        yield from changes


def _move_section(request: EditRequest, section: PlanPlace) -> PlanEdit | None:
    """To where the template has it, which must be what the comment asks for."""
    plan, wording = request.plan, request.wording
    named = set(re.findall(r"\b(?:I{1,3}|IV)\.\d(?:\.\d)?", wording.text))
    if section.section not in SECTION_KEYS or not (section.section in named or wording.says(r"\btemplate\b|\border\b")):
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


def _move_item(request: EditRequest) -> PlanEdit | None:
    plan, wording = request.plan, request.wording
    text = wording.unmask(wording.text)
    named = [
        name
        for cue, name in _DESTINATIONS.items()
        if pattern(rf"\b(?:to|under|in|into) (?:the |section )?(?:{cue})").search(text)
    ]
    item = markdown.layout(plan).item_at(request.first)
    if len(named) != 1 or item is None or item.first != request.first or request.last > item.last:
        return None
    own = plan.line(item.first)
    is_a_test = request.section == "III" or re.search(r"\[P\d\]", own)
    if (
        is_a_test
        or request.quotations
        or wording.says(r"\b(?:sentence|part|half|bit|second|last)\b")
        or re.match(r"\s*- \*\w", own)
    ):
        return None
    siblings = list_under(plan, named[0])
    title = named[0].title().replace(" Of ", " of ")
    summary = f"moved the item to {title}"
    if item in siblings:
        return PlanEdit(Category.STRUCTURAL, summary)
    if not siblings:
        raise Undetermined(f"there is no list under {title} that the item could join")
    mark = markdown.marker(own)
    children = [line.removeprefix(mark["indent"]) for line in plan.lines[item.first : item.last]]
    splices = (plan.delete_lines(item.first, item.last), lists.join_list(plan, siblings, own[mark.end() :], children))
    return PlanEdit(Category.STRUCTURAL, summary, splices)


def _restore(request: EditRequest, template: PlanFile, missing: re.Match[str]) -> Iterator[PlanEdit]:
    plan, wording = request.plan, request.wording
    words = wording.text if wording.says(r"\btemplate\b") else missing[0].join(wording.sentence(missing))
    said = f" {markdown.plain(wording.unmask(words))} "
    present = markdown.plain(" ".join(re.findall(r"\*\*[^*\n]+\*\*|^#.*|^\|[^|\n]*", plan.text, re.MULTILINE)))
    own = {_identity(place) for place in places(plan)}
    headings_in_both = [place for place in places(template) if place.level < LABEL_LEVEL and _identity(place) in own]
    wanted = [
        place
        for place in places(template)
        if f" {place.name} " in said
        and place.name not in present
        and not any(place.first <= inner.first <= place.last for inner in headings_in_both)
        and (" " in place.name or f" {place.name} section " in said)
        and (place.level < ITEM_LEVEL or place.section == request.section)
    ]
    outermost = {
        place.name: place
        for place in reversed(wanted)
        if not any(other.first < place.first <= other.last for other in wanted)
    }
    given = wording.says(_GIVEN_VALUE)
    if given and len(outermost) > 1:
        return
    for place in reversed(outermost.values()):
        yield _copy(plan, template, place, wording.unmask(given[1]) if given else None)


def _copy(plan: PlanFile, template: PlanFile, place: PlanPlace, value: str | None) -> PlanEdit:
    heading = template.line(place.first).replace(":**", "—").partition("—")[0]
    title = quoted(heading.replace("*", "").strip("#-[] "))
    text = re.sub(r"(?ms)^[ \t]*<!--.*?-->[ \t]*\n", "", template.read(template.span(place.first, place.last)) + "\n")
    lines = re.sub(r"\n{3,}", "\n\n", text).strip("\n").split("\n")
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
    return PlanEdit(Category.STRUCTURAL, f"added {title} from the template", tuple(splices), remainder)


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
