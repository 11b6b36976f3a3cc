"""The review of a pull request: of its head, with fixes committed to its branch."""

from qflow.github import pulls
from qflow.github.pulls import PullRequest
from qflow.job import Job
from qflow.landing.branch import Landing, land_on_pull
from qflow.suites.hosted.fixes import land_fixes, result_of, reviewer_of
from qflow.suites.report.result import ReviewResult
from qflow.suites.selection.scope import Scope


def review_pull(job: Job, pull: PullRequest, scope: Scope) -> ReviewResult:
    return land_on_pull(job, pull, lambda landing: _review_head(job, pull, scope, landing))


def _review_head(job: Job, pull: PullRequest, scope: Scope, landing: Landing) -> ReviewResult:
    checkout = landing.checkout
    target = pull.base_ref if pull.is_open else pull.base_sha
    if scope.kind == "diff" and scope.arguments:
        target = scope.arguments[0]
    base = pulls.merge_base(job.github, target, checkout.sha)
    # A branch that starts before a reference file was added is held to it all the same.
    reviewer = reviewer_of(job, checkout, scope, base, checkout.remote_head(target))
    review = land_fixes(landing, reviewer) if job.inputs.fix else reviewer.review()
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
