"""Folds the problems that rules saw into findings, and sums findings up."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from qflow.suites.cases import Case, SuiteFormat
from qflow.suites.config import Config
from qflow.suites.findings import Finding, RelatedCase, Severity
from qflow.suites.rules.base import Problem, Rule
from qflow.suites.rules.formats import OWN_FORMAT

PASS, PASS_WITH_WARNINGS, NEEDS_FIXES = "PASS", "PASS WITH WARNINGS", "NEEDS FIXES"
_MOST_CRITICALS_TO_PASS = 3
_SHOWN = 240


def fold(rule: Rule, problems: Iterable[Problem], config: Config, file: str = "") -> list[Finding]:
    """One finding for each case, and one for each problem that is about no case."""
    groups: dict[Case | int, list[Problem]] = defaultdict(list)
    for number, problem in enumerate(problems):
        groups[problem.case or number].append(problem)
    return [finding_of(rule, group, group[0].case, config, file) for group in groups.values()]


def finding_of(rule: Rule, problems: list[Problem], case: Case | None, config: Config, file: str = "") -> Finding:
    if len(problems) > 1:
        problems = sorted(problems, key=lambda problem: _severity(rule, problem), reverse=True)
    first = problems[0]
    line, text, span = _locate(first, case)
    severity = _severity(rule, first)
    if case and case.format is SuiteFormat.OWN and first.severity is None:
        severity = OWN_FORMAT.get(rule.code, severity)
    related = [other for problem in problems for other in problem.related]
    return Finding(
        rule.code,
        config.levels.severity(rule.code, severity),
        case.file if case else first.file or file,
        line,
        case.id if case else "",
        first.message,
        first.fix,
        first.column or "",
        text,
        span,
        case.line if case else 0,
        tuple(RelatedCase(other.file, other.id, other.line) for other in dict.fromkeys(related)) if related else (),
        first.detail,
        tuple([_locate(problem, case)[:2] for problem in problems[1:]]),
        case.sheet if case else "",
    )


def _severity(rule: Rule, problem: Problem) -> Severity:
    return rule.severity if problem.severity is None else problem.severity


def _locate(problem: Problem, case: Case | None) -> tuple[int, str, tuple[int, int]]:
    """The physical line, as much of its text as can be shown, and the offending part of that."""
    if not case or not problem.column:
        return (
            problem.line or (case.line if case else 1),
            problem.text[:_SHOWN],
            (problem.start, problem.end) if problem.text else (0, 0),
        )
    cell, start = case[problem.column], problem.start
    first = cell.rfind("\n", 0, start) + 1
    last = cell.find("\n", start)
    last = len(cell) if last < 0 else last
    if last - first > _SHOWN:
        first = max(first, start - _SHOWN // 4)
        last = min(last, first + _SHOWN)
    span = (start - first, max(min(problem.end, last), start) - first)
    return case.line_of(problem.column, start), cell[first:last], span


def split_waived(findings: Iterable[Finding], config: Config) -> tuple[list[Finding], list[tuple[Finding, str]]]:
    """The findings that stand, and those that are waived, each with the reason."""
    standing, waived = [], []
    for finding in findings:
        if waiver := config.waiver(finding.rule, finding.file, finding.case):
            waived.append((finding, waiver.reason))
        else:
            standing.append(finding)
    return standing, waived


def verdict_of(findings: Iterable[Finding]) -> str:
    counts = Counter(finding.severity for finding in findings)
    if counts[Severity.BLOCKER] or counts[Severity.CRITICAL] > _MOST_CRITICALS_TO_PASS:
        return NEEDS_FIXES
    return PASS_WITH_WARNINGS if counts[Severity.CRITICAL] else PASS


def in_reading_order(findings: Iterable[Finding]) -> Sequence[Finding]:
    return sorted(
        findings, key=lambda finding: (finding.file, finding.sheet, finding.line, -finding.severity, finding.rule)
    )


def by_file(findings: Iterable[Finding]) -> dict[str, list[Finding]]:
    groups: dict[str, list[Finding]] = defaultdict(list)
    for finding in findings:
        groups[finding.file].append(finding)
    return groups
