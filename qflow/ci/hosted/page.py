"""The "CI Failure Analysis" comment, and the state that it carries."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from qflow.ci.analysis import Analysis, CiOutcome
from qflow.ci.hosted.case import Case, commit_link
from qflow.ci.hosted.evidence import Evidence
from qflow.ci.hosted.state import Entry
from qflow.ci.report import sections
from qflow.ci.report.result import CiResult
from qflow.github import runs
from qflow.github.comments import is_ours
from qflow.github.runs import Run
from qflow.job import Job
from qflow.report.markdown import Block, Document, Fold, escape, link

_KEPT_WORKFLOWS = 5
_KEPT_BYTES = 5000
_OFFER = (
    "**To let qflow try the fixes that need approval**, someone with write access comments `/qflow approve ci`, "
    "or adds 👍 to this comment. A fix is still pushed only if the checks accept it."
)
_RETRY = "Someone with write access can allow one more attempt with `/qflow retry`."


def publish(case: Case, run: Run, analysis: Analysis, pushed: str | None = None, finished: bool = True) -> CiResult:
    """Make the comment show this analysis. Unless `finished`, the same event may try again."""
    head = pushed or case.pull.head_sha
    used = len(case.history.attempts) + bool(analysis.repair.fixes and not case.history.at(head))
    report = describe(case.job, run, analysis, head)
    offers = bool(analysis.repair.offers) and used < case.limit
    entry = Entry(
        run.workflow,
        run.name,
        run.id,
        run.attempt if finished else 0,
        head,
        analysis.outcome,
        text=Document(report).render(_KEPT_BYTES, link("the job summary", case.job.event.run_url)),
    )
    case.refresh()
    others = _other_workflows(case, run)
    if offers:
        entry = _offering(case, entry)
    elif not finished and (offer := case.state.offer(head)) and offer.run == run.id:
        # An approved fix that could not be pushed can be approved again. A thumbs-up has had its turn.
        entry = replace(_offering(case, entry), last_comment=offer.last_comment)
    case.state = replace(case.state, entries=(entry, *others), passed=False)
    blocks = [
        sections.TITLE,
        report[0],
        *_next_steps(case, run, analysis, head, used, pushed),
        *report[1:],
        *(Fold(f"{other.name} also failed", [other.text]) for other in others),
        _footer(case, used),
    ]
    write(case, blocks)
    return CiResult(analysis, blocks, pushed)


def close_if_passed(case: Case) -> bool:
    """Once the workflows that failed have passed on the head, say so and fold the analysis away."""
    if not case.writes or case.state.passed or not case.job.find_comment(case.pull):
        return False
    green = {run.workflow: run for run in case.ci_runs if run.conclusion == "success"}
    analysed = case.state.entries
    awaited = {one.workflow for one in analysed} or {run.workflow for run in case.ci_runs}
    if not green or case.failed_runs() or awaited - green.keys():
        return False
    case.refresh()
    if case.state.entries != analysed:
        return False
    entries = tuple(replace(entry, offered=False) for entry in analysed)
    case.state = replace(case.state, entries=entries, exhausted_at=None, passed=True)
    said = f"**The failure is gone.** {_named(green.values())} passed on {case.commit_link(case.pull.head_sha)}."
    earlier = Fold("The earlier analysis", [entry.text for entry in entries])
    write(case, [sections.TITLE, said, earlier, _footer(case, len(case.history.attempts))])
    return True


def write(case: Case, blocks: Sequence[Block]) -> None:
    if case.writes:
        case.job.comment(case.pull, Document(blocks), case.state.data())


def without_pull_request(job: Job, evidence: Evidence) -> CiResult:
    note = "This run belongs to no open pull request, so qflow changes nothing."
    return unpublished(job, evidence.run, noted(evidence.analysis, note))


def unpublished(job: Job, run: Run, analysis: Analysis) -> CiResult:
    return CiResult(analysis, [sections.TITLE, *describe(job, run, analysis, run.head_sha)])


def noted(analysis: Analysis, note: str) -> Analysis:
    return replace(analysis, notes=(note, *analysis.notes))


def describe(job: Job, run: Run, analysis: Analysis, head: str) -> list[Block]:
    def urls(sha: str) -> sections.FileUrl:
        return lambda file, line: job.event.file_url(sha, file, line) if file in analysis.files else None

    opening = f"{sections.verdict(analysis)} {_named([run])} failed on {commit_link(job, run.head_sha)}"
    opening += f"; the fix is in {commit_link(job, head)}." if analysis.repair.fixes else "."
    links = sections.FileLinks(urls(run.head_sha), urls(head if analysis.repair.reproduced else run.head_sha))
    return [opening, *sections.body(analysis, links)]


def _named(workflows: Iterable[Run]) -> str:
    return ", ".join(link(escape(run.name, 100), run.url) for run in workflows)


def _other_workflows(case: Case, run: Run) -> Sequence[Entry]:
    if case.state.passed:
        return ()
    current = (e for e in case.state.entries if e.head == case.pull.head_sha and e.workflow != run.workflow)
    return [entry for entry in current if entry.outcome != CiOutcome.FIXED][:_KEPT_WORKFLOWS]


def _offering(case: Case, entry: Entry) -> Entry:
    comment = case.job.find_comment(case.pull)
    reactions = runs.thumbs_up(case.github, comment.id) if comment else {}
    comments = [one.id for one in case.job.conversation(case.pull).comments()]
    return replace(entry, offered=True, last_comment=max(comments, default=0), last_reaction=max(reactions, default=0))


def _next_steps(case: Case, run: Run, analysis: Analysis, head: str, used: int, pushed: str | None) -> Iterator[str]:
    if pushed:
        yield "Pull before you push again."
        # Their own jobs find that the branch has moved, and say nothing.
        if unread := [one for one in case.failed_runs() if not case.state.has_handled(one) and one.id != run.id]:
            yield f"Also failed before this commit, and not analysed: {_named(unread)}."
        if is_ours(case.github, "github-actions[bot]"):
            yield _ci_is_waiting(case, run)
    if case.state.offer(head):
        yield _OFFER
    elif analysis.outcome is CiOutcome.EXHAUSTED or (analysis.remaining and pushed and used >= case.limit):
        yield _RETRY


def _ci_is_waiting(case: Case, run: Run) -> str:
    """GitHub starts nothing for the workflow token's push, except that github.com holds pull request runs."""
    held = run.event == "pull_request" and not case.job.event.api_url.endswith("/api/v3")
    cure = (
        "GitHub holds it until someone with write access approves the run, or pushes again"
        if held
        else "GitHub starts none until the next push"
    )
    return (
        f"> [!NOTE]\n> CI has not run on the new commit. It was pushed with the workflow's own token, so {cure}. "
        "With a GitHub App's token as `github-token`, CI starts by itself."
    )


def _footer(case: Case, used: int) -> str:
    if case.hands_off:
        return ""
    commands = ["`/qflow triage`", "`/qflow retry`", *(["`/qflow revert`"] if used else [])]
    return f"<sub>Attempts used: {used} of {case.limit}. Commands: {', '.join(commands)}.</sub>"
