"""Old words for new: "X -> Y", "s/X/Y/", "X should be Y", "Y, not X", and words to put before or after others."""

import re
from collections.abc import Iterator

from rapidfuzz.fuzz import ratio

from qflow.comments.classification import Category
from qflow.comments.edits import markdown
from qflow.comments.edits.cutting import cut
from qflow.comments.edits.fields import field_at, rewrite
from qflow.comments.edits.places import SETTINGS_SECTIONS
from qflow.comments.edits.plan_edit import PlanEdit, Undetermined, quoted
from qflow.comments.edits.plan_file import PlanFile
from qflow.comments.edits.request import EditRequest, find, nearest
from qflow.comments.edits.slots import SHAPES, VERSION, shape_of
from qflow.comments.edits.wording import END, LITERAL, START, pattern
from qflow.text.splices import Span

_WORD = r"[\w@](?:[\w./+@'-]{0,60}[\w+%])?"
_ONE = rf"(?:{LITERAL}|(?<![\w./-]){_WORD})"
_FEW = rf"(?:{LITERAL}|(?<![\w./-]){_WORD}(?: {_WORD}){{0,5}}?)"
_RANK = r"(?:P|T|tier ?)?\d"
_NOT_TEXT = rf"it|this|that|these|the|an?|one|line|{_RANK}"
_NAMED = r"(?:the (?:\w+ )?(?:word|term|phrase|text|name|value|wording|typo|label|heading|title|version) )?"
_OLD, _NEW = rf"{_NAMED}(?P<old>{_FEW})", rf"{_NAMED}(?P<new>{_FEW})"
_STOP = (
    rf"(?:(?<={LITERAL})|{END}"
    r"|(?= (?:everywhere|throughout|like (?:the|in|above|below)|to match|in (?:both|all|this))))"
)
_BECOMES = (
    r"(?:(?:should|must|ought to|needs? to|has to|could|can)(?: \w+ly| just)? "
    r"(?:be(?: \w+ed (?:as|to|with|by)| (?:spell?(?:ed|t)|written|called|named|capitali[sz]ed)(?: as)?| \w+ed(?= \W))?"
    r"|read|say|become)"
    r"|(?:is|are)(?: \w+ly| now)? (?:written|spell?(?:ed|t)|called|named)(?: as)?"
    r"|(?:is|looks like|seems to be) (?:\w+ )?an? (?:typo|misspelling) (?:for|of)|(?:was|has been) renamed(?: to)?"
    r"|is now|becomes|(?:would )?(?:reads?|be) (?:better|clearer) as)"
)
_CHANGE = r"(?:chang|renam|correct|updat|fix|switch|reword|rephras|rewrit|shorten|bump|expand)(?:e|ed|ing)?"
_SAY = r"(?:please |just |I'd )?(?:use|say|write|put)"
_ORDERS = (
    rf"\b(?:replac(?:e|ing)|swap(?:ping)?(?: out)?) {_OLD}(?: here)? (?:with|by|for|to) (?:just )?{_NEW}{_STOP}",
    rf"\b{_CHANGE}\b(?: [\w-]+){{0,4}}?(?: from| of|:)? (?P<old>{_ONE}) (?:to|into|as) (?:just |read )?{_NEW}{_STOP}",
    rf"\bchange {_OLD} to {_NEW}{_STOP}",
    rf"\buse (?P<new>{LITERAL}) for (?P<old>{LITERAL})",
    rf"\bsubstitute {_NEW} for {_OLD}{_STOP}",
    rf"\b(?:spell out|write|spell) (?P<old>{_ONE})(?: out)? as {_NEW}{_STOP}",
)
_WORD_FOR_WORD = rf"(?P<old>{_ONE}) -> (?P<new>{_ONE}){_STOP}"
_STATEMENTS = (
    rf"(?P<old>{LITERAL}) -> {_NEW}{_STOP}",
    rf"(?:{START}|(?<= and )|(?<=typo )|(?<=also ))(?:so )?{_OLD} -> {_NEW}{_STOP}",
    _WORD_FOR_WORD,
    rf"(?P<old>{_ONE})(?: here| in this line)? \(?{_BECOMES}:? (?:just )?{_NEW}{_STOP}",
    rf"(?P<new>{_ONE})(?:(?<={LITERAL})(?: \w+){{1,3}}?(?! not))?,? \(?"
    rf"(?:and not|not|instead of|rather than|in place of) (?P<old>{_ONE}){_STOP}",
    rf"{START}(?:(?:it's|it is|should be|{_SAY}) )?{_NEW},? (?:not|instead of|rather than) {_OLD}{_STOP}",
    rf"\b(?:instead of|rather than|(?:it's |it is )?not) (?P<old>{_ONE}),? (?:but|it's|it is|{_SAY}) {_NEW}{_STOP}",
    rf"(?P<old>{LITERAL})(?:[^\n\ue000-\ue3ff]{{0,120}}?[,.;:?—–-])? \(?(?:(?:did|do|I think) )?(?:you |it |we )?"
    rf"(?:meant?|{_SAY}|just|make (?:it|that)|should (?:be|read|say)|call it|try"
    r"|(?:replace|change|swap) (?:it|that|this) (?:with|to|for)"
    rf"|the (?:correct|right|official|proper|standard) \w+ is|it's|it is):? (?P<new>{LITERAL})",
)
_SED = re.compile(r"s([/|#])((?:(?!\1)[^\\]|\\.)+)\1((?:(?!\1)[^\\]|\\.)*)(?:\1([gi]*))?")
_INSERT = (
    rf"\b(?:add|insert|put|missing|needs)(?: an?| the)?(?: word)? (?P<new>{LITERAL}|comma|period|full stop|colon) "
    rf"(?:right |just )?(?P<side>after|before|in front of) (?P<old>{_ONE})"
)
_PUNCTUATION = {"comma": ",", "period": ".", "full stop": ".", "colon": ":"}
_RECASE = rf"\b(?P<case>capitali[sz]e|upper-?case|lower-?case) (?:the word )?(?P<old>{_ONE}){END}"
_DOUBLED = r"\b(?:doubled?|duplicated?|repeated|twice|extra)\b"
_TYPO = r"\b(?:typo|spelling|sp|misspel\w+|capitali[sz]ation|casing|grammar|missing (?:article|word))\b"
_SPELLED = (
    rf"(?:{_TYPO}\W{{1,3}}(?:(?:should be|it's|it is) )?|^\*|^(?=\S+$)|^(?:it's|it is) (?=\S+$)"
    r"|\b(?:spell?(?:ed|t)|written|stands for|(?:correct|right|official) (?:spelling|name) is|you meant?) )"
    rf"(?P<new>{_ONE})\*?{END}"
)
# Unquoted words with one of these in them talk about the text. They are not the text.
_INSTRUCTION = (
    r"\b(?:removed?|deleted?|drop(?:ped)?|needs?|should|please|why|what|which|how|say|explain|define|describe|clarify|more|less|something|too|vague|unclear"
    r"|wrong|missing|reword\w*|rephrase\w*|specific|actual|real|exact|it|this|that|here|there|one|better|link|moved?"
    r"|listed|numbers?|names?|values?|details?|out|gone|go(?:es)?|stays?|yes|no|ok|fine|(?:un)?(?:tick|check)ed"
    # After an arrow, these are a verdict on the text, or the place where it belongs.
    r"|not|\w{3,}less|redundant|jargon|scope|internal|setup|pre(?:condition|requisite)|environment|P\d|[IV]+\.\d)\b"
)


def read(request: EditRequest) -> Iterator[PlanEdit]:
    wording = request.wording
    yield from _sed(request)
    for sources, matches in ((_ORDERS, wording.orders), (_STATEMENTS, wording.statements)):
        for source in sources:
            for match in matches(source):
                yield from _pair(request, match)
    yield from _insertions(request)
    yield from _corrections(request)


def substitute(request: EditRequest, old: str, new: str, every: bool = False) -> PlanEdit:
    plan = request.plan
    is_done_here = bool(find(plan, new, request.span, exact=True))
    places = [] if is_done_here and not request.on_lines(old) else request.locate(old, every)
    places = [place for place in places if not _is_within(plan, place, new)]
    if not places and not is_done_here:
        raise Undetermined(f"{quoted(old)} is not on the line")
    edits = (rewrite(plan, at, _cased(plan.read(at), old, new)) if new else cut(plan, at) for at in places)
    summary = f"replaced {quoted(old)} with {quoted(new)}" if new else f"removed {quoted(old)}"
    return PlanEdit(Category.TEXT_REPLACEMENT, summary, tuple(splice for edit in edits for splice in edit))


def _is_within(plan: PlanFile, place: Span, new: str) -> bool:
    """Whether "IPv4" is already part of "IPv4 and IPv6"."""
    done = find(plan, new, plan.span(plan.number_at(place.start)), exact=True)
    return any(span.start <= place.start and place.end <= span.end for span in done)


def _cased(found: str, old: str, new: str) -> str:
    """Keeps the capital of a word that the reviewer typed in lower case."""
    return new[:1].upper() + new[1:] if found[:1].isupper() and old[:1].islower() else new


def _sed(request: EditRequest) -> Iterator[PlanEdit]:
    wording = request.wording
    for match in wording.statements(rf"{LITERAL}|(?<!\S)s/[^/\n]+/[^/\s]+$"):
        if command := _SED.fullmatch(wording.unmask(match[0])):
            wording.claim(match)
            old, new = (re.sub(r"\\(\W)", r"\1", part) for part in command.group(2, 3))
            if re.search(r"\\\d", new):
                raise Undetermined("s/// is read as plain text, not as a regular expression")
            yield substitute(request, old, new, every="g" in (command[4] or ""))


def _pair(request: EditRequest, match: re.Match[str]) -> Iterator[PlanEdit]:
    wording, plan = request.wording, request.plan
    old, new = wording.unmask(match["old"]), wording.unmask(match["new"])
    old_is_quoted, new_is_quoted = (bool(re.fullmatch(LITERAL, match[name])) for name in ("old", "new"))
    likeness = ratio(old.lower(), new.lower())
    if old == new or (likeness < 60 and _names_a_field(request, old)):
        return
    is_a_finding = "instead of" in match[0] and not pattern(_SAY).search(wording.lead(match))
    if is_a_finding and wording.says(_TYPO) and request.on_lines(new) and not request.on_lines(old):
        # 'Typo: "teh" instead of "the"' says what was found, not what is wanted.
        old, new = new, old
    if not (old_is_quoted and new_is_quoted):
        if not find(plan, old, request.reach) or pattern(_NOT_TEXT).fullmatch(old):
            return
        # In "RAM should be 64GB", RAM says which value changes.
        shape = shape_of(new)
        is_a_value = shape in SHAPES or (shape and not shape_of(old) and re.search(shape, plan.read(request.span)))
        if is_a_value and old.isalpha() and not old_is_quoted and pattern(_BECOMES).search(match[0]):
            return
        is_a_respelling = likeness >= 70 and len(new.split()) <= len(old.split()) + _may_gain_a_word(match, old, new)
        is_a_setting = request.section in SETTINGS_SECTIONS and request.field and request.field.value == old
        is_a_name = new[:1].isupper() and not wording.lead(match) and not pattern(_INSTRUCTION).search(new)
        is_its_value = is_a_setting and is_a_name and ", not " in match[0]
        if not (new_is_quoted or is_a_respelling or is_its_value or _is_bare_text(match, old, new, old_is_quoted)):
            return
    if not request.on_lines(old) and not request.on_lines(new) and not request.locate(old):
        return
    # '"A", not "B"' on a line that has both says which is meant, not which words to swap.
    if " not " in match[0] and likeness < 60 and request.on_lines(old) and request.on_lines(new) and new not in old:
        return
    if not old_is_quoted:
        old = _widened(request, match, new)
    wording.claim(match)
    # A setting that names one version twice means the same version.
    is_version = request.section in SETTINGS_SECTIONS and pattern(VERSION).fullmatch(old)
    yield substitute(request, old, new, every=bool(is_version))


def _may_gain_a_word(match: re.Match[str], old: str, new: str) -> bool:
    """Elsewhere, an extra word may be the reviewer's own."""
    is_split = markdown.plain(new).replace(" ", "") == markdown.plain(old).replace(" ", "")
    return is_split or (" -> " in match[0] and not pattern(_INSTRUCTION).search(new))


def _widened(request: EditRequest, match: re.Match[str], new: str) -> str:
    """In "7 days should be 14 days", the old text is more than the one word before the verb."""
    words = request.wording.unmask(match.string[: match.end("old")]).split()
    phrases = (" ".join(words[-size:]) for size in range(len(new.split()), len(match["old"].split()), -1))
    return next((phrase for phrase in phrases if request.on_lines(phrase)), match["old"])


def _names_a_field(request: EditRequest, words: str) -> bool:
    """In "GA should be 4.23", it is the value that changes and not the word GA."""
    fields = (field_at(request.plan, line) for line in request.block[:20])
    return any(
        f" {markdown.plain(words)} " in f" {markdown.plain(field.label)} " for field in fields if field and field.label
    )


def _is_bare_text(match: re.Match[str], old: str, new: str, old_is_quoted: bool) -> bool:
    """Whether unquoted words are the new text, and not a description of it such as "concrete figures"."""
    if pattern(_INSTRUCTION).search(new) or pattern(rf"{_RANK}|(?:an?|the|its|your) .*").fullmatch(new):
        return False
    if " is now " in match[0] and not (shape_of(new) and shape_of(new) == shape_of(old)):
        return False
    extra_words = len(new.split()) - len(old.split())
    is_name = [bool(re.search(r"\d|[a-z][A-Z]|\w-\w|^(?:[A-Z]{3,}|N/A|None)$", text)) for text in (old, new)]
    # Whoever quotes the old text would quote the new one too.
    is_a_remark = old_is_quoted and " " in new and not re.search(r"\d", new) and ratio(old, new) < 55
    if is_a_remark or (match.string.startswith("?", match.end()) and not is_name[1]):
        return False
    # In "roll back -> revert", the word before the arrow is not all of the old text.
    if " -> " in match[0] and match.re.pattern != _WORD_FOR_WORD:
        return extra_words <= 2
    if pattern(r"replac|swap|chang|renam|say |use |write ").match(match[0]):
        return (is_name[1] and extra_words <= 2) or (not old_is_quoted and extra_words == 0)
    return all(is_name) and extra_words == 0


def _insertions(request: EditRequest) -> Iterator[PlanEdit]:
    wording = request.wording
    for match in wording.statements(_INSERT):
        old = wording.unmask(match["old"])
        added = _PUNCTUATION.get(match["new"].lower()) or wording.unmask(match["new"])
        if places := request.on_lines(old):
            wording.claim(match)
            old, gap = request.plan.read(places[0]), "" if added[:1] in ",.;: " else " "
            yield substitute(request, old, old + gap + added if match["side"].lower() == "after" else f"{added} {old}")


def _corrections(request: EditRequest) -> Iterator[PlanEdit]:
    """Only one side is given, and the line supplies the other."""
    wording, plan = request.wording, request.plan
    for match in wording.orders(_RECASE):
        old = wording.unmask(match["old"])
        if request.on_lines(old) and old.lower() not in ("it", "this"):
            wording.claim(match)
            recased = {"c": old[:1].upper() + old[1:], "u": old.upper(), "l": old.lower()}[match["case"][0].lower()]
            yield substitute(request, plan.read(request.on_lines(old)[0]), recased)
    for doubled in pattern(r"\b(\w+) \1\b").finditer(plan.text, *request.span):
        named = (match for match in wording.unclaimed(LITERAL) if wording.unmask(match[0]) in doubled.group(0, 1))
        mention = next(named, None)
        if mention and (wording.says(_DOUBLED) or wording.text == mention[0]):
            wording.claim(mention)
            yield substitute(request, doubled[0], doubled[1])
    for match in wording.statements(_SPELLED):
        new = wording.unmask(match["new"])
        place = nearest(plan, new, request.span, least=75 if match.start("new") else 85)
        # A word alone, such as "snapshots?", may be a question about its near twin on the line.
        is_remark = not match.start("new") and (wording.text.endswith("?") or len(new) < 6)
        is_remark = is_remark or bool(pattern(_INSTRUCTION).fullmatch(new))
        if place and not is_remark and not find(plan, new, request.span, exact=True):
            wording.claim(match)
            yield substitute(request, plan.read(place), new)
