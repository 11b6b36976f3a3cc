"""Lets a model say whether evidence that merely mentions a label is about the assertion.

It is asked only where the site bears the assertion out and no axis speaks against it, and it can cite nothing but
the passages and lines that it was shown, each of which holds the label.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from qflow.llm.gateway import Gateway, ModelTask
from qflow.report.console import clip
from qflow.suites.live.labels import contains, normal
from qflow.suites.script.prose import quotations
from qflow.suites.triangulate.collector import EvidenceCollector, label_of
from qflow.suites.triangulate.docs.manual import cite
from qflow.suites.triangulate.evidence import AxisEvidence, Stance
from qflow.suites.triangulate.source.files import Occurrence
from qflow.suites.triangulate.verdicts import ClaimEvidence
from qflow.text.passages import Passage

_TASK = ModelTask(
    "Each item is an assertion of a test case that holds on the live site, with passages of documentation and places "
    "in the source that mention the same label. In `quotation`, copy the one passage that states what the assertion "
    "claims about this very element on this page. In `place`, copy the `place` of the source that implements it. "
    "Leave a field empty if no candidate does, if it is about another element or page, or if you are in doubt.",
    {"quotation": {"type": "string"}, "place": {"type": "string"}},
)
_MOST_CANDIDATES = 6
_MOST_QUESTIONS = 60
_SHORTEST_QUOTATION = 20


def reconsider(gateway: Gateway, claims: Sequence[tuple[EvidenceCollector, ClaimEvidence]]) -> list[ClaimEvidence]:
    """The same claims, with each axis that the model grounded, and whose citation checks out, filled in."""
    arguable = [(index, *_candidates(*claim)) for index, claim in enumerate(claims) if _is_arguable(claim[1])]
    asked = [(index, passages, sites) for index, passages, sites in arguable if passages or sites][:_MOST_QUESTIONS]
    answers = gateway.ask_each(
        _TASK, [_question(claims[index][0], passages, sites) for index, passages, sites in asked]
    )
    weighed = [each for _, each in claims]
    for (index, passages, sites), answer in zip(asked, answers, strict=True):
        if answer:
            weighed[index] = _with_answer(weighed[index], answer, passages, sites)
    return weighed


def _is_arguable(weighed: ClaimEvidence) -> bool:
    axes = weighed.axes
    is_open = [each.is_arguable or each.stance in (Stance.AGREES, Stance.WAIVED) for each in (axes.docs, axes.source)]
    has_label = weighed.result and weighed.result.claim.target
    return bool(has_label) and axes.live.stance is Stance.AGREES and all(is_open)


def _candidates(collector: EvidenceCollector, weighed: ClaimEvidence) -> tuple[list[Passage], list[Occurrence]]:
    assert weighed.result
    label, kind = label_of(weighed.result)
    passages = (
        [each for each in collector.manual.holding(label) if _names(each.text, label)]
        if weighed.axes.docs.is_arguable
        else []
    )
    sites = collector.element(label, kind, weighed.result.node).fitting if weighed.axes.source.is_arguable else []
    return passages[:_MOST_CANDIDATES], sites[:_MOST_CANDIDATES]


def _names(text: str, label: str) -> bool:
    """A label that merely contains ours is no candidate, whatever a model may think of it."""
    for longer in quotations(text):
        if normal(longer) != normal(label):
            text = text.replace(longer, "")
    return contains(text, label)


def _question(collector: EvidenceCollector, passages: Sequence[Passage], sites: Sequence[Occurrence]) -> dict[str, Any]:
    spot = collector.observation.spot
    return {
        "case": spot.case.title,
        "assertion": spot.line.text if spot.line else "",
        "page": collector.screen.url,
        "passages": [{"section": each.reference, "text": each.text} for each in passages],
        "source": [{"place": site.place, "code": clip(site.file.excerpt(site.phrase.line), 600)} for site in sites],
    }


def _with_answer(
    weighed: ClaimEvidence, answer: Mapping[str, str], passages: Sequence[Passage], sites: Sequence[Occurrence]
) -> ClaimEvidence:
    axes, quotation = weighed.axes, " ".join(answer["quotation"].split())
    for passage in passages:
        if quotation == passage.text or (len(quotation) >= _SHORTEST_QUOTATION and quotation in passage.text):
            found = cite(passage)
            axes = replace(axes, docs=_marked(found))
    if answer["place"] in (site.place for site in sites):
        axes = replace(axes, source=_marked(AxisEvidence(Stance.AGREES, answer["place"], answer["place"])))
    return replace(weighed, axes=axes)


def _marked(found: AxisEvidence) -> AxisEvidence:
    return replace(found, evidence=f"{found.evidence} (weighed by a model)", doubt="a model weighed the evidence")
