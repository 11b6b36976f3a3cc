"""The one edit that a comment determines, or the reason why it determines none."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from textwrap import dedent
from typing import Any

from qflow.comments.classification import PlanComment
from qflow.comments.classify.body import CommentBody, read_body
from qflow.comments.classify.threads import adds_to_ditto
from qflow.comments.edits import blocks, meaning, seams
from qflow.comments.edits.plan_edit import LIKELY, PlanEdit, Undetermined, merged, quoted
from qflow.comments.edits.plan_file import PlanFile
from qflow.comments.edits.request import EditRequest
from qflow.comments.edits.resolve import additions, boxes, moves, removals, replacements, retags, values
from qflow.comments.edits.search import find
from qflow.comments.grammar import intents
from qflow.comments.grammar.english import Prose, prose_of
from qflow.comments.grammar.leftovers import left_over, offers_a_choice, other_clauses
from qflow.comments.grammar.orders import EditOrder, read_orders

# Longer prose is a discussion, not an instruction.
MAX_PROSE = 2000
MAX_OTHER_PLACES = 20
NEEDS_PROSE = "qflow could not read an exact edit from the comment"
_NO_ORDER = "it implies the edit and does not order it"
_RESOLVERS: dict[type, Callable[[EditRequest, Any], PlanEdit | None]] = {
    intents.AddText: additions.add_text,
    intents.InsertText: replacements.insert_text,
    intents.MoveBlock: moves.move_block,
    intents.Recase: replacements.recase,
    intents.RemoveText: removals.remove_text,
    intents.ReplaceText: replacements.replace_text,
    intents.Respell: replacements.respell,
    intents.RestorePart: moves.restore_part,
    intents.SetBox: boxes.set_box,
    intents.SetRank: retags.set_rank,
    intents.SetValue: values.set_value,
}


def determine(
    comment: PlanComment, plan: PlanFile, template: PlanFile | None = None, repeats: PlanComment | None = None
) -> PlanEdit:
    """`repeats` is the comment that this one says "ditto" to. Raises `Undetermined`."""
    body = read_body(comment.body)
    first, last = comment.start_line or comment.line or 0, comment.line or 0
    if not 0 <= first <= last <= len(plan.lines):
        raise Undetermined(f"the file has no line {last}" if first <= last else "its first line is after its last")
    if len(body.own_words) > MAX_PROSE and not body.has_block:
        raise Undetermined("the comment is too long to be taken as one instruction")
    request = _request(body, plan, first, last, template)
    edit = blocks.read(request, body) if body.has_block else _from_prose(request)
    if edit is None and repeats is not None and (edit := _again(repeats, plan, first, last)):
        edit = edit.doubted("it says more than that it repeats an earlier comment" * adds_to_ditto(body.own_words))
    if edit is None:
        raise Undetermined(NEEDS_PROSE)
    edit = edit.doubted("its prose is too long to be read whole" * (len(body.own_words) > MAX_PROSE))
    return _with_other_places(edit, comment, body, plan)


def _request(body: CommentBody, plan: PlanFile, first: int, last: int, template: PlanFile | None = None) -> EditRequest:
    quotes = [quote for quote in body.quotes if len(quote) <= MAX_PROSE]
    quotations = tuple(quote for quote in quotes if find(plan, quote.rstrip(".… ")))
    attached = [*map(dedent, body.code), *(quote for quote in quotes if quote not in quotations)]
    text = body.own_words[-MAX_PROSE:]
    prose = Prose(text, attached[0].strip("\n")) if len(attached) == 1 else prose_of(text)
    return EditRequest(prose, plan, first, last, quotations, template)


def _from_prose(request: EditRequest) -> PlanEdit | None:
    chosen = _resolved(request)
    if not chosen:
        return None
    prose, orders = request.prose, list(chosen)
    if withdrawal := prose.says("WITHDRAWAL"):
        raise Undetermined(f"{quoted(withdrawal)} leaves the request open")
    if offers_a_choice(prose, orders):
        raise Undetermined("it offers a choice")
    edit = merged(list(chosen.values()))
    left = left_over(prose, orders, request)
    outright = {splice for order in orders if order.strength == "orders" for splice in chosen[order].splices}
    # A loose reading of a comment that is not understood either is not worth a click.
    is_a_retag = all(isinstance(order.intent, intents.SetRank | intents.SetBox) for order in orders)
    if left and not (outright or is_a_retag or any(order.is_hedged for order in orders)):
        return None
    for order in orders:
        is_a_hint = order.strength == "hints" and not outright.issuperset(chosen[order].splices)
        edit = edit.doubted(order.doubt or _NO_ORDER * is_a_hint)
    edit = edit.doubted(left and f"qflow could not tell what {quoted(left)} means for the edit")
    if request.last and not _is_where_it_points(request, edit, orders):
        edit = edit.doubted("the text is not on the commented line")
    request = replace(request, is_outright=all(order.strength == "orders" for order in orders))
    edit = replace(edit, least_belief=LIKELY * bool(other_clauses(prose, orders)))
    return seams.fitted(request, meaning.checked(request, edit))


def _resolved(request: EditRequest) -> dict[EditOrder, PlanEdit]:
    """For each clause that is an order, the first reading that surely fits the plan, else the first that may."""
    chosen: dict[EditOrder, PlanEdit] = {}
    refusals: dict[range, Undetermined] = {}
    for order in read_orders(request.prose):
        rivals = [other for other in chosen if set(other.place).intersection(order.place)]
        if any(other.place != order.place or not chosen[other].doubt for other in rivals):
            continue
        # What is left of an order that was refused is not an order of its own.
        refused = (place for place in refusals if order.place.start in place)
        if any(place != order.place or order.strength != "orders" for place in refused):
            continue
        about = replace(
            request, before=range(order.place.start), scope=order.scope, is_outright=order.strength == "orders"
        )
        try:
            edit = _RESOLVERS[type(order.intent)](about, order.intent)
        except Undetermined as refusal:
            if about.is_outright:
                refusals.setdefault(order.place, refusal)
            continue
        if edit and not (rivals and edit.doubt):
            chosen = {other: chosen[other] for other in chosen if other not in rivals} | {order: edit}
    if refusals and not chosen:
        raise next(iter(refusals.values()))
    # "This is P2, make it P0" states a value on the way to its order, which makes that clause a reason.
    outright = [order for order in chosen if order.strength == "orders"]
    loose = [order for order in chosen if order not in outright and chosen[order].splices]
    changing = outright + [one for one in loose if not any(chosen[one].overlaps(chosen[other]) for other in outright)]
    changing = changing or list(chosen)
    return {order: chosen[order] for order in sorted(changing, key=lambda order: order.place.start)}


def _is_where_it_points(request: EditRequest, edit: PlanEdit, orders: Sequence[EditOrder]) -> bool:
    quoting = (intents.ReplaceText, intents.RemoveText)
    if not all(isinstance(order.intent, quoting) and order.scope != "file" for order in orders):
        return True
    return all(splice.start <= request.reach.end + 1 and request.reach.start <= splice.end for splice in edit.splices)


def _again(original: PlanComment, plan: PlanFile, first: int, last: int) -> PlanEdit | None:
    """What an earlier comment asks, asked of other lines."""
    body = read_body(original.body)
    request = replace(_request(body, plan, first, last), is_borrowed=True)
    if not body.has_block:
        return _from_prose(request) if len(body.own_words) <= MAX_PROSE else None
    if original.path != plan.path:
        return None
    block = blocks.read(_request(body, plan, original.start_line or original.line or 0, original.line or 0), body)
    repeated = replace(blocks.repeat(request, block), least_belief=block.least_belief or LIKELY)
    return meaning.checked(request, repeated).doubted(block.doubt)


def _with_other_places(edit: PlanEdit, comment: PlanComment, body: CommentBody, plan: PlanFile) -> PlanEdit:
    """Follows "Also applies to" as far as the same edit surely fits."""
    left = []
    for index, (first, last) in enumerate(body.also):
        try:
            is_usable = index < MAX_OTHER_PLACES and 0 < first <= last <= len(plan.lines)
            other = _again(comment, plan, first, last) if is_usable else None
            if other is None or (other.doubt and not edit.doubt):
                raise Undetermined(NEEDS_PROSE)
            edit = merged([edit, other])
        except Undetermined:
            left.append(str(first))
    return edit.leaving(f"It also applies to line {', '.join(left)}.") if left else edit
