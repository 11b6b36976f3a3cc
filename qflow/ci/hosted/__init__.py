"""auto-fix-ci as an action: from an event to a commit, a comment or an answer."""

from qflow.ci import approval_box
from qflow.ci.hosted import commands, forks, sweep
from qflow.ci.hosted.context import PullContext
from qflow.ci.hosted.failed_run import FailedRun
from qflow.ci.hosted.flow import handle
from qflow.ci.hosted.page import close_if_passed, without_pull_request
from qflow.ci.report.result import CiResult
from qflow.errors import QflowError
from qflow.github import pulls, runs
from qflow.github.pulls import PullRequest
from qflow.github.runs import Run
from qflow.job import Job, NothingToDo


def run(job: Job) -> CiResult:
    if job.inputs.stage == "fork":
        return forks.post(job)
    if job.event.name == "issue_comment":
        return commands.obey_tick(job) if approval_box.was_ticked(job.event) else commands.obey(job)
    if job.inputs.run_id:
        return _named_run(job, runs.get(job.github, job.inputs.run_id))
    if job.event.name == "pull_request" and job.inputs.stage == "prepare" and job.pull_number:
        return forks.prepare(job, job.pull(job.pull_number))
    if job.event.name == "workflow_run":
        return _named_run(job, Run.parse(job.event.get("workflow_run")))
    if job.inputs.pr_number:
        return _named_pull(PullContext(job, job.pull(job.inputs.pr_number)))
    return sweep.run(job)


def _named_run(job: Job, run: Run) -> CiResult:
    run = runs.with_timeouts(job.github, run)
    # A run that has not ended may be the caller's own, with jobs that have already failed.
    if run.conclusion and not run.failed:
        if run.conclusion == "success" and (pull := _pull_of(job, run)) and close_if_passed(PullContext(job, pull)):
            raise NothingToDo("CI has passed, and the analysis now says so")
        hint = "; with `checks: read`, qflow sees whether a job ran out of time" * (run.conclusion == "cancelled")
        raise NothingToDo(f"the run's conclusion is {run.conclusion}{hint}")
    if (pull := _pull_of(job, run)) is None:
        return without_pull_request(job, FailedRun.gather(job.github, run))
    context = PullContext(job, pull)
    if not context.covers(run):
        raise NothingToDo(f"the config's `workflows` leaves out {run.name}")
    return handle(context, run)


def _named_pull(context: PullContext) -> CiResult:
    failed = context.failed_runs()
    if not failed:
        raise NothingToDo(f"no run has failed on the head of pull request #{context.pull.number}")
    return handle(context, next((run for run in failed if not context.state.has_handled(run)), failed[0]))


def _pull_of(job: Job, run: Run) -> PullRequest | None:
    if job.inputs.pr_number:
        pull = job.pull(job.inputs.pr_number)
        if pull.head_ref != run.branch:
            raise QflowError(f"run {run.id} is not of pull request #{pull.number}", "give only `run-id` or `pr-number`")
        return pull
    return pulls.of_run(job.github, run)
