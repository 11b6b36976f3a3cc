"""What to do about one failed run of a pull request."""

from dataclasses import replace

from qflow.ci.analysis import Analysis, CiOutcome
from qflow.ci.hosted import fixing, page, rollback
from qflow.ci.hosted.context import PullContext, Requester
from qflow.ci.hosted.failed_run import FailedRun
from qflow.ci.report.result import CiResult
from qflow.github import runs
from qflow.github.errors import ApiError, Forbidden
from qflow.github.runs import Run
from qflow.job import NothingToDo
from qflow.report.markdown import prose


def handle(context: PullContext, run: Run) -> CiResult:
    """A run that nobody asked about in person: it is worked on once, and only until a person pushes."""
    if context.state.has_handled(run) and not context.job.inputs.dry_run:
        raise NothingToDo("this run has already been analysed")
    if context.pull.head_sha == run.head_sha:
        return work(context, run, Requester())
    if context.job.inputs.dry_run:
        analysis = FailedRun.gather(context.github, run).analysis
        return page.unpublished(context.job, run, page.noted(analysis, "The branch has moved since this run."))
    if context.history.run_behind(context.pull.head_sha) == run.id and (reported := catch_up(context)):
        return reported
    # qflow's own commits, of any mode, start no run that would report this failure again.
    if run.head_sha in context.heads and any(one.id == run.id for one in context.failed_runs()):
        return work(context, run, Requester())
    raise NothingToDo("the branch has moved since this run")


def work(context: PullContext, run: Run, requester: Requester) -> CiResult:
    failed_run = FailedRun.gather(context.github, run)
    if context.analysis_only:
        return page.publish(context, run, page.noted(failed_run.analysis, context.analysis_only))
    if failed_run.failure.flaky:
        analysis = page.noted(failed_run.analysis, _rerun(context, run, requester))
        return page.publish(context, run, analysis, finished=not context.job.warnings)
    if failed_run.only_timed_out:
        return page.publish(context, run, failed_run.analysis)
    if not requester.login and (reverted := rollback.if_worse(context, failed_run)):
        return reverted
    if context.exhausted:
        return _stop(context, run, failed_run.analysis)
    return fixing.attempt(context, failed_run, requester)


def catch_up(context: PullContext) -> CiResult | None:
    """Report a commit of qflow's whose job ended between the push and the comment."""
    head, analysed = context.pull.head_sha, {entry.head for entry in context.state.entries}
    if head in analysed or not (run_id := context.history.run_behind(head)):
        return None
    run = runs.get(context.github, run_id)
    # Otherwise someone has rebased the commit, and it was reported under its old id.
    if context.history.commits[-1].parents[0] not in {run.head_sha, *analysed}:
        return None
    analysis = FailedRun.gather(context.github, run).analysis
    if (attempt := context.history.at(head)) is None:
        note = f"It made CI worse. The revert is {context.commit_link(head)}, and qflow will not make that fix again."
        return page.publish(context, run, page.noted(replace(analysis, reverted=True), note), head)
    changes = "".join(f"\n- {prose(change)}" for change in attempt.commit.changes)
    left = " Some errors remain: `/qflow retry` looks at them again." if attempt.remaining else ""
    note = f"qflow pushed {context.commit_link(head)} and was interrupted before it could report.{left}\n{changes}"
    cured = frozenset() if attempt.remaining else frozenset(analysis.failure.errors)
    verdict = CiOutcome.PARTIAL if attempt.remaining else CiOutcome.FIXED
    analysis = replace(analysis, repair=replace(analysis.repair, cured=cured), verdict=verdict)
    return page.publish(context, run, page.noted(analysis, note), head)


def _rerun(context: PullContext, run: Run, requester: Requester) -> str:
    by_hand = "Nothing was changed. Re-run the failed jobs"
    if run.attempt > 1 and not requester.login:
        again = "Once the trouble has passed, re-run the failed jobs or comment `/qflow retry`."
        return f"This was already a re-run, so qflow has not started another. Nothing was changed. {again}"
    if not (context.config.rerun_flakes and context.job.posts and run.conclusion):
        return f"{by_hand}."
    try:
        runs.rerun_failed_jobs(context.github, run)
    except ApiError as error:
        context.job.warnings.append(error)
        cure = f"; qflow can do so itself when its job has `{runs.WRITE}`" if isinstance(error, Forbidden) else ""
        return f"{by_hand}{cure}."
    return "Nothing was changed, and qflow has started the failed jobs again."


def _stop(context: PullContext, run: Run, analysis: Analysis) -> CiResult:
    analysis = replace(analysis, verdict=CiOutcome.EXHAUSTED)
    if context.state.exhausted_at == context.limit:
        return page.unpublished(context.job, run, analysis)
    context.state = replace(context.state, exhausted_at=context.limit)
    return page.publish(context, run, page.noted(analysis, "qflow stops here, and will not analyse later failures."))
