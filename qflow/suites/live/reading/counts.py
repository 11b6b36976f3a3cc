"""`Exactly 3 orders are listed`: by the items of the list, and by the page's own counters."""

import operator
from collections.abc import Sequence
from itertools import groupby

from qflow.suites.live.claim_checks import Aspect, Claim, ClaimResult, decided, undecided
from qflow.suites.live.labels import key_words
from qflow.suites.live.locate import KIND_ROLES
from qflow.suites.live.qualifiers import unaccounted
from qflow.suites.live.reading.messages import whole_of
from qflow.suites.live.reading.scene import Place, Scene
from qflow.suites.live.regions import ITEM_NOUNS, collections, furniture, innermost, main_items, texts_in
from qflow.suites.live.screen import FIELD_ROLES, Node, Screen
from qflow.suites.script.english import WORDS
from qflow.suites.script.forms import Captures, fit
from qflow.suites.script.targets import ElementKind, noun_of
from qflow.suites.script.tokens import TokenRun
from qflow.text.words import stem, words

_RELATIONS = {"AT_LEAST": operator.ge, "AT_MOST": operator.le, "OVER": operator.gt, "UNDER": operator.lt}
_ANYTHING = key_words(" ".join([*ITEM_NOUNS, "result record data matching search total found showing"]))
_KINDS = key_words("column tab option checkbox input field header")
_COUNTED_ROLES = KIND_ROLES | {ElementKind.TAB: {"tab"}, ElementKind.OPTION: {"option"}, ElementKind.FIELD: FIELD_ROLES}


def count_in(things: TokenRun) -> Captures | None:
    parts = fit("[LIMIT] [the|a] <number> <noun>", things)
    noun = parts["noun"] if parts else things
    is_plain = not noun.quotes and len(noun) < 4 and (WORDS["claims"] - {"matching", "active"}).isdisjoint(noun.keys)
    return parts if is_plain else None


def check_count(parts: Captures, scene: Scene, place: Place | None) -> ClaimResult:
    """With no number, none."""
    screen, noun = scene.screen, parts["noun"]
    number = (parts["number"].tokens[0].number or 0) if "number" in parts else 0
    compare = next((test for name, test in _RELATIONS.items() if name in parts), operator.eq)
    claim, wanted = Claim(Aspect.COUNT, None, str(number), parts.get("number", noun).span), key_words(noun.text)
    if not place:
        return undecided(claim, "cannot tell which items to count")
    counters = _counters(screen, wanted)
    stated = {value: node for node, value, said in counters if said == wanted and node.index in place.indices}
    items = items_of(screen, noun, place)
    # `3 open issues` needs the page to say that these are open.
    agreeing = [word for _, value, said in counters if value == len(items or ()) for word in said]
    sample = screen.around(items[0])[0] if items else next(iter(place.nodes), None)
    holder = next((part for part in screen.around(items[0]) if part.role == "table"), sample) if items else sample
    marks = [
        key_words(" ".join(mark for each in (item, *screen.below(item)[:3]) for mark in (*each.hints, ".")))
        for item in items or ()
    ]
    common = frozenset.intersection(*marks) if marks else ()
    if items is None or unaccounted(screen, noun.keys, holder, (*_ANYTHING, *_KINDS, *agreeing, *common)):
        if len(stated) != 1:
            return undecided(claim, "cannot tell which items to count")
        ((value, node),) = stated.items()
        return decided(claim, compare(value, number), f"the page says '{node.name}'", str(value), node)
    is_right = compare(len(items), number)
    if is_right and unaccounted(screen, place.about, holder, scene.done):
        return undecided(claim, f"the page lists {len(items)}, but nothing says “{' '.join(place.about)}”", holder)
    others = stated if is_right else [value for _, value, _ in counters]
    if others and any(compare(value, number) for value in others) != is_right:
        return undecided(claim, "the list and its counter differ")
    note = f"the page lists {len(items)}" + ("" if is_right else f", not {number}")
    return decided(claim, is_right, note, str(len(items)), next(iter(items), None) if is_right else None)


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


def items_of(screen: Screen, noun: TokenRun, place: Place) -> Sequence[Node] | None:
    kind = noun_of(noun)[1]
    if kind in _COUNTED_ROLES:
        is_bounded = len(place.nodes) < len(screen.nodes) or kind not in (ElementKind.CHECKBOX, ElementKind.FIELD)
        found = [node for node in place.nodes if node.role in _COUNTED_ROLES[kind]]
        if kind is ElementKind.TAB:
            found = found or [node for node in place.nodes if "tab" in node.heads and node.role != "generic"]
            bars = [[*tabs] for _, tabs in groupby(found, lambda node: node.ancestors[:-1])]
            bars = [tabs for tabs in bars if len(tabs) > 1] or bars
            return bars[0] if len(bars) == 1 else None
        found = [node for node in found if node.index not in furniture(screen)]
        # Whether a column of checkboxes counts is a matter of taste.
        is_clear = found and all(node.name or node.aliases for node in found)
        is_one_table = kind is not ElementKind.COLUMN or len({node.ancestors for node in found}) == 1
        return innermost(found) if is_bounded and is_clear and is_one_table else None
    sort = key_words(noun.keys[-1]) - _ANYTHING
    classed = [node for node in place.nodes if sort & {*map(stem, node.heads)} and len(texts_in(screen, node)) > 1]
    # The list of them often has the same class, in the plural.
    classed = innermost(node for node in classed if node.role in ("generic", "article") and not node.clickable)
    if len(classed) > 1 and len({node.ancestors for node in classed}) == 1:
        return classed
    lists = [(part, items) for part, items in collections(screen) if part.index in place.indices]
    named = [each for each in lists if key_words(noun.text) & key_words(" ".join(each[0].hints)) - _ANYTHING]
    tables = [each for each in lists if each[0].role in ("table", "grid")]
    return main_items((tables if noun.keys[-1].startswith("row") else named) or lists)
