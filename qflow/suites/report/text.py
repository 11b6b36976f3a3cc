"""The report for a terminal: findings first, so that the verdict is what stays on screen."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from qflow.report.console import count
from qflow.report.diagnostic import diagnostic
from qflow.suites.findings import Finding, Severity
from qflow.suites.observations import LiveResult
from qflow.suites.report import figures
from qflow.suites.report.diff import hunks
from qflow.suites.review.outcome import SuiteReview
from qflow.suites.rules.registry import RULES

_MOST_IN_SUMMARY = 40
_MOST_REPEATS = 3


def text_of(review: SuiteReview) -> str:
    is_summary = review.scope.kind == "all" and len(review.suites) > 1
    shown = list(review.findings)
    if is_summary and len(shown) > _MOST_IN_SUMMARY:
        shown = [finding for finding in shown if finding.severity is Severity.BLOCKER][:_MOST_IN_SUMMARY]
    sections = [
        *map(_finding, shown),
        _suites(review) if is_summary else [],
        _only_counted(review, hidden=len(review.findings) - len(shown)),
        _verification(review),
        _triangulation(review),
        _fixes(review),
        _promotion(review),
        _dimensions(review),
        figures.statistics_lines(review) if review.cases else [],
        [*_left_out(review), *review.notes],
        [f"{review.verdict}: {figures.headline(review)}", figures.gate_line(review)],
    ]
    return "\n\n".join(filter(None, ("\n".join(lines) for lines in sections)))


def aligned(rows: Sequence[Sequence[object]]) -> list[str]:
    """Rows as columns, with numbers to the right."""
    widths = [max(len(str(cell)) for cell in column) for column in zip(*rows, strict=True)]
    return [
        "  ".join(
            str(cell).rjust(width) if isinstance(cell, int) else str(cell).ljust(width)
            for cell, width in zip(row, widths, strict=True)
        ).rstrip()
        for row in rows
    ]


def _finding(finding: Finding) -> Iterator[str]:
    where = ", ".join(filter(None, (finding.case, finding.column)))
    age = "" if finding.introduced else " (not from this change)"
    repeats = [repeat for repeat in dict.fromkeys(finding.repeats) if repeat != (finding.line, finding.text)]
    notes = [f"and {len(repeats) - _MOST_REPEATS} more in this case"] if len(repeats) > _MOST_REPEATS else []
    notes += (f"see {place.case} at {place.file}:{place.line}" for place in finding.related[:_MOST_REPEATS])
    return diagnostic(
        f"{finding.severity.word}[{finding.rule}]: {finding.message}{age}",
        f"{finding.file}:{finding.line}" + (f" ({where})" if where else ""),
        [(finding.line, finding.text), *repeats[:_MOST_REPEATS]],
        finding.span,
        notes,
        finding.fix,
    )


def _suites(review: SuiteReview) -> list[str]:
    rows = [
        (
            suite.name,
            suite.cases,
            suite.verdict,
            *(suite.counts[level] for level in figures.SEVERITIES[:4]),
            suite.top_issues,
        )
        for suite in figures.suite_summaries(review)
    ]
    return aligned([("Suite", "Cases", "Verdict", "Blocker", "Critical", "High", "Medium", "Top issues"), *rows])


def _only_counted(review: SuiteReview, hidden: int) -> Iterator[str]:
    if hidden:
        yield from aligned([("Rule", "Findings", "Most frequent"), *figures.frequent_rules(review)])
        yield f"Not listed above: {count(hidden, 'finding')}. To list them, review one suite or use --format markdown."
        yield "`qflow explain RULE` says what a rule asks for."


def _dimensions(review: SuiteReview) -> list[str]:
    rows = [
        (dimension.label, *(counts[severity] for severity in figures.SEVERITIES))
        for dimension, counts in figures.dimension_counts(review).items()
        if counts
    ]
    return aligned([("Dimension", "Blocker", "Critical", "High", "Medium", "Info"), *rows]) if rows else []


def _verification(review: SuiteReview) -> Iterator[str]:
    if review.verification:
        yield "Environment verification"
        for check in review.verification.checks:
            if check.result is not LiveResult.VERIFIED:
                details = (check.check, check.notes, check.screenshot)
                yield f"  {check.result:9} {check.case.id}: {'; '.join(filter(None, details))}"
        yield from (f"  {line}" for line in (*review.verification.notes, *figures.live_totals(review)))


def _triangulation(review: SuiteReview) -> Iterator[str]:
    if review.triangulation:
        yield "Behavioral triangulation"
        yield from (f"  source of {file}: {source}" for file, source in review.triangulation.sources)
        for judgement, action in figures.actions(review):
            yield f"  {judgement.verdict.name} {judgement.case.id}: {judgement.assertion}" + f" ({action})" * (
                action != "none"
            )
            evidence = {"docs": judgement.docs, "source": judgement.source, "live": judgement.live}
            yield from (f"    {axis}: {text}" for axis, text in evidence.items() if text)
        yield from (f"  {line}" for line in figures.triangulation_totals(review))


def _fixes(review: SuiteReview) -> Iterator[str]:
    if applied := review.fixes_that_were("applied"):
        files = {fix.before.file for fix in applied}
        yield f"Applied {count(len(applied), 'fix', 'fixes')} to {count(len(files), 'file')}."
        yield from (f"  {place}" for place in (review.commit, review.pull_request) if place)
    groups = defaultdict(list)
    for fix in review.fixes:
        if fix.status != "applied":
            groups[fix.status, fix.reason].append(fix)
    for (status, reason), fixes in groups.items():
        cases = _listed([fix.before.id for fix in fixes])
        yield f"{status.capitalize()} {count(len(fixes), 'fix', 'fixes')} ({reason}): {cases}"
        if status == "proposed":
            yield from (f"  {line}" for fix in fixes if not RULES[fix.rule].fix for line in hunks(fix))
    if fixable := figures.fixable(review):
        yield f"--fix may correct up to {count(fixable, 'finding')}."


def _promotion(review: SuiteReview) -> Iterator[str]:
    names = figures.short_names(review)
    rows = []
    for file, drafts, selections in review.promotions:
        ready = [case.id for case, obstacles in drafts if not obstacles]
        rows.append((names[file], len(drafts), _listed(ready, most=3) or "none", _listed(selections, most=3)))
    if rows:
        yield from aligned([("Suite", "Draft cases", "Ready for review", "Selected by"), *rows])
    if any(promotion.selections for promotion in review.promotions):
        yield "Draft cases must not run in a regression selection."


def _left_out(review: SuiteReview) -> Iterator[str]:
    reasons = defaultdict(list)
    for rule, reason in review.not_run:
        reasons[reason].append(rule)
    yield from (f"Not run: {', '.join(rules)} ({reason})" for reason, rules in reasons.items())
    if review.waived:
        yield f"Waived: {count(len(review.waived), 'finding')}"


def _listed(names: Sequence[str], most: int = 8) -> str:
    names = list(dict.fromkeys(names))
    more = len(names) - most
    return ", ".join(names[:most]) + (f" and {more} more" if more > 0 else "")
