"""One attempt: repair a scratch checkout, and push what was verified as one commit."""

from dataclasses import replace

from qflow.ci import attempts
from qflow.ci.analysis import Analysis
from qflow.ci.failure import ErrorType
from qflow.ci.hosted import handover, page
from qflow.ci.hosted.case import Case, Order
from qflow.ci.hosted.evidence import Evidence
from qflow.ci.repair.result import HeldFix, Hold, Repair, RepairRequest
from qflow.ci.repairing import run_repair
from qflow.ci.report import wording
from qflow.ci.report.result import CiResult
from qflow.github.runs import Run
from qflow.job import NothingToDo
from qflow.report.markdown import escape
from qflow.workspace.checkout import BranchMoved, Checkout, PushRefused

_MOVED = "the branch moved while qflow worked, so nothing was pushed"


def attempt(case: Case, evidence: Evidence, order: Order) -> CiResult:
    run = evidence.run
    with case.job.checkout(case.pull.head_sha) as checkout:
        repair = _repair(case, checkout, _request(case, evidence, order, checkout), run)
        analysis = replace(evidence.analysis, repair=repair)
        if not repair.files:
            # With no report, the approval still stands for a run with the right key.
            if case.settings.model_usage.error:
                raise case.settings.model_usage.error
            # A report on an old head would cover the report of whoever moved it.
            if checkout.remote_head(case.pull.head_ref) != checkout.sha:
                raise NothingToDo(_MOVED)
            return page.publish(case, run, analysis)
        commit = _commit(case, checkout, run, analysis, order)
        if not case.writes:
            return page.publish(
                case, run, _proposed(checkout, commit, analysis, "It is saved for the `publish` stage.")
            )
        try:
            push(case, checkout, commit)
        except PushRefused as error:
            case.job.warnings.append(error)
            reason = f"It could not be pushed: {escape(error.cause)}. To cure that, {error.help}."
            return page.publish(case, run, _proposed(checkout, commit, analysis, reason), finished=False)
    return page.publish(case, run, analysis, commit)


def push(case: Case, checkout: Checkout, commit: str) -> None:
    try:
        checkout.push(commit, case.pull.head_ref, checkout.sha)
    except BranchMoved as error:
        raise NothingToDo(_MOVED) from error


def _request(case: Case, evidence: Evidence, order: Order, checkout: Checkout) -> RepairRequest:
    return RepairRequest(
        checkout.root,
        evidence.failure.without_flakes(),
        case.config.repair,
        workflow=evidence.run.workflow or None,
        passed_jobs=frozenset(job.name for job in evidence.jobs if job.conclusion == "success"),
        install=True,
        approved=order.approves,
        allowed=frozenset(ErrorType) if order.approves else case.allowed(evidence.run),
        forbidden=case.forbidden,
        resumed=evidence.run.head_sha != checkout.sha,
    )


def _repair(case: Case, checkout: Checkout, request: RepairRequest, run: Run) -> Repair:
    if case.settings.stage == "publish":
        return handover.load(case.settings, checkout, request, run)
    with checkout.shell() as shell:
        repair = run_repair(request, shell, case.settings)
    if case.settings.stage == "prepare":
        handover.save(case.settings, checkout, request, run, repair)
    return repair


def _commit(case: Case, checkout: Checkout, run: Run, analysis: Analysis, order: Order) -> str:
    fixes, number = analysis.repair.fixes, len(case.history.attempts) + 1
    trailers = [*attempts.trailers(fixes, number, case.limit, run.id, len(analysis.remaining)), *order.trailers]
    subject = attempts.subject(fixes, number, case.limit)
    return checkout.commit(analysis.repair.files, subject, [wording.change(fix) for fix in fixes], trailers)


def _proposed(checkout: Checkout, commit: str, analysis: Analysis, reason: str) -> Analysis:
    """A fix that has not landed is not reported as made."""
    repair = analysis.repair
    diff = checkout.git.text("diff", checkout.sha, commit)
    description = "; ".join(fix.description for fix in repair.fixes)
    held = HeldFix(Hold.UNVERIFIED, description, "The checks accept this change", analysis.fixed, diff)
    unmade = Repair(reproduced=False, notes=repair.notes, held=(held,))
    return page.noted(replace(analysis, repair=unmade), f"qflow verified a fix. {reason}")
