"""Controls on which all three axes agree, and which no case mentions."""

from collections.abc import Iterator, Sequence
from urllib.parse import urljoin, urlsplit

from qflow.suites.cases import Column, Suite
from qflow.suites.live.labels import contains, normal, tidy
from qflow.suites.live.locate import strangers
from qflow.suites.live.meaning import Kind
from qflow.suites.observations import AuditJudgement, AuditVerdict
from qflow.suites.triangulate.readings import Stance
from qflow.suites.triangulate.weigh import Scales

_MOST = 10


def coverage_of(suites: Sequence[Suite], new_labels: Sequence[str]) -> str:
    """All that the cases mention, or will once they are rewritten."""
    columns = (Column.TITLE, Column.STEPS, Column.ASSERTIONS)
    cells = (case[column] for suite in suites for case in suite.cases for column in columns)
    return normal(" ".join([*cells, *new_labels]))


def find_missing(pages: Sequence[Scales], coverage: str) -> list[AuditJudgement]:
    """`pages` are those of one suite; `coverage` is the text of every suite."""
    found: dict[str, AuditJudgement] = {}
    for scales in {each.screen.url: each for each in reversed(pages) if each.observation.screen}.values():
        for label, judgement in _uncovered(scales, coverage):
            found.setdefault(label, judgement)
    return sorted(found.values(), key=lambda judgement: judgement.case.line)[:_MOST]


def _uncovered(scales: Scales, coverage: str) -> Iterator[tuple[str, AuditJudgement]]:
    screen, case = scales.screen, scales.observation.spot.case
    for node in strangers(screen, Kind.BUTTON, scales.known):
        label = tidy(node.name)
        if node.role not in ("button", "link") or contains(coverage, label):
            continue
        docs = scales.manual.about_element(label, Kind.BUTTON, scales.topic)
        is_visited = node.url and urlsplit(urljoin(screen.url, node.url)).path.casefold() in coverage
        if docs.stance is not Stance.AGREES or is_visited:
            continue
        source = scales.element(label, Kind.BUTTON, node).reading()
        if source.stance is Stance.AGREES:
            page = urlsplit(screen.url).path
            title = f"{case[Column.SECTION].strip() or page} — '{label}' {node.role} works"
            live, reason = f"{node.role} '{label}' is on {page}", f"no case mentions the '{label}' {node.role}"
            evidence = (docs.evidence, source.evidence, live, source.anchor, docs.anchor)
            yield (
                normal(label),
                AuditJudgement(case, title, AuditVerdict.MISSING, -1, *evidence, reason, f"add a case: {title}"),
            )
