"""Whether the prose that comes with a block puts it forward as the change to make."""

from dataclasses import replace

from qflow.comments.classify.body import CommentBody
from qflow.comments.edits.plan_edit import LIKELY, SURE, PlanEdit, Undetermined, quoted
from qflow.comments.edits.request import EditRequest
from qflow.comments.grammar.english import Prose, prose_of
from qflow.comments.grammar.orders import read_orders
from qflow.text.words import content_words

# Deeper in a sentence than this, "for example" is about that sentence and not about the block.
_EDGE = 6


def as_presented(request: EditRequest, body: CommentBody, edit: PlanEdit) -> PlanEdit:
    """A bare block is an order. With prose, the classifier has to read a request in it.

    It has to be sure of that, unless the words themselves propose something, find a fault or name what changes.
    """
    prose, lead_in = request.prose, prose_of(body.lead_in)
    if prose.is_only("COURTESY"):
        return edit
    edges = (lead_in.whole[:_EDGE], lead_in.whole[-_EDGE:])
    if words := next(filter(None, (lead_in.says("ILLUSTRATION", edge) for edge in edges)), ""):
        if not body.suggestions:
            raise Undetermined(f"{quoted(words)} says that the diff only illustrates")
        edit = edit.doubted(f"{quoted(words)} may mean that the block only illustrates")
    edit = edit.doubted("some of the comment is struck out" * ("~~" in prose.text))
    if _has_a_condition(lead_in):
        edit = edit.doubted("the block comes with a condition")
    orders = (order for order in read_orders(prose) if order.strength == "orders")
    is_proposed = bool(body.has_fix_fold or lead_in.says("PROPOSAL") or next(orders, None))
    if not (body.suggestions or is_proposed):
        edit = edit.doubted("it does not say that the diff is to be applied")
    if not (is_proposed or _is_english(request)):
        edit = edit.doubted("qflow could not read its prose")
    is_tied = is_proposed or prose.says("COMPLAINT") or _names_the_change(request, edit)
    return replace(edit, least_belief=LIKELY if is_tied else SURE)


def _has_a_condition(lead_in: Prose) -> bool:
    starts = (at.start for at, _ in lead_in.find("CONDITION") if not lead_in.has("IF_YOU_LIKE", at.start))
    return any(at == 0 or lead_in.has("PAUSE", at - 1) or lead_in.has("only", at - 1) for at in starts)


def _names_the_change(request: EditRequest, edit: PlanEdit) -> bool:
    old = " ".join(request.plan.text[splice.start : splice.end] for splice in edit.splices)
    changed = content_words(old) ^ content_words(" ".join(splice.text for splice in edit.splices))
    return not changed.isdisjoint(content_words(request.prose.text))


def _is_english(request: EditRequest) -> bool:
    """It has one of the language's small words, or at least half of its words are the plan's."""
    prose = request.prose
    said = [prose.tokens[at].text for at in prose.whole if prose.has("TEXT_WORD", at) and not prose.has("NAME", at)]
    is_marked = any(map(prose.says, ("SMALL_WORD", "NOT_A_SUBJECT", "OPENER", "COMPLAINT")))
    return is_marked or 2 * sum(map(request.is_known, said)) >= len(said)
