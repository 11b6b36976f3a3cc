"""Accounts for the words of a comment that are not its orders.

An edit is written only if each other clause is a courtesy or a plain statement, which can be a reason for the order but
cannot limit it. Conditions, hedges and requests are made with a closed set of small words, so a statement is known by
its shape and by having none of them.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from qflow.comments.grammar.english import Prose
from qflow.comments.grammar.orders import EditOrder

# Whether the plan has this word or quoted text.
IsKnown = Callable[[str], bool]


class Clause(NamedTuple):
    place: range
    # It is joined to its neighbour by "because", "so" or the like.
    is_a_cause: bool


def other_clauses(prose: Prose, orders: Sequence[EditOrder]) -> list[Clause]:
    """Without courtesies, such as "nit" and "thanks"."""
    taken = {position for order in orders for position in order.place}
    clauses = (_without_lead_in(prose, clause) for clause in _split(prose, taken))
    return [clause for clause in clauses if not prose.is_only("COURTESY", "FIX_IT", "JOINT", within=clause.place)]


def _split(prose: Prose, taken: set[int]) -> Iterator[Clause]:
    start, position, follows_cause = 0, 0, False
    while position <= len(prose.tokens):
        may_open_cause = position not in taken and (position == start or position - 1 in taken)
        cause_end = max((end for end, _ in prose.matcher.at("CAUSE", position) if may_open_cause), default=0)
        is_result = prose.has("RESULT", position) or prose.has("ARROW", position)
        is_pause = position in taken or position == len(prose.tokens) or prose.has("PAUSE", position)
        if is_pause or is_result or cause_end:
            leads_on = is_result or (prose.has(",", position) and prose.has("RESULT", position + 1))
            yield Clause(range(start, position), follows_cause or leads_on)
            start, follows_cause = max(cause_end, position + 1), bool(cause_end)
        position = max(start, position + 1)


def _without_lead_in(prose: Prose, clause: Clause) -> Clause:
    start = max((end for end, _ in prose.matcher.at("LEAD_IN", clause.place.start)), default=clause.place.start)
    return clause._replace(place=range(min(start, clause.place.stop), clause.place.stop))


def left_over(prose: Prose, orders: Sequence[EditOrder], is_known: IsKnown) -> str:
    """The first words that are not understood, if there are any."""
    for clause in other_clauses(prose, orders):
        later = [order for order in orders if order.place.start >= clause.place.stop]
        is_a_reason = _is_statement(prose, clause, is_known) and not _qualifies(prose, clause, len(later) < len(orders))
        # "Tick this and Upgrade" goes on with the order.
        is_a_reason &= (
            not prose.has("and", clause.place.start - 1) or _has_verb(prose, clause) or len(later) == len(orders)
        )
        texts = (prose.tokens[position].text for position in clause.place if prose.has("QUOTE", position))
        if not is_a_reason or not all(map(is_known, texts)) or (later and _governs(prose, clause, later[0])):
            return prose.read(clause.place)
    return ""


def offers_a_choice(prose: Prose, orders: Sequence[EditOrder]) -> bool:
    edges = (position for order in orders for position in (order.place.start - 1, order.place.stop))
    return any(prose.has("ALTERNATIVE", position) for position in edges)


def _qualifies(prose: Prose, clause: Clause, follows_an_order: bool) -> bool:
    names = ["QUALIFIER", "FURTHER_REQUEST", *["AFTERTHOUGHT"] * follows_an_order]
    return any(prose.says(name, clause.place) for name in names)


def _is_statement(prose: Prose, clause: Clause, is_known: IsKnown) -> bool:
    first, last = clause.place[0], clause.place[-1]
    if prose.has("?", last + 1):
        # "Why is it ticked?" is a complaint. Any other question has an answer that the order may depend on.
        return prose.has("why", first) or (not _has_verb(prose, clause) and bool(prose.says("COMPLAINT", clause.place)))
    if clause.is_a_cause and not prose.has("CONDITION", first):
        return True
    if prose.has("NOT_A_SUBJECT", first) or prose.has("AUXILIARY", first) or prose.has("ALTERNATIVE", first):
        return False
    if _has_verb(prose, clause) or prose.has("SUBJECT_WORD", first) or prose.has("COMPLAINT", first):
        return len(clause.place) > 1 or prose.has("COMPLAINT", first)
    # A plural, or a verb that is not in its bare form, cannot open an order.
    inflected = [at for at in clause.place[:4] if prose.tokens[at].word.endswith(("s", "ed", "ing"))]
    if first not in inflected and prose.has("SUBJECT_WORD", first + 1):
        return False
    has_an_object = any(prose.has("SUBJECT_WORD", at + 1) and at < last for at in inflected)
    if (
        has_an_object
        or prose.says("COMPLAINT", clause.place)
        or (first in inflected and prose.says("SMALL_WORD", clause.place))
    ):
        return True
    # A fragment has to be in the plan's own words.
    words = (prose.tokens[at].text for at in clause.place if not prose.has("SMALL_WORD", at))
    return len(clause.place) > 1 and all(map(is_known, words))


def _has_verb(prose: Prose, clause: Clause) -> bool:
    return bool(prose.says("AUXILIARY", clause.place))


def _governs(prose: Prose, clause: Clause, order: EditOrder) -> bool:
    """Whether a clause before an order may be what the order's words belong to, as in "the bot says: drop it"."""
    between = range(clause.place.stop, order.place.start)
    complains = bool(prose.says("COMPLAINT", clause.place))
    if not any(prose.has("SENTENCE_END", position) for position in between):
        link = [prose.tokens[position].word for position in between] or [prose.tokens[order.place.start].word]
        if "and" in link or "then" in link or (link[0] in (":", "(") and not complains):
            return True
    if order.strength == "orders" or clause.is_a_cause or complains:
        return False
    first = clause.place[0]
    is_about_the_line = prose.has("IT", first) or prose.has("RANK", first) or prose.has("QUOTE", first)
    ends_in_a_value = prose.has("RANK", clause.place[-1]) or prose.has("NUMBER", clause.place[-1])
    is_a_sentence = _has_verb(prose, clause) or bool(prose.says("SUBJECT_WORD", clause.place))
    return not is_about_the_line and (is_a_sentence or ends_in_a_value)
