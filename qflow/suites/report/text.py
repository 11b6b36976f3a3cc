"""The report for a terminal: the outcome, what to fix first, and the rest in brief."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from qflow.report.console import count
from qflow.report.diagnostic import diagnostic
from qflow.suites.findings import Finding
from qflow.suites.report import figures
from qflow.suites.report.diff import hunks
from qflow.suites.report.live import lead_line, live_lines
from qflow.suites.review.outcome import SuiteReview

_MOST_REPEATS = 3
_MOST_RULES = 12
_MOST_SUITES = 10
_MOST_OFFERS = 5


def text_of(review: SuiteReview, details: bool = False) -> str:
    """The terminal report. Without `details`, many findings are summed up by rule."""
    lead = [lead_line(review.verification)] if review.verification else []
    outcome = [*lead, f"{figures.outcome_line(review)}.", figures.headline(review)]
    is_whole = details or len(review.findings) <= figures.FEW
    listed = review.findings if details else sorted(review.findings, key=lambda finding: -finding.severity)
    readings = [f"Read {files} as {reading}." for files, reading in figures.readings(review)]
    sections = [
        [*outcome, *readings[: None if details else _MOST_SUITES]],
        *((_finding(review, finding) for finding in listed) if is_whole else _by_rule(review)),
        _suites(review, details) if len(review.suites) > 1 and review.scope.kind != "diff" else [],
        live_lines(review.verification) if review.verification else [],
        _triangulation(review),
        _fixes(review, details),
        _promotion(review, details),
        *([_dimensions(review), figures.statistics_lines(review)] if details and review.cases else ()),
        [*_left_out(review), *review.notes],
        [] if is_whole else ["--details lists every finding. `qflow explain RULE` says what a rule asks for."],
        # After a long list, the outcome stays on screen.
        outcome if details else [],
    ]
    return "\n\n".join(filter(None, ("\n".join(lines) for lines in sections)))


def _by_rule(review: SuiteReview) -> Iterator[Iterable[str]]:
    first = figures.first_to_fix(review)
    yield ["Fix first:"] * bool(first)
    for group in first:
        example, *others = group.findings
        cases = figures.listed([other.case[:30] or other.file for other in others], most=5)
        yield _finding(review, example, f"{len(others):,} more like this: {cases}" if others else "")
    rest = figures.rule_groups(review, review.findings)[len(first) :]
    rows = [(f"  {group.severity.word}", group.rule.code, len(group.findings), group.rule.title) for group in rest]
    more = [f"  and {count(len(rows) - _MOST_RULES, 'more rule')}"] * (len(rows) > _MOST_RULES)
    yield ["Also found:", *aligned(rows[:_MOST_RULES]), *more] if rows else []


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


def _finding(review: SuiteReview, finding: Finding, note: str = "") -> Iterator[str]:
    column = review.own_headings.get((finding.file, finding.column)) or finding.column
    where = ", ".join(filter(None, (finding.case, column)))
    age = "" if finding.introduced else " (not from this change)"
    repeats = [repeat for repeat in dict.fromkeys(finding.repeats) if repeat != (finding.line, finding.text)]
    notes = [f"and {len(repeats) - _MOST_REPEATS} more in this case"] if len(repeats) > _MOST_REPEATS else []
    notes += (f"see {place.case} at {place.file}:{place.line}" for place in finding.related[:_MOST_REPEATS])
    return diagnostic(
        f"{finding.severity.word}[{finding.rule}]: {finding.message}{age}",
        figures.place_of(finding, finding.file) + (f" ({where})" if where else ""),
        [(finding.line, finding.text), *repeats[:_MOST_REPEATS]],
        finding.span,
        [*notes, note] if note else notes,
        finding.fix,
    )


def _suites(review: SuiteReview, details: bool) -> list[str]:
    rows = [suite.row(suite.name) for suite in figures.suite_summaries(review)]
    shown = rows[: None if details else _MOST_SUITES]
    more = [f"and {count(len(rows) - len(shown), 'better suite')}"] * (len(shown) < len(rows))
    return aligned([figures.SUITE_HEADINGS, *shown]) + more


def _dimensions(review: SuiteReview) -> list[str]:
    rows = [
        (dimension, *(counts[severity] for severity in figures.SEVERITIES))
        for dimension, counts in figures.dimension_counts(review).items()
        if counts
    ]
    return aligned([("Dimension", "Blocker", "Critical", "High", "Medium", "Info"), *rows]) if rows else []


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


def _fixes(review: SuiteReview, details: bool) -> Iterator[str]:
    if applied := review.fixes_that_were("applied"):
        files = {fix.before.file for fix in applied}
        yield f"Applied {count(len(applied), 'fix', 'fixes')} to {count(len(files), 'file')}."
        yield from (f"  {place}" for place in (review.commit, review.pull_request) if place)
    if offered := review.fixes_that_were("proposed"):
        shown = offered[: None if details else _MOST_OFFERS]
        yield f"Offered, and not written: {count(len(offered), 'fix', 'fixes')}. `--fix` shows them all, and asks."
        for fix in shown:
            yield from (f"  {line}" for line in (*hunks(fix), f"why not written: {fix.reason}"))
        yield from [f"  and {len(offered) - len(shown):,} more"] * (len(shown) < len(offered))
    reverted = defaultdict(list)
    for fix in review.fixes_that_were("reverted"):
        reverted[fix.reason].append(fix.before.id)
    yield from (f"Reverted ({reason}): {figures.listed(cases)}" for reason, cases in reverted.items())
    if rules := figures.fixable_rules(review):
        yield f"--fix can correct some findings of {', '.join(rules)}."


def _promotion(review: SuiteReview, details: bool) -> Iterator[str]:
    names = figures.short_names(review)
    rows = []
    for file, drafts, selections in review.promotions:
        ready = figures.listed([case.id for case, obstacles in drafts if not obstacles], most=3)
        rows.append((names[file], len(drafts), ready or "none", figures.listed(selections, most=3)))
    if rows and (details or len(rows) <= _MOST_REPEATS):
        yield from aligned([("Suite", "Draft cases", "Ready for review", "Selected by"), *rows])
    if selected := [names[promotion.file] for promotion in review.promotions if promotion.selections]:
        yield f"Draft cases must not run in a regression selection: {figures.listed(selected, most=3)}"


def _left_out(review: SuiteReview) -> Iterator[str]:
    reasons = defaultdict(list)
    for rule, reason in review.not_run:
        reasons[reason].append(rule)
    yield from (f"Not run: {', '.join(rules)} ({reason})" for reason, rules in reasons.items())
    if review.waived:
        yield f"Waived: {count(len(review.waived), 'finding')}"
