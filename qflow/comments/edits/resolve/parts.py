"""Pieces of a line that a reviewer names without quoting them: "the last sentence", "the parenthetical"."""

import re

from qflow.comments.edits import markdown
from qflow.comments.edits.request import EditRequest
from qflow.comments.edits.search import find
from qflow.text.sentences import sentence_spans
from qflow.text.splices import Span

_ORDINALS = {"first sentence": 0, "second sentence": 1, "last sentence": -1}
_PATTERNS = {
    "parenthesis": r"(?<= )\((?:[^()\n]|\([^()\n]*\))*\)",
    "comment": r"<!--(?s:.){0,4000}?-->",
    "link text": r"(?<=\[)[^\[\]\n]+(?=\]\()",
    "todo": r"\b(?:TODO|FIXME)\b[^\n\"|]*",
    "final mark": r"\.(?=\"?$| *\|)",
    "v": r"\bv(?=\d+\.\d)",
}


def sentences_of(request: EditRequest) -> list[Span]:
    return sentence_spans(request.plan.text, request.field.span) if request.field else []


def named_part(request: EditRequest, part: str, holding: str = "") -> Span | None:
    """`holding` is text that tells one sentence from the others."""
    plan, found = request.plan, sentences_of(request)
    if part in _PATTERNS:
        found = [Span(*match.span()) for match in re.compile(_PATTERNS[part]).finditer(plan.text, *request.span)]
    elif part in _ORDINALS:
        index = _ORDINALS[part]
        # The paragraph's sentences are the line's only from the end of the paragraph that the line is at.
        first, last = markdown.layout(plan).paragraph_at(request.last)
        is_counted_here = request.last == (last if index < 0 else first) and len(found) > 1
        found = [found[index]] if is_counted_here and (first == last or plan.read(found[index]).endswith(".")) else []
    elif request.is_wrapped:
        found = [span for span in found if plan.read(span)[:1].isupper() and plan.read(span).endswith(".")]
    found = [span for span in found if not holding or find(plan, holding.rstrip(".… "), span)]
    return found[0] if len(found) == 1 else None


def list_member(request: EditRequest, name: str) -> Span | None:
    """Where a word stands as a whole member of a list, as jq does in "curl, jq"."""
    plan = request.plan
    places = find(plan, name, request.reach)
    if len(places) != 1:
        return None
    line = plan.span(plan.number_at(places[0].start))
    before = plan.text[line.start : places[0].start].rstrip("*\"'` ")
    after = plan.text[places[0].end : line.end].lstrip("\"'`")
    opens = before.strip() == "-" or before.endswith((",", ":", "[", "(", "|", " and"))
    return (
        places[0]
        if opens and (after.startswith((",", " and ", "]", ")", " —", " –")) or not after.strip(". |"))
        else None
    )
