"""Finds a reviewer's words in a plan."""

import re

from rapidfuzz.fuzz import ratio

from qflow.comments.edits.plan_file import PlanFile
from qflow.text.splices import Span

_SAME_CHARACTERS = {"'": "['’]", "’": "['’]", '"': r'\\?["“”]', "-": "[-–—]", "—": "[-–—]", "–": "[-–—]"}
_PIECE = re.compile(r"[^\W_]+|[^\s*`]")
_WORD = re.compile(r"[^\W_](?:[^\s*`|]*[^\W_])?\+?")
_MOST_RUNS = 20_000


def find(plan: PlanFile, text: str, within: Span | None = None, *, exact: bool = False) -> list[Span]:
    """Whole words. Failing an exact match, allows for what is lost when text is copied from the rendered page."""
    if not text.strip():
        return []
    start, end = within or (0, len(plan.text))
    places, at = [], plan.text.find(text, start, end)
    while at >= 0:
        places.append(Span(at, at + len(text)))
        at = plan.text.find(text, at + len(text), end)
    places = [place for place in places if _is_whole(plan.text, place)]
    pieces = [] if places or exact else _PIECE.findall(text)
    if pieces and max(pieces, key=len).lower() in plan.text[start:end].lower():
        loose = r"[\s*`]{0,12}".join(_SAME_CHARACTERS.get(piece, re.escape(piece)) for piece in pieces)
        matches = (Span(*match.span()) for match in re.compile(loose, re.IGNORECASE).finditer(plan.text, start, end))
        places = [place for place in matches if _is_whole(plan.text, place)]
    return places


def _is_whole(text: str, place: Span) -> bool:
    """Neither part of a word nor of a longer number. "1.2" does stand whole in "v1.2"."""
    before, after = text[max(place.start - 2, 0) : place.start].rjust(2), text[place.end : place.end + 2].ljust(2)
    is_version = text[place.start].isdigit() and before[1] == "v" and not before[0].isalnum()
    runs_back = (before[1].isalnum() and not is_version) or (before[1] == "." and before[0].isdigit())
    runs_on = after[0].isalnum() or (after[0] == "." and after[1].isdigit())
    return not (text[place.start].isalnum() and runs_back) and not (text[place.end - 1].isalnum() and runs_on)


def nearest(plan: PlanFile, text: str, within: Span, least: int) -> Span | None:
    """The one run of words that reads almost as `text` does, such as its misspelling."""
    words = list(_WORD.finditer(plan.text, *within))
    count = len(text.split())
    if len(words) * count > _MOST_RUNS:
        return None
    runs = [
        Span(word.start(), words[index + size - 1].end())
        for size in range(max(count - 2, 1), count + 3)
        for index, word in enumerate(words[: max(len(words) - size + 1, 0)])
    ]
    # A run that takes in a label, another cell or the next member of a list is not the text's twin.
    runs = [run for run in runs if all(plan.text.count(mark, *run) <= text.count(mark) for mark in ",:|")]
    scores = {run: ratio(plan.read(run).lower(), text.lower()) for run in runs}
    best = max(runs, key=scores.__getitem__, default=None)
    if best is None or scores[best] < least:
        return None
    rivals = (run for run in runs if (run.end <= best.start or run.start >= best.end))
    return None if any(scores[run] > scores[best] - 5 for run in rivals) else best


def is_in_address(plan: PlanFile, span: Span) -> bool:
    word = plan.text[max(span.start - 300, 0) : span.start].rpartition("\n")[2].rpartition(" ")[2].rpartition(")")[2]
    return "://" in word or "](" in word
