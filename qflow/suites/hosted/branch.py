"""Runs with no pull request: a review of a branch, the queue, and fixes or an audit in a draft pull request."""

from contextlib import nullcontext
from dataclasses import replace

from qflow.errors import QflowError
from qflow.github import pulls
from qflow.github.errors import ApiError
from qflow.job import Job
from qflow.landing.branch import Landing, PushRefused, land_on_own_branch
from qflow.report.markdown import Document, code, link
from qflow.report.result import Result
from qflow.suites.config import Config
from qflow.suites.fixing.plan import plan_fixes
from qflow.suites.hosted.audits import AuditLog, audit_prefix, open_pull
from qflow.suites.hosted.fixes import result_of, reviewer_of, settings_at, write_fixes
from qflow.suites.references import References
from qflow.suites.report.queue import QueueResult
from qflow.suites.report.result import ReviewResult
from qflow.suites.review.outcome import SuiteReview
from qflow.suites.review.pipeline import Reviewer, open_project
from qflow.suites.selection.queue import in_turn, slug_of, stale_queue
from qflow.suites.selection.repository import SuiteRepository
from qflow.suites.selection.scope import Scope, select
from qflow.workspace.checkout import Checkout
from qflow.workspace.git import GitError


def review_branch(job: Job, scope: Scope) -> Result:
    if job.has_checkout and not job.inputs.fix and scope.kind not in ("diff", "stale"):
        # Earlier steps may have generated suites or references, so the workspace is what is reviewed.
        settings = settings_at(job, job.inputs.root)
        return ReviewResult(Reviewer(open_project(settings, scope), settings, scope).review())
    with job.checkout(job.event.sha) as checkout:
        settings = settings_at(job, checkout.root)
        project = open_project(settings, scope)
        if scope.kind == "stale":
            queue = AuditLog(job, checkout).with_history(stale_queue(project, settings))
            turn = in_turn(queue, project.context.today)
            if not (settings.triangulate and turn):
                return QueueResult(queue, turn[: project.config.audit_batch])
            scope = Scope("file", (turn[0].entry.file,))
        base = _diff_base(job, scope) if scope.kind == "diff" else None
        if not settings.fix:
            return result_of(job, reviewer_of(job, checkout, scope, base).review(), checkout.sha)
        return _fix_or_audit(job, checkout, project, scope, base)


def _diff_base(job: Job, scope: Scope) -> str:
    before = job.event.get("merge_group", "base_sha") or job.event.get("before") or ""
    target = before if before.strip("0") and not job.event.get("forced") else job.default_branch
    return job.merge_base(next(iter(scope.arguments), target), job.event.sha)


def _fix_or_audit(
    job: Job, checkout: Checkout, project: SuiteRepository, scope: Scope, base: str | None
) -> ReviewResult:
    suites = select(scope, project) if base is None else []
    if not job.inputs.triangulate or len(suites) != 1:
        name = suites[0].file if len(suites) == 1 else str(scope).replace("/", " ")
        draft = _Draft(job, checkout, f"qflow/fix/{slug_of(name)}-", f"Fix test suite findings: {scope}")
        return draft.publish(*draft.land(scope, base))
    file, log = suites[0].file, AuditLog(job, checkout)
    draft = _Draft(job, checkout, audit_prefix(file), f"Audit {file}")
    try:
        landed = draft.land(scope, base)
    except QflowError as error:
        # A suite that cannot be audited has had its turn too, unless the fault was in reaching the repository.
        if not isinstance(error, GitError | ApiError):
            log.record(file, project.context.today)
        raise
    result = draft.publish(*landed)
    # Last, so that a run that was killed, or could not push, is taken up again at the same suite.
    if not any(isinstance(warning, PushRefused) for warning in job.warnings):
        log.record(file, project.context.today)
    return result


class _Draft:
    """The draft pull request for one scope. Its branch only ever moves forward, which keeps people's commits."""

    def __init__(self, job: Job, checkout: Checkout, prefix: str, title: str) -> None:
        self._job = job
        self._checkout = checkout
        self._title = title[:200]
        ref = job.event.ref
        self._target = ref.removeprefix("refs/heads/") if ref.startswith("refs/heads/") else job.default_branch
        # A job that is run again still names its old commit, whose fixes may be merged by now.
        self._start = checkout.remote_head(self._target) or checkout.sha
        self._pull = open_pull([pull for pull in pulls.search(job.github) if pull.base_ref == self._target], prefix)
        self._branch = self._pull.head_ref if self._pull else f"{prefix}{self._start[:7]}"

    def land(self, scope: Scope, base: str | None) -> tuple[SuiteReview, str | None]:
        """The review, and the head of the draft's branch if it has one."""

        def work(landing: Landing) -> tuple[SuiteReview, str | None]:
            landing.draft = self._pull
            review = write_fixes(landing, plan_fixes(self._reviewer(landing, target, scope, base), attended=False))
            return review, review.commit or landing.head

        is_current = self._checkout.sha == self._start
        with nullcontext(self._checkout) if is_current else self._job.checkout(self._start) as target:
            return land_on_own_branch(self._job, self._branch, self._start, target, work)

    def _reviewer(self, landing: Landing, target: Checkout, scope: Scope, base: str | None) -> Reviewer:
        """Of the draft's suites, by what the target branch has today: its docs, source and references."""
        settings = settings_at(self._job, target.root)
        if base is None:
            references = References(target.root, Config.of(settings.config))
            project = open_project(replace(settings, root=landing.checkout.root), scope, references=references)
            reviewer = Reviewer(project, settings, scope)
        else:
            reviewer = reviewer_of(self._job, landing.checkout, scope, base, target.sha)
            reviewer.settings = settings
        # An open draft gains a commit only when there is news, and a later date is none.
        reviewer.renews_stamps = landing.head is None
        return reviewer

    def publish(self, review: SuiteReview, head: str | None) -> ReviewResult:
        result = result_of(self._job, review, head or self._start)
        if head is None or self._job.inputs.dry_run:
            return result
        if self._pull and not review.commit and not pulls.get(self._job.github, self._pull.number).is_open:
            # It was merged or closed during the review, and must not be opened anew.
            return result
        introduction = (
            f"qflow proposes these changes to {code(self._target)}. The report below is from "
            f"{link('its latest run', self._job.event.run_url)}. Later runs keep your commits on this branch."
        )
        document = Document([introduction, *result.document().blocks])
        pull = self._job.open_draft(self._branch, self._target, self._title, document)
        return replace(result, review=replace(review, pull_request=pull.url))
