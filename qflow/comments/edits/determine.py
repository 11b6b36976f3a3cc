"""The one edit that a comment determines, or the reason why it determines none."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations
from textwrap import dedent

from qflow.comments.classification import PlanComment
from qflow.comments.classify.body import CommentBody, read_body
from qflow.comments.edits import leftovers
from qflow.comments.edits.plan_edit import PlanEdit, Undetermined
from qflow.comments.edits.plan_file import PlanFile
from qflow.comments.edits.readers import additions, blocks, checkboxes, moves, removals, replacements, tiers, values
from qflow.comments.edits.request import EditRequest, find
from qflow.comments.edits.wording import MAX_PROSE, Wording
from qflow.text.splices import Span

MAX_OTHER_PLACES = 20
NEEDS_PROSE = "the comment does not give the new text"
# Each phrase goes to the first reader that can use it, so the most particular come first.
_READERS = (checkboxes.read, additions.read, tiers.read, replacements.read, removals.read, values.read, moves.read)


def determine(
    comment: PlanComment, plan: PlanFile, template: PlanFile | None = None, repeats: PlanComment | None = None
) -> PlanEdit:
    """`repeats` is the comment that this one says "ditto" to. Raises `Undetermined`."""
    body = read_body(comment.body)
    first, last = comment.start_line or comment.line or 0, comment.line or 0
    if not 0 <= first <= last <= len(plan.lines):
        raise Undetermined(f"the file has no line {last}" if first <= last else "its first line is after its last")
    if len(body.prose) > MAX_PROSE and not (body.suggestions or body.diffs):
        raise Undetermined("the comment is too long to be taken as one instruction")
    request = _request(body, plan, first, last, template)
    if body.suggestions or body.diffs:
        change: PlanEdit | None = blocks.read(request, body)
    else:
        change = _from_prose(request)
    if change is None and repeats is not None:
        if request.wording.says(r"\b(?:but|except|not|opposite|although|if|maybe)\b|n't"):
            raise Undetermined("it repeats an earlier comment with a difference")
        change = _again(repeats, plan, first, last)
    if change is None:
        raise Undetermined(NEEDS_PROSE)
    return _with_other_places(change, comment, body, plan)


def _request(body: CommentBody, plan: PlanFile, first: int, last: int, template: PlanFile | None = None) -> EditRequest:
    quotes = [quote for quote in body.quotes if len(quote) <= MAX_PROSE]
    quotations = tuple(quote for quote in quotes if find(plan, quote.rstrip(".… "), Span(0, len(plan.text))))
    attached = [*map(dedent, body.code), *(quote for quote in quotes if quote not in quotations)]
    return EditRequest(Wording(body.prose, attached), plan, first, last, quotations, template)


def _from_prose(request: EditRequest) -> PlanEdit | None:
    changes = [change for read in _READERS for change in read(request)]
    if not changes:
        return None
    change = _merged(changes)
    return change.leaving(leftovers.remainder(request, change))


def _merged(changes: Sequence[PlanEdit]) -> PlanEdit:
    if any(one.overlaps(other) for one, other in combinations(changes, 2)):
        raise Undetermined("it can be read as more than one edit to the same text")
    remakes = [change.remake for change in changes if change.remake]
    return PlanEdit(
        changes[0].kind,
        _listed(list(dict.fromkeys(change.summary for change in changes))),
        tuple(dict.fromkeys(splice for change in changes for splice in change.splices)),
        " ".join(dict.fromkeys(change.remainder for change in changes if change.remainder)),
        (lambda plan: _merged([remake(plan) for remake in remakes])) if len(remakes) == len(changes) else None,
    )


def _listed(summaries: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(summaries[:-1]), summaries[-1]]))


def _again(original: PlanComment, plan: PlanFile, first: int, last: int) -> PlanEdit | None:
    """What an earlier comment asks, asked of other lines."""
    body = read_body(original.body)
    request = replace(_request(body, plan, first, last), borrowed=True)
    if not (body.suggestions or body.diffs):
        return _from_prose(request) if len(body.prose) <= MAX_PROSE else None
    if original.path != plan.path:
        return None
    block = blocks.read(_request(body, plan, original.start_line or original.line or 0, original.line or 0), body)
    return blocks.repeat(request, block, plan)


def _with_other_places(change: PlanEdit, comment: PlanComment, body: CommentBody, plan: PlanFile) -> PlanEdit:
    """Follows "Also applies to" as far as the same edit fits."""
    left = []
    for index, (first, last) in enumerate(body.also):
        try:
            is_usable = index < MAX_OTHER_PLACES and 0 < first <= last <= len(plan.lines)
            other = _again(comment, plan, first, last) if is_usable else None
            if other is None:
                raise Undetermined(NEEDS_PROSE)
            change = _merged([change, other])
        except Undetermined:
            left.append(str(first))
    if not left:
        return change
    return change.leaving(f"It also applies to line {', '.join(left)}.")
