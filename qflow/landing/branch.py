"""Writes a mode's edits to a branch as one commit, or says what stands in the way."""

from collections.abc import Callable, Generator, Mapping, Sequence
from contextlib import closing, nullcontext, suppress
from dataclasses import dataclass, field, replace
from typing import TypeVar

from qflow.github.pulls import PullRequest
from qflow.job import Job, NothingToDo
from qflow.report.markdown import prose
from qflow.workspace.checkout import BranchMoved, Checkout, PushRefused
from qflow.workspace.messages import Trailers

T = TypeVar("T")

_TRIES = 4
MOVED = "the branch moved while qflow worked, so nothing was pushed"


@dataclass(frozen=True)
class NewCommit:
    #: New contents by path. None deletes a file.
    files: Mapping[str, bytes | None]
    subject: str
    changes: Sequence[str] = ()
    trailers: Trailers = ()


@dataclass
class Landing:
    """One try at a branch, from a checkout of its head."""

    job: Job
    checkout: Checkout
    branch: str
    #: None for a branch that is yet to be made.
    head: str | None
    pull: PullRequest | None = None
    #: Why nothing can be written, as a clause of plain text. The edits are then offered instead.
    obstacle: str = ""
    commit: str | None = field(default=None, init=False)

    def __post_init__(self) -> None:
        if self.job.inputs.dry_run:
            self.obstacle = "this is a dry run"
        elif self.job.inputs.stage == "prepare":
            self.obstacle = "this job only prepares the fix for the `publish` stage"
        elif self.pull and self.pull.is_fork:
            self.obstacle = "qflow does not push to forks"
        elif self.pull and not self.pull.is_open:
            self.obstacle = "the pull request is closed"

    @property
    def why_not_written(self) -> str:
        """The obstacle as a sentence of Markdown, if there is one."""
        return f"Nothing was committed: {prose(self.obstacle)}." if self.obstacle else ""

    def write(self, commit: NewCommit) -> str | None:
        """The commit's id, or None if there is an `obstacle`."""
        if self.obstacle:
            return None
        sha = self.checkout.commit(commit.files, commit.subject, commit.changes, commit.trailers)
        try:
            self.checkout.push(sha, self.branch, self.head)
        except PushRefused as refusal:
            self.job.warnings.append(refusal)
            self.obstacle = f"{refusal.cause}; {refusal.help}"
            return None
        self.commit = sha
        return sha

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
