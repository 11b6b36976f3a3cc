"""Suggestion and diff blocks."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from rapidfuzz.fuzz import ratio

from qflow.comments.classification import Category
from qflow.comments.classify.body import CommentBody
from qflow.comments.edits import meaning
from qflow.comments.edits.ellipses import filled, has_gaps
from qflow.comments.edits.fields import field_at, rewrite
from qflow.comments.edits.plan_edit import PlanEdit, Undetermined, quoted
from qflow.comments.edits.plan_file import PlanFile
from qflow.comments.edits.presentation import as_presented
from qflow.comments.edits.request import EditRequest
from qflow.text.diffs import differences
from qflow.text.splices import Span, Splice

_MOST_CONTEXT = 20
_HEADER = re.compile(r"@@|diff --git |index [0-9a-f]+\.\.|(?:---|\+\+\+) \S|\\ No newline|\s*(?:\.{3}|…)\s*$")
_PIECE = re.compile(r"\[[ xX]\]|Tier \d|[\w.]*\w|\s+|.")


def read(request: EditRequest, body: CommentBody) -> PlanEdit:
    if withdrawal := request.prose.says("WITHDRAWAL"):
        raise Undetermined(f"{quoted(withdrawal)} leaves the request open")
    return meaning.checked(request, as_presented(request, body, _edit(request, body)))


def _edit(request: EditRequest, body: CommentBody) -> PlanEdit:
    if body.has_broken_fence:
        raise Undetermined("its block is not closed, or is cut short by a fence inside it")
    if len(set(body.suggestions)) > 1 or (not body.suggestions and len(set(body.diffs)) > 1):
        raise Undetermined("it offers more than one version")
    if body.diffs:
        # A diff names the text that it replaces, so it is still right when the lines have moved.
        try:
            return PlanEdit(Category.SUGGESTION, "applied the diff", tuple(_diff(request, body.diffs[0])))
        except Undetermined:
            if not body.suggestions or not _removes_these_lines(request, body.diffs[0]):
                raise
    return _suggestion(request, body.suggestions[0].split("\n")[:-1])


def repeat(request: EditRequest, original: PlanEdit) -> PlanEdit:
    """The same words changed on another line, where a block changed one run of words or deleted its lines."""
    if len(original.splices) != 1:
        raise Undetermined("the block that it refers to does not carry over to this line")
    splice = original.splices[0]
    if not splice.text:
        return _suggestion(request, [])
    old, new = _PIECE.findall(request.plan.text[splice.start : splice.end]), _PIECE.findall(splice.text)
    changes = differences(old, new)
    if not changes:
        raise Undetermined("the block that it refers to changes nothing")
    before = "".join(old[changes[0].old.start : changes[-1].old.stop])
    after = "".join(new[changes[0].new.start : changes[-1].new.stop])
    places = request.on_lines(before)
    if len(places) != 1 or request.plan.read(places[0]) != before:
        raise Undetermined("the block that it refers to does not carry over to this line")
    summary = f"replaced {quoted(before)} with {quoted(after)}"
    return PlanEdit(Category.SUGGESTION, summary, rewrite(request.plan, places[0], after))


def _suggestion(request: EditRequest, lines: list[str]) -> PlanEdit:
    plan = request.plan
    if not request.last:
        raise Undetermined("the suggestion is not attached to a line")
    if not "".join(lines).strip():
        return PlanEdit(Category.SUGGESTION, "deleted the lines", (plan.delete_lines(request.first, request.last),))
    old = plan.read(request.span)
    if has_gaps("\n".join(lines), old):
        lines = filled("\n".join(lines), old).split("\n")
    is_there = len(lines) >= len(request.numbers) and plan.text.startswith("\n".join([*lines, ""]), request.span.start)
    if is_there:
        return PlanEdit(Category.SUGGESTION, "applied the suggestion")
    _check_fit(request, lines)
    first, last = _widened(request, lines)
    doubt = "the suggestion repeats lines next to its own" * ((first, last) != (request.first, request.last))
    return PlanEdit(
        Category.SUGGESTION, "applied the suggestion", (plan.replace_lines(first, last, lines),), doubt=doubt
    )


def _widened(request: EditRequest, lines: list[str]) -> tuple[int, int]:
    """Takes in the neighbouring lines that a suggestion starts or ends with, which would else stand twice."""
    plan, first, last = request.plan, request.first, request.last
    own = plan.lines[first - 1 : last]
    sizes = range(1, min(len(lines), _MOST_CONTEXT))
    above = (size for size in sizes if lines[:size] == plan.lines[max(first - 1 - size, 0) : first - 1] != own[:size])
    below = (size for size in sizes if lines[-size:] == plan.lines[last : last + size] != own[-size:])
    first -= max((size for size in above if "".join(lines[:size]).strip()), default=0)
    # A new entry may end as the next one's neighbour does, so one short line proves nothing.
    return first, last + max((size for size in below if len("".join(lines[-size:]).strip()) > 20), default=0)


def _check_fit(request: EditRequest, lines: list[str]) -> None:
    """A suggestion that reads like some other line, and unlike its own, was made on an older version."""
    plan, text = request.plan, "\n".join(lines)
    own = ratio(text, plan.read(request.span))
    if len(lines) > 1 or len(text.strip()) < 25 or own >= 70:
        return
    suggested = field_at(PlanFile(plan.path, text), 1)
    if suggested and request.field and suggested.label and suggested.label == request.field.label:
        return
    twins = [number for number, line in enumerate(plan.lines, 1) if ratio(text, line) >= 88]
    if twins and set(twins).isdisjoint(request.numbers):
        raise Undetermined(f"the suggestion reads like line {twins[0]}, not like line {request.last}")


def _removes_these_lines(request: EditRequest, diff: str) -> bool:
    removed = [line[1:].strip() for line in diff.split("\n") if line.startswith("-")]
    return not removed or ratio("\n".join(removed), request.plan.read(request.span)) >= 70


def _diff(request: EditRequest, diff: str) -> Iterator[Splice]:
    hunks: list[list[str]] = [[]]
    for line in diff.rstrip("\n").split("\n"):
        if _HEADER.match(line):
            hunks.append([])
        else:
            hunks[-1].append(line if line.startswith(("+", "-", " ")) else f" {line}")
    changing = [hunk for hunk in hunks if any(line[0] != " " for line in hunk)]
    if not changing:
        raise Undetermined("the diff changes nothing")
    for hunk in changing:
        yield from _hunk(request, hunk)


def _hunk(request: EditRequest, hunk: list[str]) -> Iterator[Splice]:
    plan = request.plan
    old, new = ([line[1:] for line in hunk if line[0] != sign] for sign in "+-")
    if has_gaps("\n".join(new), "\n".join(old)):
        raise Undetermined("the diff leaves out some of the new text")
    if not old:
        if not request.last:
            raise Undetermined("the diff does not show where its lines go")
        if not _starts(plan, new):
            yield plan.insert_after(request.block[-1], new)
        return
    starts, done = _starts(plan, old), _starts(plan, new)
    here = [start for start in starts if start <= request.last and request.first < start + len(old)]
    if any(start in done for start in here or starts) and len(new) > len(old):
        return
    if len(here or starts) != 1 or (not here and any(start in request.numbers for start in done)):
        yield from _without_whole_lines(request, old, new, bool(done))
        return
    number = (here or starts)[0]
    indent = _shift(plan.lines[number - 1 :], old)
    removed, added = 0, list[str]()
    for line in [*hunk, " "]:
        if line[0] == "+":
            added.append(_shifted(line[1:], indent))
        elif line[0] == "-":
            removed += 1
        else:
            if removed or added:
                yield plan.replace_lines(number, number + removed - 1, added)
            number, removed, added = number + removed + 1, 0, []


def _without_whole_lines(request: EditRequest, old: list[str], new: list[str], done: bool) -> Sequence[Splice]:
    """People also write a diff of just the words that change."""
    places = request.on_lines(old[0].strip()) if len(old) == len(new) == 1 else []
    if len(places) == 1 and not request.on_lines(new[0].strip()):
        return rewrite(request.plan, Span(*places[0]), new[0].strip())
    if done:
        return ()
    raise Undetermined("the lines that the diff replaces are not in the plan, or are there more than once")


def _starts(plan: PlanFile, lines: list[str]) -> list[int]:
    """Spacing is ignored, since a hand-written diff rarely keeps it."""
    wanted = ["".join(line.split()) for line in lines]
    present = _unspaced(plan)
    firsts = (index for index, line in enumerate(present) if any(wanted) and line == wanted[0])
    return [index + 1 for index in firsts if present[index : index + len(wanted)] == wanted]


@lru_cache(maxsize=64)
def _unspaced(plan: PlanFile) -> list[str]:
    return ["".join(line.split()) for line in plan.lines]


def _shift(present: list[str], old: list[str]) -> int:
    line, written = next(pair for pair in zip(present, old, strict=False) if pair[1].strip())
    return (len(line) - len(line.lstrip())) - (len(written) - len(written.lstrip()))


def _shifted(line: str, indent: int) -> str:
    return " " * indent + line if indent > 0 and line else line.removeprefix(" " * -indent)
