"""Gathers what the three axes say about one claim."""

from dataclasses import dataclass, replace
from functools import cached_property
from urllib.parse import parse_qsl, urlsplit

from qflow.suites.cases import Column
from qflow.suites.live.claim_checks import ClaimOutcome, ClaimResult
from qflow.suites.live.environment import REFERENCE
from qflow.suites.live.labels import contains, key_words, normal, tidy
from qflow.suites.live.locate import unmentioned
from qflow.suites.live.recorder import Observation
from qflow.suites.live.screen import Node, Screen
from qflow.suites.live.terms import Aspect
from qflow.suites.script.prose import prose_of
from qflow.suites.script.targets import ElementKind
from qflow.suites.triangulate.docs.manual import CaseTopic, Manual
from qflow.suites.triangulate.evidence import Axes, AxisEvidence, Stance, silent, waived
from qflow.suites.triangulate.source.elements import ElementSearch, family_of, state_evidence
from qflow.suites.triangulate.source.index import SourceIndex
from qflow.suites.triangulate.source.routes import parameter_evidence, route_evidence
from qflow.text.sentences import sentences
from qflow.text.words import vocabulary, words

_UNREADABLE = "qflow cannot read this kind of claim off it"
_MOST_SUCCESSORS = 40
_MESSAGE_NOUNS = vocabulary("message error warning alert toast notification notice confirmation empty")
_ABOUT_ADDRESS = (Aspect.URL, Aspect.STATUS, Aspect.PAGE, Aspect.SIGN_IN_PAGE)
_MESSAGE_ROLES = frozenset({"alert", "alertdialog", "status"})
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

    def weigh(self, result: ClaimResult) -> Axes:
        claim, live = result.claim, self.live(result)
        if claim.aspect in _ABOUT_ADDRESS and not claim.negated:
            return self._address(result, live)
        if claim.aspect in (Aspect.CONSOLE, Aspect.NETWORK):
            return Axes(waived("QA method: page health"), PAGE_HEALTH, live)
        label, kind = label_of(result)
        if claim.negated or claim.aspect not in (Aspect.PRESENT, Aspect.STATE, Aspect.TITLE) or not label:
            unreadable = silent(_UNREADABLE, arguable=bool(claim.target and label))
            return Axes(unreadable, unreadable, live)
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
        return self.manual.about_element(element.label, family_of(element.role), self.topic, state, explicit=explicit)

    def gone(self, label: str, kind: ElementKind, live: AxisEvidence) -> Axes:
        """For an element that the site no longer has."""
        element = self.element(label, kind, None)
        docs, source = self.docs(element, explicit=True), element.evidence()
        # On its own, a text that cannot be found explains nothing.
        if docs.stance is Stance.GONE and not element.occurrences:
            source = AxisEvidence(Stance.GONE, f"none of {len(self.source.files):,} source files shows '{label}'")
        # The source may have the words of a count, but not its number.
        if source.stance is Stance.DIFFERS or any(map(str.isdigit, words(label))):
            source = silent(source.evidence if source.stance is not Stance.AGREES else _UNREADABLE)
        return Axes(docs, source, live)

    @property
    def screen(self) -> Screen:
        return self.observation.screen or Screen(self.observation.spot.url)

    @cached_property
    def topic(self) -> CaseTopic:
        case, parts = self.observation.spot.case, urlsplit(self.screen.url)
        page = [word for word in words(f"{parts.path} {parts.fragment}") if word.isalpha() and len(word) > 2][-2:]
        feature = case[Column.SECTION].rpartition(">")[2]
        return CaseTopic(key_words(" ".join([case.title, feature, *page])), self.screen.labels)

    def _present(self, result: ClaimResult, label: str, kind: ElementKind, live: AxisEvidence) -> Axes:
        """For an element that the site has."""
        claim = result.claim
        node = result.node or next((each for each in self.screen.nodes if normal(label) in each.labels), None)
        element = self.element(label, kind, node)
        docs = self.docs(element)
        # The case may give only a part of the text.
        if node and not element.occurrences:
            texts = (node.name, *(each for each in sentences(node.name) if contains(each, label)))
            wholes = (self.element(text, kind, node) for text in texts)
            element = next((each for each in wholes if each.occurrences), element)
        element = replace(element, is_documented=docs.stance is Stance.AGREES)
        source = element.evidence()
        if live.stance is Stance.SILENT and node and source.stance in (Stance.DIFFERS, Stance.GONE):
            # Whatever else the line says of the element, the site shows a label that the source has given up.
            return Axes(docs, source, AxisEvidence(Stance.AGREES, f"'{label}' is on the page"))
        if claim.aspect is Aspect.STATE:
            docs, source = self.docs(element, claim.value), state_evidence(element, claim.value)
            if docs.stance is Stance.SILENT and claim.value in ("enabled", "disabled"):
                docs = waived("implementation detail: state of a control")
        elif docs.stance is Stance.SILENT and self._is_message(element):
            docs = waived("implementation detail: wording of a message")
        return Axes(docs, source, live)

    def _is_message(self, element: ElementSearch) -> bool:
        """What the site says in answer to something, rather than the name of a thing."""
        line = self.observation.spot.line
        if not (element.node and line) or family_of(element.role) or len(words(element.label)) < 2:
            return False
        roles = {node.role for node in (element.node, *self.screen.around(element.node))}
        return bool(roles & _MESSAGE_ROLES or _MESSAGE_NOUNS.intersection(words(prose_of(line.text))))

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
        if docs.stance in (Stance.SILENT, Stance.GONE) and documented.stance is Stance.AGREES:
            docs = replace(documented, stance=Stance.DIFFERS, instead=name)
        source = AxisEvidence(Stance.DIFFERS, f"{found.evidence} has '{new.label}'", found.anchor, name)
        evidence = live.evidence if result.node else f"the page has '{new.label}': {live.evidence}"
        return Axes(docs, source, AxisEvidence(Stance.DIFFERS, evidence, new.label, name))

    def _address(self, result: ClaimResult, live: AxisEvidence) -> Axes:
        claim, routing = result.claim, waived("implementation detail: routing")
        # The route of the page that was reached says nothing of an error page, or of a page that was not reached.
        if claim.aspect is not Aspect.URL and (self.screen.status >= 400 or result.failed or "404" in claim.value):
            return Axes(silent(_UNREADABLE), silent(_UNREADABLE), live)
        address = claim.value if claim.aspect is Aspect.URL else self.screen.url.partition("?")[0]
        page, _, query = address.partition("?") if "?" in address or "=" not in address else ("", "", address)
        path = route_of(page)
        # A few letters from the middle of an address name no route.
        is_route = page.startswith(("/", "#", "http")) or route_of(self.screen.url).rstrip("/").endswith(f"/{path}")
        found = [route_evidence(self.source, path) if is_route else silent(_UNREADABLE)] if page else []
        found += [parameter_evidence(self.source, name, self.screen) for name, _ in parse_qsl(query, True)]
        source = next(
            (each for each in found if each.stance is Stance.SILENT), found[0] if found else silent(_UNREADABLE)
        )
        docs = self.manual.about_address(path)
        if live.stance is Stance.DIFFERS and claim.aspect is Aspect.URL:
            return self._moved(route_of(result.observed), docs, source, live)
        return Axes(routing if docs.stance is Stance.SILENT else docs, source, live)

    def _moved(self, path: str, docs: AxisEvidence, source: AxisEvidence, live: AxisEvidence) -> Axes:
        """Landing elsewhere may be a defect, so here the documentation is never waived."""
        documented, defined = self.manual.about_address(path), route_evidence(self.source, path)
        is_on_topic = key_words(documented.evidence) & (self.topic.words - key_words(path))
        is_agreed = is_on_topic and {documented.stance, defined.stance} == {Stance.AGREES}
        if is_agreed and Stance.AGREES not in (docs.stance, source.stance):
            docs, source = (
                replace(each, stance=Stance.DIFFERS, instead=live.instead) for each in (documented, defined)
            )
        return Axes(docs, source, live)


def _succeeds(new: ElementSearch, label: str, docs: AxisEvidence) -> bool:
    if not new.anchors or new.evidence().stance is not Stance.AGREES:
        return False
    old = replace(new, label=label)
    if old.anchors and old.score(old.anchors[0]) >= new.score(new.anchors[0]):
        return False
    return docs.instead == normal(new.label) or new.replaced(label)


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
