"""Dimension 11: stamps that are due, and the findings that triangulation's verdicts become."""

from collections.abc import Iterator

from qflow.suites.cases import Column, Suite
from qflow.suites.findings import Severity
from qflow.suites.observations import AuditJudgement, AuditVerdict
from qflow.suites.rules.base import Dimension, Problem, Rule, RuleContext
from qflow.suites.stamps import audited_on, is_due

CODES = {
    AuditVerdict.CONFIRMED: "TRI-001",
    AuditVerdict.DRIFT: "TRI-002",
    AuditVerdict.MISSING: "TRI-003",
    AuditVerdict.CONTRADICTORY: "TRI-004",
    AuditVerdict.UNGROUNDED: "TRI-005",
    AuditVerdict.RETIRE: "TRI-006",
}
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


def _due_stamps(suite: Suite, context: RuleContext) -> Iterator[Problem]:
    days = context.config.stale_after_days
    due = [case for case in suite.cases if is_due(case, context.today, days)]
    if due:
        never = sum(audited_on(case) is None for case in due)
        yield Problem(
            f"{len(due)} of {len(suite.cases)} cases are due for an audit: "
            f"{never} never audited, {len(due) - never} over {days} days ago",
            f"run `qflow review-suite file {suite.file} --triangulate --fix`",
        )


def _verdict(verdict: AuditVerdict, severity: Severity, title: str, reason: str) -> Rule:
    return Rule(CODES[verdict], severity, Dimension.TRIANGULATION, f"{verdict.name}: {title}", reason)


RULES = (
    Rule(
        "TRI-000",
        Severity.INFORMATIONAL,
        Dimension.TRIANGULATION,
        "No `Audited:` stamp, or an expired one",
        "A case that nobody has compared with the product for half a year may assert what is no longer true. "
        "There is one tally for each file.",
        bad={"References": "SHOP-12"},
        good={"References": "SHOP-12; Audited: 2030-01-15 (TCA-2030-01-15); Source: shop/cart.py:41; Docs: Cart §Add"},
        check_suite=_due_stamps,
    ),
    _verdict(
        AuditVerdict.CONFIRMED,
        Severity.INFORMATIONAL,
        "docs, source and the live system agree with the assertion",
        "This is never a finding. `--fix` stamps a case once all of its assertions are confirmed.",
    ),
    _verdict(
        AuditVerdict.DRIFT,
        Severity.CRITICAL,
        "the axes agree with each other, and the assertion says otherwise",
        "The case fails although the product is right. `--fix` rewrites that one assertion and stamps the case, "
        "unless another of its assertions has a worse verdict.",
    ),
    _verdict(
        AuditVerdict.MISSING,
        Severity.MEDIUM,
        "the axes agree on a behaviour that no case covers",
        "It could break unnoticed. qflow proposes a title, and never writes the case.",
    ),
    _verdict(
        AuditVerdict.CONTRADICTORY,
        Severity.HIGH,
        "the axes conflict",
        "One of them is out of date, as when a fix is merged and not yet deployed. Nothing is written.",
    ),
    _verdict(
        AuditVerdict.UNGROUNDED,
        Severity.HIGH,
        "an axis that applies is absent, or fewer than two remain",
        "Silence confirms nothing. The finding names the absent axis, and nothing is written.",
    ),
    _verdict(
        AuditVerdict.RETIRE,
        Severity.HIGH,
        "all axes say that the behaviour is gone",
        "Retiring a case removes coverage, so qflow only proposes it.",
    ),
)
