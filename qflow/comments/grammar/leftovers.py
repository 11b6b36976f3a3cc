"""Accounts for the words of a comment that are not its orders.

An edit is written only if each other clause is a courtesy or a plain statement, which can be a reason for the order but
cannot limit it. Conditions, hedges and requests are made with a closed set of small words, so a statement is known by
its shape and by having none of them.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, Protocol

from qflow.comments.grammar.english import Prose
from qflow.comments.grammar.intents import SetBox, SetRank, SetValue
from qflow.comments.grammar.orders import EditOrder


class PlanWords(Protocol):
    def is_known(self, text: str) -> bool:
        """Whether the plan has this word or quoted text."""

    def is_named_by(self, words: str) -> bool:
        """Whether each of these words is on the commented lines."""

    def is_named_in_block(self, words: str) -> bool:
        """The same, with the lines that are nested under them."""

    def labels_a_neighbour(self, word: str) -> bool:
        """Whether the word is in the label of a line nearby, and not on the commented ones."""


class Clause(NamedTuple):
    place: range
    # It is joined to its neighbour by "because", "so" or the like.
    is_a_cause: bool


def other_clauses(prose: Prose, orders: Sequence[EditOrder]) -> list[Clause]:
    """Without courtesies, such as "nit" and "please fix"."""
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


def offers_a_choice(prose: Prose, orders: Sequence[EditOrder]) -> bool:
    edges = (position for order in orders for position in (order.place.start - 1, order.place.stop))
    return any(prose.has("ALTERNATIVE", position) for position in edges)


def left_over(prose: Prose, orders: Sequence[EditOrder], plan: PlanWords) -> str:
    """The first words that are not understood, if there are any."""
    for clause in other_clauses(prose, orders):
        later = [order for order in orders if order.place.start >= clause.place.stop]
        texts = (prose.tokens[position].text for position in clause.place if prose.has("QUOTE", position))
        if (
            not _is_statement(prose, clause, plan)
            or _qualifies(prose, clause, follows_an_order=len(later) < len(orders))
            or any(_continues(prose, clause, order) for order in orders)
            or (not later and _leaves_it_bare(prose, clause, orders[-1], plan))
            or not all(map(plan.is_known, texts))
            or (later and (_governs(prose, clause, later[0], plan) or _points_away(prose, clause, later[0], plan)))
        ):
            return prose.read(clause.place)
    # In "thanks, team-storage", the name is who is spoken to.
    greeted = (order for order in orders if order.strength != "orders" and prose.has("GREETING", order.place.start - 2))
    return next((prose.tokens[order.place.start - 2].text for order in greeted), "")


def _continues(prose: Prose, clause: Clause, order: EditOrder) -> bool:
    """Whether the clause makes one thought with the order: "make it P0 and the release slips", "P2: nice to have"."""
    link = [token.word for token in prose.tokens[order.place.stop : clause.place.start]]
    if order.place.stop > clause.place.start or clause.is_a_cause:
        return False
    has_a_subject = prose.has("SUBJECT_WORD", clause.place[0]) or prose.has("IT_IS", clause.place[0])
    defines = len(link) == 1 and (link == [":"] or prose.has("DASH", order.place.stop)) and not has_a_subject
    return link in ([], ["and"], [",", "and"]) or (defines and order.strength != "orders")


def _leaves_it_bare(prose: Prose, clause: Clause, order: EditOrder, plan: PlanWords) -> bool:
    """A value by itself is an order only while the line is the topic, unlike in "P0. The decision is Pat's"."""
    opens_a_topic = prose.has("SENTENCE_END", clause.place.start - 1) and prose.has("the", clause.place.start)
    return order.strength != "orders" and opens_a_topic and not _is_about_the_line(prose, clause, plan)


def _qualifies(prose: Prose, clause: Clause, *, follows_an_order: bool) -> bool:
    # "Tick this and Upgrade" goes on with the order.
    goes_on = prose.has("and", clause.place.start - 1) and not _has_verb(prose, clause)
    # "It is not" denies what the order has just said.
    denies = prose.has("DENIAL", clause.place[-1])
    if follows_an_order and (goes_on or denies or prose.says("AFTERTHOUGHT", clause.place)):
        return True
    return bool(prose.says("QUALIFIER", clause.place) or prose.says("FURTHER_REQUEST", clause.place))


def _is_statement(prose: Prose, clause: Clause, plan: PlanWords) -> bool:
    first, last, complains = clause.place[0], clause.place[-1], bool(prose.says("COMPLAINT", clause.place))
    if prose.has("?", last + 1):
        # "Why is it ticked?" is a complaint. Any other question has an answer that the order may depend on.
        return prose.has("why", first) or (complains and not _has_verb(prose, clause))
    if prose.has("IT_IS", first) or (clause.is_a_cause and not prose.has("CONDITION", first)):
        return True
    if prose.has("NOT_A_SUBJECT", first) or prose.has("AUXILIARY", first):
        return False
    if first == last:
        return complains
    if _has_verb(prose, clause) or prose.has("SUBJECT_WORD", first) or prose.has("COMPLAINT", first):
        return True
    # A plural, or a verb that is not in its bare form, cannot open an order.
    inflected = [at for at in clause.place[:4] if prose.tokens[at].word.endswith(("s", "ed", "ing"))]
    if first not in inflected and prose.has("SUBJECT_WORD", first + 1):
        return False
    has_an_object = any(prose.has("SUBJECT_WORD", at + 1) and at < last for at in inflected)
    if has_an_object or complains or (first in inflected and prose.says("SMALL_WORD", clause.place)):
        return True
    # A fragment has to be in the plan's own words.
    return all(plan.is_known(prose.tokens[at].text) for at in clause.place if not prose.has("SMALL_WORD", at))


def _has_verb(prose: Prose, clause: Clause) -> bool:
    return bool(prose.says("AUXILIARY", clause.place))


def _governs(prose: Prose, clause: Clause, order: EditOrder, plan: PlanWords) -> bool:
    """Whether a clause before an order may be what the order's words belong to, as in "the bot says: drop it"."""
    between = range(clause.place.stop, order.place.start)
    is_a_sentence = _has_verb(prose, clause) or bool(prose.says("SUBJECT_WORD", clause.place[:3]))
    complains = bool(prose.says("COMPLAINT", clause.place))
    if not any(prose.has("SENTENCE_END", position) for position in between):
        link = [prose.tokens[position].word for position in between] or [prose.tokens[order.place.start].word]
        if prose.tokens[order.place.start - 1].word in ("and", "then") or (link[0] in (":", "(") and not complains):
            return True
    # "It", and a value by itself, take their subject from what was said before.
    says_it = prose.has("it", order.place.start) or prose.has("it's", order.place.start)
    if not says_it and (order.strength == "orders" or clause.is_a_cause):
        return False
    ends_in_a_value = prose.has("RANK", clause.place[-1]) or prose.has("NUMBER", clause.place[-1])
    return (is_a_sentence or ends_in_a_value) and not _is_about_the_line(prose, clause, plan)


def _points_away(prose: Prose, clause: Clause, order: EditOrder, plan: PlanWords) -> bool:
    """An order that names no place is about what was spoken of last, so that has to be the commented lines."""
    said, words = ({prose.tokens[at].word for at in place} for place in (order.place, clause.place))
    names_no_place = "it" in said or isinstance(order.intent, SetBox | SetRank)
    names_no_place |= isinstance(order.intent, SetValue) and not order.intent.subject
    # "Its goal is P0" only says where the value comes from.
    gives_value = any(not word.isalpha() and any(map(str.isdigit, word)) for word in said & words)
    if not names_no_place or gives_value or {"this", "here"} & said or prose.has("IT", clause.place[0]):
        return False
    if _brings_up_a_thing(prose, clause, plan):
        return True
    if {"this", "here"} & words:
        return False
    # A link or a ticket is a value's own name, but it is not what has a tier or a box.
    nouns = ("VALUE_NOUN",) * (not isinstance(order.intent, SetBox | SetRank))
    specific = [at for at in clause.place if not _is_general(prose, at, *nouns)]
    if any(plan.labels_a_neighbour(prose.tokens[at].text) for at in specific[:2]):
        return True
    named = [plan.is_named_in_block(prose.tokens[at].text) for at in _subject(prose, clause) if at in specific]
    # After "there is", nothing shows where the subject ends.
    return not (all(named) or ("there" in words and any(named)))


def _brings_up_a_thing(prose: Prose, clause: Clause, plan: PlanWords) -> bool:
    """As "I filed a bug" does, which "it" may then stand for. "Is a bug" only describes what was there."""
    first, texts = clause.place[0], (prose.tokens[at].text for at in clause.place)
    tickets = (text for text in texts if text.isupper() and text.partition("-")[2].isdigit())
    if not all(map(plan.is_named_in_block, tickets)):
        return True
    if prose.has("a", first) or prose.has("an", first):
        return bool(prose.says("UNIT", clause.place[:3]))
    articles = (at for at in clause.place[:-1] if prose.has("a", at) or prose.has("an", at))
    return not all(
        prose.has("DESCRIBING", at - 1) or plan.is_named_in_block(prose.tokens[at + 1].text) for at in articles
    )


def _is_general(prose: Prose, at: int, *nouns: str) -> bool:
    """Whether the word could be said of any line."""
    classes = ("SMALL_WORD", "UNIT", "TEXT_NOUN", "RANK_NAME", "PART", "COMPLAINT", *nouns)
    is_listed = any(prose.has(name, at) for name in classes) or prose.tokens[at].word.endswith("box")
    return is_listed and not prose.has("NUMBER", at)


def _subject(prose: Prose, clause: Clause) -> range:
    """Empty for a fragment or a general truth. Without an auxiliary, the verb is the first word to end in "s"."""
    first, rest = clause.place[0], clause.place[1:]
    word = prose.tokens[first].word
    if word in ("there", "there's"):
        return rest
    if word in ("a", "an") or word.endswith("ing"):
        return range(0)
    verbs = [at for at in rest if prose.has("AUXILIARY", at) or prose.has("SAY", at)]
    verbs = verbs or [at for at in rest[1:] if prose.has("THE", first) and prose.tokens[at].word.endswith("s")]
    subject = range(first, verbs[0] if verbs else first)
    # Without "the", only what is as short as a label can be one.
    return subject if prose.has("THE", first) or len(subject) <= 2 else range(0)


def _is_about_the_line(prose: Prose, clause: Clause, plan: PlanWords) -> bool:
    first = clause.place[0]
    if any(prose.has(name, first) for name in ("IT", "IT_IS", "RANK", "QUOTE", "COMPLAINT")):
        return True
    verb = next((place.start for place, _ in prose.find("AUXILIARY", clause.place)), first + 3)
    general = ("THE", "VALUE_NOUN", "TEXT_NOUN", "UNIT", "RANK_NAME", "QUOTE", "COMPLAINT")
    subject = (at for at in clause.place[: verb - first] if not any(prose.has(name, at) for name in general))
    return all(not prose.has("SMALL_WORD", at) and plan.is_named_by(prose.tokens[at].text) for at in subject)
