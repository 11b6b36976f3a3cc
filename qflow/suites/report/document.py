"""The report as Markdown: the outcome, what to fix first, what was fixed, then folded detail."""

from collections.abc import Callable, Iterator, Sequence

from qflow.report.console import count
from qflow.report.markdown import Block, Bullets, Fold, Table, code, escape, fenced, link, prose
from qflow.suites.findings import Finding, Severity
from qflow.suites.report import figures, sections
from qflow.suites.report.diff import hunks
from qflow.suites.report.live import lead_line, live_blocks
from qflow.suites.report.sections import MOST_LISTED
from qflow.suites.review.outcome import SuiteReview
from qflow.suites.rules.base import Dimension
from qflow.suites.rules.formats import applies
from qflow.suites.rules.registry import RULES

# Gives the web address of a line of a file, in a hosted run.
Locate = Callable[[str, int], str]
_HEADINGS = {
    Severity.BLOCKER: "Blockers (must fix before a regression run)",
    Severity.CRITICAL: "Critical (should fix before a regression run)",
    Severity.HIGH: "High (fix when convenient)",
    Severity.MEDIUM: "Medium (informational)",
    Severity.INFORMATIONAL: "Notes",
}


def opening_blocks(review: SuiteReview, locate: Locate | None) -> list[Block]:
    facts = (
        f"**Scope:** {code(review.scope)} · **Date:** {review.date} · "
        f"**Total Cases Reviewed:** {len(review.cases):,} · **Format:** {figures.format_of(review)}"
    )
    readings = [f"Read {code(files)} as {prose(reading)}." for files, reading in figures.readings(review)]
    mark = "❌ " if review.failed else "✅ " if review.fail_on is not None else ""
    return [
        "## Test Case Review Report",
        f"### {mark}{figures.outcome_line(review)}",
        *([f"**{escape(lead_line(review.verification))}**"] if review.verification else ()),
        figures.headline(review),
        facts,
        *(readings if len(readings) < 3 else [Fold("How the files were read", [Bullets(readings)])]),
        *(f"> {escape(note)}" for note in review.notes),
        *_findings(review, locate),
    ]


def closing_blocks(review: SuiteReview, locate: Locate | None) -> list[Block]:
    return [
        *(live_blocks(review.verification) if review.verification else ()),
        *sections.triangulation(review),
        "### Details",
        Fold("Summary", [_summary(review)]),
        *_suites(review, locate),
        *sections.promotion(review),
        *sections.gaps_and_duplicates(review),
        Fold("Statistics", [Bullets([escape(line) for line in figures.statistics_lines(review)])]),
        *_left_out(review),
    ]


def _summary(review: SuiteReview) -> Table:
    rows: list[Sequence[object]] = []
    formats = {suite.format for suite in review.suites}
    applied = {rule.dimension for rule in RULES.values() if any(applies(rule, format) for format in formats)}
    for dimension, counts in figures.dimension_counts(review).items():
        is_live = dimension is Dimension.ENVIRONMENT
        if not counts and not (review.verification if is_live else dimension in applied):
            rows.append((dimension, "not run", *"—" * len(figures.SEVERITIES)))
        else:
            rows.append((dimension, counts.total(), *(counts[severity] for severity in figures.SEVERITIES)))
    totals = figures.severity_counts(review.findings)
    rows.append([f"**{cell}**" for cell in ("Total", totals.total(), *(totals[s] for s in figures.SEVERITIES))])
    return Table(("Dimension", "Findings", "Blocker", "Critical", "High", "Medium", "Informational"), rows)


def _suites(review: SuiteReview, locate: Locate | None) -> Iterator[Block]:
    if len(review.suites) > 1 and review.scope.kind != "diff":
        summaries = figures.suite_summaries(review)
        rows = [suite.row(link(code(suite.name), locate(suite.file, 1) if locate else None)) for suite in summaries]
        yield Fold(f"Suites: {len(rows):,}, worst first", [Table(figures.SUITE_HEADINGS, rows)])


def _findings(review: SuiteReview, locate: Locate | None) -> Iterator[Block]:
    new = [finding for finding in review.findings if finding.introduced]
    old = [finding for finding in review.findings if not finding.introduced]
    is_few = len(new) <= figures.FEW
    if first := [group for group in figures.first_to_fix(review) if group.findings[0].introduced and not is_few]:
        yield "### Fix first"
        yield Table(("What", "Findings", "For example"), [_first_to_fix(group, locate) for group in first])
    if review.findings:
        yield "### Findings by Severity"
    for severity, heading in _HEADINGS.items():
        if not (found := [finding for finding in new if finding.severity is severity]):
            continue
        if is_few and severity > Severity.INFORMATIONAL:
            yield from (f"#### {heading}", _table(found, locate))
        elif severity is Severity.INFORMATIONAL:
            yield _fold(heading, found, locate)
        else:
            yield f"#### {heading}"
            for rule, _, findings in figures.rule_groups(review, found):
                yield _fold(f"{rule.code} {rule.title}", findings, locate)
    if old:
        ranked = sorted(old, key=lambda finding: -finding.severity)
        yield _fold("Already in these rows before the change", ranked, locate)


def _fold(title: str, findings: Sequence[Finding], locate: Locate | None) -> Fold:
    return Fold(
        f"{title}: {len(findings):,}", [_table(findings[:MOST_LISTED], locate), sections.left_out(len(findings))]
    )


def _first_to_fix(group: figures.RuleGroup, locate: Locate | None) -> Sequence[object]:
    example = group.findings[0]
    what = f"**{escape(group.rule.title)}**\n{group.rule.code}, {group.severity.word}"
    return (
        what,
        f"{len(group.findings):,}",
        f"{_where(example, locate)}: {prose(example.message)}\n**Fix:** {prose(example.fix)}",
    )


def _table(findings: Sequence[Finding], locate: Locate | None) -> Table:
    rows = []
    # The findings of a rule mostly share their fix.
    fixes = {fix: prose(fix) for fix in {finding.fix for finding in findings}}
    for finding in findings:
        rule = finding.rule if finding.introduced else f"{finding.rule} ({finding.severity.word})"
        dimension = f"{rule}\n{RULES[finding.rule].dimension}"
        rows.append((_where(finding, locate), dimension, _issue(finding), fixes[finding.fix]))
    return Table(("Case ID", "Dimension", "Issue", "Suggested Fix"), rows)


def _where(finding: Finding, locate: Locate | None) -> str:
    place = figures.place_of(finding, finding.file.rpartition("/")[2])
    if locate and not finding.sheet:
        return link(escape(finding.case or place), locate(finding.file, finding.line))
    return f"{escape(finding.case)} {code(place)}".lstrip()


def _issue(finding: Finding) -> str:
    """The message, and the offending line unless the message quotes most of it."""
    issue = prose(finding.message) + (f" (and {len(finding.repeats)} more in this case)" if finding.repeats else "")
    line = finding.text.strip()
    quoted = finding.message.partition('"')[2].rpartition('"')[0].removesuffix("…")
    is_quoted = quoted in line and len(quoted) >= min(len(line) / 2, 40)
    return f"{issue}\n{code(line, 160)}" if line and not is_quoted else issue


def fix_blocks(review: SuiteReview) -> Iterator[Block]:
    if rules := figures.fixable_rules(review):
        yield f"Automatic fixes (`--fix`) can correct some findings of {', '.join(rules)}."
    if review.fixes:
        yield "### Fixes"
    if applied := review.fixes_that_were("applied"):
        landed = f" in {review.commit}" if review.commit else ""
        landed += f", {link('in a draft pull request', review.pull_request)}" if review.pull_request else ""
        yield f"Applied {count(len(applied), 'fix', 'fixes')}{landed}. The findings above are those that remain."
    for status in ("applied", "proposed", "reverted"):
        fixes = review.fixes_that_were(status)
        items = [
            f"{escape(fix.before.id)} in {code(fix.before.file)}: {escape(fix.reason or fix.rule)}\n"
            + fenced("\n".join(hunks(fix)), "diff")
            for fix in fixes[:MOST_LISTED]
        ]
        yield Fold(f"{status.capitalize()}: {len(fixes):,}", [Bullets(items), sections.left_out(len(fixes))])


def _left_out(review: SuiteReview) -> Iterator[Block]:
    not_run = [(rule, escape(reason)) for rule, reason in review.not_run]
    yield Fold(f"Rules not run: {len(not_run)}", [Table(("Rule", "Why"), not_run)])
    waived = [(escape(f.case or f.file), f.rule, escape(reason)) for f, reason in review.waived]
    yield Fold(f"Waived: {len(waived):,}", [Table(("Case ID", "Rule", "Reason"), waived)])
