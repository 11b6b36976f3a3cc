"""Finds the element that a tester means, by role and label; or else the one that seems to have replaced it."""

from collections.abc import Collection, Iterable, Sequence
from enum import IntEnum
from itertools import pairwise
from typing import NamedTuple
from urllib.parse import urlsplit

from rapidfuzz import fuzz

from qflow.suites.live.labels import ALIKE, contains, keeps_figures, key_words, likeness, normal, tidy
from qflow.suites.live.regions import innermost, texts_in
from qflow.suites.live.screen import CLICK_ROLES, FIELD_ROLES, INPUT_ROLES, TICK_ROLES, Node, Screen
from qflow.suites.script.english import WORDS
from qflow.suites.script.targets import ElementKind, Target
from qflow.text.words import words

_ROLES = {
    ElementKind.FIELD: INPUT_ROLES,
    ElementKind.OPTION: TICK_ROLES | {"option", "menuitem"},
    ElementKind.HEADING: frozenset({"heading", "caption"}),
    ElementKind.COLUMN: frozenset({"columnheader"}),
    ElementKind.CHECKBOX: TICK_ROLES,
}
# Testers call a link that looks like a button a button, and the other way round.
CLICKABLE_KINDS = frozenset({ElementKind.CONTROL, ElementKind.BUTTON, ElementKind.LINK, ElementKind.TAB})
PLAIN_ROLES = frozenset({"text", "generic", "paragraph", "listitem", "cell", "strong", "group", "img", "term"})
_LISTS = frozenset({"dropdown", "drop-down", "dropdown list", "select", "selector", "picker", "menu", "filter"})
_LONGEST_LABEL, _LARGEST_GROUP = 200, 40


class Closeness(IntEnum):
    """How well an element's label fits the tester's words."""

    # The words describe it: `the comment box`.
    MEANING = 1
    # Its label goes on: 'Username' for 'Username or email'.
    START = 2
    # The same but for a count or a remark: 'Closed' for '1 Closed'.
    SAME = 3


class Located(NamedTuple):
    target: Target
    nodes: Sequence[Node]
    closeness: Closeness


def is_of_kind(node: Node, kind: ElementKind) -> bool:
    if kind in CLICKABLE_KINDS:
        return node.clickable or (kind is ElementKind.CONTROL and node.role in INPUT_ROLES | {"option"})
    if kind is ElementKind.IMAGE:
        return node.role == "img" or bool(node.heads & {"avatar", "logo", "img"})
    return node.role in _ROLES[kind] if kind in _ROLES else True


def matches(screen: Screen, target: Target) -> list[Node]:
    """The elements of the target's kind that have its label."""
    found = locate(screen, target, screen.nodes)
    return list(found.nodes) if found and found.closeness is Closeness.SAME else []


def locate(screen: Screen, target: Target, among: Sequence[Node]) -> Located | None:
    """The elements that fit best. Of nested ones, the most specific."""
    if target.kind is ElementKind.SELECTED:
        picked = [node for node in among if target.label in node.selectors]
        return Located(target, innermost(picked), Closeness.SAME) if picked else None
    if not _is_about_page(screen, target):
        return None
    label = normal(target.label)
    among = [node for node in among if node.named or node.role not in ("main", "navigation", "region")]
    same = [node for node in among if label in node.labels or label in node.short_labels]
    same = [node for node in same if keeps_figures(target.label, " ".join((node.name, *node.aliases)))]
    if found := _of_kind(screen, target, same):
        return Located(target, found, Closeness.SAME)
    if target.kind in (ElementKind.ANY, ElementKind.TEXT) or (target.about and not target.is_literal):
        described = target.kind is ElementKind.ANY and target.noun in _LISTS
        return _described(screen, target, among) if described or target.kind is ElementKind.IMAGE else None
    longer = [node for node in among if node.named and any(name.startswith(f"{label} ") for name in node.labels)]
    if found := _of_kind(screen, target, longer, strictly=True):
        return Located(target, found, Closeness.START)
    return _described(screen, target, among)


def _is_about_page(screen: Screen, target: Target) -> bool:
    """In `Issue Spout drips` a word is no part of the label only if the page is about it; else it may be."""
    others = key_words(" ".join(word for word in target.about if word not in WORDS["harmless"]))
    return target.is_literal or not others or others <= topic_of(screen)


def topic_of(screen: Screen) -> frozenset[str]:
    signs = [node.name for node in screen.nodes if node.role in ("heading", "columnheader", "caption", "term")]
    signs += [
        node.name for node in screen.nodes if node.clickable and ("selected" in node.states or "active" in node.heads)
    ]
    signs[:0] = [" ".join(node.hints) for node in screen.nodes if node.role == "main"]
    address = urlsplit(screen.url)
    return key_words(" ".join([screen.title, address.path, address.fragment, *signs[:30], "."]))


def _of_kind(screen: Screen, target: Target, named: list[Node], *, strictly: bool = False) -> list[Node]:
    kind = target.kind
    found = [node for node in named if is_of_kind(node, kind)]
    if kind is ElementKind.COLUMN:
        # A header that sorts has its controls' names in its own.
        found += [part for node in named for part in screen.around(node) if part.role == "columnheader"]
    elif kind is ElementKind.HEADING:
        found += [part for node in named for part in screen.around(node)[:2] if part.role == "heading" and not found]
    elif not found and kind in _ROLES:
        found = [
            field for node in named if node.text and (field := captioned(screen, node)) and is_of_kind(field, kind)
        ]
    if not found and not strictly:
        found = _stand_ins(screen, target, named)
    controls = [node for node in found if node.role in CLICK_ROLES | INPUT_ROLES]
    wanted = CLICK_ROLES if kind is ElementKind.CONTROL else {kind.value}
    chosen = [node for node in controls if node.role in wanted] if kind is ElementKind.TAB else []
    return (
        innermost({node.index: node for node in chosen or controls or found}.values())
        if (kind is not ElementKind.ANY)
        else _outermost_controls(found)
    )


def _outermost_controls(found: list[Node]) -> list[Node]:
    """A control rather than the text in it, and any other text rather than what is around it."""
    controls = {node.index for node in found if node.role in CLICK_ROLES | INPUT_ROLES | {"heading", "option"}}
    return innermost(node for node in found if controls.isdisjoint(node.ancestors))


def _stand_ins(screen: Screen, target: Target, named: list[Node]) -> list[Node]:
    """Markup need not say what an element is: a list may be a button, and a script can make any text clickable."""
    if target.kind is ElementKind.OPTION or target.noun in _LISTS:
        return [node for node in named if node.clickable]
    if target.kind in (ElementKind.FIELD, ElementKind.CHECKBOX):
        has_real = any(node.role in _ROLES[target.kind] for node in screen.nodes)
        return [node for node in named if node.role == "button" and not has_real]
    if target.kind is ElementKind.HEADING:
        return [node for node in named if node.heads & {"title", "header", "heading", "legend"} and not node.clickable]
    if target.kind is ElementKind.CONTROL and not renamed(screen, target, ()):
        return [node for node in named if node.role in PLAIN_ROLES]
    return []


def captioned(screen: Screen, caption: Node) -> Node | None:
    """The one field that a text stands with, where the markup does not join them."""
    if not {"heading", "option", "columnheader", *CLICK_ROLES, *INPUT_ROLES}.isdisjoint(
        node.role for node in (caption, *screen.around(caption)[:1]) if node is caption or node.role != "combobox"
    ):
        return None
    following = next((node for node in screen.siblings(caption) if node.index > caption.index), None)
    if following and following.role in INPUT_ROLES and not following.name:
        return following
    for part in screen.around(caption)[:3]:
        inside = screen.below(part)[:_LARGEST_GROUP]
        if fields := [node for node in (part, *inside) if node.role in INPUT_ROLES - {"listbox"}]:
            is_pair = len(fields) == 1 and len(texts_in(screen, part)) <= 5 + len(screen.below(fields[0]))
            return fields[0] if is_pair else None
    return None


def _described(screen: Screen, target: Target, among: Sequence[Node]) -> Located | None:
    """Words that are not meant as a label: all of them must be in the element's names or classes."""
    wanted = key_words(
        " ".join(word for word in target.label.split() if word.lower() not in WORDS["harmless"] | {"bar"})
    )
    said = target.label.lower().split()
    if (
        target.is_literal
        or not WORDS["claims"].isdisjoint(said)
        or (said[0] in ("the", "a", "an") and not target.label.islower())
    ):
        return None
    if target.kind is ElementKind.IMAGE:
        wanted |= key_words(target.noun) & {"avatar", "logo"}
    is_list = target.kind is ElementKind.FIELD and target.noun in _LISTS
    kind = ElementKind.CONTROL if target.kind is ElementKind.ANY or is_list else target.kind
    candidates = [node for node in among if is_of_kind(node, kind) and len(node.name) < _LONGEST_LABEL]
    if target.place and said in (["checkbox"], ["box"], ["toggle"], ["switch"]):
        boxes = [node for node in among if node.role in TICK_ROLES]
        return Located(target, boxes, Closeness.MEANING) if boxes else None
    spelt = key_words if not target.firm else lambda text: "".join(words(text))
    meant = wanted if not target.firm else spelt(target.label)
    found = [node for node in candidates if meant and any(spelt(label) == meant for label in node.labels)]
    # `the order` is not the link to all 'Orders'.
    found = [node for node in found if target.noun or said[-1].endswith("s") or not normal(node.name).endswith("s")]
    if not found and not target.firm and wanted and (target.noun or kind is ElementKind.FIELD):
        found = [node for node in candidates if wanted <= key_words(" ".join([*node.labels, *node.hints, "."]))]
        found = found or [node for node in candidates if node.role == "searchbox" and wanted == {"search"}]
    return Located(target, innermost(found), Closeness.MEANING) if found else None


def best_located(screen: Screen, targets: Iterable[Target], among: Sequence[Node]) -> Located | None:
    """The reading of a phrase that the page bears out best; of equals, the first."""
    found = (locate(screen, target, among) for target in targets)
    return max(filter(None, found), key=lambda each: each.closeness, default=None)


def mentions(screen: Screen, label: str, among: Iterable[Node]) -> list[Node]:
    """The texts in which the label stands, alone or among other words."""
    return innermost(
        node
        for node in among
        if node.role not in FIELD_ROLES
        and contains(node.name, label)
        and keeps_figures(label, node.name)
        and (node.named or any(child.role == "text" for child in screen.children(node)))
    )


def unmentioned(screen: Screen, kind: ElementKind, known: Collection[str]) -> list[Node]:
    """One element for each label of this kind that no case names."""
    by_label: dict[str, Node] = {}
    for node in screen.nodes:
        is_own = node.named and (node.role != "option" or kind is ElementKind.OPTION)
        is_out_of_place = (
            kind is ElementKind.BUTTON
            if node.role == "link"
            else kind in (ElementKind.COLUMN, ElementKind.HEADING, ElementKind.ANY)
        )
        if is_out_of_place and _is_in_navigation(screen, node):
            continue
        if is_own and 0 < len(node.name) < _LONGEST_LABEL and is_of_kind(node, kind) and normal(node.name) not in known:
            by_label.setdefault(normal(node.name), node)
    return list(by_label.values())


def _is_in_navigation(screen: Screen, node: Node) -> bool:
    return any(part.role == "navigation" for part in screen.around(node))


def renamed(screen: Screen, target: Target, known: Collection[str]) -> Node | None:
    """The one element whose label is plainly a rewording of the target's."""
    # On a whole page, something is bound to repeat a word of the label.
    candidates = [
        node for node in unmentioned(screen, target.kind, known) if not key_words(node.name) < key_words(target.label)
    ]
    if target.kind is ElementKind.ANY and not target.label.endswith("."):
        candidates = [node for node in candidates if not node.name.endswith(".")]
    scored = sorted(((likeness(target.label, node.name), node) for node in candidates), key=lambda pair: -pair[0])
    is_clear = scored and scored[0][0] >= ALIKE and (len(scored) == 1 or scored[1][0] < scored[0][0])
    return scored[0][1] if is_clear else None


def nearest_label(screen: Screen, target: Target, known: Collection[str]) -> str:
    """The closest label that the page has, however far off."""

    named = [node for node in screen.nodes if node.named]
    beside_known = {
        node.index
        for pair in pairwise(named)
        for node, neighbour in (pair, pair[::-1])
        if normal(neighbour.name) in known
    }

    def closeness(node: Node) -> float:
        is_taken = any(normal(part.name) in known for part in (node, *screen.below(node)))
        is_furniture = _is_in_navigation(screen, node) or (node.url.startswith("#") and "skip" in normal(node.name))
        return (
            2 * likeness(target.label, node.name)
            + fuzz.ratio(normal(target.label), normal(node.name)) / 100
            + 0.5 * (node.index in beside_known)
            + 0.25 * (node.role == target.kind)
            + 0.25 * any(part.role == "main" for part in screen.around(node))
            - 1.0 * (key_words(node.name) < key_words(target.label))
            - 1.5 * (is_taken and not contains(node.name, target.label))
            - 0.5 * is_furniture
        )

    nearest = max(unmentioned(screen, target.kind, ()), key=closeness, default=None)
    return tidy(nearest.name) if nearest else ""
