"""Controls on which all three axes agree, and which no case mentions."""

from collections.abc import Iterator, Sequence
from urllib.parse import urljoin, urlsplit

from qflow.suites.cases import Column, Suite
from qflow.suites.live.labels import contains, normal, tidy
from qflow.suites.live.locate import unmentioned
from qflow.suites.observations import AuditJudgement, AuditVerdict
from qflow.suites.script.targets import ElementKind
from qflow.suites.triangulate.collector import EvidenceCollector
from qflow.suites.triangulate.evidence import Stance

_MOST = 10


def coverage_of(suites: Sequence[Suite], new_labels: Sequence[str]) -> str:
    """All that the cases mention, or will once they are rewritten."""
    columns = (Column.TITLE, Column.STEPS, Column.ASSERTIONS)
    cells = (case[column] for suite in suites for case in suite.cases for column in columns)
    return normal(" ".join([*cells, *new_labels]))


def find_missing(pages: Sequence[EvidenceCollector], coverage: str) -> list[AuditJudgement]:
    """`pages` are those of one suite; `coverage` is the text of every suite."""
    found: dict[str, AuditJudgement] = {}
    for collector in {each.screen.url: each for each in reversed(pages) if each.observation.screen}.values():
        for label, judgement in _uncovered(collector, coverage):
            found.setdefault(label, judgement)
    return sorted(found.values(), key=lambda judgement: judgement.case.line)[:_MOST]


def _uncovered(collector: EvidenceCollector, coverage: str) -> Iterator[tuple[str, AuditJudgement]]:
    screen, case = collector.screen, collector.observation.spot.case
    for node in unmentioned(screen, ElementKind.BUTTON, collector.known):
        label = tidy(node.name)
        is_jump = node.url.startswith("#") and node.url[1:2].isalpha()
        if node.role not in ("button", "link") or is_jump or contains(coverage, label):
            continue
        element = collector.element(node, label)
        docs = collector.docs(element, explicit=True)
        is_visited = node.url and urlsplit(urljoin(screen.url, node.url)).path.casefold() in coverage
        if docs.stance is not Stance.AGREES or is_visited:
            continue
        source = element.evidence()
        if source.stance is Stance.AGREES:
            page = urlsplit(screen.url).path
            title = f"{case[Column.SECTION].strip() or page} — '{label}' {node.role} works"
            live, reason = f"{node.role} '{label}' is on {page}", f"no case mentions the '{label}' {node.role}"
            evidence = (docs.evidence, source.evidence, live, source.anchor, docs.anchor)
            yield (
                normal(label),
                AuditJudgement(case, title, AuditVerdict.MISSING, -1, *evidence, reason, f"add a case: {title}"),
            )
