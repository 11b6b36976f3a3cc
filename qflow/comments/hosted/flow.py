"""One run on a pull request: read, judge, commit, reply, report.

The commit comes first and says in its trailers what it applied, so a run that is cut short anywhere after it is
finished by the next one.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from qflow.comments.config import Config, GitHubHost
from qflow.comments.drafts import Drafter
from qflow.comments.hosted import approvals
from qflow.comments.hosted.discussion import REPLY_KEY, Discussion, gather
from qflow.comments.hosted.offered import offered_edits
from qflow.comments.hosted.state import ProposalState, displaced, edit_digest, new_commit
from qflow.comments.merge import displaced_comments, marked_fixed, merge_edits
from qflow.comments.outcome import CommentOutcome, CommentStatus, PlanReview
from qflow.comments.report import CommentLinks
from qflow.comments.repository import PlanRepository, may_be_plan
from qflow.comments.research.hosts import Host
from qflow.comments.research.library import Library
from qflow.comments.research.researcher import Researcher
from qflow.comments.result import CommentsResult
from qflow.comments.triage import Triage
from qflow.github import pulls, reviews
from qflow.job import Job, NothingToDo
from qflow.landing.branch import Landing, land_on_pull
from qflow.landing.offers import offer
from qflow.landing.orders import Order, waiting_approvals
from qflow.llm.gateway import open_gateway
from qflow.report.markdown import Document, escape, fenced

_NO_PLAN = "the pull request changes no test plan"


def run(job: Job) -> CommentsResult:
    assert job.pull_number
    pull = job.pull(job.pull_number)
    if not pull.is_open:
        raise NothingToDo("the pull request is closed")
    config = Config.parse(job.settings.config)
    changed = job.changed_files(pull)
    if not any(may_be_plan(path, config) for path in changed):
        raise NothingToDo(_NO_PLAN)
    return land_on_pull(job, pull, lambda landing: _TriageRun(landing, config).run(changed))


class _TriageRun:
    """The work on one head of the branch."""

    def __init__(self, landing: Landing, config: Config) -> None:
        assert landing.pull
        job, pull = landing.job, landing.pull
        self.job, self.pull, self.landing = job, pull, landing
        self.repository = PlanRepository(landing.checkout.root, config)
        self.state = self._read_state()
        self.drafter = Drafter(open_gateway(job.settings), self.repository, self.state.drafts)
        own_host = Host(GitHubHost(job.event.server_url), job.github)
        self.library = Library(self.repository, own_host, pull.body, is_public=not pull.is_private)
        if not (landing.obstacle or job.settings.fix):
            landing.obstacle = "the workflow does not set `fix: true`"

    def run(self, changed: Sequence[str]) -> CommentsResult:
        plans = [path for path in changed if self.repository.is_plan(path)]
        if not plans:
            raise NothingToDo(_NO_PLAN)
        discussion = gather(self.job, self.pull, plans, changed)
        orders = waiting_approvals(self.job, self.pull, discussion.commands)
        if not (discussion.comments or orders or self.job.find_comment(self.pull)):
            raise NothingToDo("no plan has a review comment")
        approvers = self.state.ids.approvers(orders)
        outcomes = approvals.grant(self._judge(discussion), approvers, self.state.ids)
        outcomes, files = merge_edits(outcomes, self.repository)
        commit = self._write(outcomes, files, approvers) if files else None
        outcomes = self._number(marked_fixed(outcomes, commit) if commit else outcomes, orders)
        links = CommentLinks(discussion.urls, self.job.event.repository_url, commit or self.pull.head_sha)
        result = CommentsResult(outcomes, self.landing.why_not_written, self.library.notes, links, commit)
        self._publish(result, discussion, orders)
        return result

    def _read_state(self, fresh: bool = False) -> ProposalState:
        comment = self.job.find_comment(self.pull, fresh)
        return ProposalState.parse(comment.state if comment else {})

    def _judge(self, discussion: Discussion) -> list[CommentOutcome]:
        job = self.job
        history = pulls.commits(job.github, self.pull) if job.settings.fix else []
        review = PlanReview(discussion.comments, discussion.anchors, self.state.fixes(history), displaced(history))
        outcomes = Triage(review, self.repository, Researcher(self.repository, self.library), self.drafter).outcomes()
        if job.settings.fix and not self.pull.is_fork:
            outcomes = approvals.hold_untrusted(job, self.repository.config.bots, outcomes)
        if any(outcome.status is CommentStatus.READY for outcome in outcomes) and self.landing.needs_approval:
            outcomes = approvals.hold_all(outcomes, self.landing.needs_approval)
        return outcomes

    def _write(
        self, outcomes: Sequence[CommentOutcome], files: Mapping[str, bytes], approvers: Mapping[str, str]
    ) -> str | None:
        ready = [outcome for outcome in outcomes if outcome.status is CommentStatus.READY]
        logins = filter(None, (approvers.get(edit_digest(outcome)) for outcome in ready))
        commit = new_commit(files, ready, logins, displaced_comments(outcomes, self.repository))
        return self.landing.write(replace(commit, is_approved=all(outcome.proposal_id for outcome in ready)))

    def _number(self, outcomes: list[CommentOutcome], orders: Sequence[Order]) -> list[CommentOutcome]:
        is_new = any(
            one.status is CommentStatus.PROPOSED and one.change and not self.state.ids.find(edit_digest(one))
            for one in outcomes
        )
        if is_new or self.job.find_comment(self.pull):
            # Another run may have given out ids meanwhile.
            self.state = self._read_state(fresh=True)
        self.state.commits |= {str(one.comment.id): one.fix.commit for one in outcomes if one.fix and one.fix.commit}
        self.state.drafts = self.drafter.memory
        return self.state.number(outcomes, orders)

    def _publish(self, result: CommentsResult, discussion: Discussion, orders: Sequence[Order]) -> None:
        job = self.job
        unanswered = (one for one in result.outcomes if discussion.answered.get(one.comment.id) is False)
        replies = {int(one.comment.id): reply for one in unanswered if (reply := _reply(one, result.links))}
        offers = offer(self.landing, list(offered_edits(result.outcomes, self.repository)), threads=discussion.threads)
        lead, *rest = result.document().blocks
        job.comment(self.pull, Document([lead, offers.note, *rest]), self.state.state())
        for order in orders:
            order.answer([approvals.answer(order, result.outcomes, self.state.ids, result.held, result.links)])
        if replies and not job.settings.dry_run:
            with job.warning_if_forbidden(self.pull):
                reviews.reply_once(job.github, self.pull.number, REPLY_KEY, replies)


def _reply(outcome: CommentOutcome, links: CommentLinks) -> str | None:
    if not (outcome.fix and outcome.fix.commit):
        return None
    said = f"Done in {links.commit(outcome.fix.commit)}. {escape(outcome.fix.summary)}"
    return Document([said, fenced("\n".join(outcome.preview), "diff", 3000) if outcome.preview else ""]).render()
