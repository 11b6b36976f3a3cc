"""One attempt: repair a scratch checkout, and push what was verified as one commit."""

from dataclasses import replace
from functools import partial

from qflow.ci import attempts
from qflow.ci.analysis import Analysis
from qflow.ci.failure import ErrorType
from qflow.ci.hosted import handover, merge_commit, page
from qflow.ci.hosted.context import PullContext, Requester
from qflow.ci.hosted.failed_run import FailedRun
from qflow.ci.repair.result import HeldFix, Hold, Repair, RepairRequest
from qflow.ci.repairing import run_repair
from qflow.ci.report import wording
from qflow.ci.report.result import CiResult
from qflow.github.runs import Run
from qflow.landing.branch import Landing, NewCommit, land_on_pull
from qflow.workspace.checkout import Checkout


def attempt(context: PullContext, failed_run: FailedRun, requester: Requester) -> CiResult:
    work = partial(_attempt, context, failed_run, requester)
    return land_on_pull(context.job, context.pull, work, follows=lambda head: False)


def _attempt(context: PullContext, failed_run: FailedRun, requester: Requester, landing: Landing) -> CiResult:
    run, checkout = failed_run.run, landing.checkout
    repair = _repair(context, checkout, _request(context, failed_run, requester, checkout), run)
    analysis = replace(failed_run.analysis, repair=repair)
    if not repair.fixes:
        # With no report, the approval still stands for a run with the right key.
        if context.settings.model_usage.error:
            raise context.settings.model_usage.error
        landing.check_head()
        return page.publish(context, run, analysis)
    if commit := landing.write(_commit(context, run, analysis, requester)):
        return page.publish(context, run, analysis, commit)
    return page.publish(context, run, _unwritten(landing, analysis), finished=False)


def _request(context: PullContext, failed_run: FailedRun, requester: Requester, checkout: Checkout) -> RepairRequest:
    return RepairRequest(
        checkout.root,
        failed_run.failure.without_flakes(),
        context.config.repair,
        workflow=failed_run.run.workflow or None,
        passed_jobs=frozenset(job.name for job in failed_run.jobs if job.conclusion == "success"),
        install=True,
        approved=requester.approves,
        allowed=frozenset(ErrorType) if requester.approves else context.allowed(failed_run.run),
        forbidden=context.forbidden,
        resumed=failed_run.run.head_sha != checkout.sha,
    )


def _repair(context: PullContext, checkout: Checkout, request: RepairRequest, run: Run) -> Repair:
    if context.settings.stage == "publish":
        return handover.load(context.settings, checkout, request, run)
    with_base = merge_commit.with_base(request, checkout, context.pull, run)
    with checkout.shell() as shell:
        repair = run_repair(with_base, shell, context.settings)
    if context.settings.stage == "prepare":
        handover.save(context.settings, checkout, request, run, repair)
    return repair


def _commit(context: PullContext, run: Run, analysis: Analysis, requester: Requester) -> NewCommit:
    fixes, number = analysis.repair.fixes, len(context.history.attempts) + 1
    trailers = [*attempts.trailers(fixes, number, context.limit, run.id, len(analysis.remaining)), *requester.trailers]
    subject = attempts.subject(fixes, number, context.limit)
    return NewCommit(
        analysis.repair.files, subject, [wording.change(fix) for fix in fixes], trailers, analysis.repair.modes
    )


def _unwritten(landing: Landing, analysis: Analysis) -> Analysis:
    """A fix that has not landed is not reported as made."""
    repair = analysis.repair
    checkout = landing.checkout
    diff = checkout.git.text("diff", checkout.sha, checkout.tree_with(checkout.entries(repair.files, repair.modes)))
    description = "; ".join(fix.description for fix in repair.fixes)
    held = HeldFix(Hold.UNVERIFIED, description, "The checks accept this change", analysis.fixed, diff)
    unmade = Repair(reproduced=False, notes=repair.notes, held=(held,))
    return page.noted(replace(analysis, repair=unmade), f"qflow verified a fix. {landing.why_not_written}")
