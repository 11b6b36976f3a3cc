"""Finds the lines that a comment was made on after the file has changed around them."""

from collections.abc import Sequence
from dataclasses import replace

from rapidfuzz.fuzz import ratio

from qflow.comments.classification import PlanComment

# The commented lines as they read when the comment was made, after a few lines that led up to them.
Anchor = tuple[str, ...]
CONTEXT_LINES = 6
_TELLING_LENGTH = 50


def anchor_at(lines: Sequence[str], first: int, last: int) -> Anchor:
    return tuple(lines[max(first - 1 - CONTEXT_LINES, 0) : last])


def anchor_in_hunk(hunk: str) -> Anchor:
    """GitHub cuts a comment's diff hunk off at the commented line."""
    return tuple(line[1:].rstrip("\r") for line in hunk.split("\n") if line.startswith(("+", " ")))


def find_anchor(lines: Sequence[str], anchor: Anchor, last: int, count: int = 1) -> int | None:
    """Where the `count` lines that ended at `last` end now; None if they changed or cannot be told from others."""
    wanted = list(anchor[-count:])
    context = anchor[-count - CONTEXT_LINES : -count][::-1]
    ends = [
        end
        for end, line in enumerate(lines, 1)
        if line == wanted[-1] and end >= count and list(lines[end - len(wanted) : end]) == wanted
    ]

    def likeness(end: int) -> float:
        """Nearer lines weigh more, since plans repeat short lines such as a priority under every scenario."""
        above = lines[max(end - count - len(context), 0) : end - count][::-1]
        weights = [1 / 2**distance for distance in range(len(context))]
        score = sum(weight * ratio(then, now) for weight, then, now in zip(weights, context, above, strict=False))
        return score / sum(weights) if context else 100

    is_short = len("".join(wanted).strip()) < _TELLING_LENGTH
    if is_short and context:
        # Elsewhere, a short line may be its twin in the next entry, unless it still follows the same line.
        ends = [end for end in ends if end == last or list(lines[end - count - 1 : end - count]) == [context[0]]]
    scores = {end: likeness(end) for end in ends}
    best = max(scores.values(), default=0)
    leaders = [end for end in ends if scores[end] == best]
    if best < 80 and (is_short or len(ends) != 1):
        return None
    return last if last in leaders else leaders[0] if len(leaders) == 1 else None


def follow(comment: PlanComment, anchor: Anchor, lines: Sequence[str]) -> PlanComment | None:
    """The comment at its present lines; None if those are gone."""
    if not anchor or comment.line is None:
        return comment
    count = max(comment.line - (comment.start_line or comment.line), 0) + 1
    last = find_anchor(lines, anchor, comment.line, count)
    return None if last is None else replace(comment, line=last, start_line=comment.start_line and last - count + 1)
