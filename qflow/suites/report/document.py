"""The report as Markdown: the verdict, what needs a person, what was fixed, then folded detail."""

import re
from collections.abc import Iterator, Sequence

from qflow.report.console import count
from qflow.report.markdown import Block, Bullets, Document, Fold, Table, code, escape, fenced, link, prose
from qflow.suites.findings import Finding, Severity
from qflow.suites.report import figures, sections
from qflow.suites.report.diff import hunks
from qflow.suites.report.links import Locate
from qflow.suites.review.outcome import SuiteReview
from qflow.suites.rules.base import Dimension
from qflow.suites.rules.registry import RULES

_HEADINGS = {
    Severity.BLOCKER: "Blockers (must fix before a regression run)",
    Severity.CRITICAL: "Critical (should fix before a regression run)",
    Severity.HIGH: "High (fix when convenient)",
    Severity.MEDIUM: "Medium (informational)",
    Severity.INFORMATIONAL: "Notes",
}
_MOST_UNFOLDED = 30
_QUOTATION = re.compile(r'"(.+?)…?"')


def document_of(review: SuiteReview, locate: Locate | None = None) -> Document:
    facts = (
        f"**Scope:** {code(review.scope)} · **Date:** {review.date} · "
        f"**Total Cases Reviewed:** {len(review.cases):,} · **Format:** {figures.format_of(review)}"
    )
    return Document(
        [
            "## Test Case Review Report",
            f"### Verdict: {review.verdict}",
            f"{figures.headline(review)}. {figures.gate_line(review)}",
            facts,
            *(f"> {escape(note)}" for note in review.notes),
            Fold("Summary", [_summary(review)]),
            *_suites(review, locate),
            *_findings(review, locate),
            *_fixes(review),
            *sections.verification(review),
            *sections.triangulation(review),
            *sections.promotion(review),
            *sections.gaps_and_duplicates(review),
            Fold("Statistics", [Bullets([escape(line) for line in figures.statistics_lines(review)])]),
            *_left_out(review),
        ]
    )


def _summary(review: SuiteReview) -> Table:
    rows: list[Sequence[object]] = []
    for dimension, counts in figures.dimension_counts(review).items():
        if dimension is Dimension.ENVIRONMENT and not review.verification:
            rows.append((dimension.label, "not run", *"—" * len(figures.SEVERITIES)))
        else:
            rows.append((dimension.label, counts.total(), *(counts[severity] for severity in figures.SEVERITIES)))
    totals = figures.severity_counts(review.findings)
    rows.append([f"**{cell}**" for cell in ("Total", totals.total(), *(totals[s] for s in figures.SEVERITIES))])
    return Table(("Dimension", "Findings", "Blocker", "Critical", "High", "Medium", "Informational"), rows)


def _suites(review: SuiteReview, locate: Locate | None) -> Iterator[Block]:
    if len(review.suites) > 1 and review.scope.kind != "diff":
        rows = [
            (
                link(code(suite.name), locate(suite.file, 1) if locate else None),
                suite.cases,
                suite.verdict,
                *(suite.counts[s] for s in figures.SEVERITIES[:4]),
                suite.top_issues,
            )
            for suite in figures.suite_summaries(review)
        ]
        yield "### Suites"
        yield Table(("Suite", "Cases", "Verdict", "Blocker", "Critical", "High", "Medium", "Top issues"), rows)
        frequent = [(rule, number, escape(title)) for rule, number, title in figures.frequent_rules(review)]
        yield Fold("Most frequent findings", [Table(("Rule", "Findings", "What it finds"), frequent)])


def _findings(review: SuiteReview, locate: Locate | None) -> Iterator[Block]:
    new = [finding for finding in review.findings if finding.introduced]
    old = [finding for finding in review.findings if not finding.introduced]
    if review.findings:
        yield "### Findings by Severity"
    for severity, heading in _HEADINGS.items():
        group = [finding for finding in new if finding.severity is severity]
        if group and severity >= Severity.HIGH and len(group) <= _MOST_UNFOLDED:
            yield from (f"#### {heading}", _table(group, locate))
        elif group:
            yield Fold(f"{heading}: {len(group):,}", [_table(group, locate)])
    if old:
        ranked = sorted(old, key=lambda finding: -finding.severity)
        yield Fold(f"Already in these rows before the change: {len(old):,}", [_table(ranked, locate)])


def _table(findings: Sequence[Finding], locate: Locate | None) -> Table:
    rows = []
    for finding in findings:
        place = f"{finding.file.rpartition('/')[2]}:{finding.line}"
        if locate:
            where = link(escape(finding.case or place), locate(finding.file, finding.line))
        else:
            where = f"{escape(finding.case)} {code(place)}".lstrip()
        rule = finding.rule if finding.introduced else f"{finding.rule} ({finding.severity.word})"
        rows.append((where, f"{rule}\n{RULES[finding.rule].dimension.label}", _issue(finding), prose(finding.fix)))
    return Table(("Case ID", "Dimension", "Issue", "Suggested Fix"), rows)


def _issue(finding: Finding) -> str:
    """The message, and the offending line unless the message quotes most of it."""
    issue = prose(finding.message) + (f" (and {len(finding.repeats)} more in this case)" if finding.repeats else "")
    line = finding.text.strip()
    quoted = _QUOTATION.search(finding.message)
    is_quoted = quoted and quoted[1] in line and len(quoted[1]) >= min(len(line) / 2, 40)
    return f"{issue}\n{code(line, 160)}" if line and not is_quoted else issue


def _fixes(review: SuiteReview) -> Iterator[Block]:
    if fixable := figures.fixable(review):
        yield f"Automatic fixes (`--fix`) may correct up to {count(fixable, 'finding')}."
    if review.fixes:
        yield "### Fixes"
    if applied := review.fixes_that_were("applied"):
        landed = f" in {review.commit}" if review.commit else ""
        landed += f", {link('in a draft pull request', review.pull_request)}" if review.pull_request else ""
        yield f"Applied {count(len(applied), 'fix', 'fixes')}{landed}. The findings above are those that remain."
    for status in ("applied", "proposed", "reverted"):
        items = [
            f"{escape(fix.before.id)} in {code(fix.before.file)}: {escape(fix.reason or fix.rule)}\n"
            + fenced("\n".join(hunks(fix)), "diff")
            for fix in review.fixes
            if fix.status == status
        ]
        yield Fold(f"{status.capitalize()}: {len(items):,}", [Bullets(items)])


def _left_out(review: SuiteReview) -> Iterator[Block]:
    not_run = [(rule, escape(reason)) for rule, reason in review.not_run]
    yield Fold(f"Rules not run: {len(not_run)}", [Table(("Rule", "Why"), not_run)])
    waived = [(escape(f.case or f.file), f.rule, escape(reason)) for f, reason in review.waived]
    yield Fold(f"Waived: {len(waived):,}", [Table(("Case ID", "Rule", "Reason"), waived)])
