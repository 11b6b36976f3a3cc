"""Claims that an element is there, or in some state. One that the site lacks may have been renamed or retired."""

from dataclasses import replace

from qflow.suites.live.claim_checks import Aspect, ClaimOutcome, ClaimResult
from qflow.suites.live.labels import ALIKE, contains, key_words, likeness, normal
from qflow.suites.live.locate import unmentioned
from qflow.suites.script.targets import ElementKind
from qflow.suites.triangulate.collector import EvidenceCollector, label_of
from qflow.suites.triangulate.evidence import UNREADABLE, Axes, AxisEvidence, Stance, first_spoken, silent, waived
from qflow.suites.triangulate.source.elements import ElementSearch, state_evidence
from qflow.text.sentences import sentences
from qflow.text.words import words

_MOST_SUCCESSORS = 40


def weigh_label(collector: EvidenceCollector, result: ClaimResult, live: AxisEvidence) -> Axes:
    claim, (label, kind) = result.claim, label_of(result)
    if claim.negated or not label:
        return Axes(UNREADABLE, UNREADABLE, live)
    is_state_refuted = claim.aspect is Aspect.STATE and result.outcome is ClaimOutcome.REFUTED
    if live.stance in (Stance.DIFFERS, Stance.GONE) and not is_state_refuted:
        return _changed(collector, result, live)
    node = result.node or next((each for each in collector.screen.nodes if normal(label) in each.labels), None)
    # The case may give only a part of the text, or its gist.
    parts = (each for each in sentences(node.name) if contains(each, label) or each == result.observed) if node else ()
    element = collector.element(node, *([node.name] if node and node.named else ()), *parts, label, kind=kind)
    docs = first_spoken(collector.docs(each) for each in (element, collector.element(node, label, kind=kind)))
    source = replace(element, is_documented=docs.stance is Stance.AGREES).evidence()
    if live.stance is Stance.SILENT and node and source.stance in (Stance.DIFFERS, Stance.GONE):
        # Whatever else the line says of the element, the site shows a label that the source has given up.
        return Axes(docs, source, AxisEvidence(Stance.AGREES, f"'{label}' is on the page"))
    if claim.aspect is Aspect.STATE:
        docs, source = collector.docs(element, claim.value), state_evidence(element, claim.value)
        if docs.stance is Stance.SILENT and claim.value in ("enabled", "disabled"):
            docs = waived("implementation detail: state of a control")
    return Axes(docs, source, live)


def weigh_gone(collector: EvidenceCollector, label: str, kind: ElementKind, live: AxisEvidence) -> Axes:
    element = collector.element(None, label, kind=kind)
    docs, source = collector.docs(element, explicit=True), element.evidence()
    # On its own, a text that cannot be found explains nothing.
    if docs.stance is Stance.GONE and not element.occurrences:
        source = AxisEvidence(Stance.GONE, f"none of {len(collector.source.files):,} source files shows '{label}'")
    # The source may have the words of a count, but not its number.
    if source.stance is Stance.DIFFERS or any(map(str.isdigit, words(label))):
        source = UNREADABLE if source.stance is Stance.AGREES else silent(source.evidence)
    return Axes(docs, source, AxisEvidence(Stance.GONE, live.evidence) if docs.stance is Stance.GONE else live)


def _changed(collector: EvidenceCollector, result: ClaimResult, live: AxisEvidence) -> Axes:
    """The site lacks the label. It was renamed only if the source shows that another took its place."""
    screen, (label, kind) = collector.screen, label_of(result)
    docs = collector.docs(collector.element(None, label, kind=kind), explicit=True)
    if result.claim.aspect is Aspect.TITLE:
        nodes = [node for node in screen.nodes if node.role == "heading" and normal(result.observed) in node.labels]
    else:
        nodes = [result.node] if result.node else unmentioned(screen, kind, collector.known)[:_MOST_SUCCESSORS]
    successors = [new for node in nodes if _succeeds(new := collector.element(node, node.name), label, docs)]
    if len(successors) != 1:
        return weigh_gone(collector, label, kind, live)
    (new,) = successors
    found, name, documented = new.evidence(), normal(new.label), collector.docs(new, explicit=True)
    is_shown = docs.instead == name or new.replaced(label)
    doubt = found.doubt if is_shown else f"only their likeness shows that '{new.label}' took the place of '{label}'"
    if docs.stance in (Stance.SILENT, Stance.GONE) and documented.stance is Stance.AGREES:
        docs = replace(documented, stance=Stance.DIFFERS, instead=name)
    source = AxisEvidence(Stance.DIFFERS, f"{found.evidence} has '{new.label}'", found.anchor, name, doubt=doubt)
    evidence = live.evidence if result.node else f"the page has '{new.label}': {live.evidence}"
    return Axes(docs, source, AxisEvidence(Stance.DIFFERS, evidence, new.label, name))


def _succeeds(new: ElementSearch, label: str, docs: AxisEvidence) -> bool:
    """A label that the source still has for this page is only hidden, whatever stands beside it."""
    if new.evidence().stance is not Stance.AGREES:
        return False
    old = replace(new, label=label)
    if old.anchors and old.score(old.anchors[0]) >= new.score(new.anchors[0]):
        return False
    # `Save` is as likely to have stood beside `Save draft` as to have replaced it.
    is_alike = likeness(label, new.label) > ALIKE and not key_words(new.label) < key_words(label) and not old.anchors
    is_heir = docs.instead == normal(new.label) or new.replaced(label)
    return is_alike if is_heir is None else is_heir
