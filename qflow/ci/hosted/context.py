"""One pull request as auto-fix-ci sees it: its config, its earlier attempts, and what may be done to it."""

from dataclasses import dataclass, replace
from functools import cached_property

from qflow.ci import attempts
from qflow.ci.attempts import History
from qflow.ci.config import Config
from qflow.ci.failure import ErrorType
from qflow.ci.hosted.state import AnalysisState
from qflow.github import pulls, runs
from qflow.github.comments import is_ours
from qflow.github.pulls import PullRequest
from qflow.github.runs import Run
from qflow.job import Job
from qflow.report.markdown import code, link
from qflow.settings import Settings
from qflow.workspace.messages import Trailers

# Runs of these events belong to the default branch's own automation, qflow's included.
_NOT_CI = ("workflow_run", "issue_comment", "schedule", "pull_request_review", "pull_request_review_comment")


@dataclass(frozen=True)
class Requester:
    """A person's reason for this run, where there is one."""

    login: str = ""
    comment_id: int | None = None
    approves: bool = False

    @property
    def trailers(self) -> Trailers:
        approval = [(attempts.APPROVED_BY, self.login)] if self.approves else []
        return approval + ([(attempts.COMMAND, str(self.comment_id))] if self.comment_id else [])


class PullContext:
    def __init__(self, job: Job, pull: PullRequest) -> None:
        self.job = job
        self.pull = pull
        self.github = job.github
        comment = job.find_comment(pull)
        self.state = AnalysisState.read(comment.state if comment else {})

    @cached_property
    def settings(self) -> Settings:
        return self.job.settings_for(self.pull)

    @cached_property
    def config(self) -> Config:
        return Config.read(self.settings.config)

    @cached_property
    def history(self) -> History:
        return History.read([] if self.pull.is_fork else pulls.commits(self.github, self.pull))

    @property
    def writes(self) -> bool:
        return not self.job.inputs.dry_run and self.job.inputs.stage != "prepare"

    @property
    def limit(self) -> int:
        return self.config.total_attempts + len(self.state.grants)

    @property
    def exhausted(self) -> bool:
        return len(self.history.attempts) >= self.limit

    @property
    def forbidden(self) -> frozenset[str]:
        return self.history.forbidden.union(self.state.forbidden)

    @cached_property
    def analysis_only(self) -> str | None:
        """Why this pull request gets the analysis only."""
        pull = self.pull
        if not pull.is_open:
            return "This pull request is closed, so qflow changes nothing."
        if pull.is_fork:
            return "This pull request comes from a fork, so qflow runs none of its code and changes nothing."
        if pull.head_ref == pull.default_branch:
            return "This pull request's head is the default branch, to which qflow never pushes."
        if (
            pull.author.endswith("[bot]")
            and pull.author not in self.config.bots
            and not is_ours(self.github, pull.author)
        ):
            return f"{code(pull.author)} is not among the config's `bots`, so qflow leaves its branch alone."
        return "This is a dry run: no fix was tried." if self.job.inputs.dry_run else None

    def refresh(self) -> None:
        """Take in what another job wrote to the comment while this one worked."""
        if comment := self.job.find_comment(self.pull, fresh=True):
            theirs = AnalysisState.read(comment.state)
            grants, forbidden = {*theirs.grants, *self.state.grants}, {*theirs.forbidden, *self.state.forbidden}
            self.state = replace(
                theirs,
                grants=tuple(sorted(grants)),
                forbidden=tuple(sorted(forbidden)),
                exhausted_at=self.state.exhausted_at,
            )

    def allowed(self, run: Run) -> frozenset[ErrorType]:
        """The types of fix that have attempts left."""

        def within_limits(green_run: int) -> frozenset[ErrorType]:
            limits = {kind: limit + len(self.state.grants) for kind, limit in self.config.attempts.items()}
            return frozenset(kind for kind in ErrorType if self.history.used(kind, green_run) < limits[kind])

        if len(kinds := within_limits(0)) == len(ErrorType):
            return kinds
        green = runs.search(self.github, branch=run.branch, status="success")
        same = (one.id for one in green if (one.workflow, one.repository) == (run.workflow, run.repository))
        return within_limits(next(same, 0))

    @cached_property
    def ci_runs(self) -> list[Run]:
        """The newest run of each workflow on the head."""
        latest = runs.latest_on(self.github, self.pull.head_sha)
        return [run for run in latest if run.event not in _NOT_CI and self.config.covers(run.name, run.workflow)]

    def failed_runs(self) -> list[Run]:
        return [run for run in self.ci_runs if run.failed]

    def commit_link(self, sha: str) -> str:
        return commit_link(self.job, sha)


def commit_link(job: Job, sha: str) -> str:
    return link(code(sha[:7]), f"{job.event.repository_url}/commit/{sha}")
