"""What to do about one failed run of a pull request."""

from dataclasses import replace

from qflow.ci.analysis import Analysis, CiOutcome
from qflow.ci.hosted import fixing, page, rollback
from qflow.ci.hosted.case import Case, Order
from qflow.ci.hosted.evidence import Evidence
from qflow.ci.report.result import CiResult
from qflow.github import runs
from qflow.github.errors import ApiError, Forbidden
from qflow.github.runs import Run
from qflow.job import NothingToDo
from qflow.report.markdown import prose


def handle(case: Case, run: Run) -> CiResult:
    """A run that nobody asked about in person: it is worked on once, and only while its commit is the head."""
    if case.state.has_handled(run) and not case.job.inputs.dry_run:
        raise NothingToDo("this run has already been analysed")
    if case.pull.head_sha == run.head_sha:
        return work(case, run, Order())
    if case.job.inputs.dry_run:
        analysis = Evidence.gather(case.github, run).analysis
        return page.unpublished(case.job, run, page.noted(analysis, "The branch has moved since this run."))
    if case.history.run_behind(case.pull.head_sha) == run.id and (reported := catch_up(case)):
        return reported
    raise NothingToDo("the branch has moved since this run")


def work(case: Case, run: Run, order: Order) -> CiResult:
    evidence = Evidence.gather(case.github, run)
    if case.hands_off:
        return page.publish(case, run, page.noted(evidence.analysis, case.hands_off))
    if evidence.failure.flaky:
        analysis = page.noted(evidence.analysis, _rerun(case, run, order))
        return page.publish(case, run, analysis, finished=not case.job.warnings)
    if not order.login and (reverted := rollback.if_worse(case, evidence)):
        return reverted
    if case.exhausted:
        return _stop(case, run, evidence.analysis)
    return fixing.attempt(case, evidence, order)


def catch_up(case: Case) -> CiResult | None:
    """Report a commit of qflow's whose job ended between the push and the comment."""
    head, analysed = case.pull.head_sha, {entry.head for entry in case.state.entries}
    if head in analysed or not (run_id := case.history.run_behind(head)):
        return None
    run = runs.get(case.github, run_id)
    # Otherwise someone has rebased the commit, and it was reported under its old id.
    if case.history.commits[-1].parents[0] not in {run.head_sha, *analysed}:
        return None
    analysis = Evidence.gather(case.github, run).analysis
    if (attempt := case.history.at(head)) is None:
        note = f"It made CI worse. The revert is {case.commit_link(head)}, and qflow will not make that fix again."
        return page.publish(case, run, page.noted(replace(analysis, reverted=True), note), head)
    changes = "".join(f"\n- {prose(change)}" for change in attempt.changes)
    left = " Some errors remain: `/qflow retry` looks at them again." if attempt.remaining else ""
    note = f"qflow pushed {case.commit_link(head)} and was interrupted before it could report.{left}\n{changes}"
    cured = frozenset() if attempt.remaining else frozenset(analysis.failure.errors)
    verdict = CiOutcome.PARTIAL if attempt.remaining else CiOutcome.FIXED
    analysis = replace(analysis, repair=replace(analysis.repair, cured=cured), verdict=verdict)
    return page.publish(case, run, page.noted(analysis, note), head)


def _rerun(case: Case, run: Run, order: Order) -> str:
    by_hand = "Nothing was changed. Re-run the failed jobs"
    if run.attempt > 1 and not order.login:
        again = "Once the trouble has passed, re-run the failed jobs or comment `/qflow retry`."
        return f"This was already a re-run, so qflow has not started another. Nothing was changed. {again}"
    if not (case.config.rerun_flakes and case.writes and run.conclusion):
        return f"{by_hand}."
    try:
        runs.rerun_failed_jobs(case.github, run)
    except ApiError as error:
        case.job.warnings.append(error)
        cure = f"; qflow can do so itself when its job has `{runs.WRITE}`" if isinstance(error, Forbidden) else ""
        return f"{by_hand}{cure}."
    return "Nothing was changed, and qflow has started the failed jobs again."


def _stop(case: Case, run: Run, analysis: Analysis) -> CiResult:
    analysis = replace(analysis, verdict=CiOutcome.EXHAUSTED)
    if case.state.exhausted_at == case.limit:
        return page.unpublished(case.job, run, analysis)
    case.state = replace(case.state, exhausted_at=case.limit)
    return page.publish(case, run, page.noted(analysis, "qflow stops here, and will not analyse later failures."))
