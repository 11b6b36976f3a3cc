"""Asks each axis about an element of one observed line."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from qflow.suites.cases import Column
from qflow.suites.live.claim_checks import Aspect, ClaimOutcome, ClaimResult
from qflow.suites.live.environment import REFERENCE
from qflow.suites.live.labels import key_words, normal, tidy
from qflow.suites.live.recorder import Observation
from qflow.suites.live.screen import Node, Screen
from qflow.suites.script import Line
from qflow.suites.script.targets import ElementKind
from qflow.suites.triangulate.docs.manual import CaseTopic, Manual
from qflow.suites.triangulate.evidence import AxisEvidence, Stance, first_spoken, silent
from qflow.suites.triangulate.source.elements import ElementSearch, family_of
from qflow.suites.triangulate.source.index import SourceIndex
from qflow.suites.triangulate.source.phrases import HOLE
from qflow.text.words import vocabulary, words

_TYPING = vocabulary("type types enter enters fill fills input search searches")
# The role of an element that the page lacks, by what the case calls it.
_ROLES = {
    **dict.fromkeys((ElementKind.CONTROL, ElementKind.BUTTON, ElementKind.LINK, ElementKind.TAB), "button"),
    **dict.fromkeys((ElementKind.FIELD, ElementKind.CHECKBOX), "textbox"),
    ElementKind.HEADING: "heading",
    ElementKind.COLUMN: "columnheader",
}


@dataclass(frozen=True)
class EvidenceCollector:
    manual: Manual
    source: SourceIndex
    observation: Observation
    # The labels that the suite names, and the pages that the run saw.
    known: frozenset[str]
    screens: Sequence[Screen]

    @property
    def line(self) -> Line:
        assert self.observation.spot.line, "an observation is about a line"
        return self.observation.spot.line

    @property
    def screen(self) -> Screen:
        return self.observation.screen or Screen(self.observation.spot.url)

    @cached_property
    def topic(self) -> CaseTopic:
        case = self.observation.spot.case
        page = [word for word in words(self.screen.route) if word.isalpha() and len(word) > 2][-2:]
        feature = case[Column.SECTION].rpartition(">")[2]
        return CaseTopic(key_words(f"{case.title} {feature}"), self.screen.labels, key_words(" ".join(page)))

    @cached_property
    def given(self) -> str:
        """What the case itself sets up: its preconditions, its data, what it types, and its variables' values."""
        case, values = self.observation.spot.case, self.observation.values
        typed = (step for step in case[Column.STEPS].split("\n") if not _TYPING.isdisjoint(words(step)))
        cells = "\n".join([case[Column.PRECONDITIONS], case[Column.TEST_DATA], *typed])
        return "\n".join([cells, *(values.get(each[0]) for each in REFERENCE.finditer(cells + self.line.text))])

    def live(self, result: ClaimResult) -> AxisEvidence:
        if result.outcome is ClaimOutcome.UNKNOWN:
            return silent(result.note)
        if not result.claim.complete:
            return silent(f"only a part of the assertion could be checked: {result.note}")
        evidence = result.note + (f" ({self.observation.screenshot})" if self.observation.screenshot else "")
        if stance := {ClaimOutcome.HOLDS: Stance.AGREES, ClaimOutcome.ABSENT: Stance.GONE}.get(result.outcome):
            return AxisEvidence(stance, evidence)
        return AxisEvidence(Stance.DIFFERS, evidence, instead=normal(result.observed))

    def element(self, node: Node | None, *labels: str, kind: ElementKind = ElementKind.ANY) -> ElementSearch:
        """By the first of the labels that the source has. With none given, by the node's own."""
        names = (*node.aliases, node.name) if node else ()
        # The source has the page's own spelling, which may differ from the tester's in case.
        spelled = [next((name for name in names if normal(name) == normal(each)), each) for each in labels or names]
        role = node.role if node else _ROLES.get(kind, "")
        searches = [ElementSearch(self.source, tidy(each), role, self.screen, node, self.given) for each in spelled]
        return next((each for each in searches if each.occurrences), searches[-1])

    def docs(self, element: ElementSearch, state: str = "", *, explicit: bool = False) -> AxisEvidence:
        """A manual has a message or a counter without the values that fill it."""
        written = "" if explicit or not element.anchors else element.anchors[0].phrase.text.replace(HOLE, " ")
        labels, family = dict.fromkeys([element.label, tidy(written) or element.label]), family_of(element.role)
        return first_spoken(
            self.manual.about_element(it, family, self.topic, state, explicit=explicit) for it in labels
        )


def label_of(result: ClaimResult) -> tuple[str, ElementKind]:
    """The text that the claim says is on the page, if any."""
    claim = result.claim
    if claim.aspect is Aspect.TITLE:
        return claim.value, ElementKind.HEADING
    if claim.aspect is Aspect.VALUE and result.node and result.node.role == "cell" and not result.failed:
        return claim.value, ElementKind.ANY
    if (
        claim.aspect not in (Aspect.PRESENT, Aspect.STATE)
        or not claim.target
        or claim.target.kind is ElementKind.SELECTED
    ):
        return "", ElementKind.ANY
    return claim.target.label, claim.target.kind
