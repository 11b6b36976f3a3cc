"""Carries out a command from a comment, and answers it whatever happens."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from qflow.ci import attempts
from qflow.ci.analysis import Analysis, CiOutcome
from qflow.ci.failure import Failure
from qflow.ci.hosted import flow, page, rollback
from qflow.ci.hosted.context import PullContext, Requester
from qflow.ci.hosted.failed_run import FailedRun
from qflow.ci.hosted.state import AnalysisState
from qflow.ci.report import sections
from qflow.ci.report.result import CiResult
from qflow.github import runs
from qflow.github.comments import Comment
from qflow.github.people import can_write
from qflow.job import Job, NothingToDo
from qflow.landing.commands import Command, command_for
from qflow.landing.orders import Order
from qflow.report.markdown import Block, Bullets, link

_MOST_TRIAGED = 3
_NO_FAILURE = "No run has failed on this pull request's newest commit."
_HELP = Bullets(
    [
        "`/qflow approve ci` tries the fixes that are waiting for approval.",
        "`/qflow triage` explains the failed runs, and changes nothing.",
        "`/qflow retry` allows one more attempt, and makes it.",
        "`/qflow revert` takes back qflow's last fix.",
    ]
)


@dataclass(frozen=True)
class _CommandReply:
    blocks: Sequence[Block]
    result: CiResult | None = None


def obey(job: Job) -> CiResult:
    comment = job.event.get("comment")
    command = command_for(job.inputs.mode, comment["body"])
    assert command and job.event.pull_number
    order = Order(
        job, job.pull(job.event.pull_number), command, comment["user"]["login"], comment["id"], comment["html_url"]
    )
    if order.is_answered:
        raise NothingToDo("this command has already been answered")
    with order.answering_failures():
        reply = _reply(PullContext(job, order.pull), order)
    order.answer(reply.blocks, finished=not job.warnings)
    if reply.result is None:
        raise NothingToDo(f"answered the command: {reply.blocks[0]}")
    return reply.result


def obey_tick(job: Job) -> CiResult:
    """The box approves the offer that the comment showed when it was ticked. The new analysis is the answer."""
    assert job.event.pull_number
    context, login = PullContext(job, job.pull(job.event.pull_number)), job.event.get("sender", "login")
    ticked, ours = Comment.parse(job.event.get("comment")), job.find_comment(context.pull)
    if ours is None or ours.id != ticked.id:
        raise NothingToDo("the box is not in qflow's analysis")
    if not can_write(job.github, login):
        raise NothingToDo("only someone with write access can approve")
    if reported := flow.catch_up(context):
        return reported
    if (offer := context.offer) is None or offer not in AnalysisState.read(ticked.state).entries:
        raise NothingToDo("the fixes that were ticked are no longer on offer")
    return flow.work(context, runs.get(job.github, offer.run), Requester(login, approves=True))


def _reply(context: PullContext, order: Order) -> _CommandReply:
    command, requester = order.command, Requester(order.author, order.comment_id)
    if command.verb not in ("approve ci", "triage", "retry", "revert"):
        unknown = "" if command.verb == "help" else "qflow knows no such command. "
        return _CommandReply([f"{unknown}These commands repair CI:", _HELP])
    if order.refusal:
        return _CommandReply([order.refusal])
    if command.verb == "triage":
        return _triage(context, command)
    if context.analysis_only:
        return _CommandReply([context.analysis_only])
    if done := context.history.carrying(attempts.COMMAND, requester.comment_id):
        # An earlier job pushed this, and ended before it could answer.
        if command.verb == "revert":
            return _reverted(context, done.sha)
        if command.verb == "retry":
            _grant(context, requester)
        return _CommandReply([f"Done in {context.commit_link(done.sha)}."], flow.catch_up(context))
    return {"approve ci": _approve, "retry": _retry, "revert": _revert}[command.verb](context, requester)


def _triage(context: PullContext, command: Command) -> _CommandReply:
    if any(word.isdecimal() and word != str(context.pull.number) for word in command.arguments[:1]):
        return _CommandReply(["Give this command on the pull request that it is about."])
    found = [FailedRun.gather(context.github, run) for run in context.failed_runs()[:_MOST_TRIAGED]]
    if not found:
        return _CommandReply([_NO_FAILURE])
    blocks = [block for one in found for block in page.describe(context.job, one.run, one.analysis, one.run.head_sha)]
    blocks += [context.analysis_only or "This only read the logs. `/qflow retry` tries to fix what they show."]
    failure = Failure(tuple(step for one in found for step in one.failure.steps))
    return _CommandReply(blocks, CiResult(replace(found[0].analysis, failure=failure), [sections.TITLE, *blocks]))


def _approve(context: PullContext, requester: Requester) -> _CommandReply:
    offer = context.offer
    if offer is None and any(entry.offered for entry in context.state.entries):
        return _CommandReply(
            ["The branch has moved since qflow asked for approval. Wait for the analysis of its new commit."]
        )
    if offer is None:
        return _CommandReply(["No fix is waiting for approval."])
    if (requester.comment_id or 0) <= offer.last_comment:
        return _CommandReply(["This approval is older than the analysis. Read the analysis, then approve again."])
    return _worked(context, flow.work(context, runs.get(context.github, offer.run), replace(requester, approves=True)))


def _retry(context: PullContext, requester: Requester) -> _CommandReply:
    run = next(iter(context.failed_runs()), None)
    if run is None:
        return _CommandReply([_NO_FAILURE])
    _grant(context, requester)
    return _worked(context, flow.work(context, run, requester))


def _grant(context: PullContext, requester: Requester) -> None:
    assert requester.comment_id
    context.state = replace(context.state, grants=tuple(sorted({*context.state.grants, requester.comment_id})))


def _revert(context: PullContext, requester: Requester) -> _CommandReply:
    attempt = context.history.last_standing()
    if attempt is None:
        return _CommandReply(["This pull request has no fix of qflow's to revert."])
    if not context.job.posts:
        return _CommandReply(["The `publish` stage makes the revert."])
    try:
        commit = rollback.revert(context, attempt, f"Asked for by {requester.login}", requester.trailers)
    except rollback.CannotRevert as error:
        return _CommandReply([f"qflow cannot revert its fix: {error.cause}. Instead, {error.help}."])
    return _reverted(context, commit)


def _reverted(context: PullContext, commit: str) -> _CommandReply:
    said = f"The revert is {context.commit_link(commit)}, and qflow will not make that fix again on this pull request."
    analysis = Analysis(Failure(), notes=(said,), verdict=CiOutcome.NEEDS_HUMAN, reverted=True)
    blocks = [sections.TITLE, f"{sections.verdict(analysis)} {said} The failure that it fixed is back."]
    context.refresh()
    context.state = replace(context.state, entries=())
    page.write(context, blocks)
    return _CommandReply([said], CiResult(analysis, blocks, commit))


def _worked(context: PullContext, result: CiResult) -> _CommandReply:
    comment = context.job.find_comment(context.pull)
    pushed = f"Pushed {context.commit_link(result.commit)}." if result.commit else "Nothing was pushed."
    see = f"See {link('the analysis', comment.url if comment else None)}."
    return _CommandReply([f"{sections.verdict(result.analysis)} {pushed} {see}"], result)
