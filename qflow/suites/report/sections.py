"""The Markdown report's sections on coverage, duplicates, promotion and live evidence."""

from collections.abc import Iterator

from qflow.report.console import count
from qflow.report.markdown import Block, Bullets, Fold, Table, code, escape, prose
from qflow.suites.findings import CoverageGap, Overlap, TechniqueGap
from qflow.suites.report import figures
from qflow.suites.review.outcome import SuiteReview
from qflow.suites.rules.triangulation import advice_on

_MARKS = {True: "✅", False: "❌", None: "n/a"}
_NONE = "None found."
# Of one rule's findings, or of fixes of one kind. Nobody reads further, and a longer report costs memory.
MOST_LISTED = 250


def left_out(total: int) -> str:
    return f"_{total - MOST_LISTED:,} more are in the JSON result._" if total > MOST_LISTED else ""


def gaps_and_duplicates(review: SuiteReview) -> Iterator[Block]:
    uncovered, groups, overlaps = set(), [], []
    for finding in review.findings:
        match finding.detail:
            case CoverageGap() as gap:
                uncovered.add(gap)
            case TechniqueGap(group, cases, positive, negative, boundary, titles):
                marks = (_MARKS[has] for has in (positive, negative, boundary))
                groups.append((escape(group), cases, *marks, escape("; ".join(titles))))
            case Overlap(share) if finding.related:
                overlaps.append((finding, finding.related[0], share))
    gaps = [
        f"{escape(id)}: {escape(description)} — **{'not covered' if id.startswith('ECL') else 'no test case found'}**"
        for id, description in uncovered
    ]
    pairs = [
        (escape(one.case), escape(other.case), code(one.file), code(other.file), f"{share:.0%}", prose(one.fix))
        for one, other, share in overlaps[:MOST_LISTED]
    ]
    techniques = ("Feature Group", "Cases", "Has Positive", "Has Negative", "Has Boundary", "Seed Title for Gap")
    duplicates = ("Case A", "Case B", "Suite A", "Suite B", "Overlap", "Recommendation")
    unchecked = [f"{rule} was not run: {escape(why)}." for rule, why in review.not_run if rule in ("BL-004", "BL-005")]
    if any(suite.is_enriched for suite in review.suites):
        yield Fold(f"Coverage Gaps: {len(gaps)}", [Bullets(sorted(gaps)), *unchecked] if gaps or unchecked else [_NONE])
        yield Fold(f"Technique Coverage Gaps: {len(groups)}", [Table(techniques, groups) if groups else _NONE])
    yield Fold(
        f"Duplication Candidates: {len(overlaps)}",
        [Table(duplicates, pairs) if pairs else _NONE, left_out(len(overlaps))],
    )


def promotion(review: SuiteReview) -> Iterator[Block]:
    drafts = [draft for suite in review.promotions for draft in suite.drafts]
    if not drafts:
        return
    ready = sum(not draft.obstacles for draft in drafts)
    selected = [
        f"{code(suite.file)} has {count(len(suite.drafts), 'Draft case')}, which must not run in regression, "
        f"and is selected by {', '.join(map(code, suite.selections))}."
        for suite in review.promotions
        if suite.selections
    ]
    rows = [
        (
            escape(case.id),
            code(case.file),
            escape("; ".join(obstacles)) or "**Ready**: it needs only a person's approval",
        )
        for case, obstacles in sorted(drafts, key=lambda draft: bool(draft.obstacles))[:MOST_LISTED]
    ]
    table = Table(("Case ID", "Suite", "Why it is not ready"), rows)
    yield Fold(
        f"Promotion: {ready} of {count(len(drafts), 'Draft case')} ready for review",
        [Bullets(selected), table, left_out(len(drafts))],
    )


def triangulation(review: SuiteReview) -> Iterator[Block]:
    if not review.triangulation:
        return
    actions = figures.actions(review)
    proposals = [
        (
            escape(judged.case.id),
            judged.verdict.name,
            escape(judged.reason or judged.assertion),
            escape(advice_on(judged)),
        )
        for judged, action in actions
        if action == figures.PROPOSAL
    ]
    evidence = [
        (
            *map(escape, (judged.case.id, judged.assertion, judged.docs, judged.source, judged.live)),
            judged.verdict.name,
            action,
        )
        for judged, action in actions
    ]
    yield "### Behavioral Triangulation"
    sources = [f"Source axis of {code(file)}: {escape(source)}" for file, source in review.triangulation.sources]
    yield Bullets([*sources, *figures.triangulation_totals(review)])
    headers = ("Case ID", "Assertion", "Docs", "Source", "Live", "Verdict", "Action")
    yield Fold(f"Evidence for {count(len(evidence), 'assertion')}", [Table(headers, evidence)])
    if proposals:
        yield "#### Proposals (never auto-applied)"
        yield Table(("Case ID", "Verdict", "Conflicting / absent evidence", "Recommended human action"), proposals)
