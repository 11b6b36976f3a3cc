"""Text to take out: quoted words, a named part of the line, or the line itself."""

import re
from collections.abc import Iterator
from dataclasses import replace

from qflow.comments.classification import Category
from qflow.comments.edits import markdown, ranks, yaml_tree
from qflow.comments.edits.cutting import cut
from qflow.comments.edits.fields import PlanField, sentences
from qflow.comments.edits.parts import list_member, named_part, sentence_with
from qflow.comments.edits.places import list_under
from qflow.comments.edits.plan_edit import CutsScope, PlanEdit, Undetermined, quoted
from qflow.comments.edits.request import EditRequest, find
from qflow.comments.edits.slots import is_setting
from qflow.comments.edits.wording import END, LITERAL, pattern
from qflow.text.splices import Span

_VERB = r"remov(?:e|ing)|delet(?:e|ing)|drop(?:ping)?|strip|cut|omit|lose|kill|scrap|strike|ditch|erase|nuke|rm"
_OBJECT = (
    rf"(?P<object>(?: [^\s,;:!?()]*[^\s,;:!?().]){{0,9}}?(?::? {LITERAL}(?:(?:,| and|, and) {LITERAL})*(?: \w+)??)?"
    rf"(?:(?:, [\w-]+)* and (?!then)[\w-]+{END})?)"
)
_UNTIL = (
    rf"(?:{END}|(?= (?:from|entirely|altogether|completely|too|at the end|for (?:brevity|clarity))\b))"
    rf"(?!(?::|,| and) {LITERAL})"
)
_ORDERS = (
    rf"\b(?:{_VERB}|get rid of|take out|leave out)(?: out)?\b{_OBJECT}{_UNTIL}",
    rf"\b(?:take|leave){_OBJECT} out\b(?! of scope)",
    rf"\b(?:no need (?:for|to (?:list|keep|have))|(?:we |you )?(?:don't|do not) need"
    rf"|(?:we )?can (?:live|do) without){_OBJECT}{_UNTIL}",
)
_GOES = (
    r"\b(?:(?:can|should|must|could|needs? to|has to|have to)(?: (?:all|both|just|\w+ly))? "
    r"(?:go(?: away)?|be (?:\w+ly )?(?:removed|deleted|dropped|cut|omitted|taken out|left out))"
    rf"|(?:is|are) (?:not needed|unnecessary|superfluous)|(?:isn't|aren't) needed|not needed(?=\W*$))"
    rf"(?:{END}|(?= without))"
)
_SPARE = (
    rf"^(?:nit: )?(?:(?:stray|redundant|leftover) (?:words? )?({LITERAL})"
    rf"|({LITERAL}) (?:is (?:redundant|(?:a )?left ?over|noise|filler)|adds nothing)(?: here)?)[.!]?$"
)
_UNIT = (
    r"(?:line|row|bullet(?: point)?|point|item|entry|entries|field|step|key|question|paragraph|scenario|definition"
    r"|lead-in|risk|goal|assertion|criterion|one|block|(?:sub-?)?section|heading)s?"
)
# These may be a whole line, or only the words that follow them.
_LOOSE_UNIT = r"(?:note|placeholder|leftover|duplicate|tool|example)s?"
_WHOLE = (
    r"(?:(?:all|both)(?: of)? ?)?(?:it|them|this|that|these|those|the)?"
    r"(?: ?(?:\d+|two|three|four|whole|entire|empty|blank|extra|stray|template|leftover|duplicated?|redundant|sub-?))*"
    rf"(?: ?(?:{_UNIT}|{_LOOSE_UNIT}))?"
)
_PART = (
    r"\b(?:sentences?|words?|links?|url|parts?|half|clause|phrase|parenthe\w+|brackets?|mention|reference|prefix|suffix"
    r"|bit|column|cell|tag|emoji|comma|bold|end|rest|name|date|number|todos?|comment|long|wordy|verbose|some|most)\b"
)
# All that may stand around a quotation that is itself what goes.
_JUST_THE_TEXT = (
    r"(?:(?:the|this|that|both|and|,|just|words?|phrase|text|part|bit|clause|prefix|suffix|trailing|leading|stray|extra"
    rf"|redundant|remark|qualifier|mention|reference|of|to|{_LOOSE_UNIT}) ?)*"
)
_THOSE_WORDS = r"th\w+ (?:two |three )?(?:words?|phrase|qualifier)"
_FROM_ELSEWHERE = r" from (?!here|th(?:e|is) (?:\w+ )?(?:line|list|row|table|plan|doc|sentence|tools|title|end|text))"
_NOT_JUST_REMOVED = (
    r"\b(?:and|or|then) (?:\w+ ){0,2}(?:replace|merge|fold|move|put|reword|rewrite|mention|add|say|describe|write)\b"
    r"|\binstead\b|\bone of\b"
)
_LOSES_NOTHING = (
    r"\b(?:duplicat\w+|dupe?|repeats?|twice|same as|identical|left.?over|template|placeholder|example|empty|blank"
    r"|pasted?|covered by the (?:\w+ )?(?:one|goal|scenario))\b"
)
# "Create a snapshot, delete it, check the disk" describes a test.
_DESCRIBES_STEPS = r"\b(?:create|start|stop|restart|run|verify|migrate|attach|upgrade|restore) (?:an?|the|it)\b.*, $"


def read(request: EditRequest) -> Iterator[PlanEdit]:
    wording = request.wording
    for source in _ORDERS:
        for match in wording.orders(source):
            yield from _remove(request, match, match["object"].strip(": ").removesuffix(" out"))
    for match in wording.unclaimed(_SPARE):
        yield from _remove(request, match, match[1] or match[2])
    for match in wording.statements(_GOES):
        yield from _remove(
            request, match, pattern(r"^(?:i think|imo|and|then) |.* and$").sub("", wording.lead(match).strip())
        )


def _remove(request: EditRequest, match: re.Match[str], thing: str) -> Iterator[PlanEdit]:
    wording, plan = request.wording, request.plan
    if not re.search(LITERAL, thing) and (
        pattern(r"\b(?:to|into|down)\b").search(thing)
        or pattern(_FROM_ELSEWHERE).match(wording.text, match.end())
        or pattern(_DESCRIBES_STEPS).search(wording.sentence(match)[0])
    ):
        return
    if pattern(r"them|these|both").fullmatch(thing) and len(request.numbers) < 2 and not request.quotations:
        return
    is_quoted_earlier = pattern(_THOSE_WORDS).fullmatch(thing) and re.search(LITERAL, wording.text[: match.start()])
    if is_quoted_earlier:
        spans = _mentioned_earlier(request, f"{wording.text[: match.start()]} words", "")
    elif pattern(r"|it|this|that|them|these|both").fullmatch(thing):
        spans = _mentioned_earlier(request, wording.text[: match.start()], wording.text[match.end() :])
    else:
        spans = _named(request, thing)
    if spans is None:
        return
    wording.claim(match)
    if wording.says(_NOT_JUST_REMOVED):
        raise Undetermined("the text is to be replaced or moved, not just removed")
    field = request.field
    if field and is_setting(request, field) and len(spans) >= len(re.split(r",| and ", field.value)) > 1:
        raise Undetermined("it would leave the list empty")
    if any(_is_a_commitment(request, span) for span in spans) and not wording.says(_LOSES_NOTHING):
        raise CutsScope("removing it changes what is tested")
    summary = "removed " + ", ".join(quoted(plan.read(span).strip().lstrip("-| ")) for span in spans)
    yield PlanEdit(Category.TEXT_REMOVAL, summary, tuple(splice for span in spans for splice in cut(plan, span)))


def _is_a_commitment(request: EditRequest, span: Span) -> bool:
    """Whether the span is a whole goal, scenario or acceptance criterion."""
    plan = request.plan
    line = plan.number_at(span.start)
    if span.start != plan.start_of(line) and (request.field is None or span != request.field.span):
        return False
    section = plan.outline.section_at(line)
    if plan.is_yaml:
        return bool(re.search(r"^scenarios\[\d+\](?:\.\w*id)?$|acceptance_criteria\[", section))
    if section == "III":
        return bool(re.match(r"\s*[-*|] ", plan.line(line))) and "Priority" not in plan.line(line)
    promises = (*list_under(plan, "testing goals"), *list_under(plan, "acceptance criteria"))
    return any(item.first == line for item in promises)


def _mentioned_earlier(request: EditRequest, before: str, after: str) -> list[Span] | None:
    """What "it" is in '"foo" says nothing, drop it'."""
    wording, field = request.wording, request.field
    if pattern(r"\b(?:whole|entire) paragraph\b").search(before) and not pattern(_PART).search(before):
        return _whole(request, before)
    if request.quotations and not request.borrowed:
        return [span for text in request.quotations for span in _quoted(request, text)]
    marks = [mark for mark in re.findall(LITERAL, before) if request.on_lines(wording.unmask(mark))]
    if len(marks) > 1:
        raise Undetermined("it quotes more than one piece of the line, and does not say which goes")
    if pattern(_PART).search(before) or pattern(rf"\b(?:just|only|keep)\b[^.]*{_PART}").search(after):
        return named_part(request, before) or (_named(request, marks[0]) if marks else None)
    if marks and (about := pattern(rf"{marks[0]}(?: {_UNIT}\b)?").search(before)):
        return _named(request, about[0])
    if field and is_setting(request, field) and "," in field.value and not pattern(rf"\b{_UNIT}\b").search(before):
        named = [name for name in field.value.split(", ") if re.search(rf"\b{re.escape(name)}\b", before)]
        return list_member(request, named[0]) if len(named) == 1 else None
    if pattern(r"\b(?:this|these)(?! is\b)\b").search(before + wording.text[len(before) :][:30]) or not field:
        return _whole(request, before)
    return _unless_a_part(request, field, before)


def _unless_a_part(request: EditRequest, field: PlanField, before: str) -> list[Span] | None:
    """The whole line, unless the remark before "drop it" may be about only some of it."""
    subject = pattern(r"(?:^|[.:] )(the )?([^,.:\n]{2,40}?) (?:is|are|was|were|comes?|does\w*|has|isn't)\b").search(
        before
    )
    if subject and find(request.plan, subject[2], field.span):
        is_headword = markdown.plain(field.value).startswith(markdown.plain(subject[2])) and "," not in field.value
        return list_member(request, subject[2]) or (_whole(request, before) if is_headword else None)
    names_the_line = pattern(r"\b(?:line|row|bullet|item|entry|field|step|risk|scenario|goal|this)\b").search(before)
    has_parts = len(sentences(request.plan, field.span)) > 1 or (is_setting(request, field) and "," in field.value)
    is_in_doubt = (subject and subject[1]) or re.search(LITERAL, before) or (has_parts and before.strip())
    return None if is_in_doubt and not names_the_line else _whole(request, before)


def _named(request: EditRequest, thing: str) -> list[Span] | None:
    if pattern(r"\b(?:above|below|next|previous|other|around)\b").search(thing):
        return None
    if texts := [request.wording.unmask(mark) for mark in re.findall(LITERAL, thing)]:
        return _around_quotes(request, texts, " ".join(re.sub(LITERAL, " ", thing).replace(":", "").split()))
    if pattern(_WHOLE).fullmatch(thing) and thing.lower() not in ("one", "the one"):
        return _whole(request, thing) if not _may_be_a_part(request, thing) else None
    if word := pattern(r"the word (\w+)").fullmatch(thing):
        return _quoted(request, word[1])
    name = pattern(rf"(?:the|this) (?:whole |entire )?(.+) (?:{_UNIT}|{_LOOSE_UNIT})").fullmatch(thing)
    if name and request.on_lines(name[1]) and not pattern(_PART).search(thing):
        return list_member(request, name[1]) or _whole(request, thing)
    if pattern(r"th(?:is|at) (?:sentence|part|bit|text)").fullmatch(thing) and request.quotations:
        return _mentioned_earlier(request, "", "")
    members = [list_member(request, name) for name in re.split(r", | and ", thing)]
    return named_part(request, thing) or ([member[0] for member in members if member] if all(members) else None)


def _may_be_a_part(request: EditRequest, thing: str) -> bool:
    """A note or an example is a whole line only if the line is nothing else."""
    field = request.field
    if not field or field.is_placeholder or not pattern(rf"\b{_LOOSE_UNIT}$").search(thing) or "duplicate" in thing:
        return False
    is_labelled_so = markdown.plain(field.label) in markdown.plain(thing)
    return not is_labelled_so or bool(re.search(r" \(|e\.g\.|. Note", field.value))


def _around_quotes(request: EditRequest, texts: list[str], words: str) -> list[Span] | None:
    """`words` say whether the quotation is what goes, or only shows where that is."""
    field = request.field
    if field and (rest := pattern(r"(?:everything|all|the rest|the text|the part) (after|from|starting)").match(words)):
        place = _quoted(request, texts[0])[0]
        if rest[1].lower() == "after":
            return [Span(place.end, field.span.end - field.value.endswith("."))]
        return [Span(place.start, field.span.end)]
    if pattern(r"\bsentence\b").search(words):
        return (
            sentence_with(request, texts[0]) if request.on_lines(texts[0].rstrip(".… ")) else _quoted(request, texts[0])
        )
    if pattern(rf"\b{_UNIT}$").search(words) and len(texts) == 1:
        line = request.plan.number_at(_quoted(request, texts[0])[0].start)
        return _whole(request if line in request.numbers else replace(request, first=line, last=line), words)
    if not pattern(_JUST_THE_TEXT).fullmatch(words):
        return None
    return (texts == ["v"] and named_part(request, "v")) or [span for text in texts for span in _quoted(request, text)]


def _quoted(request: EditRequest, text: str) -> list[Span]:
    ends = re.split(r" ?(?:\.{3}|…) ?", text)
    if len(ends) == 2 and ends[0] and not request.on_lines(text):
        first = request.locate(ends[0])
        last = request.locate(ends[1]) if ends[1] else sentence_with(request, ends[0])
        places = [Span(first[0].start, last[0].end)] if first and last and first[0].start < last[0].end else []
    else:
        places = request.locate(text) or request.locate(text.rstrip(".,"))
    if not places:
        raise Undetermined(f"{quoted(text)} is not on the line")
    return places


def _whole(request: EditRequest, words: str) -> list[Span] | None:
    if not request.last:
        return None
    count = pattern(r"\b(?:these|those|the|all) (\d|two|three|four) ").search(words)
    wanted = ({"two": 2, "three": 3, "four": 4}.get(count[1].lower()) or int(count[1])) if count else 1
    if max(wanted, 1 + bool(pattern(r"\b(?:these|those|them)\b").search(words))) > len(request.numbers):
        raise Undetermined("it speaks of more lines than it is attached to")
    lines = _yaml_lines(request, words) if request.plan.is_yaml else _markdown_lines(request, words)
    return [request.plan.span(*lines)]


def _yaml_lines(request: EditRequest, words: str) -> tuple[int, int]:
    entry = yaml_tree.entry_at(request.plan, request.last)
    unit = pattern(r"\b(step|assertion|scenario|item|entry)\b").search(words)
    holders = [holder for holder in entry.lineage() if holder.is_item] if entry else []
    if unit and holders and request.first == request.last:
        holder = holders[-1] if unit[1].lower() == "scenario" else holders[0]
        return holder.first, holder.last
    return request.first, request.block[-1] if entry and entry.first >= request.first else request.last


def _markdown_lines(request: EditRequest, words: str) -> tuple[int, int]:
    plan, first, last = request.plan, request.first, request.last
    item = markdown.layout(plan).item_at(last)
    is_heading = re.match(r"#|\*\*[^*]+\*\*:?$", plan.line(first)) and not pattern(r"\b(?:heading|line)\b").search(
        words
    )
    if first == last and (is_heading or pattern(r"section\b").search(words.rpartition(".")[2])):
        raise Undetermined("removing a whole section is left to the author")
    if item and item.parent and first == last and ranks.is_scenario(plan, first):
        lines = ranks.scenario_lines(plan, first)
        is_only = lines == range(item.parent.own_last + 1, item.parent.last + 1)
        return item.parent.first if is_only else lines[0], lines[-1]
    if not item and pattern(r"\bparagraph\b").search(words):
        return markdown.layout(plan).paragraph_at(first)[0], request.block[-1]
    return first, request.block[-1] if item or pattern(r"\bnote\b").search(words) else last
