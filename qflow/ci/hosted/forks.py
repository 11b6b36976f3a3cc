"""Repairs for a fork, in two jobs. The first runs its code and holds nothing; the second posts and runs nothing."""

import time
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from qflow.ci.hosted import flow, handover, offered, page
from qflow.ci.hosted.context import PullContext, Requester
from qflow.ci.hosted.failed_run import FailedRun
from qflow.ci.repair.result import HeldFix, Hold, Repair
from qflow.ci.report.result import CiResult
from qflow.github import runs
from qflow.github.pulls import PullRequest
from qflow.github.runs import Run
from qflow.job import Job, NothingToDo
from qflow.landing.branch import Landing, land_on_pull

# A quarter of an hour in all.
_PAUSES = (10, 10, 10, *[30] * 29)
_MOST_EDITS = 50
_UNCHECKED = "It comes from a job that ran this pull request's own code, so qflow cannot vouch for it: read it first"


def prepare(job: Job, pull: PullRequest) -> CiResult:
    """This job starts beside CI, so it waits for a run to fail."""
    if not pull.is_fork:
        raise NothingToDo("the pull request is not from a fork, and is repaired when its run ends")
    if pull.head_sha != job.event.get("pull_request", "head", "sha"):
        raise NothingToDo("the branch has moved since this job was started")
    result = None
    for run in _failures(job, pull):
        result = flow.work(PullContext(job, pull), run, Requester())
        if any(fix.files for fix in result.analysis.repair.held):
            break
    if result is None:
        raise NothingToDo("no run has failed")
    return result


def _failures(job: Job, pull: PullRequest) -> Iterator[Run]:
    seen = {job.event.run_id}
    for number, pause in enumerate(_PAUSES):
        others = [run for run in PullContext(job, pull).ci_runs if str(run.id) not in seen]
        for run in (run for run in others if run.failed):
            seen.add(str(run.id))
            yield run
        # At first GitHub may not have listed every run.
        if all(run.conclusion for run in others) and number:
            return
        time.sleep(pause)


def post(job: Job) -> CiResult:
    """Takes only new file contents from the first job: none of its words, and none of its checks."""
    assert job.pull_number
    context = PullContext(job, job.pull(job.pull_number))
    if (prepared := handover.read(job.inputs)) is None:
        raise NothingToDo("no fix was prepared")
    purpose, repair = prepared
    run = runs.with_timeouts(job.github, runs.get(job.github, purpose["run"]))
    tested = {purpose["head"], run.head_sha, job.event.get("workflow_run", "head_sha")}
    if tested != {context.pull.head_sha} or not run.failed:
        raise NothingToDo("the fix was prepared for another commit or run")
    return land_on_pull(job, context.pull, partial(_post, context, run, repair))


def _post(context: PullContext, run: Run, repair: Repair, landing: Landing) -> CiResult:
    proven = (offered.files_of(fixes, repair) for fixes in offered.sharing_files(repair.fixes[:_MOST_EDITS]))
    edits = [files for files in (*proven, *(fix.files for fix in repair.offers)) if files][:_MOST_EDITS]
    handover.check_paths({path for files in edits for path in files}, landing.checkout, context.job.inputs)
    held = (
        HeldFix(Hold.UNVERIFIED, f"a change for the failure of {run.name}", _UNCHECKED, (), files=files)
        for files in edits
    )
    shown = Repair(False, held=tuple(offered.with_diff(landing.checkout, fix) for fix in held))
    analysis = replace(FailedRun.gather(context.github, run).analysis, repair=shown)
    return page.publish(context, run, offered.suggested(landing, run, analysis, repair.files))
