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
from qflow.suites.triangulate.evidence import Axes, AxisEvidence, Stance
from qflow.suites.triangulate.source.files import Occurrence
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


def reconsider(gateway: Gateway, collectors: Mapping[int, EvidenceCollector], claims: Mapping[int, list[Axes]]) -> None:
    """Fills in each axis of `claims` that the model grounds, and whose citation checks out."""
    arguable = [
        (line, at, *found)
        for line, weighed in claims.items()
        for at, axes in enumerate(weighed)
        if any(found := _candidates(collectors[line], axes))
    ][:_MOST_QUESTIONS]
    questions = [_question(collectors[line], passages, sites) for line, _, passages, sites in arguable]
    for (line, at, passages, sites), answer in zip(arguable, gateway.ask_each(_TASK, questions), strict=True):
        if answer:
            claims[line][at] = _with_answer(claims[line][at], answer, passages, sites)


def _candidates(collector: EvidenceCollector, axes: Axes) -> tuple[list[Passage], list[Occurrence]]:
    is_open = all(each.is_arguable or each.stance in (Stance.AGREES, Stance.WAIVED) for each in axes.named.values())
    if not (is_open and axes.result and axes.result.claim.target):
        return [], []
    label, kind = label_of(axes.result)
    passages = [each for each in collector.manual.holding(label) if axes.docs.is_arguable and _names(each.text, label)]
    sites = collector.element(axes.result.node, label, kind=kind).fitting if axes.source.is_arguable else []
    return passages[:_MOST_CANDIDATES], sites[:_MOST_CANDIDATES]


def _names(text: str, label: str) -> bool:
    """A label that merely contains ours is no candidate, whatever a model may think of it."""
    for longer in quotations(text):
        if normal(longer) != normal(label):
            text = text.replace(longer, "")
    return contains(text, label)


def _question(collector: EvidenceCollector, passages: Sequence[Passage], sites: Sequence[Occurrence]) -> dict[str, Any]:
    return {
        "case": collector.observation.spot.case.title,
        "assertion": collector.line.text,
        "page": collector.screen.url,
        "passages": [{"section": each.reference, "text": each.text} for each in passages],
        "source": [{"place": site.place, "code": clip(site.file.excerpt(site.phrase.line), 600)} for site in sites],
    }


def _with_answer(axes: Axes, answer: Mapping[str, str], passages: list[Passage], sites: list[Occurrence]) -> Axes:
    quotation = " ".join(answer["quotation"].split())
    for passage in passages:
        if quotation == passage.text or (len(quotation) >= _SHORTEST_QUOTATION and quotation in passage.text):
            axes = replace(axes, docs=_marked(cite(passage)))
    if answer["place"] in (site.place for site in sites):
        axes = replace(axes, source=_marked(AxisEvidence(Stance.AGREES, answer["place"], answer["place"])))
    return axes


def _marked(found: AxisEvidence) -> AxisEvidence:
    return replace(found, evidence=f"{found.evidence} (weighed by a model)", doubt="a model weighed the evidence")
