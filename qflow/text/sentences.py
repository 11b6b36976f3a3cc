"""Finds where English sentences end."""

import re

from qflow.text.splices import Span

_ABBREVIATIONS = ("e.g.", "i.e.", "vs.", "cf.", "approx.", "incl.")
_OPENERS = "([*`\"“‘'"
_CODE_OR_GAP = re.compile(r"`[^`\n]{1,200}`|(?<=[.!?])(?P<gap>\s+)")


def sentence_spans(text: str, within: Span | None = None, *, any_case: bool = False) -> list[Span]:
    """Each sentence with its closing mark. With `any_case`, one may start in lower case, as in a hasty comment."""
    start, end = within or (0, len(text))
    spans = []
    for found in _CODE_OR_GAP.finditer(text, start, end):
        if found["gap"] and found.end() < end and not _ends_in_abbreviation(text, found.start()):
            following = text[found.end()]
            if any_case or following.isupper() or following in _OPENERS:
                spans.append(Span(start, found.start()))
                start = found.end()
    return [*spans, Span(start, end)]


def sentences(text: str, *, any_case: bool = False) -> list[str]:
    """With each run of white space made one space."""
    text = " ".join(text.split())
    return [text[start:end] for start, end in sentence_spans(text, any_case=any_case) if start < end]


def _ends_in_abbreviation(text: str, end: int) -> bool:
    return text[max(end - 12, 0) : end].split()[-1].lstrip(_OPENERS).lower() in _ABBREVIATIONS
