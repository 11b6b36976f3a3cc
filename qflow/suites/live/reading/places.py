"""Which part of a page some words mean: `the footer`, `the Stats section`, `the 'Assam' row`."""

from dataclasses import replace
from itertools import takewhile
from urllib.parse import parse_qsl

from qflow.suites.live.labels import contains, key_words, normal
from qflow.suites.live.locate import Closeness, closest, locate, mentions
from qflow.suites.live.qualifiers import is_current, sides_of, unaccounted
from qflow.suites.live.reading.names import with_names_quoted
from qflow.suites.live.reading.pages import is_on
from qflow.suites.live.reading.scene import Place, Scene
from qflow.suites.live.regions import (
    ITEM_NOUNS,
    LAYOUT,
    REGION_NOUNS,
    collections,
    column_of,
    contents,
    furniture,
    is_at_bottom,
    is_at_top,
    is_captioned_row,
    item_of,
    led_by,
    main_items,
    nth_item,
    regions,
)
from qflow.suites.live.screen import FIELD_ROLES, Node, Screen
from qflow.suites.script.english import ENGLISH, WORDS
from qflow.suites.script.forms import fit
from qflow.suites.script.targets import ElementKind, Target, noun_of, targets_in
from qflow.suites.script.tokens import TokenRun
from qflow.text.words import vocabulary

_WHOLE, _LOOSE = vocabulary(LAYOUT["whole"]), vocabulary(LAYOUT["loose"])
_SIDE = "[the] [far|very] top|bottom|upper|left|right|top-right|top-left [left|right] [corner|side] [of <whole>]"
_SPELLINGS = {
    "menu bar": "navigation",
    "nav bar": "navigation",
    "breadcrumb trail": "breadcrumb",
    "top bar": "header",
    "side bar": "sidebar",
    "side panel": "sidebar",
    "navigation bar": "navigation",
}


def place_of(scene: Scene, said: TokenRun | str) -> Place | None:
    """None if the page has no such part, or it cannot be told which."""
    words = with_names_quoted(TokenRun.of(said), scene) if isinstance(said, str) else said
    words = words[len(words) > 1 and words.keys[0] in ("the", "this", "that", "a", "an", "its") :]
    words = words[words.keys == ("same", "page") :]
    words = words[: len(words) - (len(words) > 1 and words.keys[-1] in ("listed", "displayed", "shown"))]
    words = words[len(words) > 1 and words.keys[0] in ("listed", "displayed", "shown") :]
    if words.keys in (("it",), ("there",), ("them",)):
        return (
            scene.place(contents(scene.screen, dialogs))
            if (dialogs := regions(scene.screen, "dialog"))
            else scene.everywhere
        )
    if (side := fit(_SIDE, words)) is not None:
        whole = place_of(scene, side["whole"]) if "whole" in side else scene.everywhere
        sides = {*"-".join(words.keys[:3]).split("-")} & {"top", "upper", "bottom", "left", "right"}
        return whole and Place([node for node in whole.nodes if sides <= sides_of(node)], about=whole.about)
    if (parts := fit("<inner> IN|NEAR <outer>", words)) and not _named(scene, words):
        inner, outer = place_of(scene, parts["inner"]), place_of(scene, parts["outer"])
        if inner and outer and parts.get("IN", words).keys != ("for",):
            return inner.within(outer) if "IN" in parts else inner
        if inner and parts["outer"].text.islower() and parts.get("IN", words).keys == ("of",):
            return inner.called(parts["outer"].keys)
    ordinals = ENGLISH["ordinals"] | ({"top": 1, "bottom": -1} if words.keys[-1] in (*ITEM_NOUNS, "result") else {})
    if words.keys[0] in ordinals and len(words) == 2 and (words.text.islower() or not words.span[0]):
        item = nth_item(scene.screen, ordinals[words.keys[0]])
        if not item:
            return None
        # A table of captions and values lists no comments or orders.
        is_sure = not is_captioned_row(scene.screen, item)
        return scene.place(contents(scene.screen, [item]), is_sure=is_sure, about=words.keys[1:])
    return _by_noun(scene, words)


def _by_noun(scene: Scene, words: TokenRun) -> Place | None:
    screen, spelling = scene.screen, _SPELLINGS.get(" ".join(words.keys[-2:]))
    noun, about = (spelling, words.keys[:-2]) if spelling else (words.keys[-1], words.keys[:-1])
    is_plain = WORDS["claims"].isdisjoint(words.keys) and not any(token.is_literal for token in words.tokens)
    if noun in _WHOLE and is_plain:
        name = words if noun in ("dashboard", "homepage") else words[:-1]
        return replace(scene.everywhere, about=() if is_on(name, scene) else name.keys)
    if words.keys == ("heading",):
        return scene.place(contents(screen, [node for node in screen.nodes if node.role == "heading"][:1]))
    if noun in REGION_NOUNS:
        return _region(scene, words, REGION_NOUNS[noun], about, is_plain=is_plain)
    is_topic = is_plain and words.text.islower() and noun not in _LOOSE and not unaccounted(screen, words.keys, None)
    # The word in `Found 2 results` leads no part of the page.
    is_main_list = words.text == "results" and main_items(collections(screen))
    if not is_topic and not is_main_list and (named := _named(scene, words)):
        return named
    if len(words) > 1 and (classed := [node for node in screen.nodes if {*words.keys} <= node.hints]):
        return scene.place(contents(screen, classed))
    if not is_plain or any(token.start and token.text[:1].isupper() for token in words.tokens):
        return None
    if (
        noun not in _LOOSE
        and not is_topic
        and (marked := contents(screen, (node for node in screen.nodes if noun in node.heads)))
    ):
        return scene.place(marked, about=about)
    if noun not in _LOOSE and unaccounted(screen, [noun], None):
        return None
    around = furniture(screen)
    if noun in ("list", "results"):
        around |= _repeating_search(scene) | _filters(screen)
        if listed := contents(screen, main_items(collections(screen)) or ()):
            return scene.place(listed - around, about=about)
    return Place([node for node in screen.nodes if node.index not in around], about=about)


def _filters(screen: Screen) -> frozenset[int]:
    """The fields that narrow a list down have options of the same names as its items."""
    return contents(screen, (node for node in screen.nodes if node.role in FIELD_ROLES - {"listbox"}))


def _repeating_search(scene: Scene) -> frozenset[int]:
    """A line outside any list that repeats what was asked for is no result."""
    screen = scene.screen
    asked = {*scene.typed.values(), *(value for _, value in parse_qsl(screen.url.partition("?")[2]))}
    listed = contents(screen, (part for part, _ in collections(screen)))
    lines = (node for node in screen.nodes if len(node.name) < 120 and node.index not in listed and not node.clickable)
    found = (node for node in lines if any(contains(node.name, each) for each in asked - {normal(node.name)}))
    return contents(screen, (node for node in found if not any(each.clickable for each in screen.below(node))))


def _region(scene: Scene, words: TokenRun, name: str, about: tuple[str, ...], *, is_plain: bool) -> Place | None:
    screen = scene.screen
    parts = regions(screen, name)
    if name == "menu":
        fields = closest(locate(screen, each, screen.nodes) for each in targets_in(words, ElementKind.FIELD))
        own = [node for node in fields.nodes if _has_entries(screen, node)] if fields else []
        # `this menu` is the one that is open.
        opened = [part for part in parts if part.role in ("menu", "listbox") and _has_entries(screen, part)]
        parts, about = own or opened or parts, () if own else about
    wanted = key_words(" ".join(scene.expand(token.text) for token in words.tokens[: len(about)]))
    titled = [part for part in parts if wanted and wanted <= key_words(" ".join([part.name, *part.hints, "."]))]
    titled = titled or [
        part for part in parts if wanted and any(wanted == key_words(each.name) for each in _signs_in(screen, part))
    ]
    if about and not titled and not is_plain:
        return _named(scene, words)
    # What a tester calls the header, the sidebar or the menu often reaches beyond what is marked so.
    is_sure = name in ("dialog", "table") or (name == "footer" and all(part.role != "generic" for part in parts))
    about = tuple(scene.expand(token.text).lower() for token in words.tokens[: len(about)])
    if name == "footer" and not parts:
        parts, is_sure = [node for node in screen.nodes if is_at_bottom(screen, node)], False
    if name == "header":
        parts = [*parts, *(node for node in screen.nodes if is_at_top(screen, node))]
    return scene.place(contents(screen, titled or parts), is_sure=is_sure, about=about) if parts else None


def _signs_in(screen: Screen, part: Node) -> list[Node]:
    return [node for node in screen.below(part) if node.role == "heading" or "submits" in node.states]


def _has_entries(screen: Screen, menu: Node) -> bool:
    return any(node.role.startswith(("menuitem", "option")) for node in screen.below(menu))


def _named(scene: Scene, words: TokenRun) -> Place | None:
    """The part that one of the page's own names leads."""
    screen = scene.screen
    is_loose = len(words) > 1 and words.keys[-1] in _LOOSE | ITEM_NOUNS and not noun_of(words)[0]
    targets = scene.expanded([*targets_in(words), *(targets_in(words[:-1]) if is_loose else ())])
    signs = [_as_sign(each) for each in targets if not each.place]
    content = [node for node in screen.nodes if node.index not in furniture(screen)]
    found = closest(locate(screen, each, among) for among in (content, screen.nodes) for each in signs)
    if found and found.closeness is Closeness.SAME:
        target, nodes = found.target, list(found.nodes)
    else:
        target = next((each for each in signs if each.is_literal and each.noun in ITEM_NOUNS), Target(""))
        nodes = mentions(screen, target.label, screen.nodes)
    nodes = [node for node in nodes if node.role != "option"]
    if target.noun not in ITEM_NOUNS:
        # A row's Archive button does not make it `the archive list`.
        is_described = target.label.islower() and not target.is_literal and (target.noun or target.label in _LOOSE)
        nodes = [node for node in nodes if not node.clickable] or ([] if is_described else nodes)
    if target.noun == "tab" and not any(map(is_current, nodes)):
        # What a tab holds is on the page only while it is the chosen one.
        return scene.place(contents(screen, nodes)) if nodes else None
    if target.noun not in ITEM_NOUNS and (fields := [node for node in nodes if node.role in FIELD_ROLES]):
        return scene.place({each.index for node in fields for each in led_by(screen, node)}, about=target.about)
    inside: set[int] = set()
    is_sure = True
    for node in nodes:
        header = next((part for part in (node, *screen.around(node)) if part.role == "columnheader"), None)
        item = None if node.role == "heading" and target.noun not in ITEM_NOUNS else item_of(screen, node)
        is_sure &= bool(header or item) and (target.is_literal or bool(target.noun) or not target.label.islower())
        parts = _under(screen, header) if header else [item] if item else []
        inside |= contents(screen, parts) if header or item else {each.index for each in led_by(screen, node)}
    return scene.place(inside, is_sure=is_sure, about=target.about) if nodes else None


def _under(screen: Screen, header: Node) -> list[Node]:
    """A header that has a row to itself leads the rows up to the next such."""
    if len(screen.siblings(header)) > 1:
        return column_of(screen, header)
    row = screen.around(header)[0]
    later = (each for each in screen.siblings(row) if each.index > row.index)
    led = takewhile(lambda each: [cell.role for cell in screen.children(each)] != ["columnheader"], later)
    return list(led) or column_of(screen, header)


def _as_sign(target: Target) -> Target:
    kind = target.kind if target.kind is ElementKind.COLUMN else ElementKind.ANY
    return replace(target, label=target.label.removesuffix("'s" * (target.noun in ITEM_NOUNS)), kind=kind)
