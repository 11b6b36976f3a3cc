"""What a user perceives of a page at one moment: its accessibility tree, flattened in reading order."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, wraps
from typing import Any, TypeVar, cast
from urllib.parse import urlsplit

from qflow.suites.live.labels import normal, short_forms
from qflow.suites.live.markup import Box, Markup, markup_by_box

FIELD_ROLES = frozenset({"textbox", "searchbox", "combobox", "listbox", "spinbutton", "slider"})
TICK_ROLES = frozenset({"checkbox", "radio", "switch", "menuitemcheckbox", "menuitemradio"})
CLICK_ROLES = frozenset({"button", "link", "tab", "menuitem", "treeitem"})
INPUT_ROLES = FIELD_ROLES | TICK_ROLES
VIEWPORT_WIDTH, VIEWPORT_HEIGHT = 1440, 900
# Their name is not on the screen.
_LANDMARK_ROLES = frozenset({"main", "navigation", "region", "banner", "contentinfo", "complementary", "search"})
_STATES = ("checked", "disabled", "expanded", "pressed", "required", "selected", "active", "invalid")
_LONGEST_TEXT = 2000
_GLYPH = re.compile("[\ue000-\uf8ff\U000f0000-\U000ffffd]")

Tree = Sequence[Mapping[str, Any] | str]


@dataclass(frozen=True)
class Node:
    index: int
    role: str
    # The accessible name, or else the text inside.
    name: str
    # What else a tester may call it: its placeholder, its tooltip, its visible text.
    aliases: tuple[str, ...] = ()
    # Its own text; in a field, the value.
    text: str = ""
    # Playwright's handle on the element, or on the one around a piece of text.
    ref: str = ""
    url: str = ""
    states: frozenset[str] = frozenset()
    clickable: bool = False
    ancestors: tuple[int, ...] = ()
    # Whether the name is the node's own, rather than gathered from its children.
    named: bool = True
    # See Markup.
    hints: frozenset[str] = frozenset()
    heads: frozenset[str] = frozenset()
    selectors: frozenset[str] = frozenset()
    box: Box = field(default=Box(), compare=False)
    # Of a heading.
    level: int = 0
    # Of a control: which of the page's forms it belongs to, from 1.
    form: int = 0

    @cached_property
    def labels(self) -> frozenset[str]:
        return frozenset(normal(label) for label in (self.name, *self.aliases) if label)

    @property
    def is_unseen(self) -> bool:
        """Transparent, folded away or off the page. An input or a shut list's option often is, under a drawn one."""
        return "unseen" in self.states and self.role not in INPUT_ROLES | {"option"}

    @cached_property
    def short_labels(self) -> frozenset[str]:
        return frozenset(short for label in (self.name, *self.aliases) for short in short_forms(label))


@dataclass(frozen=True)
class Screen:
    url: str = ""
    title: str = ""
    status: int = 0
    nodes: tuple[Node, ...] = ()
    console_errors: tuple[str, ...] = ()
    failed_requests: tuple[str, ...] = ()
    # Why the page may be incomplete: a request was held back, or has not been answered.
    held: str = ""
    # One of the page's own requests was answered 401 or 403.
    was_refused: bool = False

    @property
    def route(self) -> str:
        """Its path, or on a single-page site the one in its fragment."""
        parts = urlsplit(self.url)
        return (parts.fragment.partition("?")[0] if "/" in parts.fragment else parts.path).strip("/!")

    @cached_property
    def passwords(self) -> list[Node]:
        return [node for node in self.nodes if node.role == "textbox" and "masked" in node.states]

    @property
    def asks_password(self) -> bool:
        return len(self.passwords) == 1

    def below(self, parent: Node) -> Sequence[Node]:
        return self.nodes[parent.index + 1 : self._ends[parent.index]]

    def around(self, node: Node) -> list[Node]:
        """Its ancestors, the nearest first."""
        return [self.nodes[index] for index in reversed(node.ancestors)]

    def children(self, parent: Node) -> Sequence[Node]:
        return self._children.get(parent.index, ())

    def siblings(self, node: Node) -> Sequence[Node]:
        """With the node itself."""
        return self._children[node.ancestors[-1] if node.ancestors else -1]

    @cached_property
    def labels(self) -> frozenset[str]:
        return frozenset(label for node in self.nodes for label in node.labels)

    @cached_property
    def memo(self) -> dict[object, Any]:
        return {}

    @cached_property
    def _children(self) -> dict[int, list[Node]]:
        children: dict[int, list[Node]] = {}
        for node in self.nodes:
            children.setdefault(node.ancestors[-1] if node.ancestors else -1, []).append(node)
        return children

    @cached_property
    def _ends(self) -> dict[int, int]:
        return {index: node.index + 1 for node in self.nodes for index in (*node.ancestors, node.index)}


_Answer = TypeVar("_Answer")


def per_screen(compute: Callable[[Screen], _Answer]) -> Callable[[Screen], _Answer]:
    """Keeps the answer with the screen, which is too large to be the key of a cache."""

    @wraps(compute)
    def remembered(screen: Screen) -> _Answer:
        if compute not in screen.memo:
            screen.memo[compute] = compute(screen)
        return cast(_Answer, screen.memo[compute])

    return remembered


def nodes_of(tree: Tree, markup_rows: Sequence[Mapping[str, Any]] = ()) -> tuple[Node, ...]:
    """From Playwright's JSON snapshot with boxes, and the rows of markup.js."""
    markup = markup_by_box(markup_rows, set(_boxes(tree)))
    nodes: list[Node] = []
    _flatten(_seen(tree, markup), nodes, None, markup)
    listed = {node.box for node in nodes}
    for box, each in markup.items():
        if each.selectors and box not in listed and box.width and box.height:
            nodes.append(Node(len(nodes), "generic", "", named=False, selectors=frozenset(each.selectors), box=box))
    return tuple(nodes)


def _box(item: Mapping[str, Any]) -> Box:
    return Box(**item.get("box", {}))


def _boxes(tree: Tree) -> Iterator[Box]:
    for item in tree:
        if not isinstance(item, str):
            yield _box(item)
            yield from _boxes(item.get("children", ()))


def _seen(tree: Tree, by_box: Mapping[Box, Markup], *, is_faded: bool = False) -> Tree:
    """Without the texts that wait, transparent, to be shown. A transparent control may be styled, or shown on hover."""
    kept: list[Mapping[str, Any] | str] = []
    for item in (part for each in tree for part in _one_pair_each(each)):
        if isinstance(item, str):
            kept += [] if is_faded else [item]
        elif by_box.get(_box(item), Markup()).opaque != {False} or item["role"] in CLICK_ROLES | INPUT_ROLES:
            kept.append({**item, "children": _seen(item.get("children", ()), by_box)})
        else:
            kept += _seen(item.get("children", ()), by_box, is_faded=True)
    return kept


def _one_pair_each(item: Mapping[str, Any] | str) -> Tree:
    """A row of several captions and values, as one row for each."""
    if isinstance(item, str) or item["role"] != "row":
        return [item]
    cells = item.get("children", [])
    roles = [each["role"] for each in cells if not isinstance(each, str)]
    is_pairs = len(roles) > 3 and roles == ["rowheader", "cell"] * (len(cells) // 2)
    return (
        [{**item, "name": "", "children": cells[at : at + 2]} for at in range(0, len(cells), 2)] if is_pairs else [item]
    )


def _flatten(tree: Tree, nodes: list[Node], parent: Node | None, by_box: Mapping[Box, Markup]) -> None:
    for child in tree:
        item: Mapping[str, Any] = {"role": "text", "text": child} if isinstance(child, str) else child
        box = Box(**item["box"]) if "box" in item else parent.box if parent else Box()
        markup = by_box.get(box, Markup()) if "box" in item and box.width and box.height else Markup()
        role = "textbox" if "editable" in markup.states and item["role"] == "generic" else item["role"]
        text, name = _worded(item.get("text", "")), _worded(item.get("name", ""))
        if role == "text" and not text:
            continue
        inner = _worded(" ".join(_texts(item))[:_LONGEST_TEXT])
        # A header that sorts is often named after its button.
        name = inner or name if role == "columnheader" else name
        # Playwright gives no handle on what takes no clicks, as behind a modal.
        inert = {"inert"} if "ref" not in item and (role != "text" or not parent or "inert" in parent.states) else set()
        is_piece_of_unseen = role == "text" and parent and "unseen" in parent.states
        is_unseen = is_piece_of_unseen or (markup.opaque == {False} and role in CLICK_ROLES)
        own = markup.states | inert | ({"unseen"} if is_unseen else set())
        is_field = role in FIELD_ROLES
        is_landmark = role in _LANDMARK_ROLES
        node = Node(
            index=len(nodes),
            role=role,
            name=name or ("" if is_field else inner),
            aliases=tuple(filter(None, (item.get("placeholder"), *markup.aliases, "" if is_field and text else inner))),
            text=text,
            ref=item.get("ref", parent.ref if parent else ""),
            url=item.get("url", ""),
            states=frozenset(state for state in _STATES if item.get(state) is True) | own,
            clickable=bool(parent and parent.clickable) or role in CLICK_ROLES or item.get("cursor") == "pointer",
            ancestors=(*parent.ancestors, parent.index) if parent else (),
            named=bool(text or (name and not is_landmark) or role in CLICK_ROLES or role == "heading"),
            hints=frozenset(markup.hints),
            heads=frozenset(markup.heads),
            selectors=frozenset(markup.selectors),
            box=box,
            level=item.get("level", 0),
            form=markup.form,
        )
        nodes.append(node)
        _flatten(item.get("children", ()), nodes, node, by_box)


def _worded(text: object) -> str:
    """Without the characters of icon fonts."""
    return " ".join(_GLYPH.sub(" ", str(text)).split())


def _texts(item: Mapping[str, Any]) -> Iterator[str]:
    if item.get("text"):
        yield str(item["text"])
    for child in item.get("children", ()):
        if isinstance(child, str):
            yield child
        elif child["role"] not in FIELD_ROLES and child["role"] not in ("img", "menu", "option"):
            yield from list(_texts(child)) or filter(None, [child.get("name")])
