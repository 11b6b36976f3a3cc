"""One attempt: repair a scratch checkout, and push what was verified as one commit."""

from dataclasses import replace
from functools import partial

from qflow.ci import attempts
from qflow.ci.analysis import Analysis
from qflow.ci.failure import ErrorType
from qflow.ci.hosted import extra_files, handover, merge_commit, offered, page
from qflow.ci.hosted.context import PullContext, Requester
from qflow.ci.hosted.failed_run import FailedRun
from qflow.ci.logs.conflicts import with_conflicts_named
from qflow.ci.repair.result import Repair, RepairRequest
from qflow.ci.repairing import run_repair
from qflow.ci.report import wording
from qflow.ci.report.result import CiResult
from qflow.github.runs import Run
from qflow.landing.branch import Landing, NewCommit, land_on_pull
from qflow.workspace.checkout import Checkout


def attempt(context: PullContext, failed_run: FailedRun, requester: Requester) -> CiResult:
    work = partial(_attempt, context, failed_run, requester)

    def follows(head: str) -> bool:
        """Another of qflow's jobs has pushed, for another reason, and CI will not run on that."""
        moved, run = context.at(replace(context.pull, head_sha=head)), failed_run.run
        is_answered = moved.history.answers(run.id) != context.history.answers(run.id)
        is_open = context.pull.head_sha in moved.heads and not is_answered and not moved.exhausted
        return is_open and any(one.id == run.id for one in moved.failed_runs())

    return land_on_pull(context.job, context.pull, work, follows)


def _attempt(context: PullContext, failed_run: FailedRun, requester: Requester, landing: Landing) -> CiResult:
    assert landing.pull
    context, run, checkout = context.at(landing.pull), failed_run.run, landing.checkout
    failure = with_conflicts_named(failed_run.failure, checkout.root)
    failed_run = replace(failed_run, analysis=replace(failed_run.analysis, failure=failure))
    repair = _repair(context, checkout, _request(context, failed_run, requester, checkout), run)
    analysis = replace(failed_run.analysis, repair=repair)
    if not repair.fixes:
        # With no report, the approval still stands for a run with the right key.
        if context.settings.model_usage.error:
            raise context.settings.model_usage.error
        landing.check_head()
    elif not landing.write(_commit(context, landing, run, analysis, requester)):
        analysis = offered.unwritten(landing, analysis)
    analysis = offered.suggested(landing, run, analysis, repair.files)
    # A push that was refused may succeed when the job is run again.
    is_refused = bool(repair.fixes) and not (landing.commit or landing.awaits_approval)
    return page.publish(context, run, analysis, landing.commit, finished=not is_refused)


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
        resumed=bool(context.history.answers(failed_run.run.id)),
    )


def _repair(context: PullContext, checkout: Checkout, request: RepairRequest, run: Run) -> Repair:
    if context.settings.stage == "publish":
        return handover.load(context.settings, checkout, request, run)
    with_base = merge_commit.with_base(request, checkout, context.pull, run)
    extra_files.add_as_in_ci(checkout, request.workflow)
    with checkout.shell() as shell:
        repair = run_repair(with_base, shell, context.settings)
    if context.settings.stage == "prepare":
        handover.save(context.settings, checkout, request, run, repair)
    return repair


def _commit(context: PullContext, landing: Landing, run: Run, analysis: Analysis, requester: Requester) -> NewCommit:
    fixes, number = analysis.repair.fixes, len(context.history.attempts) + 1
    trailers = [*attempts.trailers(fixes, number, context.limit, run.id, len(analysis.remaining)), *requester.trailers]
    trailers.append((attempts.BASE, landing.checkout.remote_head(context.pull.base_ref) or ""))
    subject = attempts.subject(fixes, number, context.limit)
    changes = [wording.change(fix) for fix in fixes]
    return NewCommit(analysis.repair.files, subject, changes, trailers, analysis.repair.modes, requester.approves)
