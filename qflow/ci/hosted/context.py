"""One pull request as auto-fix-ci sees it: its config, its earlier attempts, and what may be done to it."""

from dataclasses import dataclass, replace
from functools import cached_property
from posixpath import basename

from qflow.ci import attempts
from qflow.ci.attempts import History
from qflow.ci.config import Config
from qflow.ci.failure import ErrorType
from qflow.ci.hosted.history import read_history
from qflow.ci.hosted.state import AnalysisState, WorkflowAnalysis
from qflow.errors import QflowError
from qflow.github import runs
from qflow.github.comments import is_ours
from qflow.github.pulls import PullRequest
from qflow.github.runs import Run
from qflow.job import Job
from qflow.landing.branch import APPROVER_TRAILER
from qflow.report.markdown import code, commit_link
from qflow.secrets import is_runners
from qflow.settings import Settings
from qflow.workspace.messages import Trailers

# Runs of these events belong to the default branch's own automation, qflow's included, or to GitHub's.
_NOT_CI = ("dynamic", "workflow_run", "issue_comment", "schedule", "pull_request_review", "pull_request_review_comment")


@dataclass(frozen=True)
class Requester:
    """A person's reason for this run, where there is one."""

    login: str = ""
    comment_id: int | None = None
    approves: bool = False

    @property
    def trailers(self) -> Trailers:
        approval = [(APPROVER_TRAILER, self.login)] if self.approves else []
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
        for name in filter(is_runners, self.settings.config.get("install-env", ())):
            cause = f"`install-env` names {name}, which is the runner's and is never passed on"
            self.job.warnings.append(QflowError(cause, "give the step a secret of its own, under another name"))
        return Config.read(self.settings.config)

    @cached_property
    def history(self) -> History:
        return read_history(self.github, self.pull)

    @cached_property
    def heads(self) -> list[str]:
        """The commits whose CI runs hold for the head, newest first. The workflow's token starts none on qflow's."""
        return self.history.since_last_person(self.pull.head_sha)

    @property
    def offer(self) -> WorkflowAnalysis | None:
        return next((entry for entry in self.state.entries if entry.offered and entry.head in self.heads), None)

    def at(self, pull: PullRequest) -> "PullContext":
        """The same pull request on a newer head."""
        if pull.head_sha == self.pull.head_sha:
            return self
        moved = PullContext(self.job, pull)
        moved.state = self.state
        return moved

    def covers(self, run: Run) -> bool:
        """Whether the config lets qflow repair this run's workflow."""
        named = set(self.config.workflows)
        if not named or named & {run.name, run.workflow, basename(run.workflow)}:
            return True
        return runs.workflow_name(self.github, run) in named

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
        # A fork's code runs only where GitHub itself would run it: with no secrets, and a token that cannot write.
        if pull.is_fork and (self.job.event.name, self.job.inputs.stage) != ("pull_request", "prepare"):
            return "This pull request comes from a fork, so qflow pushes nothing to it."
        if pull.head_ref == pull.default_branch and not pull.is_fork:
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
        return self._runs_on(self.pull.head_sha)

    def failed_runs(self) -> list[Run]:
        """Those on the head, and those from before qflow's own commits that have been neither run again nor fixed."""
        earlier = [run for sha in self.heads[:0:-1] for run in self._runs_on(sha)]
        newest = {run.workflow: run for run in (*earlier, *self.ci_runs)}.values()
        return [run for run in newest if run.failed and all(one.remaining for one in self.history.answers(run.id))]

    def _runs_on(self, sha: str) -> list[Run]:
        return [run for run in runs.latest_on(self.github, sha) if run.event not in _NOT_CI and self.covers(run)]

    def commit_link(self, sha: str) -> str:
        return commit_link(self.job.event.repository_url, sha)
