"""The JSON result, as review-suite.result.schema.json describes it."""

from typing import Any

from qflow.suites.findings import Finding
from qflow.suites.observations import AuditJudgement, Verification
from qflow.suites.report import figures
from qflow.suites.review.outcome import FixRecord, SuiteReview
from qflow.suites.review.promotion import Promotion


def data_of(review: SuiteReview) -> dict[str, Any]:
    readings = {suite.file: suite.reading or f"CSV, {suite.format}" for suite in review.suites}
    return {
        "verdict": review.verdict,
        "failed": review.failed,
        "scope": str(review.scope),
        "date": review.date.isoformat(),
        "format": figures.format_of(review),
        "cases": len(review.cases),
        "suites": [
            {"file": suite.file, "cases": suite.cases, "verdict": suite.verdict, "read_as": readings[suite.file]}
            for suite in figures.suite_summaries(review)
        ],
        "findings": [_finding(finding) for finding in review.findings],
        "waived": [{**_finding(finding), "reason": reason} for finding, reason in review.waived],
        "not_run": [skipped._asdict() for skipped in review.not_run],
        "promotion": [_promotion(promotion) for promotion in review.promotions],
        "statistics": figures.statistics_of(review)._asdict(),
        "verification": _verification(review.verification) if review.verification else None,
        "triangulation": [_judgement(judgement, action) for judgement, action in figures.actions(review)],
        "fixes": [_fix(fix) for fix in review.fixes],
        "commit": review.commit or None,
        "pull_request": review.pull_request or None,
        "notes": list(review.notes),
    }


def _finding(finding: Finding) -> dict[str, Any]:
    data = {
        "rule": finding.rule,
        "severity": finding.severity.word,
        "file": finding.file,
        "sheet": finding.sheet,
        "line": finding.line,
        "case": finding.case,
        "column": finding.column,
        "message": finding.message,
        "fix": finding.fix,
        "text": finding.text,
        "introduced": finding.introduced,
        "also_on_lines": [line for line, _ in finding.repeats],
        "related": [place._asdict() for place in finding.related],
    }
    return {**data, "detail": finding.detail._asdict()} if finding.detail else data


def _promotion(promotion: Promotion) -> dict[str, Any]:
    drafts = [
        {"case": case.id, "line": case.line, "ready": not obstacles, "obstacles": list(obstacles)}
        for case, obstacles in promotion.drafts
    ]
    return {"file": promotion.file, "drafts": drafts, "run_by_selections": list(promotion.selections)}


def _verification(live: Verification) -> dict[str, Any]:
    checks = [
        {
            "file": check.case.file,
            "case": check.case.id,
            "url": check.url,
            "check": check.check,
            "result": check.result,
            "screenshot": check.screenshot,
            "notes": check.notes,
        }
        for check in live.checks
    ]
    totals = {"pages": live.pages, "elements": live.elements, "flows": live.flows}
    assertions = [
        {
            "file": each.case.file,
            "case": each.case.id,
            "assertion": each.text,
            "result": each.result,
            "notes": each.notes,
        }
        for each in live.assertions
    ]
    cases = [{"file": case.file, "case": case.id, "status": status} for case, status in live.statuses]
    return {
        **totals,
        "failure": live.failure,
        "assertions": assertions,
        "cases": cases,
        "checks": checks,
        "notes": list(live.notes),
    }


def _judgement(judgement: AuditJudgement, action: str) -> dict[str, Any]:
    return {
        "file": judgement.case.file,
        "case": judgement.case.id,
        "assertion": judgement.assertion,
        "verdict": judgement.verdict.name,
        "evidence": {"docs": judgement.docs, "source": judgement.source, "live": judgement.live},
        "reason": judgement.reason,
        "action": action,
    }


def _fix(fix: FixRecord) -> dict[str, Any]:
    cells = [{"column": column, "before": fix.before[column], "after": text} for column, text in fix.cells.items()]
    place = {"file": fix.before.file, "case": fix.before.id}
    return {"rule": fix.rule, **place, "status": fix.status, "reason": fix.reason, "cells": cells}
