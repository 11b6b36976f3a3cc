"""The counts that every form of the report shows."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from qflow.report.console import count
from qflow.suites.cases import Column
from qflow.suites.findings import Finding, Severity
from qflow.suites.observations import AuditJudgement, AuditVerdict, LiveResult
from qflow.suites.review.folding import by_file, verdict_of
from qflow.suites.review.outcome import SuiteReview
from qflow.suites.rules.base import Dimension
from qflow.suites.rules.registry import RULES
from qflow.suites.rules.triangulation import CODES
from qflow.suites.script import assertions
from qflow.suites.script.data import failure_signals

SEVERITIES = tuple(reversed(Severity))
PROPOSAL = "proposal only"
_TOP_ISSUES = 3
_MOST_FREQUENT = 10


class Statistics(NamedTuple):
    by_priority: dict[str, int]
    # The four counts that follow are out of these, since legacy suites lack the columns.
    enriched_cases: int
    with_business_rule: int
    with_edge_case_refs: int
    with_two_failure_signals: int
    with_cleanup: int
    average_assertions: float


class SuiteSummary(NamedTuple):
    file: str
    name: str
    cases: int
    verdict: str
    counts: Counter[Severity]
    top_issues: str


def format_of(review: SuiteReview) -> str:
    forms = {suite.format.value for suite in review.suites if suite.header}
    return "mixed" if len(forms) > 1 else next(iter(forms), "none")


def severity_counts(findings: Sequence[Finding]) -> Counter[Severity]:
    return Counter(finding.severity for finding in findings)


def dimension_counts(review: SuiteReview) -> dict[Dimension, Counter[Severity]]:
    counts: dict[Dimension, Counter[Severity]] = {dimension: Counter() for dimension in Dimension}
    for finding in review.findings:
        counts[RULES[finding.rule].dimension][finding.severity] += 1
    return counts


def statistics_of(review: SuiteReview) -> Statistics:
    cases = [case for case in review.cases if case.is_whole]
    enriched = [case for case in cases if case.is_enriched]
    priorities = Counter(case.priority for case in review.cases)
    return Statistics(
        {name: priorities[name] for name in ("Critical", "High", "Medium", "Low")},
        len(enriched),
        sum("BL-" in case[Column.BUSINESS_RULE] for case in enriched),
        sum("ECL-" in case[Column.EDGE_CASE_REFS] for case in enriched),
        sum(len(failure_signals(case)) >= 2 for case in enriched),
        sum(not case.is_blank(Column.CLEANUP) for case in enriched),
        round(sum(len(assertions(case)) for case in cases) / max(len(cases), 1), 1),
    )


def statistics_lines(review: SuiteReview) -> list[str]:
    priorities, total, *counts, average = statistics_of(review)
    names = ("BL-* mapping", "ECL-* refs", "2 or more failure signals", "cleanup defined")
    shares = [
        f"Cases with {name}: {n:,}/{total:,} ({n / total:.0%})" for name, n in zip(names, counts, strict=True) if total
    ]
    by_priority = ", ".join(f"{name} {number}" for name, number in priorities.items())
    if shares and (others := len(review.cases) - total):
        shares.append(f"Left out of these shares: {count(others, 'legacy or broken case')}")
    return [f"Cases by priority: {by_priority}", *shares, f"Average assertions per case: {average}"]


def frequent_rules(review: SuiteReview) -> list[tuple[str, int, str]]:
    """The rules with the most findings, each with its title. Notes are not counted."""
    counts = Counter(finding.rule for finding in review.findings if finding.severity > Severity.INFORMATIONAL)
    return [(rule, number, RULES[rule].title) for rule, number in counts.most_common(_MOST_FREQUENT)]


def short_names(review: SuiteReview) -> dict[str, str]:
    """Each suite's file name, or its path if another has the same name."""
    names = {suite.file: suite.file.rpartition("/")[2] for suite in review.suites}
    uses = Counter(names.values())
    return {file: name if uses[name] == 1 else file for file, name in names.items()}


def fixable(review: SuiteReview) -> int:
    """How many findings have a rule that can fix them, if no fix was asked for."""
    return 0 if review.fixes else sum(RULES[finding.rule].fix is not None for finding in review.findings)


def suite_summaries(review: SuiteReview) -> list[SuiteSummary]:
    """Worst first."""
    groups = by_file(review.findings)
    names = short_names(review)
    summaries = []
    for suite in review.suites:
        findings = groups[suite.file]
        issues = Counter((finding.severity, finding.rule) for finding in findings)
        top = sorted(issues, key=lambda issue: (issue[0], issues[issue]), reverse=True)[:_TOP_ISSUES]
        listed = ", ".join(f"{rule} ×{issues[severity, rule]}" for severity, rule in top)
        summaries.append(
            SuiteSummary(
                suite.file, names[suite.file], len(suite.cases), verdict_of(findings), severity_counts(findings), listed
            )
        )
    return sorted(summaries, key=lambda summary: [-summary.counts[severity] for severity in SEVERITIES])


def headline(review: SuiteReview) -> str:
    """Such as "1 critical and 2 high findings in 32 cases"."""
    counts = severity_counts(review.findings)
    parts = [f"{counts[severity]:,} {severity.word}" for severity in SEVERITIES if counts[severity]]
    found = count(len(review.findings), "finding") + (f" ({', '.join(parts)})" if parts else "")
    return f"{found} in {count(len(review.cases), 'changed case' if review.scope.kind == 'diff' else 'case')}"


def gate_line(review: SuiteReview) -> str:
    if review.fail_on is None:
        return "The gate is off."
    is_diff = review.scope.kind == "diff"
    failing = count(len(review.failing), "new finding" if is_diff else "finding")
    old = sum(not finding.introduced for finding in review.findings)
    excused = f" {count(old, 'finding')} from before the change cannot fail it." if old else ""
    return f"The gate {'fails' if review.failing else 'passes'}: {failing} at or above {review.fail_on.word}.{excused}"


def live_totals(review: SuiteReview) -> list[str]:
    assert review.verification
    live = review.verification
    results = Counter(check.result for check in live.checks)
    return [
        f"Pages visited: {live.pages}, elements checked: {live.elements}, flows walked: {live.flows}",
        ", ".join(f"{result.capitalize()}: {results[result]}" for result in LiveResult),
    ]


def triangulation_totals(review: SuiteReview) -> list[str]:
    assert review.triangulation
    judgements = review.triangulation.judgements
    verdicts = Counter(judgement.verdict for judgement in judgements)
    applied = Counter(fix.rule for fix in review.fixes_that_were("applied"))
    stamped, rewritten = applied[CODES[AuditVerdict.CONFIRMED]], applied[CODES[AuditVerdict.DRIFT]]
    waived = sum(judgement.docs_anchor.startswith("N/A") for judgement in judgements)
    return [
        "Verdicts: " + ", ".join(f"{verdict.name} {verdicts[verdict]}" for verdict in AuditVerdict),
        f"Applied: {count(stamped + rewritten, 'row')} (stamp only {stamped}, assertion rewrite {rewritten}). "
        f"Proposals: {sum(action == PROPOSAL for _, action in actions(review))}. Docs N/A: {waived}/{len(judgements)}",
    ]


def actions(review: SuiteReview) -> list[tuple[AuditJudgement, str]]:
    """Each judgement, with what was done about it."""
    audits = (CODES[AuditVerdict.CONFIRMED], CODES[AuditVerdict.DRIFT])
    stamped = {(fix.before.file, fix.before.line) for fix in review.fixes_that_were("applied") if fix.rule in audits}
    done = {AuditVerdict.CONFIRMED: "stamp refreshed", AuditVerdict.DRIFT: "assertion rewritten"}
    pairs = []
    for judgement in review.triangulation.judgements if review.triangulation else ():
        undone = "none" if judgement.verdict is AuditVerdict.CONFIRMED else PROPOSAL
        landed = (judgement.case.file, judgement.case.line) in stamped
        pairs.append((judgement, done.get(judgement.verdict, undone) if landed else undone))
    return pairs
