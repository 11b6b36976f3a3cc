"""Reviews a scratch checkout, and lands its fixes on a branch."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from qflow.github import pulls
from qflow.github.pulls import Commit, PullRequest
from qflow.job import Job
from qflow.landing.branch import PULL_TRAILER, Landing, NewCommit
from qflow.landing.reverts import reverted_by_hand
from qflow.report.console import count
from qflow.settings import Settings
from qflow.suites.fixing.plan import FixPlan
from qflow.suites.report.result import ReviewResult
from qflow.suites.review.outcome import SuiteReview
from qflow.suites.review.pipeline import Reviewer, open_project
from qflow.suites.selection.history import review_of_change
from qflow.suites.selection.scope import Scope
from qflow.workspace.checkout import Checkout
from qflow.workspace.messages import inert

MODE_TRAILER = "Qflow-Mode"


def reviewer_of(job: Job, checkout: Checkout, scope: Scope, base: str | None, tip: str | None = None) -> Reviewer:
    """`base` is the commit that the change under review starts from, and `tip` the head of its branch."""
    settings = settings_at(job, checkout.root)
    if base is None:
        return Reviewer(open_project(settings, scope), settings, scope)
    checkout.fetch(base)
    checkout.fetch(tip or base)
    return review_of_change(checkout.git, base, settings, scope, tip)


def settings_at(job: Job, root: Path) -> Settings:
    """A stranger's steps may read the live environment, but never change it."""
    settings = replace(job.settings, root=root)
    if not _is_from_fork(job):
        return settings
    return replace(
        settings, config={**settings.config, "live": {**settings.config.get("live", {}), "allow-writes": []}}
    )


def _is_from_fork(job: Job) -> bool:
    if job.pull_number:
        return job.pull(job.pull_number).is_fork
    # The workspace of a run that follows a fork's may hold the fork's files.
    source = job.event.get("workflow_run", "head_repository", "full_name")
    return job.event.name == "workflow_run" and source != job.event.repository


def write_fixes(landing: Landing, plan: FixPlan) -> SuiteReview:
    """Write the fixes as one commit, unless there is an obstacle."""
    if not plan.files:
        return plan.landed
    what = next(iter(plan.files)).rpartition("/")[2] if len(plan.files) == 1 else count(len(plan.files), "test suite")
    commit = NewCommit(
        plan.files,
        f"Audit {what}" if landing.job.inputs.triangulate else f"Fix review findings in {what}",
        _changes(plan),
        [(MODE_TRAILER, "review-suite")],
    )
    sha = landing.write(commit)
    return replace(plan.landed, commit=sha) if sha else plan.held_back(landing.obstacle)


def were_taken_back(landing: Landing, pull: PullRequest, plan: FixPlan) -> bool:
    """Whether someone reverted earlier fixes on this pull request, or undid by hand one that is planned again."""

    def is_ours(commit: Commit) -> bool:
        return "review-suite" in commit.trailers(MODE_TRAILER) and str(pull.number) in commit.trailers(PULL_TRAILER)

    history = pulls.commits(landing.job.github, pull)
    if any(map(is_ours, reverted_by_hand(landing.job.github, history))):
        return True
    planned = {inert(change) for change in _changes(plan)}
    return any(planned.intersection(commit.changes) for commit in filter(is_ours, history))


def _changes(plan: FixPlan) -> list[str]:
    return [f"{fix.before.id}: {fix.rule}, {fix.summary}" for fix in plan.landed.fixes_that_were("applied")]


def result_of(job: Job, review: SuiteReview, sha: str) -> ReviewResult:
    """With links into the commit whose lines the findings name."""
    return ReviewResult(review, partial(job.event.file_url, review.commit or sha))
