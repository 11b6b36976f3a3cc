"""`Exactly 3 orders are listed`: by the items of the list, and by the page's own counters."""

import operator
from collections.abc import Callable, Sequence

from qflow.suites.live.claim_checks import ClaimResult, decided, undecided
from qflow.suites.live.labels import key_words
from qflow.suites.live.locate import is_of_kind, topic_of
from qflow.suites.live.places import Place
from qflow.suites.live.reading.messages import whole_of
from qflow.suites.live.reading.scene import Scene
from qflow.suites.live.regions import ITEM_NOUNS, collections, furniture, innermost, main_items
from qflow.suites.live.screen import FIELD_ROLES, Node, Screen
from qflow.suites.live.terms import Aspect, Claim
from qflow.suites.script.english import WORDS
from qflow.suites.script.forms import Captures, fit
from qflow.suites.script.targets import ElementKind, noun_of
from qflow.suites.script.tokens import TokenRun
from qflow.text.words import words

_RELATIONS = {"AT_LEAST": operator.ge, "AT_MOST": operator.le, "OVER": operator.gt, "UNDER": operator.lt}
_ANYTHING = key_words(" ".join([*ITEM_NOUNS, "result record data matching search total found showing"]))
_COUNTED_ROLES = {ElementKind.COLUMN: "columnheader", ElementKind.TAB: "tab", ElementKind.OPTION: "option"}


def count_in(things: TokenRun) -> Captures | None:
    parts = fit("[LIMIT] [the|a] <number> <noun>", things)
    is_plain = parts and not parts["noun"].quotes and len(parts["noun"]) < 4
    return (
        parts
        if parts and is_plain and (WORDS["claims"] - {"matching", "active"}).isdisjoint(parts["noun"].keys)
        else None
    )


def check_count(parts: Captures, number: int, scene: Scene, place: Place) -> ClaimResult:
    screen, noun = scene.screen, parts["noun"]
    compare = next((test for name, test in _RELATIONS.items() if name in parts), operator.eq)
    claim = Claim(Aspect.COUNT, None, str(number), parts.get("number", noun).span)
    wanted = key_words(noun.text)
    counters = _counters(screen, wanted)
    stated = [(node, value) for node, value, said in counters if said == wanted and node.index in place.indices]
    items = items_of(screen, noun, place)
    if items is not None and not _is_unqualified(screen, wanted, counters, len(items)):
        items = None
    is_disputed = stated and not any(compare(value, number) for _, value in stated)
    if items is not None and compare(len(items), number) and not is_disputed:
        return decided(claim, True, f"the page lists {len(items)}", str(len(items)), next(iter(items), None))
    if items is not None and not any(compare(value, number) for value in (len(items), *(each[1] for each in counters))):
        return decided(claim, False, f"the page lists {len(items)}, not {number}", str(len(items)))
    return _by_counter(claim, stated, lambda value: compare(value, number), is_listed=items is not None)


def _by_counter(
    claim: Claim, stated: Sequence[tuple[Node, int]], is_right: Callable[[int], bool], *, is_listed: bool
) -> ClaimResult:
    if is_listed or len({value for _, value in stated}) != 1:
        return undecided(claim, "the list and its counter differ" if is_listed else "cannot tell which items to count")
    node, value = stated[0]
    return decided(claim, is_right(value), f"the page says '{node.name}'", str(value), node)


def _counters(screen: Screen, wanted: frozenset[str]) -> list[tuple[Node, int, frozenset[str]]]:
    """Short texts of one number and some of the noun's words: '3 Open', 'Orders (12)'."""
    found = []
    for node in {each.index: each for each in (whole_of(screen, node) for node in screen.nodes)}.values():
        parts = words(node.name) if len(node.name) < 40 else []
        numbers = [part for part in parts if part.isdecimal()]
        said = key_words(" ".join(part for part in parts if not part.isdecimal())) - (_ANYTHING - wanted)
        if len(numbers) == 1 and said and said <= wanted and "#" not in node.name:
            found.append((node, int(numbers[0]), said))
    return found


def _is_unqualified(
    screen: Screen, wanted: frozenset[str], counters: Sequence[tuple[Node, int, frozenset[str]]], listed: int
) -> bool:
    """Whether the list holds just what the words say. `3 open issues` needs the page to say that these are open."""
    agreeing = frozenset().union(*(said for _, value, said in counters if value == listed))
    nouns = key_words("column tab option checkbox input field header")
    return wanted <= topic_of(screen) | _ANYTHING | agreeing | nouns


def items_of(screen: Screen, noun: TokenRun, place: Place) -> Sequence[Node] | None:
    kind = noun_of(noun)[1]
    if kind in (*_COUNTED_ROLES, ElementKind.CHECKBOX, ElementKind.FIELD):
        is_bounded = len(place.nodes) < len(screen.nodes) or kind in _COUNTED_ROLES
        around = furniture(screen)
        found = [
            node
            for node in place.nodes
            if (node.role == _COUNTED_ROLES[kind] if kind in _COUNTED_ROLES else is_of_kind(node, kind))
            and (kind is not ElementKind.FIELD or node.role in FIELD_ROLES)
            and (kind is ElementKind.TAB or node.index not in around)
        ]
        # Whether a column of checkboxes counts is a matter of taste.
        is_clear = found and all(node.name or node.aliases for node in found)
        is_one_table = kind is not ElementKind.COLUMN or len({node.ancestors for node in found}) == 1
        return innermost(found) if is_bounded and is_clear and is_one_table else None
    lists = [(part, items) for part, items in collections(screen) if part.index in place.indices]
    named = [each for each in lists if key_words(noun.text) & key_words(" ".join(each[0].hints)) - _ANYTHING]
    tables = [each for each in lists if each[0].role in ("table", "grid")]
    return main_items((tables if noun.keys[-1].startswith("row") else named) or lists)
