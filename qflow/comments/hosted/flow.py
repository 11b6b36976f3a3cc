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
from qflow.comments.hosted.plan_findings import IntroducedFindings, is_finding, numbered, offered_fixes, proposals
from qflow.comments.hosted.result import PullTriageResult
from qflow.comments.hosted.state import ProposalState, displaced, edit_digest, new_commit
from qflow.comments.merge import displaced_comments, marked_fixed, merge_edits
from qflow.comments.outcome import CommentOutcome, CommentStatus, PlanReview
from qflow.comments.report import CommentLinks
from qflow.comments.repository import PlanRepository, may_be_plan
from qflow.comments.research.hosts import Host
from qflow.comments.research.library import Library
from qflow.comments.research.researcher import Researcher
from qflow.comments.triage import Triage
from qflow.github import pulls, reviews
from qflow.job import Job, NothingToDo
from qflow.landing.branch import Landing, land_on_pull
from qflow.landing.offers import offer
from qflow.landing.orders import Order, waiting_approvals
from qflow.llm.gateway import open_gateway
from qflow.report.markdown import Document, escape, fenced

_NO_PLAN = "the pull request changes no test plan"


def run(job: Job) -> PullTriageResult:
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

    def run(self, changed: Mapping[str, str | None]) -> PullTriageResult:
        plans = {path: old for path, old in changed.items() if self.repository.is_plan(path)}
        if not plans:
            raise NothingToDo(_NO_PLAN)
        discussion = gather(self.job, self.pull, list(plans), list(changed))
        orders = waiting_approvals(self.job, self.pull, discussion.commands)
        plan_review = IntroducedFindings(self.landing, self.repository, plans)
        findings = plan_review.findings()
        if not (discussion.comments or findings or orders or self.job.find_comment(self.pull)):
            raise NothingToDo("no plan has a review comment or a new finding")
        approvers = self.state.ids.approvers(orders)
        outcomes = self._judge(discussion)
        proposed = proposals(findings, outcomes)
        outcomes = approvals.grant([*outcomes, *proposed.values()], approvers, self.state.ids)
        outcomes, files = merge_edits(outcomes, self.repository)
        commit = self._write(outcomes, files, approvers) if files else None
        if commit:
            plan_review.follow(files)
            findings = plan_review.findings()
            outcomes = [one for one in marked_fixed(outcomes, commit) if one.fix or not is_finding(one.comment.id)]
            proposed = proposals(findings, outcomes)
            outcomes += proposed.values()
        outcomes = self._number(outcomes, orders)
        links = CommentLinks(discussion.urls, self.job.event.repository_url, commit or self.pull.head_sha)
        comments = [one for one in outcomes if not is_finding(one.comment.id)]
        held, findings = self.landing.why_not_written, numbered(findings, proposed, outcomes)
        result = PullTriageResult(comments, held, self.library.notes, links, commit, findings=findings)
        self._publish(result, discussion)
        for order in orders:
            order.answer([approvals.answer(order, outcomes, self.state.ids, held, links)])
        self._reply_on_threads(result, discussion)
        return result

    def _read_state(self, fresh: bool = False) -> ProposalState:
        comment = self.job.find_comment(self.pull, fresh)
        return ProposalState.parse(comment.state if comment else {})

    def _judge(self, discussion: Discussion) -> list[CommentOutcome]:
        if not discussion.comments:
            return []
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
        comments = (one for one in outcomes if not is_finding(one.comment.id))
        self.state.commits |= {str(one.comment.id): one.fix.commit for one in comments if one.fix and one.fix.commit}
        self.state.drafts = self.drafter.memory
        return self.state.number(outcomes, orders)

    def _publish(self, result: PullTriageResult, discussion: Discussion) -> None:
        edits = [*offered_edits(result.outcomes, self.repository), *offered_fixes(result.findings)]
        offers = offer(self.landing, edits, threads=discussion.threads)
        lead, *rest = result.document().blocks
        self.job.comment(self.pull, Document([lead, offers.note, *rest]), self.state.state())

    def _reply_on_threads(self, result: PullTriageResult, discussion: Discussion) -> None:
        job = self.job
        unanswered = (one for one in result.outcomes if discussion.answered.get(one.comment.id) is False)
        replies = {int(one.comment.id): reply for one in unanswered if (reply := _reply(one, result.links))}
        if replies and not job.settings.dry_run:
            with job.warning_if_forbidden(self.pull):
                reviews.reply_once(job.github, self.pull.number, REPLY_KEY, replies)


def _reply(outcome: CommentOutcome, links: CommentLinks) -> str | None:
    if not (outcome.fix and outcome.fix.commit):
        return None
    said = f"Done in {links.commit(outcome.fix.commit)}. {escape(outcome.fix.summary)}"
    return Document([said, fenced("\n".join(outcome.preview), "diff", 3000) if outcome.preview else ""]).render()
