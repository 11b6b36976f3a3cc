"""Parts of a line that a reviewer names without quoting them: "the last sentence", "the parenthetical"."""

import re

from qflow.comments.edits import markdown
from qflow.comments.edits.fields import sentences
from qflow.comments.edits.request import EditRequest, find
from qflow.comments.edits.wording import pattern
from qflow.text.splices import Span

_ORDINALS = {"first": 0, "opening": 0, "1st": 0, "second": 1, "2nd": 1, "third": 2, "3rd": 2, "last": -1, "final": -1}
_KINDS = {
    r"parenthe\w+|parens|(?:part|bit|text|remark|note) in (?:the )?brackets": r"(?<= )\((?:[^()\n]|\([^()\n]*\))*\)",
    r"\b(?:html|template|the|this) comment\b": r"<!--(?s:.){0,4000}?-->",
    r"\btodos?\b": r"\b(?:TODO|FIXME)\b[^\n\"|]*",
    r"trailing (?:period|dot|full stop|comma|colon)": r"[.,:](?=\"?$| *\|)",
    r"^(?:the )?(?:leading )?v(?: prefix)?$": r"\bv(?=\d+\.\d)",
}


def named_part(request: EditRequest, words: str) -> list[Span] | None:
    plan = request.plan
    parts = sentences(plan, request.field.span) if request.field else []
    if ordinal := pattern(rf"\b({'|'.join(_ORDINALS)}) sentence\b").search(words):
        index = _ORDINALS[ordinal[1].lower()]
        # The paragraph's sentences are the line's only from the end of the paragraph that the line is at.
        first, last = markdown.layout(plan).paragraph_at(request.last)
        is_counted_here = request.last == (last if index < 0 else first)
        is_whole = len(parts) > max(index, 1) and (first == last or plan.read(parts[index]).endswith("."))
        return [parts[index]] if is_counted_here and is_whole else None
    if topic := pattern(r"\bsentence (?:about|on|mentioning) (?:the )?([\w -]+)").search(words):
        return sentence_with(request, topic[1])
    if pattern(r"\b(?:this|filler|template|boilerplate) sentence\b").search(words):
        is_wrapped = markdown.layout(plan).paragraph_at(request.last) != (request.last, request.last)
        return parts if len(parts) == 1 and not is_wrapped else None
    for name, shape in _KINDS.items():
        if pattern(name).search(words):
            found = list(re.compile(shape).finditer(plan.text, *request.span))
            return [Span(*found[0].span())] if len(found) == 1 else None
    return None


def sentence_with(request: EditRequest, text: str) -> list[Span] | None:
    parts = sentences(request.plan, request.field.span) if request.field else []
    holding = [part for part in parts if find(request.plan, text.rstrip(".… "), part)]
    return holding if len(holding) == 1 else None


def list_member(request: EditRequest, name: str) -> list[Span] | None:
    """Where a bare word stands as a whole member of a list, as pytest does in "pytest, fio"."""
    plan = request.plan
    places = find(plan, name, request.reach)
    if len(places) != 1:
        return None
    line = plan.span(plan.number_at(places[0].start))
    opens = re.search(r"(?:^\s*-|[,:\[|]\**|\band) ?[\"'`]?$", plan.text[line.start : places[0].start])
    closes = re.match(r"[\"'`]?(?:,| and |\]|\.?\s*\|?$)", plan.text[places[0].end : line.end])
    return places if opens and closes else None
