"""Old words for new."""

import re
from collections import Counter
from itertools import chain

from rapidfuzz.fuzz import ratio

from qflow.comments.classification import Category
from qflow.comments.edits.cutting import cut
from qflow.comments.edits.ellipses import ELLIPSIS, filled, has_gaps
from qflow.comments.edits.fields import field_at, rewrite
from qflow.comments.edits.plan_edit import PlanEdit, Undetermined, quoted
from qflow.comments.edits.plan_file import PlanFile
from qflow.comments.edits.request import SETTINGS_SECTIONS, EditRequest
from qflow.comments.edits.search import find, nearest
from qflow.comments.edits.shapes import in_form_of, shape_of
from qflow.comments.grammar.english import prose_of
from qflow.comments.grammar.intents import InsertText, Recase, ReplaceText, Respell
from qflow.text.splices import Span, Splice
from qflow.text.words import words

_MAY_DESCRIBE = "its unquoted words may describe the new text and not be it"
_REST_OF_LINK = re.compile(r"[^\[\]\n]{0,200}\]\(([^()\s]+)\)")


def replace_text(request: EditRequest, intent: ReplaceText) -> PlanEdit | None:
    old, new = intent.old.text, intent.new.text
    if not intent.old.is_quoted and not find(request.plan, old, request.reach):
        return None
    if intent.is_command and ("&" in new or ("*" in old and old not in request.plan.text)):
        raise Undetermined("qflow takes s/old/new/ as plain text, and this one may be a pattern")
    is_twin = is_respelling(old, new) or shape_of(old) == shape_of(new) != ""
    if old == new or not (is_twin or _are_texts(request, intent)):
        return None
    if not intent.old.is_quoted and prose_of(old).is_only("IT") and not is_twin:
        return None
    olds, news = ELLIPSIS.split(old), ELLIPSIS.split(new)
    if len(olds) == len(news) > 1 and not request.on_lines(old):
        edits = [substitute(request, *pair) for pair in zip(olds, news, strict=True) if pair[0] != pair[1]]
        splices = tuple(splice for edit in edits for splice in edit.splices)
        return PlanEdit(Category.TEXT_REPLACEMENT, f"replaced {quoted(old)} with {quoted(new)}", splices)
    # An arrow between two things that the line has may be a direction.
    is_a_typo = is_respelling(old, new) and not any(map(str.isdigit, old))
    joins_two = not (intent.old.is_quoted or is_a_typo) and request.on_lines(new) and new not in old
    is_sure = (is_twin or _is_surely_text(intent)) and not joins_two
    if not (is_sure or intent.is_command) and intent.old.is_quoted and ratio(old, new) < 55:
        return None
    if not intent.new.is_quoted and request.prose.text.startswith(new):
        new = _uncapitalised(new, old)
    # A setting that names one version twice means the same version.
    edit = substitute(request, old, new, every=request.section in SETTINGS_SECTIONS and shape_of(old) == "version")
    return edit if is_sure else edit.doubted(_MAY_DESCRIBE)


def _uncapitalised(new: str, old: str) -> str:
    """A word that opens the comment has its capital from that."""
    return new.lower() if old.islower() and new.istitle() and new.lower() != old else new


def is_respelling(old: str, new: str) -> bool:
    is_same_letters = "".join(words(old)) == "".join(words(new))
    return is_same_letters or (ratio(old.lower(), new.lower()) >= 70 and len(old.split()) == len(new.split()))


def _are_texts(request: EditRequest, intent: ReplaceText) -> bool:
    """Whether both sides can be text, and not a field's name, a verdict or a choice between two things on the line."""
    old, new = intent.old, intent.new
    labels = (field.label for line in request.block[:20] if (field := field_at(request.plan, line)))
    names_a_field = any(set(words(old.text)) <= set(words(label)) for label in labels if len(label.split()) <= 4)
    if names_a_field and not (old.is_quoted and intent.is_explicit):
        return False
    if not intent.is_explicit:
        is_a_choice = not request.is_outright and request.on_lines(new.text) and new.text not in old.text
        return new.is_quoted and not (is_a_choice or (shape_of(new.text) and not old.is_quoted))
    if new.is_quoted or intent.is_command:
        return True
    said = prose_of(new.text)
    if shape_of(new.text) or (said.is_only("SMALL_WORD") and prose_of(old.text).is_only("SMALL_WORD", "LOGIC")):
        return True
    opens_a_remark = any(said.has(name, 0) for name in ("SUBJECT_WORD", "NOT_A_SUBJECT", "SHOULD", "VERDICT"))
    return not (opens_a_remark or said.says("COMPLAINT") or said.says("AUXILIARY"))


def _is_surely_text(intent: ReplaceText) -> bool:
    old, new = intent.old, intent.new
    if new.is_quoted:
        return old.is_quoted or intent.is_explicit
    if intent.is_command:
        return len(new.text.split()) <= len(old.text.split()) or words(old.text)[-1:] == words(new.text)[-1:]
    # Whoever quotes the old text would quote the new one too, and a name gives way to a name.
    is_like_for_like = (
        not (old.is_quoted or _is_a_name(old.text)) and len(new.text.split()) <= len(old.text.split()) + 1
    )
    return _is_a_name(new.text) or is_like_for_like


def _is_a_name(text: str) -> bool:
    said = prose_of(text)
    return (said.has("NAME", 0) or said.has("CAPITALISED", 0)) and len(said.tokens) <= 3


def substitute(request: EditRequest, old: str, new: str, *, every: bool = False) -> PlanEdit:
    plan = request.plan
    is_done_here = bool(find(plan, new, request.span, exact=True))
    places = [] if is_done_here and not request.on_lines(old) else request.locate(old, every=every)
    places = [place for place in places if not _is_within(request, place, new)]
    if not places and not is_done_here:
        raise Undetermined(f"{quoted(old)} is not on the line")
    edits = [rewrite(plan, at, _fitted(plan.read(at), old, new)) if new else cut(plan, at) for at in places]
    edits += [_in_its_address(plan, at, new.lstrip("#")) for at in places]
    summary = f"replaced {quoted(old)} with {quoted(new)}" if new else f"removed {quoted(old)}"
    return PlanEdit(Category.TEXT_REPLACEMENT, summary, tuple(dict.fromkeys(chain(*edits))))


def _in_its_address(plan: PlanFile, place: Span, new: str) -> tuple[Splice, ...]:
    """A ticket or a number in a link's text is in its address too, and the two change together."""
    old, link = plan.read(place).lstrip("#"), _REST_OF_LINK.match(plan.text, place.end)
    if not (link and shape_of(old) == shape_of(new) in ("ticket", "number")):
        return ()
    return tuple(Splice(*twin, new) for twin in find(plan, old, Span(*link.span(1)), exact=True))


def _is_within(request: EditRequest, place: Span, new: str) -> bool:
    """Whether "IPv4" is already part of "IPv4 and IPv6"."""
    done = find(request.plan, new, request.plan.span(request.plan.number_at(place.start)), exact=True)
    return any(span.start <= place.start and place.end <= span.end for span in done)


def _fitted(found: str, old: str, new: str) -> str:
    """Keeps the capital of a word that the reviewer typed in lower case, and a version's form."""
    new = filled(new, found) if has_gaps(new, found) else in_form_of(found, new)
    is_capitalised = found[:1].isupper() and old[:1].islower() and old.lower() != new.lower()
    return new[:1].upper() + new[1:] if is_capitalised else new


def respell(request: EditRequest, intent: Respell) -> PlanEdit | None:
    new = intent.new.text
    place = nearest(request.plan, new, request.span, least=75 if request.is_outright else 85)
    # Longer text is a rewording, which `set_value` has to place.
    if place is None or len(new.split()) > 3 or new[:1] in "_*" or find(request.plan, new, request.span, exact=True):
        return None
    old = request.plan.read(place)
    if not request.is_outright and new.istitle() and new.lower() == old:
        return None
    if not intent.new.is_quoted and (not is_respelling(old, new) or prose_of(new).is_only("COURTESY", "COMPLAINT")):
        return None
    new = new if intent.new.is_quoted else _uncapitalised(new, old)
    edit = substitute(request, old if old.lower() == new.lower() or not new.islower() else old.lower(), new)
    # A word alone may be a remark on its near twin, unless that is not a word that the plan otherwise uses.
    is_sure = request.is_outright or old.lower() == new.lower() or len(find(request.plan, old)) == 1
    return edit if is_sure else edit.doubted("it may only mention the word")


def recase(request: EditRequest, intent: Recase) -> PlanEdit | None:
    places = request.on_lines(intent.old.text)
    if not places or (not intent.old.is_quoted and prose_of(intent.old.text).is_only("IT")):
        return None
    old = request.plan.read(places[0])
    new = {"capital": _capitalised(request.plan, intent.old.text), "upper": old.upper(), "lower": old.lower()}
    return substitute(request, old, new[intent.case])


def _capitalised(plan: PlanFile, text: str) -> str:
    """As the reviewer typed it, or else as the plan mostly has it: "api" becomes "API" and not "Api"."""
    if text[1:] != text[1:].lower():
        return text
    spellings = re.findall(rf"\b{re.escape(text)}\b", plan.text, re.IGNORECASE)
    usual = Counter(each for each in spellings if each[0].isupper()).most_common(1)
    return usual[0][0] if usual else text[:1].upper() + text[1:]


def insert_text(request: EditRequest, intent: InsertText) -> PlanEdit | None:
    places, added = request.on_lines(intent.old.text), intent.mark or intent.new.text
    if not places or not added:
        return None
    old, gap = request.plan.read(places[0]), "" if added[0] in ",.;: " else " "
    return substitute(request, old, old + gap + added if intent.side == "after" else f"{added} {old}")
