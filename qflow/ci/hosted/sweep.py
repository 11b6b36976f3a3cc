"""The scheduled look for what raises no event: a thumbs-up, a failed run on qflow's own commit, a cure."""

from collections.abc import Iterator
from dataclasses import replace

from qflow.ci.hosted import flow, page
from qflow.ci.hosted.context import PullContext, Requester
from qflow.ci.report.result import CiResult
from qflow.errors import QflowError
from qflow.github import pulls, runs
from qflow.github.people import can_write
from qflow.github.pulls import PullRequest
from qflow.job import Job, NothingToDo
from qflow.report.markdown import link

# Each may take the whole time budget. The rest wait for the next sweep.
_MOST_PULLS = 3


def run(job: Job) -> CiResult:
    done: list[tuple[PullRequest, CiResult]] = []
    for pull in _candidates(job):
        try:
            if result := _visit(PullContext(job, pull)):
                done.append((pull, result))
        except NothingToDo:
            continue
        except QflowError as error:
            job.warnings.append(QflowError(f"pull request #{pull.number}: {error.cause}", error.help))
        # The two stages hand over one patch.
        if len(done) >= (1 if job.inputs.stage else _MOST_PULLS):
            break
    if not done:
        raise NothingToDo("no pull request has a new approval, or a new failure on qflow's commit")
    blocks = [
        block
        for pull, result in done
        for block in (f"# {link(f'Pull request {pull.number}', pull.url)}", *result.blocks)
    ]
    return replace(done[-1][1], blocks=blocks)


def _candidates(job: Job) -> Iterator[PullRequest]:
    """Only a branch on which a run has failed can have our comment, which spares a request for each of the others."""
    own = [pull for pull in pulls.search(job.github) if not pull.is_fork]
    unseen = {pull.head_ref for pull in own}
    for run in runs.search(job.github, status="failure") if own else ():
        if run.branch in unseen:
            unseen.remove(run.branch)
            yield from (pull for pull in own if pull.head_ref == run.branch)
        if not unseen:
            return


def _visit(context: PullContext) -> CiResult | None:
    head = context.pull.head_sha
    if page.close_if_passed(context):
        return None
    if (offer := context.state.offer(head)) and (comment := context.job.find_comment(context.pull)):
        fresh = (login for id, login in runs.thumbs_up(context.github, comment.id).items() if id > offer.last_reaction)
        if approver := next((login for login in fresh if can_write(context.github, login)), None):
            return flow.work(context, runs.get(context.github, offer.run), Requester(approver, approves=True))
    if not context.state.entries or not context.history.at(head):
        return None
    if (run := next((run for run in context.failed_runs() if not context.state.has_handled(run)), None)) is None:
        return flow.catch_up(context)
    result = flow.handle(context, run)
    # Past the limit nothing more is written, so this must not use up the sweep every time.
    return result if context.state.has_handled(run) else None
