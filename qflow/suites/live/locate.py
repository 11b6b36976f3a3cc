"""Finds the element that a tester means, by role and label; or else the one that seems to have replaced it."""

import re
from collections.abc import Collection
from itertools import pairwise

from rapidfuzz import fuzz

from qflow.suites.live.labels import ALIKE, contains, key_words, likeness, normal, tidy
from qflow.suites.live.screen import CLICK_ROLES, FIELD_ROLES, TICK_ROLES, Node, Screen
from qflow.suites.live.terms import ElementKind, Target
from qflow.suites.live.wording.phrases import NOUN

_ROLES = {
    ElementKind.FIELD: FIELD_ROLES | TICK_ROLES,
    ElementKind.OPTION: TICK_ROLES | {"option", "menuitem"},
    ElementKind.HEADING: frozenset({"heading", "caption"}),
    ElementKind.COLUMN: frozenset({"columnheader"}),
    ElementKind.CHECKBOX: TICK_ROLES,
}
# Testers call a link that looks like a button a button, and the other way round.
CLICKABLE_KINDS = frozenset({ElementKind.CONTROL, ElementKind.BUTTON, ElementKind.LINK, ElementKind.TAB})
_LANDMARKS = {
    "header|top bar|banner": {"banner"},
    "footer": {"contentinfo"},
    "nav|navigation|navbar|menu|breadcrumbs?": {"navigation", "menu", "menubar"},
    "sidebar|side bar|rail": {"complementary", "navigation"},
    "dialog|modal|popup": {"dialog", "alertdialog"},
    "table|grid|list|results": {"table", "grid", "list", "listbox"},
    "toolbar": {"toolbar"},
    "dropdown": {"combobox", "listbox", "menu"},
    "main|content": {"main"},
}
PLAIN_ROLES = frozenset({"text", "generic", "paragraph", "listitem", "cell", "strong", "group", "img"})
_LONGEST_LABEL = 200


def is_of_kind(node: Node, kind: ElementKind) -> bool:
    if kind in CLICKABLE_KINDS:
        return node.clickable or (kind is ElementKind.CONTROL and (node.role in TICK_ROLES or node.role in FIELD_ROLES))
    return node.role in _ROLES[kind] if kind in _ROLES else True


def matches(screen: Screen, target: Target) -> list[Node]:
    """The elements of the target's kind that have exactly its label. Of nested ones, the most specific."""
    if target.kind is ElementKind.SELECTED:
        return list(dict(screen.selected).get(target.label, ()))
    label = normal(target.label)
    named = [node for node in screen.nodes if label in node.labels or _has_badge(node, label)]
    found = [node for node in named if is_of_kind(node, target.kind)]
    if not found and target.kind in (ElementKind.FIELD, ElementKind.CHECKBOX, ElementKind.OPTION):
        # File inputs, custom lists and switches are often buttons.
        found = [node for node in named if node.role == "button" and not _ROLES[target.kind] & _roles(screen)]
    if not found and target.kind is ElementKind.COLUMN:
        # A header that sorts has its controls' names in its own.
        found = [part for node in named for part in screen.around(node) if part.role == "columnheader"][:1]
    if not found and target.kind is ElementKind.CONTROL and not renamed(screen, target, ()):
        # A script can make any text clickable, and the page need not say so.
        found = [node for node in named if node.role in PLAIN_ROLES]
    controls = [node for node in found if node.role in CLICK_ROLES | FIELD_ROLES | TICK_ROLES]
    wanted = CLICK_ROLES if target.kind is ElementKind.CONTROL else {target.kind.value}
    own_role = [node for node in controls if node.role in wanted]
    return _innermost(own_role or controls or found)


def _roles(screen: Screen) -> set[str]:
    return {node.role for node in screen.nodes}


def _has_badge(node: Node, label: str) -> bool:
    return node.clickable and any(
        name.startswith(label + " ") and name[len(label) + 1 :].isdigit() for name in node.labels
    )


def mentions(screen: Screen, label: str) -> list[Node]:
    """Running text in which the label stands among other words. A control's label is never a part of one."""
    found = [
        node
        for node in screen.nodes
        if node.role not in FIELD_ROLES
        and not node.clickable
        and contains(node.name, label)
        and not any(
            (part.clickable or part.role == "heading") and contains(part.name, label) for part in screen.below(node)
        )
        and (node.named or node.role in PLAIN_ROLES | {"alert", "status"})
    ]
    return _innermost(found)


def _innermost(nodes: list[Node]) -> list[Node]:
    outer = {index for node in nodes for index in node.ancestors}
    return [node for node in nodes if node.index not in outer]


def in_place(screen: Screen, nodes: list[Node], place: str) -> list[Node] | None:
    """Those of `nodes` that stand in the named part of the page; None if that part cannot be identified."""
    if not place:
        return nodes
    quoted = re.search(r"""['"“‘](.+)['"”’]""", place)
    name = quoted[1] if quoted else re.sub(rf"^the |(?: {NOUN})+$", "", place, flags=re.IGNORECASE)
    if signs := [node for node in screen.nodes if node.named and normal(name) in node.labels]:
        parts = {part.index for sign in signs if (part := _part_led_by(screen, sign))}
    else:
        last_word = "" if quoted else place.lower().rpartition(" ")[2]
        roles = next((roles for words, roles in _LANDMARKS.items() if re.fullmatch(words, last_word)), set())
        parts = {node.index for node in screen.nodes if node.role in roles}
    return [node for node in nodes if parts & set(node.ancestors)] if parts else None


def _part_led_by(screen: Screen, sign: Node) -> Node | None:
    """The row, group or section that a caption or heading names: the nearest one that holds more than the sign."""
    if any(node.labels - sign.labels for node in screen.below(sign)):
        return sign
    return next((part for part in screen.around(sign) if any(n.labels - sign.labels for n in screen.below(part))), None)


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
