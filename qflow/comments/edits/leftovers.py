"""What a comment says besides the phrases that were read as its edit.

Half of an edit is worse than none, since the comment would be reported as done. So the other words may give reasons,
but may not ask for anything more.
"""

import re
from collections.abc import Iterator

from qflow.comments.classification import Category
from qflow.comments.edits.plan_edit import CutsScope, PlanEdit, Undetermined, quoted
from qflow.comments.edits.ranks import PRIORITY, TIER
from qflow.comments.edits.request import EditRequest
from qflow.comments.edits.wording import LITERAL, pattern

_SUPPLIES_TEXT = (
    r"\b(?:add|append|write|say|state|put|use|replace|change|remove|drop|delete|insert|be|to|with)\b:? (?:\w+ ){0,2}$"
    r"|(?::|->) $"
)
_OTHER_PLACES = (
    r"\bhere and\b(?! (?:it|we|i|you)\b)|\bexcept\b|\bnew requirement\b"
    r"|\ball (?:\d|two|three|four|five|(?:of )?these|of them)\b"
    r"|\b(?:and|also|same|likewise|ditto)(?: (?:goes|applies|thing|fix|change))?"
    r" (?:(?:in|on|for|at|to|with) (?!this\b)|below|above|elsewhere|lines? \d|the (?:next|others?|rest)\b)"
)
_ONE_MORE = (
    r"(?:, |\band |\. )(?!here|this)(?:(?!(?:is|are|was|has|have|does|do|it)\b)[\w./-]+ ){1,5}(?:too|as well)\W*$"
)
_TWO_PLACES = r"\b(?:in|on|for|fix|change|update) both\b|\bboth (?:places|lines|rows)\b"
_ORDER = (
    r"\b(?:(?P<add>add|append|include|insert|list|link)|(?P<remove>remove|delete|drop|strip|cut|take)"
    r"|(?P<arrange>move|split|merge|fold|swap|renumber|reorder|combine)"
    r"|(?P<change>use|write|put|set|replace|change|update|fix|correct|rename|make|start|align|adjust)"
    r"|(?P<explain>explain|say|state|describe|give|reword|rewrite|rephrase|mention|clarify|justify|specify))\b"
)
_ELSEWHERE = r" (?:the |its |all )?(?:section|[IV]+\b|other|matching|corresponding|related|rest\b)"
_DENIAL = r"\b(?:(?:should|must|does|do|will|can|is|are) ?n[o']t|never)(?: be| always)? (?P<word>\w{5,})"
_JOINED = r"\b(?:and|also|then|plus)\b"
# An order that stands by itself may only sum up an edit of these kinds, as a bot's title does.
_SUMMED_UP = {"add": Category.MISSING_SCENARIO, "remove": Category.TEXT_REMOVAL, "arrange": Category.STRUCTURAL}
# A box, a tier or a priority is right whatever prose is asked for with it.
_SELF_CONTAINED = (Category.CHECKBOX_FIX, TIER.kind, PRIORITY.kind)


def remainder(request: EditRequest, change: PlanEdit) -> str:
    """What the author still has to write. Raises `Undetermined` if the edit may be only part of what is asked."""
    wording = request.wording
    _check_not_a_dispute(request, change)
    _check_texts_are_used(request, change)
    _check_places(request, change)
    orders = list(_further_orders(request, change))
    for order in orders:
        if change.kind not in _SELF_CONTAINED or order.lastgroup not in ("add", "explain"):
            raise Undetermined(f"it also asks to {quoted(wording.unmask(order[0] + wording.tail(order)))}")
    if orders:
        return "The comment asks for more than this."
    for more in wording.unclaimed(r"(?: it| this| the box)?,? and (?!(?:not|then|also|keep|leave)\b)\S+"):
        if wording.is_claimed(more.start() - 1, more.start()) and not wording.has_claim_in_clause(more):
            raise Undetermined("what it goes on to ask is not clear")
    return ""


def _check_not_a_dispute(request: EditRequest, change: PlanEdit) -> None:
    """A reviewer who denies what a requirement says is not correcting its wording."""
    is_a_requirement = request.section in ("I.1", "I.2") or "acceptance_criteria" in request.section
    if is_a_requirement and change.kind is not Category.MISSING_SCENARIO and change.kind not in _SELF_CONTAINED:
        for denial in request.wording.unclaimed(_DENIAL):
            if request.on_lines(denial["word"]):
                raise CutsScope("it changes what is required")


def _check_texts_are_used(request: EditRequest, change: PlanEdit) -> None:
    wording = request.wording
    for match in wording.statements(rf"{LITERAL}|(?<= -> )\w[\w.-]*\w"):
        text, before = wording.unmask(match[0]), wording.sentence(match)[0]
        if request.on_lines(text) or text[:70].strip() in change.summary:
            continue
        old = wording.unmask(before.removesuffix(" -> ").rpartition(" ")[2])
        if pattern(_SUPPLIES_TEXT).search(before) and (len(match[0]) == 1 or request.on_lines(old)):
            raise Undetermined(f"it is not clear where {quoted(text)} goes")
    if any(re.search(r"(?:\.{3}|…)\W*$|YYYY", splice.text) for splice in change.splices):
        raise Undetermined("it gives a pattern for the text, not the text")


def _check_places(request: EditRequest, change: PlanEdit) -> None:
    wording, plan = request.wording, request.plan
    # A change to a table cell's padding is not an edit of its own.
    edits = [splice for splice in change.splices if (splice.text + plan.text[splice.start : splice.end]).strip()]
    reached = {line for splice in edits for line in plan.numbers(splice)}
    if len(request.numbers) > 1 and reached.issuperset({request.first, request.last}):
        return
    is_short = len(edits) == 1 and wording.says(_TWO_PLACES)
    if is_short or any(next(wording.unclaimed(source), None) for source in (_OTHER_PLACES, _ONE_MORE)):
        raise Undetermined("it also speaks of places that it is not attached to")


def _further_orders(request: EditRequest, change: PlanEdit) -> Iterator[re.Match[str]]:
    wording = request.wording
    for order in wording.orders(_ORDER):
        is_a_remark = wording.lead(order).strip().lower() in ("i", "we", "you")
        if is_a_remark or wording.has_claim_in_clause(order):
            continue
        is_joined = pattern(_JOINED).search(wording.lead(order))
        if order.lastgroup == "change":
            sums_up = change.kind is not Category.TEXT_REMOVAL and not pattern(_ELSEWHERE).match(wording.tail(order))
        else:
            sums_up = change.kind is _SUMMED_UP.get(order.lastgroup or "")
        is_a_retag = change.kind in (TIER.kind, PRIORITY.kind) and pattern(r"tier|priority|\bP\d").search(
            wording.tail(order)
        )
        if is_joined or not (sums_up or is_a_retag):
            yield order
