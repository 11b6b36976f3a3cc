"""A new value or a new wording, where the line itself shows what it replaces: "should be 4.22.1"."""

import re
from collections.abc import Iterator

from rapidfuzz.fuzz import ratio

from qflow.comments.classification import Category
from qflow.comments.edits import markdown, slots
from qflow.comments.edits.fields import PlanField, field_at, rewrite
from qflow.comments.edits.parts import named_part
from qflow.comments.edits.plan_edit import PlanEdit, quoted
from qflow.comments.edits.readers.replacements import substitute
from qflow.comments.edits.request import EditRequest, nearest
from qflow.comments.edits.wording import END, LITERAL, START, pattern
from qflow.text.splices import Span

_NAME = r"[a-z][a-z\d]*(?:[-_./][a-z\d]+)+|N/A|(?-i:None|Standard)"
_TYPED = rf"(?:{'|'.join(slots.SHAPES[1:])}|{_NAME})"
_PROPER = r"(?-i:[A-Z][\w.+/-]*\w(?: [A-Z\d][\w.+/-]*\w){0,4})(?: \([^()]*@[^()]*\))?"
_BARE = rf"(?:{_PROPER} )?{_TYPED}(?:(?:,| and| with) (?:{_PROPER} )?{_TYPED})*|{_PROPER}(?:(?:,| and) {_PROPER})*"
# In "use `x` to find it", x is a means, and in "use `x` too", it replaces nothing.
_VALUE = (
    rf"(?P<value>{LITERAL}(?! (?:to(?! match)|when|with|too|as well|for (?!this|both|consist|clarity))\b)"
    rf"|(?:{_BARE})(?:{END}|(?= (?:now|not|too|in both|for (?:this|both)|like|to match|per|last)\b)))"
)
_REWORD = r"(?:re-?word|re-?phrase|re-?write|shorten|simplify|retitle|word|phrase)"
_ORDER = (
    r"\b(?:use|put|write(?: (?:it|this) as)?|say|enter|try|name it|call it|make (?:it|this|that)"
    r"|mark (?:it|this)(?: as)?|go with"
    r"|fill(?: \w+){0,4}?(?: with|:)|(?:link|use|put|point|specify|name)\b[^:\n]{0,50}:"
    rf"|link(?: to)?(?= {LITERAL})|(?:use|put) the \w+,?(?= {slots.TICKET}| {slots.VERSION})"
    r"|(?:set|change|update|bump|correct|switch|fix|rename|point|replace|swap)(?: [\w/&()-]+){0,5}? (?:to|with|at|for)"
    rf"|{_REWORD}\b[^:\n\ue000-\ue3ff]{{0,80}}?(?: to| as| like|:| e\.g\.,?))"
    rf"(?: just| simply| something like)?:? {_VALUE}"
)
_STATEMENT = (
    r"(?:\b(?:should|must|ought to|needs? to|has to|shouldn't)(?: this| it| that)?(?: \w+ly| just| now)? "
    r"(?:be|say|read|point (?:to|at)|link to)(?: (?:set|changed|updated) to)?"
    rf"|\b(?:how|what) about(?= {LITERAL})|\bsuggest(?:ion|ed \w+)?"
    rf"|^just(?= {LITERAL})|\b(?:full|exact|official) name(?: is|:)|\b(?:specific|explicit|precise):"
    r"|\bit(?:'s| is) called|\bbetter:|\bwrong \w+[,:]|\bplaceholder:|\byou meant?|->"
    r"|\b(?:correct|right|actual|real|proper|new|current) [\w ]{1,25}?(?: is|:)"
    rf"|\b(?:slipped|moved|changed|pushed|renamed)(?: to|:))(?: just| simply)?:? {_VALUE}"
)
_OFFER = rf"{START}(?:just )?(?P<value>{LITERAL}) (?:is enough|will do|(?:is|would be) (?:better|clearer))"
_FACT = (
    rf"(?:\b(?:is|are|it's|that's|so)(?: (?:now|actually|really))? |(?P<colon>: )|^){_VALUE}"
    rf"(?:{END}|(?= (?:now|too|in both|for|per|like)\b))"
)
_ANY_TYPED = rf"(?<![\w./-])(?P<value>{LITERAL}|{_TYPED})(?![\w/-]|\.\w)"
_CORRECTION = (
    r"\b(?:wrong|incorrect|outdated|stale|mismatch|typo|(?:please|pls) (?:fix|update|correct|change)|update (?:this|it)"
    r"|(?:jira|epic|stp|plan|ticket|spec) (?:says|has)|own(?:s|er|ed by)|belongs to|traces to|slipped|renamed|swapped"
    r"|(?:moved|pushed)(?: (?:out )?to|(?=,))|(?:update|correct|fix|align) the|\d\w* (?:by )?now"
    r"|^old|(?:date|same) format|full date|ISO|according to|doesn't match)\b"
)
_ELSEWHERE = (
    r"\b(?:(?<!as )(?<!like )(?:above|below)|other|next|previous|line \d+|section|there|jira (?:should|must|needs)"
    rf"|template|missing(?! {LITERAL}))\b"
)
_AFTER_A_LONE_VALUE = r"(?:,? (?:like|as in|same as|per|to match) [^,.;\n]{1,40})?[ .!]*"
_DOUBT = r"\?|\b(?:but|while|whereas|yet|which|why|before|agree)\b|\b(?:fine|ok|okay|good)\W*$"


def read(request: EditRequest) -> Iterator[PlanEdit]:
    wording = request.wording
    if not request.last:
        return
    matches = [*wording.orders(_ORDER), *wording.statements(_STATEMENT), *wording.statements(_OFFER)]
    # Plain statements of fact count only where nothing else in the comment was a request.
    if not matches and wording.is_untouched and (field := request.field) and not wording.says(_DOUBT):
        matches = [match for match in wording.statements(_FACT) if _is_about(request, field, match)]
        # Of two statements, one may be about something else.
        if len({match["value"] for match in matches}) > 1:
            return
        matches = matches or _corrections(request, field) or _only_offer(request, field) or _restated(request, field)
    changes = {match.end(): (match, change) for match in matches if (change := _set(request, match))}
    changing = [pair for pair in changes.values() if pair[1].splices] or list(changes.values())
    for match, change in changing:
        wording.claim(match)
        yield change


def _subject(request: EditRequest, match: re.Match[str]) -> str:
    return request.wording.lead(match) + match[0][: match.start("value") - match.start()]


def _is_about(request: EditRequest, field: PlanField, match: re.Match[str]) -> bool:
    """For "the owning SIG is sig-storage", "it's 4.23", "Title: …" and a value alone."""
    value, subject = request.wording.unmask(match["value"]), markdown.plain(_subject(request, match)).split()
    label = markdown.plain(field.label).split()
    if not label:
        # On a line of prose, only an amount shows by its unit what it stands in for.
        return subject == ["it", "s"] and slots.shape_of(value) == slots.AMOUNT
    if match["colon"] and subject == label:
        return True
    if not subject:
        is_alone = bool(pattern(_AFTER_A_LONE_VALUE).fullmatch(request.wording.text, match.end()))
        is_value = slots.shape_of(value) or pattern(_NAME).fullmatch(value) or (field.is_placeholder and " " in value)
        return is_alone and not match["colon"] and bool(is_value)
    is_pronoun = subject[0] in ("it", "this", "that", "so") and len(subject) <= 3
    is_pronoun = is_pronoun and bool(re.fullmatch(rf"{LITERAL}|{_TYPED}", match["value"]) or " " in value)
    is_named = subject[-2:-1] == label[-1:] or (
        label[0] in subject and len(set(label) & set(subject)) * 2 >= len(label)
    )
    is_filling = field.is_placeholder and bool(match["colon"]) and not re.search(r"[/\s]", value)
    return (is_named or is_pronoun or is_filling) and (field.is_placeholder or len(field.value.split()) <= 8)


def _corrections(request: EditRequest, field: PlanField) -> list[re.Match[str]]:
    """A complaint about a setting that names exactly one other value of the setting's kind."""
    wording = request.wording
    if not wording.says(_CORRECTION) or wording.says(r"\b(?:was|were|add\w*|also|too|as well|co-\w+)\b"):
        return []
    shapes = None if slots.is_setting(request, field) else (slots.TICKET, slots.AMOUNT, slots.DATE)
    values = ((match, wording.unmask(match["value"])) for match in wording.statements(_ANY_TYPED))
    fitting = [
        match
        for match, value in values
        if (shape := slots.shape_of(value)) not in (None, slots.NUMBER)
        and (shapes is None or shape in shapes)
        and pattern(shape or "").search(request.plan.read(request.span))
        and not request.on_lines(value)
    ]
    return fitting if len(fitting) == 1 else []


def _only_offer(request: EditRequest, field: PlanField) -> list[re.Match[str]]:
    """The comment's one quoted name, for a placeholder that it asks to have filled."""
    wording = request.wording
    if not (field.label and field.is_placeholder and wording.says(r"\b(?:placeholder|tbd|fill)\b")):
        return []
    offers = [
        match for match in wording.unclaimed(f"(?P<value>{LITERAL})") if not request.on_lines(wording.unmask(match[0]))
    ]
    is_one_name = len(offers) == 1 and pattern(_TYPED).fullmatch(wording.unmask(offers[0][0]))
    return offers if is_one_name and not wording.says(r"\b(?:e\.g|example|such as|like|not|see)\b|n't") else []


def _restated(request: EditRequest, field: PlanField) -> list[re.Match[str]]:
    """A closing "…: text" that is the setting in full, or the line's words spelt another way."""
    wording = request.wording
    if wording.says(r"\b(?:e\.g|example|see|also|too|add|same|repeat\w*|duplicate\w*|says?|has|lists?)\b"):
        return []
    for match in wording.statements(rf": {_VALUE}\.?$"):
        value = wording.unmask(match["value"])
        old, new = (markdown.plain(text).split() for text in (field.value, value))
        is_fuller = slots.is_setting(request, field) and old and set(old) <= set(new) and len(new) <= len(old) + 3
        if not request.on_lines(value) and (is_fuller or nearest(request.plan, value, field.span, least=92)):
            return [match]
    return []


def _set(request: EditRequest, match: re.Match[str]) -> PlanEdit | None:
    plan, subject = request.plan, _subject(request, match)
    value, is_quoted = request.wording.unmask(match["value"]), bool(re.fullmatch(LITERAL, match["value"]))
    is_elsewhere = match.re.pattern != _ANY_TYPED and pattern(_ELSEWHERE).search(subject)
    if not value.strip() or is_elsewhere or pattern(r"(?:P|T|tier ?)\d|[IV]+(?:\.\d)*|section.*").fullmatch(value):
        return None
    if is_quoted and len(request.quotations) == 1:
        return substitute(request, request.quotations[0], value)
    field = _field_meant(request, subject)
    if field is None:
        return None
    if is_quoted and markdown.marker(value)["bullet"]:
        return _whole_line(request, value)
    value = pattern(rf"^[*_]*{re.escape(field.label)}[*_]*:[*_]* +").sub("", value.strip())
    places = _places(request, field, value, subject, is_quoted)
    if not places or (request.borrowed and not (slots.shape_of(value) or field.is_placeholder)):
        return None
    kind = Category.METADATA_ERROR if len(value.split()) < 6 else Category.TEXT_REPLACEMENT
    old = plan.read(places[0])
    summary = f"replaced {quoted(old)} with {quoted(value)}" if old else f"filled in {quoted(value)}"
    return PlanEdit(kind, summary, tuple(splice for place in places for splice in rewrite(plan, place, value)))


def _places(request: EditRequest, field: PlanField, value: str, subject: str, is_quoted: bool) -> list[Span]:
    if pattern(r"\b(?:sentence|parenthe|part|half|clause|word\b(?! it)|first|second|last)").search(subject):
        return (is_quoted and named_part(request, subject)) or []
    return slots.same_kind(request, field, value, subject) or slots.reworded(request, field, value, is_quoted)


def _whole_line(request: EditRequest, text: str) -> PlanEdit | None:
    """Text with a bullet of its own is a new version of the line, if it resembles it."""
    plan, old = request.plan, request.plan.line(request.last)
    if "\n" in text or ratio(text, old) < 50:
        return None
    new = markdown.marker(old)["indent"] + text.lstrip()
    splices = () if new == old else (plan.replace_lines(request.last, request.last, [new]),)
    return PlanEdit(Category.TEXT_REPLACEMENT, "replaced the line", splices)


def _field_meant(request: EditRequest, subject: str) -> PlanField | None:
    """The line's own field, or the nearby field or column that the comment names."""
    plan, words = request.plan, f" {markdown.plain(request.wording.unmask(subject))} "
    if table := markdown.layout(plan).table_at(request.last):
        titles = (markdown.plain(plan.read(cell)).split() for cell in markdown.cells(plan, table.header))
        for title, cell in zip(titles, markdown.cells(plan, request.last), strict=False):
            if title and f" {title[-1]} " in words and request.field and cell != request.field.span:
                return PlanField(title[-1], cell, plan.read(cell))
    near = [*request.block[:20], *range(max(request.first - 3, 1), min(request.last + 3, len(plan.lines)) + 1)[:20]]
    fields = (field_at(plan, line) for line in dict.fromkeys(near))
    named = [field for field in fields if field and field.label and f" {markdown.plain(field.label)} " in words]
    if not named or request.field in named:
        return request.field
    return named[0] if len(named) == 1 and not request.borrowed else None
