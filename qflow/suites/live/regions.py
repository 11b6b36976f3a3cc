"""The parts of a page that testers speak of: its regions, its lists, and what a caption leads."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import yaml

from qflow.suites.live.labels import key_words
from qflow.suites.live.screen import FIELD_ROLES, INPUT_ROLES, VIEWPORT_HEIGHT, VIEWPORT_WIDTH, Node, Screen, per_screen
from qflow.text.words import overlap, vocabulary

LAYOUT: dict[str, Any] = yaml.load(Path(__file__).with_name("layout.yaml").read_bytes(), yaml.CSafeLoader)
REGION_NOUNS = {noun: name for name, region in LAYOUT["regions"].items() for noun in region["nouns"].split()}
ITEM_NOUNS = vocabulary(LAYOUT["items"])
ANY_ITEM = key_words(" ".join([*ITEM_NOUNS, "result"]))
ANYWHERE = vocabulary(f"{LAYOUT['whole']} {LAYOUT['loose']}") - {"dashboard", "homepage"}
_LIST_HEADS = vocabulary("list results cards feed")


def regions(screen: Screen, name: str) -> list[Node]:
    """By role or class, and else by shape: many sites mark no region at all."""
    roles, heads = (vocabulary(LAYOUT["regions"][name][key]) for key in ("roles", "heads"))
    found = [node for node in screen.nodes if (node.role in roles or node.heads & heads) and _has_content(screen, node)]
    if name in ("header", "navigation", "sidebar", "menu"):
        shapes = {"header": [_is_top_band], "sidebar": [_is_side_band]}.get(name, [_is_top_band, _is_side_band])
        found += [node for node in screen.nodes if any(shape(node) for shape in shapes) and screen.below(node)]
    if name == "dialog":
        found += [node for node in screen.nodes if _covers_page(screen, node)]
        found = [node for node in found if node.role in roles] or [node for node in found if _floats(screen, node)]
    return found


def _has_content(screen: Screen, node: Node) -> bool:
    return bool(node.text or screen.children(node))


def _is_top_band(node: Node) -> bool:
    return node.box.y < 10 and 0 < node.box.height < 150 and node.box.width > VIEWPORT_WIDTH * 0.6


def is_at_top(screen: Screen, node: Node) -> bool:
    is_content = any(part.role == "main" for part in screen.around(node))
    return 0 <= node.box.y < node.box.y + node.box.height < 110 and not is_content


def is_at_bottom(screen: Screen, node: Node) -> bool:
    return node.box.y > max(_lowest(screen), VIEWPORT_HEIGHT) - 110


@per_screen
def _lowest(screen: Screen) -> int:
    return max((node.box.y + node.box.height for node in screen.nodes if node.named), default=0)


def _is_side_band(node: Node) -> bool:
    x, _, width, height = node.box
    is_at_side = x < VIEWPORT_WIDTH * 0.1 or x + width > VIEWPORT_WIDTH * 0.9
    return is_at_side and 0 < width < VIEWPORT_WIDTH * 0.3 and height > max(width, VIEWPORT_HEIGHT * 0.3)


def _covers_page(screen: Screen, node: Node) -> bool:
    """Unlike the fixed frame of a single-page site, it has the page under it."""
    under = (each for each in screen.nodes[: node.index] if each.named and each.index not in node.ancestors)
    return "overlay" in node.states and bool(texts_in(screen, node)) and len([*under]) > 5


def _floats(screen: Screen, node: Node) -> bool:
    """A button that opens a modal often has its class, and so does a drawer that is pushed off the screen."""
    # A backdrop has the box of the whole page, which so gets its classes. A navigation drawer is always there.
    if node.role == "navigation" or any(each.role == "main" for each in (node, *screen.below(node))):
        return False
    return not node.clickable and -node.box.width < node.box.x < VIEWPORT_WIDTH and node.box.height > 50


def contents(screen: Screen, parts: Iterable[Node]) -> frozenset[int]:
    return frozenset(node.index for part in parts for node in (part, *screen.below(part)))


@per_screen
def furniture(screen: Screen) -> frozenset[int]:
    """What stands around the content of every page."""
    roles = ("banner", "navigation", "contentinfo")
    marked = (node for node in screen.nodes if node.role in roles or node.heads & {"navbar", "nav"})
    return contents(screen, [*marked, *(node for node in screen.nodes if _ends_page(screen, node))])


def _ends_page(screen: Screen, node: Node) -> bool:
    """Unlike the footer of a card or a dialog, the page's own spans it, and little follows."""
    if "footer" not in node.heads or node.box.width <= VIEWPORT_WIDTH * 0.9:
        return False
    return sum(each.named and node.index not in each.ancestors for each in screen.nodes[node.index :]) < 3


def texts_in(screen: Screen, part: Node) -> list[Node]:
    """The innermost nodes that say something."""
    if part.index not in screen.memo:
        said = (node for node in (part, *screen.below(part)) if node.role in INPUT_ROLES or (node.named and node.name))
        screen.memo[part.index] = innermost(node for node in said if node.role != "img")
    return list(screen.memo[part.index])


def innermost(nodes: Iterable[Node]) -> list[Node]:
    found = list(nodes)
    outer = {index for node in found for index in node.ancestors}
    return [node for node in found if node.index not in outer]


def led_by(screen: Screen, sign: Node) -> Sequence[Node]:
    """The section, group or pair that a heading or caption names."""
    own = len(texts_in(screen, sign))
    # A section that folds has its name in a button, which may hold more.
    is_in_opener = any("expanded" in part.states for part in screen.around(sign))
    holders = (part for part in screen.around(sign) if not (part.clickable and is_in_opener))
    part = next((part for part in holders if len(texts_in(screen, part)) > own), sign)
    if sign.role != "heading":
        return (part, *screen.below(part))
    later = screen.nodes[sign.index + 1 :]
    end = next((node.index for node in later if node.role == "heading" and node.level <= sign.level), len(screen.nodes))
    run = screen.nodes[sign.index : end]
    is_flat = any(node.role == "heading" and node is not sign for node in screen.children(part))
    limit = contents(screen, screen.around(part)[:1] or [part])
    led = (*(node for node in run if node.index in limit), *(() if is_flat else screen.below(part)))
    return [node for node in led if sign.index in furniture(screen) or node.index not in furniture(screen)]


def item_of(screen: Screen, node: Node) -> Node | None:
    """The row or card of a list that holds the node."""
    own = len(texts_in(screen, node))
    holders = [part for part in screen.around(node) if part.role == "row" or len(texts_in(screen, part)) > own][:6]
    marked = (part for part in holders if part.role in ("row", "listitem", "article") or part.heads & ITEM_NOUNS)
    repeated = (part for part in holders if part.hints - {"div"} and _has_twin(screen, part))
    item = next(marked, None)
    return _whole_item(screen, item, node) if item else next(repeated, None)


def _whole_item(screen: Screen, part: Node, node: Node) -> Node:
    """A card's lines may be marked as items too. The card is what has a twin with a node like this one."""
    if part.role == "row":
        return part
    likes = (each for each in screen.nodes if (each.role, each.hints) == (node.role, node.hints))
    holders = {index for each in likes for index in each.ancestors}

    def has_twin(whole: Node) -> bool:
        others = (each for each in screen.siblings(whole) if each is not whole and each.index in holders)
        return any((each.role, each.hints) == (whole.role, whole.hints) for each in others)

    return next(filter(has_twin, (part, *screen.around(part)[:5])), part)


def _has_twin(screen: Screen, node: Node) -> bool:
    return any((each.role, each.hints) == (node.role, node.hints) for each in screen.siblings(node) if each is not node)


@per_screen
def collections(screen: Screen) -> list[tuple[Node, list[Node]]]:
    """Each table and list of the content with its items, the largest first."""
    found, around = [], furniture(screen) | contents(screen, (n for n in screen.nodes if n.role in FIELD_ROLES))
    for node in screen.nodes:
        if node.index in around or "pagination" in node.hints:
            continue
        if node.role in ("table", "grid", "treegrid"):
            found.append((node, data_rows(screen, node)))
        elif node.heads & _LIST_HEADS and node.heads & ITEM_NOUNS:
            found.append((node, [node]))
        elif (node.role in ("list", "feed") or node.heads & _LIST_HEADS) and _has_items(screen, node):
            found.append((node, [item for item in screen.children(node) if texts_in(screen, item)]))
        elif not node.clickable and node.role in ("generic", "region", "main") and (cards := _cards_in(screen, node)):
            found.append((node, cards))
    return sorted(found, key=lambda each: -each[0].box.width * each[0].box.height)


def is_in_side_list(screen: Screen, node: Node) -> bool:
    """Whether it is in a list with a lesser heading of its own, such as `Recently viewed`."""
    holder = next((part for part, _ in collections(screen) if part.index in node.ancestors), None)
    levels = [each.level for each in screen.nodes[: holder.index] if each.role == "heading"] if holder else []
    return len(levels) > 1 and levels[-1] > min(levels)


def nth_item(screen: Screen, ordinal: int) -> Node | None:
    """Of the page's one main list. From 1, or -1 for the last."""
    items = main_items(collections(screen)) or []
    return items[ordinal - (ordinal > 0)] if abs(ordinal) <= len(items) else None


def main_items(lists: Sequence[tuple[Node, list[Node]]]) -> list[Node] | None:
    """Those of the list that is much the largest."""
    areas = [part.box.width * part.box.height for part, _ in lists]
    return lists[0][1] if len(lists) == 1 or (lists and areas[0] > 2 * areas[1]) else None


def _cards_in(screen: Screen, holder: Node) -> list[Node]:
    """Children that nothing marks as items, but that are built alike, each around a link or a heading."""

    def shape(node: Node) -> set[str]:
        return {f"{each.role} {head}" for each in (node, *screen.below(node)) for head in each.heads}

    parts = [node for node in screen.children(holder) if len(texts_in(screen, node)) > 1]
    for card in parts[len(parts) // 2 :][:1] if len(parts) > 1 else ():
        roles = [each.role for each in screen.below(card)]
        alike = [node for node in parts if node.role == card.role and overlap(shape(node), shape(card)) > 0.6]
        is_card = {"link", "heading"} & {*roles} and FIELD_ROLES.isdisjoint(roles) and roles.count("listitem") < 3
        if is_card and len(alike) > max(1, len(parts) - 2) and all(node.heads & card.heads - {"div"} for node in alike):
            return alike
    return []


def _has_items(screen: Screen, node: Node) -> bool:
    items = screen.children(node)
    return bool(items) and all(item.role in ("listitem", "article") or item.heads & ITEM_NOUNS for item in items)


def data_rows(screen: Screen, table: Node) -> list[Node]:
    """Not the header, the totals, or the one wide cell that says that there is nothing."""
    rows = [node for node in screen.below(table) if node.role == "row"]
    cells = {row.index: [cell.role for cell in screen.children(row)] for row in rows}
    fewest = min(2, max(map(len, cells.values()), default=0))
    return [
        row
        for row in rows
        if len(cells[row.index]) >= fewest
        and "columnheader" not in cells[row.index]
        and not any(part.heads & {"thead", "tfoot"} for part in (row, *screen.around(row)[:1]))
    ]


def is_captioned_row(screen: Screen, row: Node) -> bool:
    """Whether it is one caption and its value."""
    return [cell.role for cell in screen.children(row)] == ["rowheader", "cell"]


def header_of(screen: Screen, node: Node) -> Node | None:
    """The header of the column that a node stands in."""
    holders = (node, *screen.around(node))
    headers = (each for each in screen.nodes if each.role == "columnheader")
    is_in_cell = any(part.role in ("cell", "gridcell", "rowheader") for part in holders)
    return next(
        (each for each in headers if is_in_cell and any(cell in holders for cell in column_of(screen, each))), None
    )


def column_of(screen: Screen, header: Node) -> list[Node]:
    """The cells under a column's header."""
    table = next((part for part in screen.around(header) if part.role in ("table", "grid", "treegrid")), None)
    position = screen.siblings(header).index(header)
    rows = data_rows(screen, table) if table else []
    return [cell for row in rows for cell in screen.children(row)[position : position + 1]]
