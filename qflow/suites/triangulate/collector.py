"""Gathers what the three axes say about one claim."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from urllib.parse import parse_qsl, urlsplit

from qflow.suites.cases import Column
from qflow.suites.live.claim_checks import ClaimOutcome, ClaimResult
from qflow.suites.live.environment import REFERENCE
from qflow.suites.live.labels import ALIKE, contains, key_words, likeness, normal, tidy
from qflow.suites.live.locate import unmentioned
from qflow.suites.live.recorder import Observation
from qflow.suites.live.screen import Node, Screen
from qflow.suites.live.terms import Aspect
from qflow.suites.script.targets import ElementKind
from qflow.suites.triangulate.captions import captions_of, is_given, is_listed, varies
from qflow.suites.triangulate.docs.manual import CaseTopic, Manual
from qflow.suites.triangulate.evidence import Axes, AxisEvidence, Stance, silent, waived
from qflow.suites.triangulate.source.elements import ElementSearch, family_of, state_evidence
from qflow.suites.triangulate.source.index import SourceIndex
from qflow.suites.triangulate.source.phrases import HOLE
from qflow.suites.triangulate.source.routes import has_moved, parameter_evidence, route_evidence
from qflow.text.sentences import sentences
from qflow.text.words import words

_UNREAD = silent("qflow cannot read this kind of claim off it")
_MOST_SUCCESSORS = 40
_ABOUT_ADDRESS = (Aspect.URL, Aspect.STATUS, Aspect.PAGE, Aspect.SIGN_IN_PAGE)
_ABOUT_LABEL = (Aspect.PRESENT, Aspect.STATE, Aspect.TITLE)
# A longer list may be cut off by a page size, which the source sets and no test data does.
_SHORTEST_PAGE = 10
# The role of an element that the page lacks, by what the case calls it.
_ROLES = {
    **dict.fromkeys((ElementKind.CONTROL, ElementKind.BUTTON, ElementKind.LINK, ElementKind.TAB), "button"),
    **dict.fromkeys((ElementKind.FIELD, ElementKind.CHECKBOX), "textbox"),
    ElementKind.HEADING: "heading",
    ElementKind.COLUMN: "columnheader",
}
PAGE_HEALTH = silent("no line of source shows that nothing fails")


@dataclass(frozen=True)
class EvidenceCollector:
    """For the claims of one observed line."""

    manual: Manual
    source: SourceIndex
    observation: Observation
    # The labels that the suite names.
    known: frozenset[str]
    # All that the run saw.
    screens: Sequence[Screen]

    def weigh(self, result: ClaimResult) -> Axes:
        claim, live = result.claim, self.live(result)
        if claim.aspect in _ABOUT_ADDRESS and not claim.negated:
            return self._address(result, live)
        if claim.aspect in (Aspect.CONSOLE, Aspect.NETWORK):
            return Axes(waived("QA method: page health"), PAGE_HEALTH, live)
        if (datum := self._datum(result)) and (captions := captions_of(self.screen, datum)):
            return self._under(captions, live)
        label, kind = label_of(result)
        if claim.aspect is Aspect.COUNT and result.node and result.observed in words(result.node.name):
            return self._present(result, result.node.name, kind, live)
        if claim.negated or claim.aspect not in _ABOUT_LABEL or not label:
            return Axes(_UNREAD, _UNREAD, live)
        is_state_refuted = claim.aspect is Aspect.STATE and result.outcome is ClaimOutcome.REFUTED
        if live.stance in (Stance.DIFFERS, Stance.GONE) and not is_state_refuted:
            return self._changed(result, label, kind, live)
        return self._present(result, label, kind, live)

    def live(self, result: ClaimResult) -> AxisEvidence:
        picture = f" ({self.observation.screenshot})" if self.observation.screenshot else ""
        evidence = result.note + picture
        if result.outcome is ClaimOutcome.UNKNOWN:
            return silent(result.note)
        is_partial = result.outcome is ClaimOutcome.HOLDS and not result.is_proof
        if is_partial or not result.claim.complete:
            return silent(f"only a part of the assertion could be checked: {result.note}")
        stance = {ClaimOutcome.HOLDS: Stance.AGREES, ClaimOutcome.ABSENT: Stance.GONE}.get(
            result.outcome, Stance.DIFFERS
        )
        return AxisEvidence(stance, evidence, instead=normal(result.observed) if stance is Stance.DIFFERS else "")

    def element(self, label: str, kind: ElementKind, node: Node | None) -> ElementSearch:
        line = self.observation.spot.line
        data = [self.observation.values.get(found[0]) for found in REFERENCE.finditer(line.text if line else "")]
        # The source has the page's own spelling, which may differ from the tester's in case.
        names = (node.name, *node.aliases) if node else ()
        spelled = next((text for text in names if normal(text) == normal(label)), label)
        return ElementSearch(
            self.source, tidy(spelled), node.role if node else _ROLES.get(kind, ""), self.screen, node, data
        )

    def docs(self, element: ElementSearch, state: str = "", *, explicit: bool = False) -> AxisEvidence:
        """A manual has a message or a counter without the values that fill it."""
        written = "" if explicit or not element.anchors else element.anchors[0].phrase.text.replace(HOLE, " ")
        readings = [
            self.manual.about_element(label, family_of(element.role), self.topic, state, explicit=explicit)
            for label in dict.fromkeys(filter(None, (element.label, tidy(written))))
        ]
        return _first_spoken(readings)

    def gone(self, label: str, kind: ElementKind, live: AxisEvidence) -> Axes:
        """For an element that the site no longer has."""
        element = self.element(label, kind, None)
        docs, source = self.docs(element, explicit=True), element.evidence()
        # On its own, a text that cannot be found explains nothing.
        if docs.stance is Stance.GONE and not element.occurrences:
            source = AxisEvidence(Stance.GONE, f"none of {len(self.source.files):,} source files shows '{label}'")
        # The source may have the words of a count, but not its number.
        if source.stance is Stance.DIFFERS or any(map(str.isdigit, words(label))):
            source = _UNREAD if source.stance is Stance.AGREES else silent(source.evidence)
        return Axes(docs, source, live)

    @property
    def screen(self) -> Screen:
        return self.observation.screen or Screen(self.observation.spot.url)

    @cached_property
    def topic(self) -> CaseTopic:
        case, parts = self.observation.spot.case, urlsplit(self.screen.url)
        page = [word for word in words(f"{parts.path} {parts.fragment}") if word.isalpha() and len(word) > 2][-2:]
        feature = case[Column.SECTION].rpartition(">")[2]
        return CaseTopic(key_words(f"{case.title} {feature}"), self.screen.labels, key_words(" ".join(page)))

    def _as_written(self, kind: ElementKind, node: Node | None, *texts: str) -> ElementSearch:
        """By the first of the element's texts that the source has."""
        searches = [self.element(text, kind, node) for text in texts if text]
        return next((each for each in searches if each.occurrences), searches[0])

    def _datum(self, result: ClaimResult) -> Node | None:
        """The element that bears the claim out, if what the claim says of it is test data."""
        claim, node = result.claim, result.node
        if not node or claim.negated or result.outcome is not ClaimOutcome.HOLDS:
            return None
        if claim.aspect is Aspect.COUNT:
            is_data = int(result.observed) < _SHORTEST_PAGE and varies(self.screen, node, self.source)
            return node if is_data else None
        text = {Aspect.VALUE: claim.value, Aspect.PRESENT: label_of(result)[0]}.get(claim.aspect, "")
        if not text or (claim.aspect is Aspect.PRESENT and family_of(node.role) in ("field", "column")):
            return None
        if self.element(text, ElementKind.ANY, node).evidence().stance is not Stance.SILENT:
            return None
        return node if is_given(text, self.observation) or is_listed(text, self.screens, self.source) else None

    def _under(self, captions: Sequence[Node], live: AxisEvidence) -> Axes:
        """No manual or source has test data. They have the field, the column or the list that shows it."""
        elements = [self._as_written(ElementKind.ANY, node, *node.aliases, node.name) for node in captions]
        docs, source = _first_spoken([self.docs(each) for each in elements]), elements[0].evidence()
        return Axes(docs, replace(source, evidence=f"test data under '{elements[0].label}': {source.evidence}"), live)

    def _present(self, result: ClaimResult, label: str, kind: ElementKind, live: AxisEvidence) -> Axes:
        """For an element that the site has."""
        claim = result.claim
        node = result.node or next((each for each in self.screen.nodes if normal(label) in each.labels), None)
        # The case may give only a part of the text, or its gist.
        wholes = (node.name, *(each for each in sentences(node.name) if contains(each, label))) if node else ()
        element = self._as_written(kind, node, label, *wholes, result.observed)
        docs = self.docs(element)
        source = replace(element, is_documented=docs.stance is Stance.AGREES).evidence()
        if live.stance is Stance.SILENT and node and source.stance in (Stance.DIFFERS, Stance.GONE):
            # Whatever else the line says of the element, the site shows a label that the source has given up.
            return Axes(docs, source, AxisEvidence(Stance.AGREES, f"'{label}' is on the page"))
        if claim.aspect is Aspect.STATE:
            docs, source = self.docs(element, claim.value), state_evidence(element, claim.value)
            if docs.stance is Stance.SILENT and claim.value in ("enabled", "disabled"):
                docs = waived("implementation detail: state of a control")
        return Axes(docs, source, live)

    def _changed(self, result: ClaimResult, label: str, kind: ElementKind, live: AxisEvidence) -> Axes:
        """The site lacks the label. It was renamed only if the source shows that another took its place."""
        docs = self.docs(self.element(label, kind, None), explicit=True)
        if result.claim.aspect is Aspect.TITLE:
            headings = (node for node in self.screen.nodes if node.role == "heading")
            nodes = [node for node in headings if normal(node.name) == normal(result.observed)]
        else:
            nodes = [result.node] if result.node else unmentioned(self.screen, kind, self.known)[:_MOST_SUCCESSORS]
        candidates = (self.element(node.name, kind, node) for node in nodes)
        successors = [new for new in candidates if _succeeds(new, label, docs)]
        if len(successors) != 1:
            return self.gone(
                label, kind, AxisEvidence(Stance.GONE, live.evidence) if docs.stance is Stance.GONE else live
            )
        (new,) = successors
        found, name, documented = new.evidence(), normal(new.label), self.docs(new, explicit=True)
        is_shown = docs.instead == name or new.replaced(label)
        doubt = "" if is_shown else f"only their likeness shows that '{new.label}' took the place of '{label}'"
        if docs.stance in (Stance.SILENT, Stance.GONE) and documented.stance is Stance.AGREES:
            docs = replace(documented, stance=Stance.DIFFERS, instead=name)
        source = AxisEvidence(Stance.DIFFERS, f"{found.evidence} has '{new.label}'", found.anchor, name, doubt=doubt)
        evidence = live.evidence if result.node else f"the page has '{new.label}': {live.evidence}"
        return Axes(docs, source, AxisEvidence(Stance.DIFFERS, evidence, new.label, name))

    def _address(self, result: ClaimResult, live: AxisEvidence) -> Axes:
        claim = result.claim
        # The route of the page that was reached says nothing of an error page, or of a page that was not reached.
        if claim.aspect is not Aspect.URL and (self.screen.status >= 400 or result.failed or "404" in claim.value):
            return Axes(_UNREAD, _UNREAD, live)
        address = claim.value if claim.aspect is Aspect.URL else self.screen.url.partition("?")[0]
        page, _, query = address.partition("?") if "?" in address or "=" not in address else ("", "", address)
        path = route_of(page)
        # A few letters from the middle of an address name no route.
        is_route = page.startswith(("/", "#", "http")) or route_of(self.screen.url).rstrip("/").endswith(f"/{path}")
        found = [route_evidence(self.source, path) if is_route else _UNREAD] if page else []
        found += [parameter_evidence(self.source, name, self.screen) for name, _ in parse_qsl(query, True)]
        source = min(found, key=lambda each: each.stance is not Stance.SILENT, default=_UNREAD)
        docs = self.manual.about_address(path)
        if live.stance is Stance.DIFFERS and claim.aspect is Aspect.URL:
            return self._moved(path, route_of(result.observed), docs, source, live)
        if claim.aspect in (Aspect.PAGE, Aspect.SIGN_IN_PAGE):
            return self._page(result, docs, source, live)
        return Axes(waived("implementation detail: routing") if docs.stance is Stance.SILENT else docs, source, live)

    def _page(self, result: ClaimResult, docs: AxisEvidence, route: AxisEvidence, live: AxisEvidence) -> Axes:
        """A page that the case calls by name. How an address is spelt is a detail, but which pages there are is not."""
        name = result.claim.value or "login"
        if docs.stance is Stance.SILENT:
            docs = self.manual.about_element(name, None, replace(self.topic, page=self.topic.page | key_words(name)))
        if route.stance is Stance.SILENT and result.node:
            route = self.element(result.node.name, ElementKind.HEADING, result.node).evidence()
        return Axes(docs, route, live)

    def _moved(self, old: str, path: str, docs: AxisEvidence, source: AxisEvidence, live: AxisEvidence) -> Axes:
        """Landing elsewhere may be a defect, so a commit must have moved the route, and the docs are never waived."""
        documented, defined = self.manual.about_address(path), route_evidence(self.source, path)
        is_new = documented.stance is Stance.AGREES and Stance.AGREES not in (docs.stance, source.stance)
        if is_new and has_moved(self.source, old, path):
            docs, source = (replace(it, stance=Stance.DIFFERS, instead=live.instead) for it in (documented, defined))
        return Axes(docs, source, live)


def _first_spoken(readings: Sequence[AxisEvidence]) -> AxisEvidence:
    return next((each for each in readings if each.stance is not Stance.SILENT), readings[0]) if readings else _UNREAD


def _succeeds(new: ElementSearch, label: str, docs: AxisEvidence) -> bool:
    """A label that the source still has for this page is only hidden, whatever stands beside it."""
    if new.evidence().stance is not Stance.AGREES:
        return False
    old = replace(new, label=label)
    if old.anchors and old.score(old.anchors[0]) >= new.score(new.anchors[0]):
        return False
    if docs.instead == normal(new.label):
        return True
    # `Save` is as likely to have stood beside `Save draft` as to have replaced it.
    is_alike = likeness(label, new.label) > ALIKE and not key_words(new.label) < key_words(label) and not old.anchors
    is_heir = new.replaced(label)
    return is_alike if is_heir is None else is_heir


def label_of(result: ClaimResult) -> tuple[str, ElementKind]:
    claim = result.claim
    if claim.aspect is Aspect.TITLE:
        return claim.value, ElementKind.HEADING
    if not claim.target or claim.target.kind is ElementKind.SELECTED:
        return "", ElementKind.ANY
    return claim.target.label, claim.target.kind


def route_of(url: str) -> str:
    """A client-side router keeps its path in the fragment."""
    parts = urlsplit(url)
    return parts.fragment.lstrip("!").partition("?")[0] if "/" in parts.fragment else parts.path
