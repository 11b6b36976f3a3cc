"""review-suite in the action."""

from qflow.job import Job
from qflow.report.result import Result
from qflow.suites.hosted.branch import review_branch
from qflow.suites.hosted.pull import review_pull
from qflow.suites.selection.scope import parse_scope


def run(job: Job) -> Result:
    is_change = job.pull_number or job.event.name == "merge_group"
    scope = parse_scope(job.inputs.scope, default="diff" if is_change else "all")
    if job.pull_number and scope.kind != "stale":
        return review_pull(job, job.pull(job.pull_number), scope)
    return review_branch(job, scope)
