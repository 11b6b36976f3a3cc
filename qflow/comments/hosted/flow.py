"""One run on a pull request: read, judge, commit, reply, report.

The commit comes first and says in its trailers what it applied, so a run that is cut short anywhere after it is
finished by the next one.
"""

from collections.abc import Sequence
from dataclasses import replace

from qflow.comments.config import Config, GitHubHost
from qflow.comments.drafts import Drafter
from qflow.comments.hosted import approvals
from qflow.comments.hosted.approvals import Approval
from qflow.comments.hosted.discussion import REPLY_KEY, Discussion, gather
from qflow.comments.hosted.ledger import ProposalState, commit_message, displaced
from qflow.comments.merge import displaced_comments, marked_fixed, merge_edits
from qflow.comments.outcome import CommentOutcome, CommentStatus, PlanReview
from qflow.comments.report import CommentLinks
from qflow.comments.repository import PlanRepository, may_be_plan
from qflow.comments.research.hosts import Host
from qflow.comments.research.library import Library
from qflow.comments.research.researcher import Researcher
from qflow.comments.result import CommentsResult
from qflow.comments.triage import Triage
from qflow.errors import QflowError
from qflow.github import pulls, reviews
from qflow.github.errors import Forbidden
from qflow.github.pulls import PullRequest
from qflow.job import Job, NothingToDo
from qflow.llm.gateway import open_gateway
from qflow.report.markdown import Document, escape, fenced
from qflow.workspace.checkout import BranchMoved, Checkout, PushRefused

_TRIES = 3
_NO_PLAN = "the pull request changes no test plan"


def run(job: Job) -> CommentsResult:
    assert job.pull_number
    pull = job.pull(job.pull_number)
    if not pull.is_open:
        raise NothingToDo("the pull request is closed")
    config = Config.parse(job.settings.config)
    changed = pulls.changed_files(job.github, pull)
    if not any(may_be_plan(path, config) for path in changed):
        raise NothingToDo(_NO_PLAN)
    for _ in range(_TRIES):
        with job.checkout(pull.head_sha) as checkout:
            try:
                return _Round(job, pull, checkout, config).run(changed)
            except BranchMoved:
                head = checkout.remote_head(pull.head_ref)
        if head is None:
            raise NothingToDo("the pull request's branch was deleted")
        pull = replace(pull, head_sha=head)
        job.conversation(pull).comments(fresh=True)
    raise QflowError(f"{pull.head_ref} kept moving, so nothing was pushed", "run the job again once it is quiet")


class _Round:
    """The work on one head of the branch."""

    def __init__(self, job: Job, pull: PullRequest, checkout: Checkout, config: Config) -> None:
        self.job, self.pull, self.checkout = job, pull, checkout
        self.repository = PlanRepository(checkout.root, config)
        self.ledger = self._read_ledger()
        self.drafter = Drafter(open_gateway(job.settings), self.repository, self.ledger.drafts)
        own_host = Host(GitHubHost(job.event.server_url), job.github)
        self.library = Library(self.repository, own_host, pull.body, is_public=not pull.is_private)
        # Why edits cannot be written, as Markdown; empty if they can.
        self.held = _why_held(job, pull)

    def run(self, changed: Sequence[str]) -> CommentsResult:
        plans = [path for path in changed if self.repository.is_plan(path)]
        if not plans:
            raise NothingToDo(_NO_PLAN)
        discussion = gather(self.job, self.pull, plans, changed)
        orders = [order for order in discussion.orders if not self.job.find_answer(self.pull, order.id)]
        if not (discussion.comments or orders or self.job.find_comment(self.pull)):
            raise NothingToDo("no plan has a review comment")
        asked = [approvals.read_approval(self.job, order) for order in orders]
        outcomes, files = merge_edits(self._judge(discussion, asked), self.repository)
        commit = self._push(outcomes, files, asked) if files and not self.held else None
        outcomes = self._number(marked_fixed(outcomes, commit) if commit else outcomes, asked)
        links = CommentLinks(discussion.urls, self.job.event.repository_url, commit or self.pull.head_sha)
        result = CommentsResult(outcomes, self.held, self.library.notes, links, commit)
        self._publish(result, discussion, asked)
        return result

    def _read_ledger(self, fresh: bool = False) -> ProposalState:
        comment = self.job.find_comment(self.pull, fresh)
        return ProposalState.parse(comment.state if comment else {})

    def _judge(self, discussion: Discussion, asked: Sequence[Approval]) -> list[CommentOutcome]:
        job = self.job
        history = pulls.commits(job.github, self.pull) if job.settings.fix else []
        review = PlanReview(discussion.comments, discussion.anchors, self.ledger.fixes(history), displaced(history))
        outcomes = Triage(review, self.repository, Researcher(self.repository, self.library), self.drafter).outcomes()
        if job.settings.fix and not self.pull.is_fork:
            outcomes = approvals.hold_untrusted(job, self.repository.config.bots, outcomes)
        return approvals.grant(outcomes, asked, self.ledger)

    def _push(
        self, outcomes: Sequence[CommentOutcome], files: dict[str, bytes], asked: Sequence[Approval]
    ) -> str | None:
        ready = [outcome for outcome in outcomes if outcome.status is CommentStatus.READY]
        granted = {outcome.proposal_id for outcome in ready}
        approvers = (approval.order.author for approval in asked if granted.intersection(approval.ids))
        sha = self.checkout.commit(
            files, *commit_message(ready, approvers, displaced_comments(outcomes, self.repository))
        )
        try:
            self.checkout.push(sha, self.pull.head_ref, self.pull.head_sha)
        except PushRefused as refusal:
            self.job.warnings.append(refusal)
            self.held = f"qflow could not push: {escape(refusal.cause)}."
            return None
        return sha

    def _number(self, outcomes: list[CommentOutcome], asked: Sequence[Approval]) -> list[CommentOutcome]:
        is_new = any(
            one.status is CommentStatus.PROPOSED and one.change and not self.ledger.id_of(one) for one in outcomes
        )
        if is_new or self.job.find_comment(self.pull):
            # Another run may have given out ids meanwhile.
            self.ledger = self._read_ledger(fresh=True)
        self.ledger.commits |= {str(one.comment.id): one.fix.commit for one in outcomes if one.fix and one.fix.commit}
        self.ledger.drafts = self.drafter.memory
        return self.ledger.number(outcomes, [approval.order.id for approval in asked])

    def _publish(self, result: CommentsResult, discussion: Discussion, asked: Sequence[Approval]) -> None:
        job = self.job
        unanswered = (one for one in result.outcomes if discussion.answered.get(one.comment.id) is False)
        replies = {int(one.comment.id): reply for one in unanswered if (reply := _reply(one, result.links))}
        job.comment(self.pull, result.document(), self.ledger.state())
        for approval in asked:
            answer = approvals.answer(approval, result.outcomes, self.ledger, self.held, result.links)
            job.answer(self.pull, approval.order.id, answer)
        if replies and not job.settings.dry_run:
            try:
                reviews.reply_once(job.github, self.pull.number, REPLY_KEY, replies)
            except Forbidden as error:
                job.warnings.append(error)


def _why_held(job: Job, pull: PullRequest) -> str:
    if job.settings.dry_run:
        return "This was a dry run."
    if pull.is_fork:
        return "qflow cannot push to a fork, so these are for the author to apply."
    return "" if job.settings.fix else "qflow edits plans only when its workflow sets `fix: true`."


def _reply(outcome: CommentOutcome, links: CommentLinks) -> str | None:
    if not (outcome.fix and outcome.fix.commit):
        return None
    said = f"Done in {links.commit(outcome.fix.commit)}. {escape(outcome.fix.summary)}"
    return Document([said, fenced("\n".join(outcome.preview), "diff", 3000) if outcome.preview else ""]).render()
