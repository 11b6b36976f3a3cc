"""Which part of a page some words mean: `the footer`, `the Stats section`, `the 'Assam' row`."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from qflow.suites.live.labels import key_words
from qflow.suites.live.locate import Closeness, best_located, mentions, topic_of
from qflow.suites.live.regions import (
    ITEM_NOUNS,
    LAYOUT,
    REGION_NOUNS,
    VIEWPORT_HEIGHT,
    VIEWPORT_WIDTH,
    column_of,
    contents,
    furniture,
    item_of,
    led_by,
    nth_item,
    regions,
)
from qflow.suites.live.screen import Node, Screen
from qflow.suites.script.english import ENGLISH, WORDS
from qflow.suites.script.forms import fit
from qflow.suites.script.targets import ElementKind, Target, noun_of, targets_in
from qflow.suites.script.tokens import TokenRun
from qflow.text.words import vocabulary

_WHOLE, _LOOSE = vocabulary(LAYOUT["whole"]), vocabulary(LAYOUT["loose"])
_SIDES: dict[str, Callable[[Node], bool]] = {
    "top": lambda node: node.box.y < VIEWPORT_HEIGHT / 3,
    "bottom": lambda node: node.box.y > VIEWPORT_HEIGHT / 2,
    "left": lambda node: node.box.x < VIEWPORT_WIDTH / 2,
    "right": lambda node: node.box.x + node.box.width > VIEWPORT_WIDTH / 2,
}
_SIDE = "[the] top|bottom|upper|left|right|top-right|top-left [left|right] [corner|side] [of <whole>]"
_SPELLINGS = {"top bar": "header", "side bar": "sidebar", "side panel": "sidebar", "navigation bar": "navigation"}


@dataclass(frozen=True)
class Place:
    nodes: Sequence[Node]
    # Whether its bounds are known, so that what stands outside it is surely not in it.
    is_sure: bool = False

    @cached_property
    def indices(self) -> frozenset[int]:
        return frozenset(node.index for node in self.nodes)

    def within(self, other: "Place") -> "Place":
        return Place([node for node in self.nodes if node.index in other.indices], self.is_sure)


def place_of(screen: Screen, words: TokenRun, expand: Callable[[str], str]) -> Place | None:
    """None if the page has no such part, or it cannot be told which."""
    words = words[1:] if len(words) > 1 and words.keys[0] in ("the", "this", "that", "a", "an") else words
    if (side := fit(_SIDE, words)) is not None:
        whole = place_of(screen, side["whole"], expand) if "whole" in side else Place(screen.nodes)
        tests = [test for name, test in _SIDES.items() if name in " ".join(words.keys[:2]).replace("upper", "top")]
        return whole and Place([node for node in whole.nodes if all(test(node) for test in tests)])
    if (parts := fit("<inner> IN|NEAR <outer>", words)) and not _named(screen, words, expand):
        inner, outer = (place_of(screen, parts[name], expand) for name in ("inner", "outer"))
        if inner and outer and "IN" in parts and parts["IN"].keys != ("for",):
            return inner.within(outer)
        if inner and outer and "NEAR" in parts:
            return inner
    if words.keys[0] in ENGLISH["ordinals"] and len(words) == 2 and words.text.islower() | (not words.span[0]):
        item = nth_item(screen, ENGLISH["ordinals"][words.keys[0]])
        return Place((item, *screen.below(item)), is_sure=True) if item else None
    noun = _SPELLINGS.get(" ".join(words.keys[-2:]), words.keys[-1])
    is_plain = WORDS["claims"].isdisjoint(words.keys) and not any(token.is_literal for token in words.tokens)
    if noun in _WHOLE and is_plain:
        return Place(screen.nodes, is_sure=True)
    if noun in REGION_NOUNS:
        return _region(screen, words, REGION_NOUNS[noun], expand, is_plain=is_plain)
    if named := _named(screen, words, expand):
        return named
    if is_plain and noun not in _LOOSE and (marked := contents(screen, (n for n in screen.nodes if noun in n.heads))):
        return Place([node for node in screen.nodes if node.index in marked])
    has_name = any(token.start and token.text[:1].isupper() for token in words.tokens)
    if (noun in _LOOSE or key_words(words.text) <= topic_of(screen)) and is_plain and not has_name:
        around = furniture(screen) | (_echoes(screen) if noun in ("list", "results") else frozenset())
        return Place([node for node in screen.nodes if node.index not in around])
    return None


def _echoes(screen: Screen) -> frozenset[int]:
    """`Results for tea` is no result."""
    lines = (node for node in screen.nodes if len(node.name) < 120 and "for" in node.name.split())
    found = (node for node in lines if key_words(node.name) & key_words("result search match"))
    return contents(screen, (node for node in found if not any(each.role == "link" for each in screen.below(node))))


def _region(
    screen: Screen, words: TokenRun, name: str, expand: Callable[[str], str], *, is_plain: bool
) -> Place | None:
    parts = regions(screen, name)
    if name == "menu":
        # `this menu` is the one that is open.
        parts = [part for part in parts if part.role in ("menu", "listbox") and not _is_shut(screen, part)] or parts
    wanted = key_words(" ".join(expand(token.text) for token in words.tokens[:-1]))
    titled = [part for part in parts if wanted and wanted <= key_words(" ".join([part.name, *part.hints, "."]))]
    if not titled and not is_plain:
        return _named(screen, words, expand)
    is_sure = name in ("dialog", "table") or all(part.role != "generic" for part in parts)
    inside = contents(screen, titled or parts)
    return Place([node for node in screen.nodes if node.index in inside], is_sure) if inside else None


def _is_shut(screen: Screen, menu: Node) -> bool:
    return not any(node.role.startswith(("menuitem", "option")) for node in screen.below(menu))


def _named(screen: Screen, words: TokenRun, expand: Callable[[str], str]) -> Place | None:
    """The part that one of the page's own names leads."""
    is_loose = len(words) > 1 and words.keys[-1] in _LOOSE | ITEM_NOUNS and not noun_of(words)[0]
    targets = [*targets_in(words), *(targets_in(words[:-1]) if is_loose else ())]
    signs = [_as_sign(each, expand) for each in targets if not each.place]
    around = furniture(screen)
    found = best_located(screen, signs, [node for node in screen.nodes if node.index not in around])
    found = found or best_located(screen, signs, screen.nodes)
    if found and found.closeness is Closeness.SAME:
        target, nodes = found.target, list(found.nodes)
    else:
        target = next((each for each in signs if each.is_literal and each.noun in ITEM_NOUNS), Target(""))
        nodes = mentions(screen, target.label, screen.nodes)
    if target.noun not in ITEM_NOUNS:
        nodes = [node for node in nodes if not node.clickable] or nodes
    inside: set[int] = set()
    is_sure = True
    for node in nodes:
        header = next((part for part in (node, *screen.around(node)) if part.role == "columnheader"), None)
        item = None if node.role == "heading" and target.noun not in ITEM_NOUNS else item_of(screen, node)
        if header or item:
            inside |= contents(screen, column_of(screen, header) if header else filter(None, [item]))
        else:
            inside |= {each.index for each in led_by(screen, node)}
            is_sure = False
    return Place([node for node in screen.nodes if node.index in inside], is_sure) if nodes else None


def _as_sign(target: Target, expand: Callable[[str], str]) -> Target:
    kind = target.kind if target.kind is ElementKind.COLUMN else ElementKind.ANY
    return replace(target, label=expand(target.label).removesuffix("'s" * (target.noun in ITEM_NOUNS)), kind=kind)
