"""Whether the page bears out what a line calls an element, apart from its label: `the pinned issue`, `a button`."""

from collections.abc import Iterable
from urllib.parse import urlsplit

from qflow.suites.live.labels import key_words
from qflow.suites.live.regions import LAYOUT, REGION_NOUNS, header_of, item_of, regions, texts_in
from qflow.suites.live.screen import INPUT_ROLES, VIEWPORT_HEIGHT, VIEWPORT_WIDTH, Node, Screen, per_screen
from qflow.suites.script.english import WORDS
from qflow.text.words import vocabulary, words

_MARKS = {noun: marks for marks in LAYOUT["nouns"] for noun in marks["nouns"].split(", ")}
_DENIALS = vocabulary(LAYOUT["denials"])
_SHORTEST_ROOT = 5


@per_screen
def topic_of(screen: Screen) -> frozenset[str]:
    """What the page says that it is about: its title, address, first headings and chosen tabs."""
    signs = [node.name for node in screen.nodes if node.role == "heading"][:1]
    signs += [node.name for node in screen.nodes if node.level == 1 or (node.clickable and is_current(node))]
    signs += [hint for node in screen.nodes if node.role == "main" for hint in node.hints]
    # A whole back office stands under /admin, whatever each page is about.
    return _words(screen.title, screen.route.removeprefix("admin/"), *signs)


@per_screen
def all_words(screen: Screen) -> frozenset[str]:
    """Of its texts, and of the classes and addresses of its controls."""
    controls = (node for node in screen.nodes if node.clickable or node.role in INPUT_ROLES)
    marks = (mark for node in controls for mark in (*node.hints, *node.aliases, node.url))
    return topic_of(screen) | _words(*marks, *(node.name for node in screen.nodes if node.named))


def unaccounted(screen: Screen, said: Iterable[str], node: Node | None, known: Iterable[str] = ()) -> frozenset[str]:
    """The key words of `said` that are neither in the page's topic nor in what stands around the node."""
    wanted = _words(" ".join(word for word in said if word not in WORDS["harmless"])) - topic_of(screen)
    there = {*known, *topic_of(screen), *(_surroundings(screen, node) if node and wanted else ())}
    roots = [word for word in there if len(word) >= _SHORTEST_ROOT]
    return frozenset(word for word in wanted - there if not word.startswith(tuple(roots)))


def is_called(screen: Screen, node: Node, noun: str) -> bool:
    """Whether a tester would use the noun for it. A link that is drawn as a button is a button, and a plain one not."""
    # Any text can be a label, but a link only if it is drawn as one.
    if not (marks := _MARKS.get("badge" if noun == "label" and node.role == "link" else noun)):
        return True
    around = screen.around(node)[:4]
    parts = [node, *(part for part in around if marks.get("in-group") or part.name == node.name)]
    is_boxed = any("boxed" in part.states for part in parts)
    looks = {"boxed" if is_boxed else "flat", *(state for part in parts for state in part.states)}
    if any(is_current(each) for part in around[:2] for each in screen.below(part) if each.role == node.role):
        looks.add("one-of")
    roles, classes = vocabulary(marks["roles"]), vocabulary(marks.get("classes", ""))
    is_marked = any(part.role in roles or classes & {*part.hints, *words(part.url.partition("?")[2])} for part in parts)
    return is_marked or not looks.isdisjoint(marks.get("looks", "").split())


def is_current(node: Node) -> bool:
    return "selected" in node.states or "active" in node.heads


def _surroundings(screen: Screen, node: Node) -> frozenset[str]:
    """Its own markup and that of its holders, its heading, its column, its row's texts, its region and its side."""
    holders = (node, *screen.around(node))
    signs = [*(node.aliases if node.named else ()), urlsplit(node.url).path, *node.states]
    signs += [each.name for each in texts_in(screen, node)[:1] if each.role != "option"]
    signs += [mark for part in holders for mark in (part.role, *part.hints, part.name * part.named)]
    signs += [each.name for each in screen.nodes[: node.index] if each.role == "heading"][-1:]
    signs += [each.name for each in screen.below(node) if each.role in ("heading", "columnheader", "caption")]
    signs += [each.name for part in holders if part.role == "group" for each in texts_in(screen, part)[:1]]
    signs += [header.name for header in [header_of(screen, node)] if header]
    group = item_of(screen, node) or next((part for part in holders if len(texts_in(screen, part)) == 2), None)
    # What one of its rows says is not true of a whole list.
    if group and len(texts_in(screen, node)) < 3:
        signs += [
            each.name
            for each in texts_in(screen, group)
            if not each.clickable and each.role != "option" and _DENIALS.isdisjoint(words(each.name))
        ]
    inside = {name for name in LAYOUT["regions"] if any(part in holders for part in regions(screen, name))}
    signs += [noun for noun, name in REGION_NOUNS.items() if name in inside]
    for colour, tone in LAYOUT["colours"].items():
        signs += [colour, tone] * any(part.hints & vocabulary(LAYOUT["messages"][tone]) for part in holders[:4])
    return _words(*signs, "hand side corner") | sides_of(node)


def sides_of(node: Node) -> set[str]:
    x, y, width, _ = node.box
    vertical = {"top": y < VIEWPORT_HEIGHT / 3, "upper": y < VIEWPORT_HEIGHT / 3, "bottom": y > VIEWPORT_HEIGHT / 2}
    horizontal = {"left": x < VIEWPORT_WIDTH / 2, "right": x + width > VIEWPORT_WIDTH / 2}
    return {side for side, is_there in (vertical | horizontal).items() if is_there}


def _words(*texts: str) -> frozenset[str]:
    return frozenset[str]().union(*map(key_words, texts))
