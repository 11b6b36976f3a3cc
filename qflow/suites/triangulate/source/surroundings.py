"""How well each place in the source fits the surroundings of an element on the live page."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from urllib.parse import urljoin, urlsplit

from qflow.suites.live.labels import normal, tidy
from qflow.suites.live.screen import Node, Screen
from qflow.suites.triangulate.source.index import File, Occurrence, SourceIndex, fillers_of, name_words
from qflow.suites.triangulate.source.phrases import HOLE

# Distances count the phrases of one file.
WINDOW = 8
_ADJACENT = 2
_NEIGHBOURS = 4
_MOST_PAGE_TEXTS = 60
_NAMED_AFTER_PAGE = 0.5
_SENTENCE_WORDS = 6
_FORM_PAGES = frozenset({"add", "edit"})


@dataclass(frozen=True)
class Surroundings:
    """With no `node`, the whole page surrounds the element that it lacks."""

    source: SourceIndex
    screen: Screen
    node: Node | None

    def support(self, site: Occurrence) -> float:
        return sum(self.neighbours_at(site).values()) + _NAMED_AFTER_PAGE * self.is_named_after_page(site)

    def neighbours_at(self, site: Occurrence) -> dict[str, float]:
        """The element's neighbours that stand near this place. One that many files have weighs less."""
        return self._nearby.get(site, {})

    def adjoining(self, site: Occurrence) -> int:
        """How many of the element's two next neighbours stand right beside this place, each on its side."""
        return sum(
            any(file is site.file and 0 < (position - site.position) * side <= _ADJACENT for file, position in sites)
            for side, sites in self._next_neighbours
        )

    def is_gap(self, site: Occurrence) -> bool:
        """Whether the element's two next neighbours follow each other here, with nothing between them."""
        pair = [{site}, {Occurrence(site.file, site.position + 1)}]
        return len(self._next_neighbours) == 2 and all(
            not place.isdisjoint(sites) for place, (_, sites) in zip(pair, self._next_neighbours, strict=True)
        )

    def is_named_after_page(self, site: Occurrence) -> bool:
        return site.phrase.is_shown and self.naming(site) > 0

    def naming(self, site: Occurrence) -> int:
        """How many words of the address are in the place's name. A link's text may be defined with its destination."""
        subject = self._page_subject if site.phrase.role else self._link_subject
        shared = subject & site.file.subject(site.phrase.scope)
        return len(shared) if shared - _FORM_PAGES else 0

    def is_on_page(self, site: Occurrence) -> bool:
        return site in self._on_page

    def fit(self, file: File) -> float:
        """How much of the whole page the file accounts for."""
        return self._fits.get(file, 0)

    def standing(self, file: File) -> float:
        """Its fit, with the sentences that are too long to be on the page by chance, whatever fills their holes."""
        texts = (phrase.text for phrase in file.phrases if HOLE in phrase.text)
        sentences = (text for text in texts if len(text.replace(HOLE, "").split()) >= _SENTENCE_WORDS)
        return self.fit(file) + sum(any(fillers_of(text, shown) for shown in self._page_sites) for text in sentences)

    def places(self) -> Iterator[Occurrence]:
        """Those with any support."""
        yield from self._nearby
        for file in self.source.files:
            if (self._page_subject | self._link_subject) & file.names:
                sites = (Occurrence(file, position) for position in range(len(file.phrases)))
                yield from (site for site in sites if site not in self._nearby and self.is_named_after_page(site))

    @cached_property
    def _around(self) -> tuple[list[str], list[str]]:
        """The texts before and after the element, the nearest first."""
        nodes = [node for node in self.screen.nodes if node.named and re.search(r"\w\w", node.name)]
        if not (own := self.node):
            return list(dict.fromkeys(tidy(node.name) for node in nodes))[:_MOST_PAGE_TEXTS], []
        others = [
            node
            for node in nodes
            if node.index not in own.ancestors
            and node.role not in ("option", "img")
            and normal(node.name) not in own.labels
        ]
        before = dict.fromkeys(tidy(node.name) for node in reversed(others) if node.index < own.index)
        after = dict.fromkeys(tidy(node.name) for node in others if node.index > own.index)
        return list(before)[:_NEIGHBOURS], list(after)[:_NEIGHBOURS]

    @cached_property
    def _next_neighbours(self) -> list[tuple[int, list[Occurrence]]]:
        sides = zip((-1, 1), self._around, strict=True) if self.node else ()
        return [(side, self.source.showing(texts[0])) for side, texts in sides if texts]

    @cached_property
    def _nearby(self) -> dict[Occurrence, dict[str, float]]:
        nearby: dict[Occurrence, dict[str, float]] = defaultdict(dict)
        for text in (*self._around[0], *self._around[1]):
            sites = self.source.showing(text)
            weight = _weight(sites)
            for file, position in sites:
                for near in range(max(position - WINDOW, 0), min(position + WINDOW + 1, len(file.phrases))):
                    nearby[Occurrence(file, near)][text] = weight
        return nearby

    @cached_property
    def _page_sites(self) -> dict[str, list[Occurrence]]:
        texts = (text for node in self.screen.nodes if node.named for text in (node.name, *node.aliases))
        return {normal(text): self.source.showing(text) for text in (*texts, self.screen.title)}

    @cached_property
    def _on_page(self) -> set[Occurrence]:
        return {site for sites in self._page_sites.values() for site in sites}

    @cached_property
    def _fits(self) -> dict[File, float]:
        fits: dict[File, float] = defaultdict(float)
        for text, sites in self._page_sites.items():
            weight = 0 if self.node and text in self.node.labels else _weight(sites)
            for file in {site.file for site in sites}:
                fits[file] += weight
        return fits

    @cached_property
    def _page_subject(self) -> frozenset[str]:
        return _subject_of(self.screen.url)

    @cached_property
    def _link_subject(self) -> frozenset[str]:
        return _subject_of(urljoin(self.screen.url, self.node.url if self.node and "[" not in self.node.url else ""))


def _weight(sites: list[Occurrence]) -> float:
    return float(len({site.file for site in sites}) ** -0.5) if sites else 0


def _subject_of(url: str) -> frozenset[str]:
    """The last words of the address that name something."""
    parts = urlsplit(url)
    names = [name_words(segment) for segment in f"{parts.path}/{parts.fragment}".split("/")]
    return next((name for name in reversed(names) if name - _FORM_PAGES), frozenset())
