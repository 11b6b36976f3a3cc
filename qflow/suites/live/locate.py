"""Finds the element that a tester means, by role and label; or else the one that seems to have replaced it."""

from collections.abc import Collection, Iterable, Sequence
from enum import IntEnum
from typing import NamedTuple

from rapidfuzz import fuzz

from qflow.suites.live.labels import ALIKE, contains, keeps_figures, key_words, likeness, normal
from qflow.suites.live.qualifiers import is_called, topic_of, unaccounted
from qflow.suites.live.regions import contents, furniture, innermost, regions, texts_in
from qflow.suites.live.screen import CLICK_ROLES, FIELD_ROLES, INPUT_ROLES, TICK_ROLES, Node, Screen
from qflow.suites.script.english import WORDS
from qflow.suites.script.targets import ElementKind, Target
from qflow.text.words import words

KIND_ROLES = {
    ElementKind.FIELD: INPUT_ROLES,
    ElementKind.OPTION: TICK_ROLES | {"option", "menuitem"},
    ElementKind.HEADING: frozenset({"heading", "caption"}),
    ElementKind.COLUMN: frozenset({"columnheader"}),
    ElementKind.CHECKBOX: TICK_ROLES,
}
CLICKABLE_KINDS = frozenset({ElementKind.CONTROL, ElementKind.BUTTON, ElementKind.LINK, ElementKind.TAB})
PLAIN_ROLES = frozenset({"text", "generic", "paragraph", "listitem", "cell", "strong", "group", "img", "term"})
_LISTS = frozenset({"dropdown", "drop-down", "dropdown list", "select", "selector", "picker", "menu", "filter"})
_TITLES = frozenset({"title", "titlebar", "header", "heading", "legend"})
_IN_FIELD = INPUT_ROLES | {"option"}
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
    """Loosely: a step that names a link will do with a button. `qualifiers.is_called` is stricter."""
    if kind in CLICKABLE_KINDS:
        return node.clickable or (kind is ElementKind.CONTROL and node.role in INPUT_ROLES | {"option"})
    if kind is ElementKind.IMAGE:
        return node.role == "img" or bool(node.heads & {"avatar", "logo", "img"})
    return node.role in KIND_ROLES[kind] if kind in KIND_ROLES else True


def closest(found: Iterable[Located | None]) -> Located | None:
    """Of equals, the first."""
    return max(filter(None, found), key=lambda each: each.closeness, default=None)


def locate(screen: Screen, target: Target, among: Sequence[Node]) -> Located | None:
    """The elements that fit best. Of nested ones, the most specific."""
    if target.kind is ElementKind.SELECTED:
        picked = [node for node in among if target.label in node.selectors]
        return Located(target, innermost(picked), Closeness.SAME) if picked else None
    label, is_cut = normal(target.label), bool(target.about) and not target.is_literal
    among = [node for node in among if node.named or node.role not in ("main", "navigation", "region")]
    same = [node for node in among if label in node.labels or label in node.short_labels]
    same = [node for node in same if keeps_figures(target.label, " ".join((node.name, *node.aliases)))]
    if is_cut:
        # In `Issue Spout drips`, a word is no part of the label only if the page has it elsewhere.
        same = [node for node in same if not unaccounted(screen, target.about, node)]
        is_common = target.label.islower()
        same = [node for node in same if target.label in node.name or not is_common or _is_caption(screen, node)]
    if found := _of_kind(screen, target, same) or _stand_ins(screen, target, same):
        return Located(target, found, Closeness.SAME)
    if is_cut or (target.kind in (ElementKind.ANY, ElementKind.TEXT) and target.noun not in _LISTS):
        return None
    longer = [node for node in among if node.named and any(name.startswith(f"{label} ") for name in node.labels)]
    if target.kind is not ElementKind.ANY and (found := _of_kind(screen, target, longer)):
        return Located(target, found, Closeness.START)
    found = _described(screen, target, among)
    return Located(target, innermost(found), Closeness.MEANING) if found else None


def _is_caption(screen: Screen, node: Node) -> bool:
    leads_pair = not node.clickable and len(screen.siblings(node)) == 2 and screen.siblings(node)[0] is node
    return node.role in (*FIELD_ROLES, "term", "rowheader") or node.name.endswith(":") or leads_pair


def _of_kind(screen: Screen, target: Target, named: list[Node]) -> list[Node]:
    kind = target.kind
    found = [node for node in named if is_of_kind(node, kind)]
    controls = [node for node in found if node.role in CLICK_ROLES | INPUT_ROLES]
    if kind is ElementKind.ANY:
        # A control rather than the text in it, and any other text rather than what is around it.
        outer = {node.index for node in found if node in controls or node.role in ("heading", "option")}
        return innermost(node for node in found if outer.isdisjoint(node.ancestors))
    if not found and kind in (ElementKind.COLUMN, ElementKind.HEADING):
        # A header that sorts has its controls' names in its own.
        found = [part for node in named for part in screen.around(node)[:4] if is_of_kind(part, kind)]
    elif not found and kind in KIND_ROLES:
        fields = (captioned(screen, node) for node in named if node.text or node.role in ("rowheader", "cell"))
        found = [field for field in fields if field and is_of_kind(field, kind)]
    return innermost({node.index: node for node in controls or found}.values())


def _stand_ins(screen: Screen, target: Target, named: list[Node]) -> list[Node]:
    """Markup need not say what an element is: a list may be a button, and a script can make any text clickable."""
    if target.kind is ElementKind.OPTION or target.noun in _LISTS:
        named = [node for node in named if node.clickable]
    elif target.kind is ElementKind.TAB:
        named = [
            node for node in named if any(part.heads & {"tab", "tabs"} for part in (node, *screen.around(node)[:2]))
        ]
    elif target.kind is ElementKind.FIELD and target.noun == "box":
        named = [node for node in named if node.role == "group"]
    elif target.kind is ElementKind.HEADING:
        marked = (node for node in named if any(part.heads & _TITLES for part in (node, *screen.around(node)[:2])))
        named = [node for node in marked if not node.clickable and node.role != "columnheader"]
    elif named and target.kind is ElementKind.CONTROL and not renamed(screen, target, ()):
        named = [node for node in named if node.role in PLAIN_ROLES]
    else:
        return []
    return innermost([node for node in named if node.role in CLICK_ROLES] or named)


def captioned(screen: Screen, caption: Node) -> Node | None:
    """The one field that a text stands with, where the markup does not join them."""
    roles = {caption.role} | {part.role for part in screen.around(caption)[:1]} - {"combobox"}
    if roles & {"heading", "option", "columnheader", *CLICK_ROLES, *INPUT_ROLES}:
        return None
    following = next((node for node in screen.siblings(caption) if node.index > caption.index), None)
    # In a form that is laid out as a table or a grid, the field stands in the next cell.
    beside = [node for node in (following, *screen.below(following)) if node.role in INPUT_ROLES] if following else []
    if len(beside) == 1 and not beside[0].name and following and texts_in(screen, following)[0].role in _IN_FIELD:
        return beside[0]
    for part in screen.around(caption)[:3]:
        inside = screen.below(part)[:_LARGEST_GROUP]
        if fields := [node for node in (part, *inside) if node.role in INPUT_ROLES - {"listbox"}]:
            is_pair = len(fields) == 1 and len(texts_in(screen, part)) <= 5 + len(screen.below(fields[0]))
            return fields[0] if is_pair else None
    return None


def _described(screen: Screen, target: Target, among: Sequence[Node]) -> list[Node]:
    """Words that are not meant as a label: all of them must be in the element's names or classes."""
    said = target.label.lower().split()
    has_article = said[0] in ("the", "a", "an") and not target.label.islower()
    if target.is_literal or has_article or not WORDS["claims"].isdisjoint(said):
        return []
    if target.place and said in (["checkbox"], ["box"], ["toggle"], ["switch"]):
        drawn = [node for node in among if "checkbox" in node.heads and node.clickable]
        return [node for node in among if node.role in TICK_ROLES] or drawn[:1] * (len(innermost(drawn)) == 1)
    kind = ElementKind.CONTROL if target.noun in _LISTS else target.kind
    candidates = [node for node in among if is_of_kind(node, kind) and len(node.name) < _LONGEST_LABEL]
    if target.firm:
        # 'E-mail' for 'Email'.
        return [node for node in candidates if "".join(words(target.label)) == "".join(words(node.name))]
    wanted = key_words(" ".join(word for word in said if word not in WORDS["vague"] or not target.label.islower()))
    found = [node for node in candidates if wanted and any(key_words(label) == wanted for label in node.labels)]
    # `the order` is not the link to all 'Orders'.
    found = [node for node in found if target.noun or said[-1].endswith("s") or not normal(node.name).endswith("s")]
    if found or not wanted or not (target.noun or target.place or kind is ElementKind.FIELD):
        return found
    marked = [(node, key_words(" ".join([*node.labels, *node.hints, node.role, "."]))) for node in candidates]
    # On the page of orders, `the order search box` is the search box.
    own = wanted - topic_of(screen) if kind is ElementKind.FIELD else wanted
    return [node for node, marks in marked if wanted <= marks] or [n for n, marks in marked if own and own <= marks]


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
        is_content = kind is ElementKind.ANY or (kind is ElementKind.BUTTON and node.role == "link")
        if is_content and any(part.role == "navigation" for part in screen.around(node)):
            continue
        if is_own and 0 < len(node.name) < _LONGEST_LABEL and is_of_kind(node, kind) and normal(node.name) not in known:
            by_label.setdefault(normal(node.name), node)
    return list(by_label.values())


def renamed(screen: Screen, target: Target, known: Collection[str]) -> Node | None:
    """The one element whose label is plainly a rewording of the target's."""
    # On a whole page, something is bound to repeat a word of the label.
    wanted, trail = key_words(target.label), contents(screen, regions(screen, "breadcrumb"))
    others = (node for node in unmentioned(screen, target.kind, known) if node.index not in trail)
    candidates = [node for node in others if not {*filter(str.isalpha, key_words(node.name))} < wanted]
    candidates = [node for node in candidates if len(words(node.name)) <= 2 * len(words(target.label)) + 1]
    candidates = [
        node
        for node in candidates
        if node.role != "link" or target.kind is not ElementKind.BUTTON or is_called(screen, node, "button")
    ]
    scored = sorted(((likeness(target.label, node.name), node) for node in candidates), key=lambda pair: -pair[0])
    is_clear = scored and scored[0][0] >= ALIKE and (len(scored) == 1 or scored[1][0] < scored[0][0])
    return scored[0][1] if is_clear else None


def nearest(screen: Screen, target: Target, known: Collection[str]) -> Node | None:
    """The element of its kind whose label is closest, however far off."""

    def closeness(node: Node) -> float:
        spelling = fuzz.ratio(normal(target.label), normal(node.name)) / 100
        is_apart = node.index in furniture(screen) or key_words(node.name) < key_words(target.label)
        return 2 * likeness(target.label, node.name) + spelling + 0.25 * (node.role == target.kind) - 0.5 * is_apart

    return max(unmentioned(screen, target.kind, known), key=closeness, default=None)
