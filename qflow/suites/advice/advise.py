"""Adds a model's judgement to a finished review."""

from collections.abc import Sequence
from dataclasses import replace

from qflow.llm.gateway import Gateway
from qflow.suites.advice.calls import Judge
from qflow.suites.advice.wording import with_wording
from qflow.suites.baseline import Baseline
from qflow.suites.engine import Engine
from qflow.suites.findings import in_reading_order, split_waived
from qflow.suites.model import Suite
from qflow.suites.review import Review


def advise(
    review: Review, known: Sequence[Suite], gateway: Gateway, engine: Engine, baseline: Baseline | None
) -> Review:
    """`known` are the whole suites that the findings refer to."""
    config = engine.context.config
    cases = {(case.file, case.line): case for suite in known for case in suite.cases}
    settled = Judge(gateway, config, cases).settle(review.findings, review.suites, review.fails_gate)
    added, waived = split_waived(list(map(baseline.mark_by_text, settled.added)) if baseline else settled.added, config)
    findings = with_wording(in_reading_order([*settled.kept, *added]), cases, gateway, engine)
    return replace(review, findings=findings, waived=[*review.waived, *waived, *settled.dismissed])
