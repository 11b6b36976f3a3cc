"""What a row holds in one column, and in which order things stand."""

import re
from collections.abc import Sequence
from itertools import pairwise

from qflow.suites.live.claim_checks import Aspect, Claim, ClaimResult, decided, undecided
from qflow.suites.live.labels import contains, keeps_figures, key_words, normal, short_forms
from qflow.suites.live.reading.messages import denies
from qflow.suites.live.reading.pages import is_negated
from qflow.suites.live.reading.places import place_of
from qflow.suites.live.reading.scene import Scene
from qflow.suites.live.reading.things import Thing, find, vouched
from qflow.suites.live.regions import column_of, item_of, texts_in
from qflow.suites.live.screen import Node, Screen
from qflow.suites.script.english import WORDS
from qflow.suites.script.forms import Captures
from qflow.suites.script.tokens import TokenRun

_AMOUNT = re.compile(r"[$€£]?\s?(-?\d{1,15}(?:\.\d+)?)\s?%?")
_ISO_DATE = re.compile(r"\d{4}-\d\d-\d\d[\d :T.]*")


def check_cell(parts: Captures, scene: Scene) -> list[ClaimResult]:
    """`Ann's role is Guest`, if the page has one such column and one such row."""
    screen, value, row = scene.screen, parts["value"], parts["row"]
    is_given = value.is_quote or not (
        value.quotes or (WORDS["claims"] | WORDS["describing"]) & {token.text for token in value.tokens}
    )
    if is_negated(parts) or not is_given or not (header := _header(screen, parts["column"])):
        return []
    name = TokenRun.of(row.as_written.removesuffix("'s").removesuffix("’s"))
    found = find(Thing.of(name, scene).targets, scene, scene.everywhere)
    rows = {index for node in found.nodes for index in node.ancestors} if found else set()
    cells = [cell for cell in column_of(screen, header) if cell.ancestors[-1] in rows]
    if not found or len(cells) != 1:
        return []
    claim = Claim(Aspect.VALUE, found.target, scene.expand(value.text), value.span)
    cell, wanted = cells[0], normal(claim.value)
    note = f"{found.target} has '{cell.name}' under '{header.name}'"
    texts = (text.name for text in (cell, *texts_in(screen, cell)))
    if any(wanted in (normal(text), *short_forms(text)) and keeps_figures(claim.value, text) for text in texts):
        is_true = not denies(cell.name, claim.value)
        return [vouched(decided(claim, is_true, note, cell.name, cell), scene, scene.everywhere)]
    # A tick may stand for Yes, 90.00 for 90, and a date has many spellings.
    ours, theirs = (_sort_key(text.partition(" (")[0]) for text in (claim.value, cell.name))
    is_comparable = cell.name and type(ours) is type(theirs) and ours != theirs and len(value) < 4
    is_part = contains(cell.name, claim.value) and not denies(cell.name, claim.value)
    is_name = value.tokens[0].is_literal or value.text[:1].isupper()
    if is_comparable and is_name and not is_part and not re.search(r"\d[-/ :]\d", cell.name + claim.value):
        return [decided(claim, False, note, cell.name, cell)]
    return [undecided(claim, note, cell)]


def check_sorting(parts: Captures, scene: Scene) -> list[ClaimResult]:
    screen, claim = scene.screen, Claim(Aspect.ORDER)
    place = place_of(scene, parts["holder"]) if "holder" in parts else scene.everywhere
    header = _header(screen, parts["column"])
    if not place or not header or is_negated(parts):
        return []
    names = [(texts_in(screen, cell) or [cell])[0].name for cell in column_of(screen, header)]
    keys = [_sort_key(name.partition(" (")[0]) for name in names]
    # Texts with figures, such as dates and sizes, sort by what they mean.
    is_plain = all(isinstance(key, float) or _ISO_DATE.fullmatch(key) or re.fullmatch(r"\D+\d?", key) for key in keys)
    if len(set(keys)) < 2 or len(set(map(type, keys))) > 1 or not is_plain:
        return [undecided(claim, f"the order of '{header.name}' cannot be told from its values", header)]
    orders = [is_falling for name, is_falling in (("ASCENDING", False), ("DESCENDING", True)) if name in parts]
    is_sorted = any(keys == sorted(keys, reverse=is_falling) for is_falling in orders or (False, True))
    result = decided(claim, is_sorted, f"'{header.name}' lists {', '.join(names[:6])}", node=header)
    # A column of words may have an order of its own: Low, Medium, High.
    is_own_order = isinstance(keys[0], str) and sorted(keys) not in (keys, keys[::-1]) and len(set(keys)) < len(keys)
    return [result.unknown(result.note) if is_own_order else vouched(result, scene, place)]


def in_order(results: Sequence[ClaimResult], screen: Screen) -> list[ClaimResult]:
    """For things that are all there, and each in an item or a column of its own: whether they stand in this order."""
    nodes = [each.node for each in results if each.is_proof and each.node]
    if len(nodes) < max(len(results), 2):
        return [each.in_part() for each in results]
    items = [node if node.role == "columnheader" else item_of(screen, node) or node for node in nodes]
    claim, shown = Claim(Aspect.ORDER), ", ".join(node.name[:40] for node in sorted(nodes, key=lambda node: node.index))
    if len({item.ancestors for item in items}) > 1 or len({item.index for item in items}) < len(items):
        return [undecided(claim, "they are on the page, but not in one list", nodes[0])]
    is_ordered = all(one.index < other.index for one, other in pairwise(items))
    return [*results, decided(claim, is_ordered, f"the order is {shown}", node=nodes[0])]


def _header(screen: Screen, words: TokenRun) -> Node | None:
    """The one column whose header has these words."""
    said = [token.text for token in words.tokens if token.key not in ("column", "its", "their")]
    wanted = key_words(" ".join(said))
    headers = [
        node for node in screen.nodes if node.role == "columnheader" and wanted and wanted <= key_words(node.name)
    ]
    headers = [node for node in headers if key_words(node.name) == wanted] or headers
    return headers[0] if len(headers) == 1 else None


def _sort_key(text: str) -> float | str:
    amount = _AMOUNT.fullmatch(text.replace(",", "") if re.search(r",\d{3}\b", text) else text)
    return float(amount[1]) if amount else text.casefold()
