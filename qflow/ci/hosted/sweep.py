"""The scheduled look for what raises no event: a thumbs-up, a re-run or a run that qflow started, a cure."""

from dataclasses import replace

from qflow.ci import approval_box
from qflow.ci.analysis import CiOutcome
from qflow.ci.hosted import flow, page
from qflow.ci.hosted.context import PullContext, Requester
from qflow.ci.hosted.state import AnalysisState
from qflow.ci.report.result import CiResult
from qflow.errors import QflowError
from qflow.github import open_pulls, runs
from qflow.github.open_pulls import MarkedPull
from qflow.github.people import can_write
from qflow.job import Job, NothingToDo
from qflow.report.markdown import link

# Each may take the whole time budget. The rest wait for the next sweep.
_MOST_PULLS = 3
_AWAITING_CI = (CiOutcome.FIXED, CiOutcome.PARTIAL, CiOutcome.FLAKY)


def run(job: Job) -> CiResult:
    done: list[tuple[int, CiResult]] = []
    for marked in open_pulls.with_comment(job.github, job.inputs.mode):
        try:
            if _has_news(job, marked) and (result := _visit(PullContext(job, job.pull(marked.number)), marked)):
                done.append((marked.number, result))
        except NothingToDo:
            continue
        except QflowError as error:
            job.warnings.append(QflowError(f"pull request #{marked.number}: {error.cause}", error.help))
        # The two stages hand over one patch.
        if len(done) >= (1 if job.inputs.stage else _MOST_PULLS):
            break
    if not done:
        raise NothingToDo("no pull request has a new approval, or a failure that raised no event")
    blocks = [
        block
        for number, result in done
        for block in (f"# {link(f'Pull request {number}', job.pull(number).url)}", *result.blocks)
    ]
    return replace(done[-1][1], blocks=blocks)


def _has_news(job: Job, marked: MarkedPull) -> bool:
    """A pull request that is still as qflow left it costs no request, and one that awaits CI costs one."""
    state = AnalysisState.read(marked.comment.state)
    if any(entry.offered for entry in state.entries) and (marked.thumbs_up or approval_box.ticks(marked.comment.body)):
        return True
    waiting = [entry for entry in state.entries if entry.head != marked.head_sha or entry.outcome in _AWAITING_CI]
    if state.passed or (state.entries and not waiting):
        return False
    latest = runs.latest_on(job.github, marked.head_sha)
    green = {run.workflow for run in latest if run.conclusion == "success"}
    failed = [run for run in latest if run.failed]
    if failed:
        return not all(map(state.has_handled, failed))
    # With no run on the head, it may be a fix that was never reported.
    return green >= {entry.workflow for entry in state.entries} or any(e.head != marked.head_sha for e in waiting)


def _visit(context: PullContext, marked: MarkedPull) -> CiResult | None:
    if page.close_if_passed(context):
        return None
    if offer := context.offer:
        thumbs = runs.thumbs_up(context.github, marked.comment.id) if marked.thumbs_up else {}
        people = [login for id, login in thumbs.items() if id > offer.last_reaction]
        people += [marked.editor] if approval_box.ticks(marked.comment.body) else []
        if approver := next((login for login in people if can_write(context.github, login)), None):
            return flow.work(context, runs.get(context.github, offer.run), Requester(approver, approves=True))
    if (run := next((run for run in context.failed_runs() if not context.state.has_handled(run)), None)) is None:
        return flow.catch_up(context)
    result = flow.handle(context, run)
    # Past the limit nothing more is written, so this must not use up the sweep every time.
    return result if context.state.has_handled(run) else None
