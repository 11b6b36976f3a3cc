"""Writes a mode's edits to a branch as one commit, or says what stands in the way."""

from collections.abc import Callable, Generator, Mapping, Sequence
from contextlib import closing, nullcontext, suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TypeVar

from qflow.errors import QflowError
from qflow.github import branches, git_data, pulls
from qflow.github.errors import ApiError, Forbidden
from qflow.github.pulls import PullRequest
from qflow.job import Job, NothingToDo
from qflow.report.markdown import prose
from qflow.workspace.checkout import Checkout
from qflow.workspace.messages import Trailers, compose

T = TypeVar("T")

_TRIES = 4
PULL_TRAILER, APPROVER_TRAILER = "Qflow-Pull", "Qflow-Approved-By"
MOVED = "the branch moved while qflow worked, so nothing was pushed"


class BranchMoved(QflowError):
    """Someone else pushed first. Nothing was overwritten."""


class PushRefused(QflowError):
    """The token or a branch rule does not allow the push."""


@dataclass(frozen=True)
class NewCommit:
    #: New contents by path. None deletes a file.
    files: Mapping[str, bytes | None]
    subject: str
    changes: Sequence[str] = ()
    trailers: Trailers = ()
    #: Files that gain or lose their executable bit.
    executable: Mapping[str, bool] = field(default_factory=dict)
    #: Whether a writer asked for it, which lets it onto a long-lived branch.
    is_approved: bool = False


@dataclass
class Landing:
    """One try at a branch, from a checkout of its head."""

    job: Job
    checkout: Checkout
    branch: str
    #: None for a branch that is yet to be made.
    head: str | None
    pull: PullRequest | None = None
    #: The pull request that qflow has opened for a branch of its own.
    draft: PullRequest | None = None
    #: Why nothing can be written, as a clause of plain text. The edits are then offered instead.
    obstacle: str = ""
    commit: str | None = field(default=None, init=False)
    #: Whether approval would remove the obstacle.
    awaits_approval: bool = field(default=False, init=False)
    #: What the branch holds, with the commit if one was written.
    tree: str = field(init=False)

    def __post_init__(self) -> None:
        self.tree = f"{self.checkout.sha}^{{tree}}"
        if self.job.inputs.dry_run:
            self.obstacle = "this is a dry run"
        elif self.job.inputs.stage == "prepare":
            self.obstacle = "this job only prepares the fix for the `publish` stage"
        elif self.pull and self.pull.is_fork:
            self.obstacle = "qflow does not push to forks"
        elif self.pull and not self.pull.is_open:
            self.obstacle = "the pull request is closed"
        elif self.branch == self.job.default_branch:
            self.obstacle = "qflow never pushes to the default branch"

    @cached_property
    def needs_approval(self) -> str:
        """Why even a proven edit is only offered here: others build on this branch."""
        return branches.why_long_lived(self.job.github, self.branch) if self.pull and not self.obstacle else ""

    @property
    def why_not_written(self) -> str:
        """The obstacle as a sentence of Markdown, if there is one."""
        return f"Nothing was committed: {prose(self.obstacle)}." if self.obstacle else ""

    def write(self, commit: NewCommit) -> str | None:
        """The commit's id, or None if there is an `obstacle`."""
        if not (self.obstacle or commit.is_approved):
            self.obstacle, self.awaits_approval = self.needs_approval, bool(self.needs_approval)
        if self.obstacle:
            return None
        try:
            self._push(commit)
        except PushRefused as refusal:
            self.job.warnings.append(refusal)
            self.obstacle = f"{refusal.cause}; {refusal.help}"
        return self.commit

    def _push(self, commit: NewCommit) -> None:
        github, checkout = self.job.github, self.checkout
        entries = checkout.entries(commit.files, commit.executable)
        trees = checkout.git.text("rev-parse", self.tree), checkout.tree_with(entries)
        trailers = [*commit.trailers, *([(PULL_TRAILER, str(self.pull.number))] if self.pull else [])]
        sha = None
        try:
            message = compose(commit.subject, commit.changes, trailers)
            sha = git_data.create_commit(github, checkout.sha, trees, entries, message)
            if (pull := self.pull or self.draft) and not pulls.get(github, pull.number).is_open:
                raise NothingToDo("the pull request was merged or closed while qflow worked, so nothing was pushed")
            git_data.move_branch(github, self.job.repository_id, self.branch, self.head, sha)
        except ApiError as error:
            # A push can land and still report failure.
            if (head := checkout.remote_head(self.branch)) is None or head != sha:
                raise self._explained(error, head) from error
        self.commit, self.tree = sha, trees[1]

    def _explained(self, error: ApiError, head: str | None) -> QflowError:
        if head != self.head:
            return BranchMoved(MOVED, "run again on its new head")
        if isinstance(error, Forbidden):
            return PushRefused(f"the token may not push to {self.branch}", error.help)
        if error.status == 422 and "signature" in error.cause:
            return PushRefused(error.cause, "use the workflow's token or an App's: GitHub signs for no other")
        return PushRefused(error.cause, "let this token past the branch's rules") if error.status == 422 else error

    def check_head(self) -> None:
        """Stops work that wrote nothing on an old head, whose report would cover that of whoever moved the branch."""
        if not self.obstacle and self.checkout.remote_head(self.branch) != self.head:
            raise BranchMoved(MOVED, "run again on its new head")


def land_on_pull(
    job: Job, pull: PullRequest, work: Callable[[Landing], T], follows: Callable[[str], bool] = lambda head: True
) -> T:
    """Do `work` on the pull request's head. If the branch moves, it starts again on any new head that it `follows`."""

    def landings() -> Generator[Landing, None, None]:
        head: str | None = pull.head_sha
        while head:
            with job.checkout(head) as checkout:
                yield Landing(job, checkout, pull.head_ref, head, replace(pull, head_sha=head))
                head = checkout.remote_head(pull.head_ref)
            if head and not follows(head):
                raise NothingToDo(MOVED)
            job.conversation(pull).comments(fresh=True)
        raise NothingToDo("the pull request's branch was deleted")

    return _first_to_land(landings(), work)


def land_on_own_branch(job: Job, branch: str, start: str, checkout: Checkout, work: Callable[[Landing], T]) -> T:
    """Do `work` on a branch of qflow's, which begins at `start` if it is new. `checkout` is used where it fits."""

    def landings() -> Generator[Landing, None, None]:
        while True:
            head = checkout.remote_head(branch)
            with nullcontext(checkout) if (head or start) == checkout.sha else job.checkout(head or start) as at_head:
                yield Landing(job, at_head, branch, head)

    return _first_to_land(landings(), work)


def _first_to_land(landings: Generator[Landing, None, None], work: Callable[[Landing], T]) -> T:
    with closing(landings):
        for _ in range(_TRIES - 1):
            with suppress(BranchMoved):
                return work(next(landings))
        last = next(landings)
        last.obstacle = "the branch kept moving"
        last.job.warnings.append(PushRefused(f"{last.branch} kept moving", "run the job again once it is quiet"))
        return work(last)
