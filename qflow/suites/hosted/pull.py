"""The review of a pull request: of its head, with fixes committed to its branch."""

from qflow.github import pulls
from qflow.github.pulls import PullRequest
from qflow.job import Job
from qflow.suites.hosted.landing import ATTEMPTS, land_fixes, result_of, reviewer_of
from qflow.suites.report.result import ReviewResult
from qflow.suites.selection.scope import Scope
from qflow.workspace.checkout import BranchMoved, Checkout


def review_pull(job: Job, pull: PullRequest, scope: Scope) -> ReviewResult:
    head = pull.head_sha
    for attempts_left in reversed(range(ATTEMPTS)):
        with job.checkout(head) as checkout:
            try:
                return _review_head(job, pull, scope, checkout, _obstacle(pull, attempts_left))
            except BranchMoved:
                head = checkout.remote_head(pull.head_ref) or head
    raise AssertionError("the last attempt pushes nothing")


def _obstacle(pull: PullRequest, attempts_left: int) -> str:
    if pull.is_fork:
        return "qflow does not push to forks: run `qflow review-suite diff --fix` on your branch"
    if not pull.is_open:
        return "the pull request is closed"
    return "" if attempts_left else "the branch kept moving"


def _review_head(job: Job, pull: PullRequest, scope: Scope, checkout: Checkout, obstacle: str) -> ReviewResult:
    target = pull.base_ref if pull.is_open else pull.base_sha
    if scope.kind == "diff" and scope.arguments:
        target = scope.arguments[0]
    base = pulls.merge_base(job.github, target, checkout.sha)
    reviewer = reviewer_of(job, checkout, scope, base)
    if job.inputs.fix:
        review = land_fixes(job, reviewer, checkout, pull.head_ref, checkout.sha, obstacle)
    else:
        review = reviewer.review()
    result = result_of(job, review, checkout.sha)
    if job.find_comment(pull):
        # A slow run must not replace the report on a newer head with its own.
        should_comment = bool(review.commit) or pulls.get(job.github, pull.number).head_sha in (
            checkout.sha,
            pull.head_sha,
        )
    else:
        should_comment = bool(review.cases or review.findings)
    if should_comment:
        job.comment(pull, result.document())
    return result
