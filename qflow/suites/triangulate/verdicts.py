"""Turns the evidence on the claims of one line into its verdict, with what a person should do about it."""

from collections.abc import Sequence
from dataclasses import replace

from qflow.suites.edits import CellEdit
from qflow.suites.live.claim_checks import Aspect, ClaimOutcome, ClaimResult
from qflow.suites.live.recorder import Observation
from qflow.suites.live.rewording import relabel, rewording
from qflow.suites.observations import AuditJudgement, AuditVerdict
from qflow.suites.script.prose import quotations
from qflow.suites.script.targets import ElementKind
from qflow.suites.triangulate.claims.addresses import weigh_address, weigh_page
from qflow.suites.triangulate.claims.data import weigh_data
from qflow.suites.triangulate.claims.labels import weigh_gone, weigh_label
from qflow.suites.triangulate.claims.responses import weigh_response
from qflow.suites.triangulate.collector import EvidenceCollector
from qflow.suites.triangulate.evidence import Axes, AxisEvidence, Stance, silent, waived
from qflow.text.words import vocabulary, words

_DENIALS = vocabulary("no not never hidden absent gone")
_NOT_SOUGHT = silent("not looked for")
_PAGE_HEALTH = silent("no line of source shows that nothing fails")
_SAYS = {Stance.AGREES: "as the case does", Stance.GONE: "that it is gone", Stance.DIFFERS: "otherwise"}
_CURES = {
    "live": "word the steps and the assertion so that they can be checked, or check it by hand",
    "source": "find where the behaviour is implemented, and add that repository to the source",
    "docs": "document the behaviour, or list the case under triangulate.undocumented",
}


def weigh_line(collector: EvidenceCollector) -> list[Axes]:
    observation, line = collector.observation, collector.line
    if not observation.results:
        live = AxisEvidence(Stance.GONE, observation.unchecked.removeprefix("not reached: "))
        labels = quotations(line.text) if observation.gone and not _DENIALS.intersection(words(line.text)) else []
        gone = [weigh_gone(collector, label, ElementKind.ANY, live) for label in labels]
        return gone or [Axes(_NOT_SOUGHT, _NOT_SOUGHT, silent(observation.unchecked))]
    if (first := observation.results[0]).claim.aspect is Aspect.RESPONSE:
        return list(weigh_response(collector, collector.live(first)))
    return [replace(_weigh(collector, result), result=result) for result in observation.results]


def _weigh(collector: EvidenceCollector, result: ClaimResult) -> Axes:
    claim, live = result.claim, collector.live(result)
    match claim.aspect:
        case Aspect.CONSOLE | Aspect.NETWORK:
            return Axes(waived("QA method: page health"), _PAGE_HEALTH, live)
        case Aspect.URL if not claim.negated:
            return weigh_address(collector, result, live)
        case Aspect.STATUS | Aspect.PAGE | Aspect.SIGN_IN_PAGE if not claim.negated:
            return weigh_page(collector, result, live)
    return weigh_data(collector, result, live) or weigh_label(collector, result, live)


def without_source(observation: Observation, why: str) -> list[Axes]:
    notes = "; ".join(result.note for result in observation.results)
    live = AxisEvidence(Stance.AGREES, notes) if notes else silent(observation.unchecked)
    return [Axes(_NOT_SOUGHT, silent(why), live)]


def judgement_of(observation: Observation, claims: Sequence[Axes]) -> AuditJudgement:
    case, line = observation.spot.case, observation.spot.line
    assert line, "an observation is about a line"
    axes = max(claims, key=lambda each: (each.verdict, each.docs.stance is not Stance.WAIVED))
    if axes.verdict is AuditVerdict.CONFIRMED and not observation.proves_line:
        claims = [axes := replace(axes, live=silent("only a part of the assertion could be checked"))]
    verdict = axes.verdict
    if verdict is AuditVerdict.RETIRE and any(each.verdict is not verdict for each in claims):
        verdict = AuditVerdict.CONTRADICTORY
    rewrite = _rewrite(observation, claims) if verdict is AuditVerdict.DRIFT else None
    reason, advice = _explanation(axes, verdict, rewrite)
    shown = [each for each in claims if each.verdict is axes.verdict]
    docs, source, live = ("; ".join(dict.fromkeys(each.named[name].evidence for each in shown)) for name in axes.named)
    text = case[observation.spot.column][line.start : line.end]
    doubt = next((axis.doubt for each in claims for axis in each.named.values() if axis.doubt), "")
    evidence = (docs, source, live, axes.source.anchor, axes.docs.anchor)
    return AuditJudgement(case, text, verdict, line.start, *evidence, reason, advice, rewrite, doubt)


def _rewrite(observation: Observation, claims: Sequence[Axes]) -> CellEdit | None:
    """One edit that spans every drifted part of the line; None unless each of them can be reworded safely."""
    spot = observation.spot
    edits = [_edit(observation, each) for each in claims if each.verdict is AuditVerdict.DRIFT]
    ordered = sorted(set(filter(None, edits)), key=lambda edit: edit.start)
    if not all(edits):
        return None
    cell, text, position = spot.case[spot.column], "", ordered[0].start
    for edit in ordered:
        text, position = text + cell[position : edit.start] + edit.text, edit.end
    return CellEdit(spot.column, ordered[0].start, position, text)


def _edit(observation: Observation, weighed: Axes) -> CellEdit | None:
    spot, result = observation.spot, weighed.result
    if not result or not spot.line:
        return None
    if result.outcome is ClaimOutcome.ABSENT and result.claim.target:
        return relabel(spot.column, spot.line, result.claim.target.span, weighed.live.anchor, observation.values)
    return rewording(spot.column, spot.line, result, observation.values)


def _explanation(axes: Axes, verdict: AuditVerdict, rewrite: CellEdit | None) -> tuple[str, str]:
    match verdict:
        case AuditVerdict.DRIFT:
            advice = f"write '{rewrite.text}'" if rewrite else "reword the assertion by hand, keeping its variables"
            return f"every axis has '{axes.live.anchor or axes.live.instead}'", advice
        case AuditVerdict.RETIRE:
            return "the docs, the source and the site all say that it is gone", "decide whether to retire the case"
        case AuditVerdict.CONTRADICTORY:
            spoken = {name: each for name, each in axes.named.items() if each.stance in _SAYS}
            says = (f"{name} says {_said(each)}" for name, each in spoken.items())
            return "; ".join(says), _when_to_audit_again(axes)
        case AuditVerdict.UNGROUNDED if axes.source is _PAGE_HEALTH:
            return f"source: {axes.source.evidence}", "move the line to Cross_Layer_Checks, which needs no verdict"
        case AuditVerdict.UNGROUNDED:
            sought = {name: axes.named[name] for name in _CURES if axes.named[name] is not _NOT_SOUGHT}
            absent = [name for name, each in sought.items() if each.stance is Stance.SILENT]
            reason = "; ".join(f"{name}: {sought[name].evidence}" for name in absent)
            cure = _CURES[absent[0] if absent else "docs"]
            return reason or "the label is gone, but nothing shows what took its place", cure
    return "", ""


def _said(axis: AxisEvidence) -> str:
    return repr(axis.instead) if axis.instead else _SAYS[axis.stance]


def _when_to_audit_again(axes: Axes) -> str:
    source, live = axes.source, axes.live
    if source.stance is Stance.SILENT or (source.stance, source.instead) == (live.stance, live.instead):
        return "correct the documentation or report the defect, then audit again"
    if live.stance is Stance.AGREES:
        return "the source is ahead of the deployment: audit again after the next deploy"
    return "the site does not do what the source does: report it, or audit again once this source is deployed"
