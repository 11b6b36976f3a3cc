"""Claims about test data. No manual or source has it, but they have the field, the column or the list that shows it."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

from qflow.suites.live.claim_checks import Aspect, ClaimOutcome, ClaimResult
from qflow.suites.live.labels import contains, normal
from qflow.suites.live.locate import captioned
from qflow.suites.live.regions import column_of, contents, furniture, is_captioned_row, item_of, regions, texts_in
from qflow.suites.live.screen import FIELD_ROLES, Node, Screen
from qflow.suites.triangulate.collector import EvidenceCollector, label_of
from qflow.suites.triangulate.evidence import Axes, AxisEvidence, Stance, first_spoken, silent
from qflow.suites.triangulate.source.elements import family_of
from qflow.suites.triangulate.source.index import SourceIndex
from qflow.suites.triangulate.source.phrases import UNKNOWN
from qflow.text.words import words

# A longer list may be cut off by a page size, which the source sets and no test data does.
_SHORTEST_PAGE = 10


def weigh_data(collector: EvidenceCollector, result: ClaimResult, live: AxisEvidence) -> Axes | None:
    """None unless the claim holds, and is about data that stands under a label."""
    claim, node = result.claim, result.node
    if not node or claim.negated or result.outcome is not ClaimOutcome.HOLDS:
        return None
    captions = _captions_of(collector.screen, node) if _is_about_data(collector, result, node) else []
    if not captions and claim.aspect is Aspect.COUNT and result.observed in words(node.name):
        # A counter is its own caption.
        captions = [node]
    if not (elements := [*map(collector.element, captions)]):
        return None
    docs, source = first_spoken(map(collector.docs, elements)), elements[0].evidence()
    roles = elements[0].anchors[0].phrase.roles if source.stance is Stance.AGREES else frozenset()
    if captions[0].role == "heading" and roles and roles.isdisjoint({"heading", UNKNOWN}):
        source = silent(f"{source.anchor} has these words, but not as a heading")
    return Axes(docs, replace(source, evidence=f"test data under '{elements[0].label}': {source.evidence}"), live)


def _is_about_data(collector: EvidenceCollector, result: ClaimResult, node: Node) -> bool:
    """That the source lacks a text is no sign of data: it may have been changed there."""
    aspect, source = result.claim.aspect, collector.source
    if aspect is Aspect.COUNT:
        return len(collector.screen.siblings(node)) < _SHORTEST_PAGE and _varies(collector.screen, node, source)
    text = {Aspect.VALUE: result.claim.value, Aspect.PRESENT: label_of(result)[0]}.get(aspect, "")
    is_caption = aspect is Aspect.PRESENT and family_of(node.role) in ("field", "column")
    if not text or is_caption or collector.element(node, text).evidence().stance is not Stance.SILENT:
        return False
    # A filter may leave too few items on this page to tell.
    seen = ((screen, each) for screen in collector.screens for each in screen.nodes if normal(text) in each.labels)
    return contains(collector.given, text) or any(_varies(screen, each, source) for screen, each in seen)


def _varies(screen: Screen, node: Node, source: SourceIndex) -> bool:
    """Whether the other items of its list have other words in its place, none of which come from the source."""
    if not (item := _item(screen, node)) or not any(map(str.isalpha, node.name)):
        return False
    own = texts_in(screen, item)
    place = next((at for at, each in enumerate(own) if node.index in (each.index, *each.ancestors)), len(own))
    others = (each for each in screen.siblings(item) if each != item and each.role == item.role)
    peers = [text for other in others for text in texts_in(screen, other)[place : place + 1]]
    names = [each.name for each in peers if each.role != "columnheader"]
    return bool(names) and not any(normal(each) == normal(node.name) or source.showing(each) for each in names)


def _captions_of(screen: Screen, node: Node) -> Sequence[Node]:
    """The nearest first: the node's field, its row's caption, or its column and then the heading of its list."""
    parts = (node, *screen.around(node))
    if field := next((part for part in parts if part.role in FIELD_ROLES), None):
        captions = (each for each in reversed(screen.nodes[: field.index]) if each.named and each not in parts)
        return [field] if field.labels else [each for each in islice(captions, 1) if captioned(screen, each) is field]
    if not (item := _item(screen, node)):
        return []
    if is_captioned_row(screen, item):
        return screen.children(item)[:1]
    before = [each for each in screen.nodes[: item.index] if each.name]
    headers = (each for each in before if each.role == "columnheader")
    own = {each.index for each in (*parts, *screen.below(node))}
    columns = [each for each in headers if any(cell.index in own for cell in column_of(screen, each))]
    # A heading of the page does not lead a list in its navigation, or in a dialog over it.
    zones, first = (furniture(screen), contents(screen, regions(screen, "dialog"))), screen.siblings(item)[0].index
    headings = (each for each in before if each.role == "heading" and each.index < first)
    leading = [each for each in headings if all((each.index in zone) == (item.index in zone) for zone in zones)]
    return [*columns[:1], *leading[-1:]]


def _item(screen: Screen, node: Node) -> Node | None:
    return node if node.role in ("row", "listitem", "option") else item_of(screen, node)
