"""Tells test data on a page from the page's own texts, and finds the labels under which the data stands."""

from collections.abc import Iterable, Iterator, Sequence

from qflow.suites.cases import Column
from qflow.suites.live.environment import REFERENCE
from qflow.suites.live.labels import contains, normal
from qflow.suites.live.recorder import Observation
from qflow.suites.live.regions import column_of, furniture, item_of, texts_in
from qflow.suites.live.screen import FIELD_ROLES, Node, Screen
from qflow.suites.triangulate.source.index import SourceIndex
from qflow.text.words import vocabulary, words

_TYPING = vocabulary("type types enter enters fill fills input search searches")


def is_given(text: str, observation: Observation) -> bool:
    """Whether the case itself sets the text up: in its preconditions, its data, a variable, or by typing it."""
    case, line = observation.spot.case, observation.spot.line
    typed = (step for step in case[Column.STEPS].split("\n") if not _TYPING.isdisjoint(words(step)))
    cells = "\n".join([case[Column.PRECONDITIONS], case[Column.TEST_DATA], *typed])
    references = REFERENCE.finditer(f"{cells}\n{line.text if line else ''}")
    return contains(cells, text) or any(normal(observation.values.get(each[0])) == normal(text) for each in references)


def is_listed(text: str, screens: Iterable[Screen], source: SourceIndex) -> bool:
    """Whether any page has the text in a list of data. A filter may leave too few items on this one to tell."""
    having = (screen for screen in screens if normal(text) in screen.labels)
    return any(varies(each, node, source) for each in having for node in each.nodes if normal(text) in node.labels)


def varies(screen: Screen, node: Node, source: SourceIndex) -> bool:
    """Whether the other items of its list have other words in its place, none of which come from the source."""
    item = node if node.role in ("row", "listitem", "option") else item_of(screen, node)
    if not item or not any(map(str.isalpha, node.name)):
        return False
    own = texts_in(screen, item)
    place = next((at for at, each in enumerate(own) if node.index in (each.index, *each.ancestors)), len(own))
    others = (each for each in screen.siblings(item) if each != item and each.role == item.role)
    peers = [text.name for other in others for text in texts_in(screen, other)[place : place + 1]]
    peers = [each for each in peers if each not in (header.name for header in _headers(screen, node))]
    return bool(peers) and not any(normal(each) == normal(node.name) or source.showing(each) for each in peers)


def captions_of(screen: Screen, node: Node) -> list[Node]:
    """The nearest first: the field that holds the node, or its column and then the heading of its list."""
    parts = (node, *screen.around(node))
    if field := next((part for part in parts if part.role in FIELD_ROLES), None):
        return [field] if field.name else []
    item = node if node.role in ("row", "listitem") else item_of(screen, node)
    if not item:
        return []
    headers = _headers(screen, node)
    columns = [each for each in headers if node == item or any(cell in parts for cell in column_of(screen, each))]
    return [*columns[:1], *list(_headings_over(screen, item))[-1:]]


def _headers(screen: Screen, node: Node) -> Sequence[Node]:
    table = next((part for part in screen.around(node) if part.role in ("table", "grid", "treegrid")), None)
    return [each for each in screen.below(table) if each.role == "columnheader" and each.name] if table else []


def _headings_over(screen: Screen, item: Node) -> Iterator[Node]:
    """Those before the list, in the same part of the page: the content, or what stands around it."""
    around = furniture(screen)
    for node in screen.nodes[: screen.siblings(item)[0].index] if item.ancestors else ():
        if node.role == "heading" and (node.index in around) == (item.index in around):
            yield node
