"""Dimension 11: stamps that are due, and the findings that triangulation's verdicts become."""

from collections.abc import Iterator

from qflow.suites.cases import Column, Suite
from qflow.suites.observations import AuditJudgement, AuditVerdict
from qflow.suites.rules.base import CRITICAL, HIGH, INFORMATIONAL, MEDIUM, Problem, Rule, RuleContext, suite_rule
from qflow.suites.stamps import audited_on, is_due

VERDICT_RULES = {
    AuditVerdict.CONFIRMED: Rule(
        "TRI-001", INFORMATIONAL, "CONFIRMED: docs, source and the live system agree with the assertion"
    ),
    AuditVerdict.DRIFT: Rule(
        "TRI-002", CRITICAL, "DRIFT: the axes agree with each other, and the assertion says otherwise"
    ),
    AuditVerdict.MISSING: Rule("TRI-003", MEDIUM, "MISSING: the axes agree on a behaviour that no case covers"),
    AuditVerdict.CONTRADICTORY: Rule("TRI-004", HIGH, "CONTRADICTORY: the axes conflict"),
    AuditVerdict.UNGROUNDED: Rule(
        "TRI-005", HIGH, "UNGROUNDED: an axis that applies is absent, or fewer than two remain"
    ),
    AuditVerdict.RETIRE: Rule("TRI-006", HIGH, "RETIRE: all axes say that the behaviour is gone"),
}
CODES = {verdict: rule.code for verdict, rule in VERDICT_RULES.items()}
_ADVICE = {
    AuditVerdict.DRIFT: "rewrite the assertion to the behaviour that the evidence shows",
    AuditVerdict.MISSING: "write a case for this behaviour",
    AuditVerdict.CONTRADICTORY: "find out which axis is right, then audit again",
    AuditVerdict.UNGROUNDED: "supply the absent axis, then audit again",
    AuditVerdict.RETIRE: "deprecate the case if the behaviour was removed on purpose",
}


def advice_on(judgement: AuditJudgement) -> str:
    return judgement.advice or _ADVICE.get(judgement.verdict, "")


def problem_of(judgement: AuditJudgement) -> Problem:
    message = f"{judgement.verdict.name}: {judgement.reason or judgement.assertion}"
    if judgement.offset < 0:
        return Problem(message, advice_on(judgement), case=judgement.case)
    end = judgement.offset + len(judgement.assertion)
    return Problem(message, advice_on(judgement), Column.ASSERTIONS, judgement.offset, end, judgement.case)


@suite_rule("TRI-000", INFORMATIONAL, "No `Audited:` stamp, or an expired one")
def due_stamps(suite: Suite, context: RuleContext) -> Iterator[Problem]:
    days = context.config.stale_after_days
    due = [case for case in suite.cases if is_due(case, context.today, days)]
    if due:
        never = sum(audited_on(case) is None for case in due)
        yield Problem(
            f"{len(due)} of {len(suite.cases)} cases are due for an audit: "
            f"{never} never audited, {len(due) - never} over {days} days ago",
            f"run `qflow review-suite file {suite.file} --triangulate --fix`",
        )
