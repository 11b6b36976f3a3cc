"""Which part of a line a new value or a new wording stands in for, when the comment gives only the new."""

import re

from rapidfuzz.fuzz import ratio

from qflow.comments.edits import markdown
from qflow.comments.edits.fields import PlanField, sentences
from qflow.comments.edits.places import SETTINGS_SECTIONS
from qflow.comments.edits.plan_edit import Undetermined, quoted
from qflow.comments.edits.request import EditRequest, find, nearest
from qflow.comments.edits.wording import pattern
from qflow.text.splices import Span

_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
URL = r"https?://[^\s<>)\"|]*[^\s<>)\"|.,;]"
TICKET = r"(?-i:[A-Z][A-Z0-9]*(?:-[A-Z0-9]+)*-\d+)"
VERSION = r"v?\d+\.\d+(?:\.[\dxz]+)?\+?"
AMOUNT = r"\d+ ?(?:[GMT]i?B?|[GM]bit|ms|s|sec(?:ond)?s?|min(?:ute)?s?|h|hours?|days?|vCPUs?|%)"
NUMBER = r"\d+"
HANDLE = r"@[\w-]+"
EMAIL = r"[\w.+-]{1,64}@[\w-]+\.[\w.]*\w"
DATE = rf"\d{{4}}-\d\d-\d\d|\d\d?[-/.]\d\d?[-/.]\d{{4}}|\d\d/\d{{4}}|(?:\d\d? )?{_MONTH} (?:\d\d?, )?\d{{4}}"
# Kinds of value that can be told apart on a line. The first that fits a value is its kind.
SHAPES = (URL, EMAIL, DATE, TICKET, VERSION, HANDLE, AMOUNT, r"true|false", NUMBER)
_PLACEHOLDER = r"\[(?:tb[dca]|todo|name[^\]]*|date|version)\](?!\()|<[\w -]+>|\bTB[DC]\b"
_ONLY = r"\b(?:just|only|simply|shorten|enough)\b"


def shape_of(value: str) -> str | None:
    """The pattern of values of this kind. For a name such as sig-network, that is names with the same first part."""
    name = re.fullmatch(r"([a-z]+-)[a-z-]+", value)
    shapes = (shape for shape in SHAPES if pattern(shape).fullmatch(value))
    return next(shapes, rf"{name[1]}[a-z-]+" if name else None)


def is_setting(request: EditRequest, field: PlanField) -> bool:
    return bool(field.label) and (request.plan.is_yaml or request.section in SETTINGS_SECTIONS)


def same_kind(request: EditRequest, field: PlanField, value: str, subject: str = "") -> list[Span]:
    """The values that are of the new one's kind. `subject` is what the reviewer says before giving it."""
    plan, shape = request.plan, shape_of(value)
    # A member of the list does not replace another, which would list it twice.
    if shape is None or field.is_placeholder or ("," in field.value and value in field.value.split(", ")):
        return []
    # A ticket's key is also part of its link, and the two change together.
    edge = r"\w.@-" if shape == TICKET else r"\w./@#-"
    values = pattern(rf"(?<![{edge}])(?:{shape})(?![\w/-]|\.\w)")
    is_row = plan.line(request.last).startswith("|") and shape == TICKET
    found = list(values.finditer(plan.text, *field.span))
    found = found or list(
        values.finditer(plan.text, *request.span) if is_row or (shape == TICKET and not field.label) else ()
    )
    if unit := re.fullmatch(r"\d+ ?([A-Za-z%]+)", value):
        found = [old for old in found if old[0].lower().endswith(unit[1].lower())] or found
    words = set(markdown.plain(subject).split()) - {"to", "be", "is", "the", "in", "with", "and", "for"}
    named = [
        old for old in found if words & set(markdown.plain(plan.text[field.span.start : old.start()]).split()[-1:])
    ]
    olds = {old[0] for old in named or found}
    if len(olds) > 1:
        olds = {old for old in olds if old in request.wording.unmask(request.wording.text)} - {value}
        if len(olds) != 1:
            raise Undetermined(f"the line has several values that {quoted(value)} could replace")
    is_named = re.search(r"[A-Z][a-z]+ [A-Z]", field.value)
    user = value.lstrip("@").partition("@")[0]
    names = [*(old.lstrip("@").partition("@")[0] for old in olds), field.value.partition(" (")[0].lower()]
    is_same_person = any(ratio(name, user) >= 65 for name in names)
    if shape in (HANDLE, EMAIL) and is_named and not is_same_person:
        raise Undetermined(f"the name on the line may have to change with {quoted(value)}")
    is_prose = shape in (URL, TICKET, VERSION) and len(field.value.split()) > 3
    is_part_of_it = shape == NUMBER and re.search(r"\d", field.value)
    if not found and (is_prose or is_part_of_it):
        raise Undetermined(f"the line has no value that {quoted(value)} would replace")
    link = re.search(r"\[([^\]]*)\]\(", field.value)
    if shape == URL and link and not set(re.findall(r"\d+", link[1])) <= set(re.findall(r"\d+", value)):
        raise Undetermined(f"the link's text, {quoted(link[1])}, would no longer match its address")
    # "4.21+" stays a minimum.
    spans = (
        Span(old.start(), old.end() - (old[0][-1] == "+" != value[-1])) for old in named or found if old[0] in olds
    )
    return list(spans)


def reworded(request: EditRequest, field: PlanField, text: str, is_quoted: bool) -> list[Span]:
    """The placeholder, or the part of the value that the text is plainly a new version of, or the whole value."""
    plan, size = request.plan, len(text.split())
    # A sentence is never an id: it is meant for another key of the entry.
    if plan.is_yaml and field.label.endswith("_id") and size > 1:
        return []
    if field.is_placeholder:
        return [field.span] if field.value or len(request.block) == 1 else []
    placeholders = list(pattern(_PLACEHOLDER).finditer(plan.text, *field.span))
    if len(placeholders) == 1 and size < 6:
        return [Span(*placeholders[0].span())]
    # "No IPv6 here, make it IPv4" names the member that goes.
    rest = field.value.removeprefix(f"{text}, ")
    if rest != field.value and request.wording.says(rf"(?<!\w){re.escape(rest)}(?!\w)"):
        return [field.span]
    is_shortened = request.wording.says(_ONLY)
    if find(plan, text, field.span, exact=True) and not is_shortened:
        return [field.span] if field.value == text else []
    if is_shortened and field.label and field.value.startswith((f"{text} ", f"{text}. ")):
        return [field.span]
    close = nearest(plan, text.rstrip("."), field.span, least=82 if size == 1 else 72)
    if close and close.end - close.start < 0.75 * len(field.value) and not (text[0].isupper() and size > 5):
        return [Span(close.start, close.end + (text.endswith(".") and plan.text[close.end] == "."))]
    if not plan.is_yaml and markdown.layout(plan).paragraph_at(request.last) != (request.last, request.last):
        return []
    parts = sentences(plan, field.span)
    if size >= 4 and is_quoted and len(parts) > 1:
        alike = [part for part in parts if ratio(plan.read(part), text) >= max(60, ratio(field.value, text))]
        is_whole = size * 2 >= len(field.value.split()) or text.startswith("Verify")
        return alike if len(alike) == 1 else [field.span] * is_whole
    return [field.span] * _replaces_it_all(request, field, text, is_quoted)


def _replaces_it_all(request: EditRequest, field: PlanField, text: str, is_quoted: bool) -> bool:
    size, old_size = len(text.split()), len(field.value.split())
    if is_quoted and size >= 4 and size * 4 >= old_size and (text[0].isupper() or not field.value[0].isupper()):
        return True
    parts = (part for part in request.wording.literals if part != text and len(part) < 0.7 * len(field.value))
    if not field.label or any(find(request.plan, part, field.span) for part in parts):
        return False
    if text.rstrip(".") in ("N/A", "None", "Standard") or ratio(text, field.value) >= 80:
        return True
    # A value that has parts, or of which the comment names one word, may be meant to change only in part.
    has_parts = re.search(r",| \(| and ", field.value) and ratio(text, field.value) < 60
    if (has_parts and not request.wording.says(_ONLY)) or _names_a_part(request, field, text):
        return False
    most_words = 2 if request.section.startswith("scenarios") else 5 if request.plan.is_yaml else 10
    return is_setting(request, field) and old_size <= most_words


def _names_a_part(request: EditRequest, field: PlanField, text: str) -> bool:
    old, kept, said = (
        set(markdown.plain(words).split())
        for words in (field.value, f"{text} {field.label}", request.wording.unmask(request.wording.text))
    )
    going = {word for word in old - kept if len(word) > 2}
    return bool(going & said and going - said)
