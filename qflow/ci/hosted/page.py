"""The "CI Failure Analysis" comment, and the state that it carries."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, replace

from qflow.ci import approval_box
from qflow.ci.analysis import Analysis, CiOutcome
from qflow.ci.hosted.context import PullContext
from qflow.ci.hosted.failed_run import FailedRun
from qflow.ci.hosted.state import WorkflowAnalysis
from qflow.ci.report import sections
from qflow.ci.report.result import CiResult
from qflow.github import runs
from qflow.github.comments import is_ours
from qflow.github.runs import Run
from qflow.job import Job
from qflow.landing.offers import withdraw_all
from qflow.report.markdown import Block, Document, Fold, commit_link, escape, link

_KEPT_WORKFLOWS = 5
_KEPT_BYTES = 5000
_OFFER = (
    "**To approve**, someone with write access ticks the box or comments `/qflow approve ci`. "
    f"A fix is still pushed only if the checks accept it.\n\n{approval_box.BOX}"
)
_RETRY = "Someone with write access can allow one more attempt with `/qflow retry`."


def publish(
    context: PullContext, run: Run, analysis: Analysis, pushed: str | None = None, finished: bool = True
) -> CiResult:
    """Make the comment show this analysis. Unless `finished`, the same event may try again."""
    head = pushed or context.pull.head_sha
    used = len(context.history.attempts) + bool(analysis.repair.fixes and not context.history.at(head))
    report = describe(context.job, run, analysis, head)
    offers = bool(analysis.repair.offers) and used < context.limit and not context.pull.is_fork
    entry = WorkflowAnalysis(
        run.workflow,
        run.name,
        run.id,
        run.attempt if finished else 0,
        head,
        analysis.outcome,
        text=Document(report).render(_KEPT_BYTES, link("the job summary", context.job.event.run_url)),
    )
    context.refresh()
    others = _other_workflows(context, run)
    if offers:
        entry = _offering(context, entry)
    elif not finished and (offer := context.offer) and offer.run == run.id:
        # An approved fix that could not be pushed can be approved again. A thumbs-up has had its turn.
        entry = replace(_offering(context, entry), last_comment=offer.last_comment)
    context.state = replace(
        context.state, entries=(entry, *others), forbidden=tuple(sorted(context.forbidden)), passed=False
    )
    blocks = [
        sections.TITLE,
        report[0],
        *_next_steps(context, run, analysis, used, pushed),
        *report[1:],
        *(Fold(f"{other.name} also failed", [other.text]) for other in others),
        _footer(context, used),
    ]
    write(context, blocks)
    return CiResult(analysis, blocks, pushed)


def close_if_passed(context: PullContext) -> bool:
    """Once the workflows that failed have passed on the head, say so and fold the analysis away."""
    if not context.job.posts or context.state.passed or not context.job.find_comment(context.pull):
        return False
    green = {run.workflow: run for run in context.ci_runs if run.conclusion == "success"}
    analysed = context.state.entries
    awaited = {one.workflow for one in analysed} or {run.workflow for run in context.ci_runs}
    if not green or context.failed_runs() or awaited - green.keys():
        return False
    context.refresh()
    if context.state.entries != analysed:
        return False
    entries = tuple(replace(entry, offered=False) for entry in analysed)
    context.state = replace(context.state, entries=entries, exhausted_at=None, passed=True)
    withdraw_all(context.job, context.pull)
    said = f"**The failure is gone.** {_named(green.values())} passed on {context.commit_link(context.pull.head_sha)}."
    earlier = Fold("The earlier analysis", [entry.text for entry in entries])
    write(context, [sections.TITLE, said, earlier, _footer(context, len(context.history.attempts))])
    return True


def write(context: PullContext, blocks: Sequence[Block]) -> None:
    if context.job.posts:
        context.job.comment(context.pull, Document(blocks), asdict(context.state))


def without_pull_request(job: Job, failed_run: FailedRun) -> CiResult:
    note = "This run belongs to no open pull request, so qflow changes nothing."
    return unpublished(job, failed_run.run, noted(failed_run.analysis, note))


def unpublished(job: Job, run: Run, analysis: Analysis) -> CiResult:
    return CiResult(analysis, [sections.TITLE, *describe(job, run, analysis, run.head_sha)])


def noted(analysis: Analysis, note: str) -> Analysis:
    return replace(analysis, notes=(note, *analysis.notes))


def describe(job: Job, run: Run, analysis: Analysis, head: str) -> list[Block]:
    def urls(sha: str) -> sections.FileUrl:
        return lambda file, line: job.event.file_url(sha, file, line) if file in analysis.files else None

    failed_on, fixed_in = (commit_link(job.event.repository_url, sha) for sha in (run.head_sha, head))
    opening = f"{sections.verdict(analysis)} {_named([run])} failed on {failed_on}"
    opening += f"; the fix is in {fixed_in}." if analysis.repair.fixes else "."
    newest = head if analysis.repair.reproduced else run.head_sha
    return [opening, *sections.body(analysis, urls(run.head_sha), urls(newest))]


def _named(workflows: Iterable[Run]) -> str:
    return ", ".join(link(escape(run.name, 100), run.url) for run in workflows)


def _other_workflows(context: PullContext, run: Run) -> Sequence[WorkflowAnalysis]:
    if context.state.passed:
        return ()
    current = (e for e in context.state.entries if e.head in context.heads and e.workflow != run.workflow)
    return [entry for entry in current if entry.outcome != CiOutcome.FIXED][:_KEPT_WORKFLOWS]


def _offering(context: PullContext, entry: WorkflowAnalysis) -> WorkflowAnalysis:
    comment = context.job.find_comment(context.pull)
    reactions = runs.thumbs_up(context.github, comment.id) if comment else {}
    comments = [one.id for one in context.job.conversation(context.pull).comments()]
    return replace(entry, offered=True, last_comment=max(comments, default=0), last_reaction=max(reactions, default=0))


def _next_steps(context: PullContext, run: Run, analysis: Analysis, used: int, pushed: str | None) -> Iterator[str]:
    if pushed:
        yield "Pull before you push again."
        if is_ours(context.github, "github-actions[bot]"):
            yield _ci_is_waiting(context, run)
    if any(entry.offered for entry in context.state.entries):
        yield _OFFER
    elif analysis.outcome is CiOutcome.EXHAUSTED or (analysis.remaining and pushed and used >= context.limit):
        yield _RETRY


def _ci_is_waiting(context: PullContext, run: Run) -> str:
    """GitHub starts nothing for the workflow token's push, except that github.com holds pull request runs."""
    held = run.event == "pull_request" and not context.job.event.api_url.endswith("/api/v3")
    cure = (
        "GitHub holds it until someone with write access approves the run, or pushes again"
        if held
        else "GitHub starts none until the next push"
    )
    return (
        f"> [!NOTE]\n> CI has not run on the new commit. It was pushed with the workflow's own token, so {cure}. "
        "With a GitHub App's token as `github-token`, CI starts by itself."
    )


def _footer(context: PullContext, used: int) -> str:
    if context.analysis_only:
        return ""
    commands = ["`/qflow triage`", "`/qflow retry`", *(["`/qflow revert`"] if used else [])]
    return f"<sub>Attempts used: {used} of {context.limit}. Commands: {', '.join(commands)}.</sub>"
