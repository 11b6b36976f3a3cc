"""How well each place in the source fits the surroundings of an element on the live page."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache

from qflow.suites.live.labels import normal
from qflow.suites.live.screen import Node, Screen
from qflow.suites.triangulate.source.files import Occurrence, SourceFile, name_words
from qflow.suites.triangulate.source.index import SourceIndex
from qflow.suites.triangulate.source.phrases import HOLE
from qflow.text.words import words

# Distances count the phrases of one file.
WINDOW = 8
_ADJACENT = 2
_NEIGHBOURS = 4
_MOST_PAGE_TEXTS = 60
_INCLUDE_DEPTH = 2
# A part that is included more often than this says nothing about any one page.
_MOST_INCLUDERS = 40
_THROUGH_INCLUDE = 0.7
# What each sign adds to the score of a place, beside the weights of its neighbours.
_NAMED_AFTER_PAGE = 0.5
_ADJOINING = 0.5
_WHOLE_PAGE = 0.5
_FORM_PAGES = frozenset({"add", "edit"})


class PageTexts:
    """Where each text of one page can come from."""

    def __init__(self, source: SourceIndex, screen: Screen) -> None:
        texts = (text for node in screen.nodes if node.named for text in (node.name, *node.aliases))
        self.origins = {normal(text): source.showing(text) for text in (*texts, screen.title)}
        self._text = f" {' '.join(word for node in screen.nodes for word in words(node.text or node.name))} "
        self._shown = {each for occurrences in self.origins.values() for each in occurrences}
        # How much each text says for each file. One that many files have says little.
        self.weights: dict[SourceFile, dict[str, float]] = defaultdict(dict)
        for text, occurrences in self.origins.items():
            files = {each.file for each in occurrences}
            for file in files:
                self.weights[file][text] = len(files) ** -0.5

    def shows(self, place: Occurrence) -> bool:
        """Whether the place's text is on the page, if only as a part of a longer one or spread over several."""
        pieces = filter(None, map(words, place.phrase.text.split(HOLE)))
        return place in self._shown or all(f" {' '.join(piece)} " in self._text for piece in pieces)


page_texts = lru_cache(maxsize=8)(PageTexts)


@dataclass(frozen=True)
class Surroundings:
    """With no `node`, the whole page surrounds the element that it lacks."""

    source: SourceIndex
    screen: Screen
    node: Node | None

    @cached_property
    def page(self) -> PageTexts:
        return page_texts(self.source, self.screen)

    def score(self, place: Occurrence) -> float:
        named = _NAMED_AFTER_PAGE * self.is_named_after_page(place)
        near = sum(self.neighbours_at(place).values()) + _ADJOINING * self.adjoining(place)
        return near + named + self.density(place) + _WHOLE_PAGE * self.fit(place.file)

    def density(self, place: Occurrence) -> float:
        """The share of the other texts close to the place that are on the page. With none to go by, a half."""
        file, position = place
        close = range(max(position - _NEIGHBOURS, 0), min(position + _NEIGHBOURS + 1, len(file.phrases)))
        others = [at for at in close if file.phrases[at].is_shown and file.phrases[at].text != place.phrase.text]
        return (sum(self.page.shows(Occurrence(file, at)) for at in others) + 0.5) / (len(others) + 1)

    def neighbours_at(self, place: Occurrence) -> dict[str, float]:
        """The element's neighbours that stand near this place, or near where its file is included."""
        found: dict[str, float] = {}
        for each, share in self.with_includers(place):
            for text, weight in self.nearby.get(each, {}).items():
                found[text] = max(found.get(text, 0), weight * share)
        return found

    def adjoining(self, place: Occurrence) -> int:
        """How many of the element's two next neighbours stand right beside this place, each on its side."""
        return sum(
            any(Occurrence(place.file, place.position + side * step) in origins for step in range(1, _ADJACENT + 1))
            for side, origins in self._next_neighbours.items()
        )

    def gaps(self) -> Iterator[Occurrence]:
        """The places where the element's two next neighbours follow each other with nothing between them."""
        before, after = (self._next_neighbours.get(side, set()) for side in (-1, 1))
        return (each for each in self.nearby if each in before and Occurrence(each.file, each.position + 1) in after)

    def is_named_after_page(self, place: Occurrence) -> bool:
        return place.phrase.is_shown and bool(self._page_subject & place.file.subject(place.phrase.line) - _FORM_PAGES)

    def is_in_folder_of_page(self, place: Occurrence) -> bool:
        """`orders/actions/save.html` serves `/orders/7/edit`, where `invoices/actions/save.html` does not."""
        return not set(self.screen.route.split("/")[-5:]).isdisjoint(place.file.path.split("/")[-3:-1])

    def fit(self, file: SourceFile) -> float:
        """How much of the rest of the page the file accounts for. A file of many other texts fits less."""
        texts = self.texts_in(file)
        share = min(len(texts) / (len(file.phrases) or 1), 1)
        return float(sum(self.page.weights[file][text] for text in texts) * share**0.5)

    def texts_in(self, file: SourceFile) -> set[str]:
        """The texts of the page that the file has, the element's own aside."""
        return self.page.weights.get(file, {}).keys() - (self.node.labels if self.node else ())

    def with_includers(
        self, place: Occurrence, share: float = 1, depth: int = _INCLUDE_DEPTH
    ) -> Iterator[tuple[Occurrence, float]]:
        """The place and those that include its file, each with the share of the evidence that it carries."""
        yield place, share
        includers = self.source.includers.get(place.file, ()) if depth else ()
        for each in includers if len(includers) <= _MOST_INCLUDERS else ():
            yield from self.with_includers(each, share * _THROUGH_INCLUDE * len(includers) ** -0.5, depth - 1)

    @cached_property
    def _around(self) -> dict[int, list[str]]:
        """The texts before and after the element that the source has, the nearest first. The others are data."""
        nodes = [node for node in self.screen.nodes if node.named and self.page.origins.get(normal(node.name))]
        if not (own := self.node):
            return {0: list(dict.fromkeys(normal(node.name) for node in nodes))[:_MOST_PAGE_TEXTS]}
        others = [
            node
            for node in nodes
            if node.index not in own.ancestors
            and own.index not in node.ancestors
            and node.role not in ("option", "img")
            and normal(node.name) not in own.labels
        ]
        before = dict.fromkeys(normal(node.name) for node in reversed(others) if node.index < own.index)
        after = dict.fromkeys(normal(node.name) for node in others if node.index > own.index)
        return {-1: list(before)[:_NEIGHBOURS], 1: list(after)[:_NEIGHBOURS]}

    @cached_property
    def _next_neighbours(self) -> dict[int, set[Occurrence]]:
        return {side: set(self.page.origins[texts[0]]) for side, texts in self._around.items() if side and texts}

    @cached_property
    def nearby(self) -> dict[Occurrence, dict[str, float]]:
        """The places near any neighbour, with the weight of each of those neighbours."""
        nearby: dict[Occurrence, dict[str, float]] = defaultdict(dict)
        for text in (text for texts in self._around.values() for text in texts):
            for origin in self.page.origins[text]:
                for (file, position), share in self.with_includers(origin, self.page.weights[origin.file][text], 1):
                    for near in range(max(position - WINDOW, 0), min(position + WINDOW + 1, len(file.phrases))):
                        weights = nearby[Occurrence(file, near)]
                        weights[text] = max(weights.get(text, 0), share)
        return nearby

    @cached_property
    def _page_subject(self) -> frozenset[str]:
        """The last words of the address that name something."""
        names = map(name_words, reversed(self.screen.route.split("/")))
        return next((name for name in names if name - _FORM_PAGES), frozenset())
