"""Carries out a command from a comment, and answers it whatever happens."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from qflow.ci import attempts, slash
from qflow.ci.analysis import Analysis, CiOutcome
from qflow.ci.failure import Failure
from qflow.ci.hosted import flow, page, rollback
from qflow.ci.hosted.case import Case, Order
from qflow.ci.hosted.evidence import Evidence
from qflow.ci.report import sections
from qflow.ci.report.result import CiResult
from qflow.errors import QflowError
from qflow.github import runs
from qflow.github.people import can_write
from qflow.job import Job, NothingToDo
from qflow.report.markdown import Block, Bullets, Document, code, escape, link, prose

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
class _Reply:
    blocks: Sequence[Block]
    result: CiResult | None = None


def obey(job: Job) -> CiResult:
    command = slash.parse(job.event.get("comment", "body"))
    order = Order(job.event.get("comment", "user", "login"), job.event.get("comment", "id"))
    assert command and order.comment_id and job.event.pull_number
    pull = job.pull(job.event.pull_number)
    if job.find_answer(pull, order.comment_id):
        raise NothingToDo("this command has already been answered")

    def answer(blocks: Sequence[Block], finished: bool) -> None:
        asked = link(code(f"/qflow {command.verb}", 60), job.event.get("comment", "html_url"))
        if job.inputs.stage != "prepare" and order.comment_id:
            job.answer(pull, order.comment_id, Document([f"> {asked}", *blocks]), finished)

    try:
        reply = _reply(Case(job, pull), command, order)
    except NothingToDo as reason:
        answer([f"Nothing was done: {escape(reason)}."], finished=False)
        raise
    except QflowError as error:
        again = f"Running {link('its job', job.event.run_url)} again takes the command up where it stopped."
        answer(
            [f"qflow could not finish: {prose(error.cause)}.", f"Help: {prose(error.help)}. {again}"], finished=False
        )
        raise
    answer(reply.blocks, finished=not job.warnings)
    if reply.result is None:
        raise NothingToDo(f"answered the command: {reply.blocks[0]}")
    return reply.result


def _reply(case: Case, command: slash.Command, order: Order) -> _Reply:
    if command.verb not in slash.VERBS:
        unknown = "" if command.verb == "help" else "qflow knows no such command. "
        return _Reply([f"{unknown}These commands repair CI:", _HELP])
    own_triage = command.verb == "triage" and order.login == case.pull.author
    if not own_triage and not can_write(case.github, order.login):
        return _Reply(["Only someone with write access to this repository can give this command."])
    if command.verb == "triage":
        return _triage(case, command.number)
    if case.hands_off:
        return _Reply([case.hands_off])
    if done := case.history.carrying(attempts.COMMAND, order.comment_id):
        # An earlier job pushed this, and ended before it could answer.
        if command.verb == "revert":
            return _reverted(case, done.sha)
        if command.verb == "retry":
            _grant(case, order)
        return _Reply([f"Done in {case.commit_link(done.sha)}."], flow.catch_up(case))
    actions: dict[str, Callable[[Case, Order], _Reply]] = {"approve ci": _approve, "retry": _retry, "revert": _revert}
    return actions[command.verb](case, order)


def _triage(case: Case, number: int | None) -> _Reply:
    if number not in (None, case.pull.number):
        return _Reply(["Give this command on the pull request that it is about."])
    found = [Evidence.gather(case.github, run) for run in case.failed_runs()[:_MOST_TRIAGED]]
    if not found:
        return _Reply([_NO_FAILURE])
    blocks = [block for one in found for block in page.describe(case.job, one.run, one.analysis, one.run.head_sha)]
    blocks += [case.hands_off or "This only read the logs. `/qflow retry` tries to fix what they show."]
    failure = Failure(tuple(step for one in found for step in one.failure.steps))
    return _Reply(blocks, CiResult(replace(found[0].analysis, failure=failure), [sections.TITLE, *blocks]))


def _approve(case: Case, order: Order) -> _Reply:
    offer = case.state.offer(case.pull.head_sha)
    if offer is None and any(entry.offered for entry in case.state.entries):
        return _Reply(["The branch has moved since qflow asked for approval. Wait for the analysis of its new commit."])
    if offer is None:
        return _Reply(["No fix is waiting for approval."])
    if (order.comment_id or 0) <= offer.last_comment:
        return _Reply(["This approval is older than the analysis. Read the analysis, then approve again."])
    return _worked(case, flow.work(case, runs.get(case.github, offer.run), replace(order, approves=True)))


def _retry(case: Case, order: Order) -> _Reply:
    # CI may not have started on a partial fix. What it left is then reached from the run before it.
    unfinished = (e.run for e in case.state.entries if e.head == case.pull.head_sha and e.outcome == CiOutcome.PARTIAL)
    run = next(iter(case.failed_runs()), None) or next((runs.get(case.github, id) for id in unfinished), None)
    if run is None:
        return _Reply([_NO_FAILURE])
    _grant(case, order)
    return _worked(case, flow.work(case, run, order))


def _grant(case: Case, order: Order) -> None:
    assert order.comment_id
    case.state = replace(case.state, grants=tuple(sorted({*case.state.grants, order.comment_id})))


def _revert(case: Case, order: Order) -> _Reply:
    attempt = case.history.last_standing()
    if attempt is None:
        return _Reply(["This pull request has no fix of qflow's to revert."])
    if not case.writes:
        return _Reply(["The `publish` stage makes the revert."])
    try:
        commit = rollback.revert(case, attempt, f"Asked for by {order.login}", order.trailers)
    except rollback.CannotRevert as error:
        return _Reply([f"qflow cannot revert its fix: {error.cause}. Instead, {error.help}."])
    return _reverted(case, commit)


def _reverted(case: Case, commit: str) -> _Reply:
    said = f"The revert is {case.commit_link(commit)}, and qflow will not make that fix again on this pull request."
    analysis = Analysis(Failure(), notes=(said,), verdict=CiOutcome.NEEDS_HUMAN, reverted=True)
    blocks = [sections.TITLE, f"{sections.verdict(analysis)} {said} The failure that it fixed is back."]
    case.refresh()
    case.state = replace(case.state, entries=())
    page.write(case, blocks)
    return _Reply([said], CiResult(analysis, blocks, commit))


def _worked(case: Case, result: CiResult) -> _Reply:
    comment = case.job.find_comment(case.pull)
    pushed = f"Pushed {case.commit_link(result.commit)}." if result.commit else "Nothing was pushed."
    see = f"See {link('the analysis', comment.url if comment else None)}."
    return _Reply([f"{sections.verdict(result.analysis)} {pushed} {see}"], result)
