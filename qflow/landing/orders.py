"""A command as someone gave it: whether they may, and its one answer."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from qflow.errors import QflowError
from qflow.github.comments import Comment
from qflow.github.event import MARKER
from qflow.github.people import can_write
from qflow.github.pulls import PullRequest
from qflow.github.reviews import Remark
from qflow.job import Job, NothingToDo
from qflow.landing.commands import Command, command_for
from qflow.report.markdown import Block, Document, code, escape, link, prose


@dataclass(frozen=True)
class Order:
    job: Job
    pull: PullRequest
    command: Command
    author: str
    comment_id: int
    url: str

    @property
    def is_answered(self) -> bool:
        return self._is_answered(fresh=False)

    @property
    def refusal(self) -> str:
        """Why the author may not give this command. Triage changes nothing, so the pull request's author may ask."""
        is_own_triage = self.command.verb == "triage" and self.author == self.pull.author
        if is_own_triage or can_write(self.job.github, self.author):
            return ""
        return "Only someone with write access to this repository can give this command."

    def answer(self, blocks: Sequence[Block], finished: bool = True) -> None:
        """Until an answer is `finished`, a job that is run again replaces it."""
        # What kept this job from finishing may be another that has answered meanwhile.
        if self.job.posts and not self._is_answered(fresh=not finished):
            document = Document([f"> {link(code(self.command, 100), self.url)}", *blocks])
            self.job.comment(self.pull, document, None if finished else {"unfinished": True}, self._key)

    @contextmanager
    def answering_failures(self) -> Iterator[None]:
        """Whoever gave a command hears of it even if the work stops."""
        try:
            yield
        except NothingToDo as reason:
            self.answer([f"Nothing was done: {escape(reason)}."], finished=False)
            raise
        except QflowError as error:
            again = f"Running {link('its job', self.job.event.run_url)} again takes the command up where it stopped."
            blocks = [f"qflow could not finish: {prose(error.cause)}.", f"Help: {prose(error.help)}. {again}"]
            self.answer(blocks, finished=False)
            raise

    @property
    def _key(self) -> str:
        return f"{self.job.inputs.mode}:answer:{self.comment_id}"

    def _is_answered(self, fresh: bool) -> bool:
        found = self.job.conversation(self.pull).find(self._key, fresh)
        return found is not None and not found.state.get("unfinished")


def waiting_approvals(job: Job, pull: PullRequest, said: Iterable[Remark | Comment]) -> list[Order]:
    """This mode's approvals of ids that no job has answered. Every run looks, so none depends on its own event."""
    found = ((one, command_for(job.inputs.mode, one.body)) for one in said if not one.body.startswith(MARKER))
    orders = (Order(job, pull, command, one.author, one.id, one.url) for one, command in found if command)
    return [order for order in orders if order.command.verb == "approve" and not order.is_answered]
