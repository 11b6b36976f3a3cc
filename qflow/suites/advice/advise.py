"""Adds a model's judgement to a finished review."""

from collections.abc import Sequence
from dataclasses import replace

from qflow.llm.gateway import Gateway
from qflow.suites.advice.resolve import DoubtResolver
from qflow.suites.advice.wording import with_wording
from qflow.suites.cases import Suite
from qflow.suites.review.folding import in_reading_order, split_waived
from qflow.suites.review.outcome import SuiteReview
from qflow.suites.review.runner import RuleRunner
from qflow.suites.selection.baseline import Baseline


def advise(
    review: SuiteReview, known: Sequence[Suite], gateway: Gateway, engine: RuleRunner, baseline: Baseline | None
) -> SuiteReview:
    """The review with the model's verdicts and wordings. `known` are the suites that the findings refer to."""
    config = engine.context.config
    cases = {(case.file, case.line): case for suite in known for case in suite.cases}
    settled = DoubtResolver(gateway, config, cases).settle(review.findings, review.suites, review.fails_gate)
    added, waived = split_waived(list(map(baseline.mark_by_text, settled.added)) if baseline else settled.added, config)
    findings = with_wording(in_reading_order([*settled.kept, *added]), cases, gateway, engine)
    return replace(review, findings=findings, waived=[*review.waived, *waived, *settled.dismissed])
