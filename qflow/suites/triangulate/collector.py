"""Gathers what the three axes say about one claim."""

import re
from dataclasses import dataclass, replace
from functools import cached_property
from urllib.parse import urlsplit

from qflow.suites.cases import Column
from qflow.suites.live.claim_checks import ClaimOutcome, ClaimResult
from qflow.suites.live.environment import REFERENCE
from qflow.suites.live.labels import ALIKE, key_words, likeness, normal, tidy
from qflow.suites.live.locate import matches, unmentioned
from qflow.suites.live.recorder import Observation
from qflow.suites.live.screen import Node, Screen
from qflow.suites.live.terms import Aspect, ElementKind
from qflow.suites.triangulate.docs.manual import CaseTopic, Manual
from qflow.suites.triangulate.evidence import Axes, AxisEvidence, Stance, silent, waived
from qflow.suites.triangulate.source.definitions import route_reading
from qflow.suites.triangulate.source.elements import ElementSearch, state_reading
from qflow.suites.triangulate.source.index import SourceIndex
from qflow.suites.triangulate.source.lineage import descends_from

_UNREADABLE = "qflow cannot read this kind of claim off it"
_MOST_SUCCESSORS = 40
PAGE_HEALTH = silent("no line of source shows that nothing fails")


@dataclass(frozen=True)
class EvidenceCollector:
    """For the claims of one observed line."""

    manual: Manual
    source: SourceIndex
    observation: Observation
    # The labels that the suite names.
    known: frozenset[str]

    def weigh(self, result: ClaimResult) -> Axes:
        claim = result.claim
        live = self.live(result)
        if claim.aspect in (Aspect.URL, Aspect.STATUS) and not claim.negated:
            return self._address(result, live)
        if claim.aspect in (Aspect.CONSOLE, Aspect.NETWORK):
            return Axes(waived("QA method: page health"), PAGE_HEALTH, live)
        if claim.aspect is Aspect.SIGN_IN_PAGE or (claim.target and claim.target.kind is ElementKind.SELECTED):
            return Axes(silent(_UNREADABLE), silent(_UNREADABLE), live)
        if claim.negated or claim.aspect is Aspect.VALUE:
            return Axes(
                silent(_UNREADABLE, arguable=bool(claim.target)), silent(_UNREADABLE, arguable=bool(claim.target)), live
            )
        label, kind = label_of(result)
        if live.stance in (Stance.DIFFERS, Stance.GONE) and not _is_about_state(result):
            return self._changed(result, label, kind, live)
        is_own_text = result.exact or not self.source.showing(result.node.name if result.node else "")
        node = result.node or self._undecided(result)
        element = self.element(node.name if node and not is_own_text else label, kind, node)
        if live.stance is Stance.SILENT and node and element.loss:
            # Whatever else the line says of the element, the site shows a label that the source has given up.
            shown = AxisEvidence(Stance.AGREES, f"'{label}' is on the page")
            return Axes(self.manual.about_element(label, kind, self.topic), element.reading(), shown)
        if claim.aspect is Aspect.STATE:
            docs = self.manual.about_element(label, kind, self.topic, claim.value)
            is_detail = docs.stance is Stance.SILENT and claim.value in ("enabled", "disabled")
            return Axes(
                waived("implementation detail: state of a control") if is_detail else docs,
                state_reading(element, claim.value),
                live,
            )
        docs, source = self.manual.about_element(label, kind, self.topic), element.reading()
        # A text that only the site has may be data, which the source rightly knows nothing of.
        may_be_data = docs.stance is Stance.SILENT and not element.loss
        if source.stance is Stance.DIFFERS and may_be_data and likeness(label, source.instead) < ALIKE:
            source = silent(source.evidence)
        return Axes(docs, source, live)

    def live(self, result: ClaimResult) -> AxisEvidence:
        picture = f" ({self.observation.screenshot})" if self.observation.screenshot else ""
        evidence = result.note + picture
        if result.outcome is ClaimOutcome.UNKNOWN:
            return silent(result.note)
        if not result.claim.complete or (result.outcome is ClaimOutcome.HOLDS and not result.is_proof):
            return silent(f"only a part of the assertion could be checked: {result.note}")
        stance = {ClaimOutcome.HOLDS: Stance.AGREES, ClaimOutcome.ABSENT: Stance.GONE}.get(
            result.outcome, Stance.DIFFERS
        )
        return AxisEvidence(stance, evidence, instead=normal(result.observed) if stance is Stance.DIFFERS else "")

    def element(self, label: str, kind: ElementKind, node: Node | None) -> ElementSearch:
        line = self.observation.spot.line
        data = [self.observation.values.get(found[0]) for found in REFERENCE.finditer(line.text if line else "")]
        # The source has the page's own spelling, which may differ from the tester's in case.
        spelled = (
            next((text for text in (node.name, *node.aliases) if normal(text) == normal(label)), label)
            if node
            else label
        )
        return ElementSearch(self.source, tidy(spelled), kind, self.screen, node, data)

    def gone(self, label: str, kind: ElementKind, live: AxisEvidence) -> Axes:
        """For an element that the site no longer has."""
        element = self.element(label, kind, None)
        docs, source = self.manual.about_element(label, kind, self.topic), element.reading()
        # On its own, a text that cannot be found explains nothing.
        if docs.stance is Stance.GONE and not element.sites:
            source = AxisEvidence(Stance.GONE, f"none of {len(self.source.files):,} source files shows '{label}'")
        return Axes(docs, source if source.stance is not Stance.DIFFERS else silent(source.evidence), live)

    @property
    def screen(self) -> Screen:
        return self.observation.screen or Screen(self.observation.spot.url)

    @cached_property
    def topic(self) -> CaseTopic:
        case, parts = self.observation.spot.case, urlsplit(self.screen.url)
        page = re.findall(r"[A-Za-z]{3,}", f"{parts.path} {parts.fragment}")[-2:]
        feature = case[Column.SECTION].rpartition(">")[2]
        return CaseTopic(key_words(" ".join([case.title, feature, *page])), self.screen.labels)

    def _undecided(self, result: ClaimResult) -> Node | None:
        """The element whose state the page does not tell."""
        claim = result.claim
        found = matches(self.screen, claim.target) if claim.target and claim.aspect is Aspect.STATE else []
        return found[0] if len(found) == 1 else None

    def _changed(self, result: ClaimResult, label: str, kind: ElementKind, live: AxisEvidence) -> Axes:
        """The site lacks the label. It was renamed only if the source shows that another took its place."""
        docs = self.manual.about_element(label, kind, self.topic)
        if result.claim.aspect is Aspect.TITLE:
            candidates = [
                node
                for node in self.screen.nodes
                if normal(node.name) == normal(result.observed) and node.role == "heading"
            ]
        else:
            candidates = [result.node] if result.node else unmentioned(self.screen, kind, self.known)[:_MOST_SUCCESSORS]
        heirs = [new for node in candidates if self._succeeds(new := self.element(node.name, kind, node), label, docs)]
        if len(heirs) != 1:
            return self.gone(
                label, kind, AxisEvidence(Stance.GONE, live.evidence) if docs.stance is Stance.GONE else live
            )
        new, found = heirs[0], heirs[0].reading()
        name = normal(new.label)
        if docs.stance in (Stance.SILENT, Stance.GONE):
            documented = self.manual.about_element(new.label, kind, self.topic)
            docs = (
                replace(documented, stance=Stance.DIFFERS, instead=name) if documented.stance is Stance.AGREES else docs
            )
        source = AxisEvidence(Stance.DIFFERS, f"{found.evidence} has '{new.label}'", found.anchor, name)
        evidence = live.evidence if result.node else f"the page has '{new.label}': {live.evidence}"
        return Axes(docs, source, AxisEvidence(Stance.DIFFERS, evidence, new.label, name))

    def _succeeds(self, new: ElementSearch, label: str, docs: AxisEvidence) -> bool:
        if not new.anchors or new.reading().stance is not Stance.AGREES:
            return False
        old = replace(new, label=label)
        if old.anchors and old.rank(old.anchors[0]) >= new.rank(new.anchors[0]):
            return False
        return docs.instead == normal(new.label) or descends_from(new, label)

    def _address(self, result: ClaimResult, live: AxisEvidence) -> Axes:
        claim = result.claim
        path = route_of(claim.value if claim.aspect is Aspect.URL else self.screen.url)
        is_route = (
            claim.value.startswith(("/", "#", "http")) if claim.aspect is Aspect.URL else claim.value.startswith("2")
        )
        if not is_route or "?" in claim.value:
            return Axes(silent(_UNREADABLE), silent(_UNREADABLE), live)
        docs, source = self.manual.about_address(path), route_reading(self.source, path)
        if live.stance is Stance.DIFFERS and claim.aspect is Aspect.URL and source.stance is Stance.SILENT:
            return self._moved(route_of(result.observed), docs, source, live)
        return Axes(waived("implementation detail: routing") if docs.stance is Stance.SILENT else docs, source, live)

    def _moved(self, path: str, docs: AxisEvidence, source: AxisEvidence, live: AxisEvidence) -> Axes:
        """Landing elsewhere may be a defect, so here the documentation is never waived."""
        documented, defined = self.manual.about_address(path), route_reading(self.source, path)
        is_on_topic = key_words(documented.evidence) & (self.topic.words - key_words(path))
        if docs.stance is Stance.AGREES or not is_on_topic or {documented.stance, defined.stance} != {Stance.AGREES}:
            return Axes(docs, source, live)
        docs, source = (replace(each, stance=Stance.DIFFERS, instead=live.instead) for each in (documented, defined))
        return Axes(docs, source, live)


def label_of(result: ClaimResult) -> tuple[str, ElementKind]:
    claim = result.claim
    if claim.aspect is Aspect.TITLE or not claim.target:
        return claim.value, ElementKind.HEADING
    return claim.target.label, claim.target.kind


def route_of(url: str) -> str:
    """A client-side router keeps its path in the fragment."""
    parts = urlsplit(url)
    return parts.fragment.lstrip("!").partition("?")[0] if "/" in parts.fragment else parts.path


def _is_about_state(result: ClaimResult) -> bool:
    return result.claim.aspect is Aspect.STATE and result.outcome is ClaimOutcome.REFUTED
