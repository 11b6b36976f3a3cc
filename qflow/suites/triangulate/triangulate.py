"""`--triangulate`: a verdict on every assertion, from the documentation, the source and the running site."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from fnmatch import fnmatchcase
from pathlib import Path
from tempfile import TemporaryDirectory

from qflow.llm.gateway import open_gateway
from qflow.settings import Settings
from qflow.suites.cases import Case, Column, Suite
from qflow.suites.edits import CaseChange, CellEdit
from qflow.suites.live.recorder import Observation
from qflow.suites.live.rewording import retagging
from qflow.suites.live.verify import observe, vocabularies_of
from qflow.suites.observations import AuditJudgement, AuditVerdict, Triangulation
from qflow.suites.rules.base import RuleContext
from qflow.suites.stamps import is_due
from qflow.suites.triangulate.collector import EvidenceCollector
from qflow.suites.triangulate.docs.gather import gather_docs
from qflow.suites.triangulate.evidence import Axes, first_spoken, waived
from qflow.suites.triangulate.llm_evidence import reconsider
from qflow.suites.triangulate.locations import Locations
from qflow.suites.triangulate.routing import read_routing
from qflow.suites.triangulate.source.gather import SourceOpener
from qflow.suites.triangulate.uncovered import coverage_of, find_missing
from qflow.suites.triangulate.verdicts import judgement_of, weigh_line, without_source


def triangulate(suites: Sequence[Suite], settings: Settings, context: RuleContext) -> Triangulation:
    config = context.config.triangulate
    vocabularies = vocabularies_of(suites, context)
    fresh = frozenset(case for case in vocabularies if not is_due(case, context.today, context.config.stale_after_days))
    with TemporaryDirectory(prefix="qflow-sources-") as scratch:
        # A mistyped location is reported before the site is visited.
        locations = Locations(settings, Path(scratch))
        manual, notes = gather_docs([settings.docs] if settings.docs else config.get("docs", ()), locations)
        sources = SourceOpener(locations, read_routing(context.references), config)
        resolved = {suite.file: sources.of(suite.entry) for suite in suites}
        recorder = observe(vocabularies, settings, context, fresh)
        observations = sorted(filter(_needs_verdict, recorder.observations), key=_order)
        screens = [each.screen for each in recorder.observations if each.screen]
        collectors = {
            index: EvidenceCollector(manual, source, each, vocabularies[each.spot.case].labels, screens)
            for index, each in enumerate(observations)
            if (source := resolved[each.spot.case.file][0])
        }
        claims = {index: _weigh(each, config.get("undocumented", {})) for index, each in collectors.items()}
        if gateway := open_gateway(settings):
            reconsider(gateway, collectors, claims)
    judged = [
        (each, judgement_of(each, claims.get(index) or without_source(each, resolved[each.spot.case.file][1])))
        for index, each in enumerate(observations)
    ]
    judgements = [judgement for each, judgement in judged if each.spot.column is Column.ASSERTIONS]
    proven = tuple(_proven(judged))
    verification = recorder.verification()
    taken = [
        *((each.case, each.rewrite) for each in judgements if each.rewrite),
        *((each.case, each.edits[0]) for each in proven),
    ]
    offers = tuple(offer for offer in verification.offers if not _overlaps(offer, taken))
    return Triangulation(
        verification=replace(verification, offers=offers, notes=(*verification.notes, *notes)),
        judgements=(*judgements, *_missing(list(collectors.values()), [edit.text for _, edit in taken], context)),
        sources=tuple((file, how) for file, (_, how) in resolved.items()),
        proven=proven,
    )


def _needs_verdict(observation: Observation) -> bool:
    """Every assertion, and the steps whose label the site no longer has."""
    return observation.spot.column is Column.ASSERTIONS or any(each.failed for each in observation.results)


def _order(observation: Observation) -> tuple[str, int, int]:
    spot = observation.spot
    return spot.case.file, spot.case.line, spot.line.start if spot.line else 0


def _weigh(collector: EvidenceCollector, waivers: Mapping[str, str]) -> list[Axes]:
    """Documentation that does speak of a claim is never waived."""
    case = collector.observation.spot.case
    names = (case.id, case[Column.SECTION].strip())
    reasons = [waived(why) for pattern, why in waivers.items() if why and any(fnmatchcase(it, pattern) for it in names)]
    return [replace(each, docs=first_spoken([each.docs, *reasons])) for each in weigh_line(collector)]


def _proven(judged: Sequence[tuple[Observation, AuditJudgement]]) -> Iterator[CaseChange]:
    """The live checker's offers on which all three axes agree, and which therefore need nobody's approval."""
    unsettled = {
        each.case
        for seen, each in judged
        if each.verdict > AuditVerdict.DRIFT and seen.spot.column is Column.ASSERTIONS
    }
    for observation, judgement in judged:
        case, line = judgement.case, observation.spot.line
        if not line or judgement.doubt or judgement.docs_anchor.startswith("N/A"):
            continue
        if observation.spot.column is Column.STEPS and judgement.rewrite:
            yield CaseChange(
                case, "ENV-003", (judgement.rewrite,), f"write '{judgement.rewrite.text}', as all three axes do"
            )
        is_confirmed = judgement.verdict is AuditVerdict.CONFIRMED and case not in unsettled
        if is_confirmed and line.provenance == "HYPOTHESIS" and (tag := retagging(case, line)):
            yield CaseChange(case, "GRD-001", (tag,), "tag as {OBSERVED}: all three axes confirm it")


def _overlaps(offer: CaseChange, taken: Sequence[tuple[Case, CellEdit]]) -> bool:
    return any(
        case is offer.case and edit.column is own.column and edit.start < own.end and own.start < edit.end
        for case, edit in taken
        for own in offer.edits
    )


def _missing(
    collectors: Sequence[EvidenceCollector], new_labels: Sequence[str], context: RuleContext
) -> Iterator[AuditJudgement]:
    by_file = defaultdict(list)
    for each in collectors:
        by_file[each.observation.spot.case.file].append(each)
    coverage = coverage_of(context.all_suites(), new_labels) if by_file else ""
    for pages in by_file.values():
        yield from find_missing(pages, coverage)
