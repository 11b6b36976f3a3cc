"""Finds every reading of a comment's clauses as orders. An order fills its clause: it is never a few words of one."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, fields
from typing import Any, get_args, get_origin

from qflow.comments.grammar.english import STRENGTHS, OrderForm, Prose
from qflow.comments.grammar.intents import Intent, Phrase
from qflow.comments.grammar.templates import Slots, parse_template

_INTENTS = {intent.__name__: intent for intent in get_args(Intent)}
_OPENERS, _CLOSERS = parse_template("[OPENER+]"), parse_template("[CLOSER+]")


@dataclass(frozen=True)
class EditOrder:
    intent: Intent
    place: range
    # "orders" for a form that can only be an order, "terse" for one that is an order if nothing else is the topic,
    # and "hints" for one that is not an order by itself.
    strength: str
    # "file" or "line", if every occurrence there is meant.
    scope: str = ""
    is_hedged: bool = False
    is_a_question: bool = False

    @property
    def doubt(self) -> str:
        return "it is put as a possibility" if self.is_hedged else "it is put as a question" * self.is_a_question


def read_orders(prose: Prose) -> list[EditOrder]:
    """The likeliest first. Several may cover the same words, and the plan decides between them."""
    forms = prose.grammar.forms_within(prose.keys)
    found: dict[tuple[Intent, range], tuple[tuple[int, int, int], EditOrder]] = {}
    for start in filter(lambda position: _starts_a_clause(prose, position), prose.whole):
        for at, opening in reversed(prose.matcher.match(_OPENERS, start)):
            # A bare value after "and" is the end of a list, unless it is the second of "Tier 2 and P1".
            ends_a_list = prose.has("or", start - 1) or (prose.has("and", start - 1) and not prose.has("RANK", start))
            for rank, form in enumerate(forms if at < len(prose.tokens) else ()):
                if form.first_keys.isdisjoint(prose.tokens[at].keys) or (ends_a_list and form.strength != "orders"):
                    continue
                for end, slots in _endings(prose, form, at):
                    order = _order(prose, form, range(start, end), opening + slots)
                    key = (-len(order.place), STRENGTHS.index(form.strength), rank)
                    found.setdefault((order.intent, order.place), (key, order))
    return [order for _, order in sorted(found.values(), key=lambda pair: pair[0])]


def _starts_a_clause(prose: Prose, position: int) -> bool:
    follows_a_boundary = prose.has("PAUSE", position - 1) or prose.has("JOINT", position - 1)
    return position == 0 or follows_a_boundary or prose.has("ARROW", position) or prose.has("please", position)


def _endings(prose: Prose, form: OrderForm, start: int) -> Iterator[tuple[int, Slots]]:
    for at, slots in prose.matcher.match(parse_template(form.template), start):
        for end, closing in prose.matcher.match(_CLOSERS, at):
            # Words that follow a quotation or limit the order are left over, which makes the edit an offer.
            is_limited = prose.has("CONDITION", end) or (prose.has("RANK", end - 1) and prose.has("for", end))
            is_cut_short = form.strength == "orders" and (prose.has("QUOTE", end - 1) or is_limited)
            if end == len(prose.tokens) or is_cut_short or prose.has("CLAUSE_END", end):
                yield end, slots + closing


def _order(prose: Prose, form: OrderForm, place: range, slots: Slots) -> EditOrder:
    filled: dict[str, list[Any]] = defaultdict(list)
    for name, value in slots:
        filled[name].append(value if isinstance(value, str) else _phrase(prose, value))
    intent = _INTENTS[form.intent]
    values = {
        field.name: tuple(filled[field.name]) if get_origin(field.type) is tuple else filled[field.name][-1]
        for field in fields(intent)
        if filled[field.name]
    }
    is_a_question = _is_in_a_question(prose, place) and "polite" not in filled["tone"]
    scope, is_hedged = min(filled["scope"], default=""), "hedged" in filled["tone"]
    # "Jira says 2.9, please update" makes an order of a fact.
    is_a_fact = form.strength == "hints" or (form.strength == "terse" and bool(filled["subject"]))
    strength = "orders" if is_a_fact and _asks_to_fix(prose, place.stop) else form.strength
    return EditOrder(intent(**{**form.constants, **values}), place, strength, scope, is_hedged, is_a_question)


def _asks_to_fix(prose: Prose, start: int) -> bool:
    """Whether all that follows is "please fix" or the like."""
    rest = prose.whole[start:]
    return bool(prose.says("FIX_IT", rest)) and prose.is_only("FIX_IT", "COURTESY", within=rest)


def _phrase(prose: Prose, place: range) -> Phrase:
    if len(place) == 1:
        return Phrase(prose.tokens[place[0]].text, prose.has("QUOTE", place[0]))
    return Phrase(prose.read(place))


def _is_in_a_question(prose: Prose, place: range) -> bool:
    ends = (position for position in prose.whole[place.stop :] if prose.has("SENTENCE_END", position))
    return prose.has("?", next(ends, -1))
