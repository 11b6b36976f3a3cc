"""The counts that every form of the report shows."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from qflow.report.console import count
from qflow.suites.cases import Column
from qflow.suites.findings import Finding, Severity
from qflow.suites.observations import AuditJudgement, AuditVerdict
from qflow.suites.review.folding import NEEDS_FIXES, by_file, verdict_of
from qflow.suites.review.outcome import SuiteReview
from qflow.suites.rules.base import Dimension, Rule
from qflow.suites.rules.registry import RULES
from qflow.suites.rules.triangulation import CODES
from qflow.suites.script import assertions
from qflow.suites.script.data import failure_signals

SEVERITIES = tuple(reversed(Severity))
SUITE_HEADINGS = ("Suite", "Cases", "Verdict", "Blocker", "Critical", "High", "Medium", "Top issues")
PROPOSAL = "proposal only"
_TOP_ISSUES = 3
_FIRST_TO_FIX = 5
# Up to this many findings are all shown in full.
FEW = 8


class Statistics(NamedTuple):
    by_priority: dict[str, int]
    # The four counts that follow are out of these, since legacy suites lack the columns.
    enriched_cases: int
    with_business_rule: int
    with_edge_case_refs: int
    with_two_failure_signals: int
    with_cleanup: int
    average_assertions: float


class RuleGroup(NamedTuple):
    rule: Rule
    severity: Severity
    findings: Sequence[Finding]


class SuiteSummary(NamedTuple):
    file: str
    name: str
    cases: int
    verdict: str
    counts: Counter[Severity]
    top_issues: str

    def row(self, name: str) -> tuple[object, ...]:
        """The cells under `SUITE_HEADINGS`."""
        return name, self.cases, self.verdict, *(self.counts[level] for level in SEVERITIES[:4]), self.top_issues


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
        shares.append(f"Left out of these shares: {count(others, 'other case')}")
    return [f"Cases by priority: {by_priority}", *shares, f"Average assertions per case: {average}"]


def rule_groups(review: SuiteReview, findings: Sequence[Finding]) -> list[RuleGroup]:
    """Findings grouped by rule: failing the gate first, then new, most severe and most frequent."""
    groups = defaultdict(list)
    for finding in findings:
        groups[review.fails_gate(finding), finding.introduced, finding.severity, finding.rule].append(finding)
    ranked = sorted(groups, key=lambda key: (*key[:3], len(groups[key])), reverse=True)
    return [RuleGroup(RULES[key[3]], key[2], groups[key]) for key in ranked]


def first_to_fix(review: SuiteReview) -> list[RuleGroup]:
    groups = rule_groups(review, review.findings)
    return [group for group in groups if group.severity > Severity.INFORMATIONAL][:_FIRST_TO_FIX]


def readings(review: SuiteReview) -> list[tuple[str, str]]:
    """How the files were read that are not plain CSV in one of our formats. Files read alike are named together."""
    files = defaultdict(list)
    for suite in review.suites:
        files[suite.reading].append(suite.file)
    return [(listed(names, most=3), reading) for reading, names in files.items() if reading]


def listed(names: Sequence[str], most: int = 8) -> str:
    names = list(dict.fromkeys(names))
    more = len(names) - most
    return ", ".join(names[:most]) + (f" and {more:,} more" if more > 0 else "")


def place_of(finding: Finding, file: str) -> str:
    return f"{file}, sheet {finding.sheet}, row {finding.line}" if finding.sheet else f"{file}:{finding.line}"


def short_names(review: SuiteReview) -> dict[str, str]:
    """Each suite's file name, or its path if another has the same name."""
    names = {suite.file: suite.file.rpartition("/")[2] for suite in review.suites}
    uses = Counter(names.values())
    return {file: name if uses[name] == 1 else file for file, name in names.items()}


def fixable_rules(review: SuiteReview) -> list[str]:
    """The rules among the findings that have a fix, if none was asked for."""
    return [] if review.fixes else sorted({finding.rule for finding in review.findings if RULES[finding.rule].fix})


def suite_summaries(review: SuiteReview) -> list[SuiteSummary]:
    """A summary of each suite, worst first."""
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
    """The totals in a sentence, as in "3 findings (1 critical, 2 high) in 32 cases"."""
    counts = severity_counts(review.findings)
    parts = [f"{counts[severity]:,} {severity.word}" for severity in SEVERITIES if counts[severity]]
    found = count(len(review.findings), "finding") + (f" ({', '.join(parts)})" if parts else "")
    cases = count(len(review.cases), "changed case" if review.scope.kind == "diff" else "case")
    old = sum(not finding.introduced for finding in review.findings)
    return f"{found} in {cases}." + (f" {old:,} from before the change cannot fail the gate." if old else "")


def outcome_line(review: SuiteReview) -> str:
    """The gate and the verdict in one statement, which says why where they point different ways."""
    verdict, why = review.verdict, ""
    if review.is_unverified:
        return f"The run fails, as it verified nothing. Verdict: {verdict}"
    if review.fail_on is None:
        return f"Verdict: {verdict}. The gate is off"
    level = f"at or above {review.fail_on.word}"
    if review.failing:
        noun = "new finding" if review.scope.kind == "diff" else "finding"
        gate = f"The gate fails on {count(len(review.failing), noun)} {level}"
        why = "" if verdict == NEEDS_FIXES else ", which counts only blockers and criticals"
    elif verdict == NEEDS_FIXES and verdict_of(f for f in review.findings if f.introduced) != NEEDS_FIXES:
        gate, why = "The gate passes", ", for findings from before the change"
    else:
        gate = "The gate passes" + (f", with nothing {level}" if verdict == NEEDS_FIXES else "")
    return f"{gate}. Verdict: {verdict}{why}"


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
