"""The review of a pull request: of its head, with fixes committed to its branch or offered."""

from dataclasses import replace
from functools import partial

from qflow.github.pulls import PullRequest
from qflow.job import Job
from qflow.landing.branch import Landing, land_on_pull
from qflow.landing.offers import offer
from qflow.report.markdown import Document, Fold
from qflow.suites.fixing.plan import FixPlan, plan_fixes
from qflow.suites.hosted.fixes import result_of, reviewer_of, were_taken_back, write_fixes
from qflow.suites.hosted.offered import MOST_OFFERS, FixOffers
from qflow.suites.report.result import ReviewResult
from qflow.suites.selection.scope import Scope


def review_pull(job: Job, pull: PullRequest, scope: Scope) -> ReviewResult:
    return land_on_pull(job, pull, partial(_review_head, scope))


def _review_head(scope: Scope, landing: Landing) -> ReviewResult:
    job, pull, checkout = landing.job, landing.pull, landing.checkout
    assert pull
    target = pull.base_ref if pull.is_open else pull.base_sha
    if scope.kind == "diff" and scope.arguments:
        target = scope.arguments[0]
    base = job.merge_base(target, checkout.sha)
    # A branch that starts before a reference file was added is held to it all the same.
    reviewer = reviewer_of(job, checkout, scope, base, checkout.remote_head(target))
    if not (job.posts or job.inputs.fix):
        return result_of(job, reviewer.review(), checkout.sha)
    plan = plan_fixes(reviewer, attended=False, most_cases=None if job.inputs.fix else MOST_OFFERS)
    offers = FixOffers(landing)
    if commit := offers.write_approved(plan):
        later = review_pull(job, replace(pull, head_sha=commit), scope)
        return replace(later, review=replace(later.review, commit=later.review.commit or commit))
    if job.inputs.fix and plan.files and not landing.obstacle and were_taken_back(landing, pull, plan):
        landing.obstacle = "someone reverted qflow's earlier fixes on this pull request"
    result = result_of(job, write_fixes(landing, plan) if job.inputs.fix else reviewer.review(), checkout.sha)
    if _is_worth_a_comment(landing, pull, result):
        _comment(landing, pull, result, plan, offers)
    offers.answer_orders()
    return result


def _is_worth_a_comment(landing: Landing, pull: PullRequest, result: ReviewResult) -> bool:
    if not landing.job.find_comment(pull):
        return bool(result.review.cases or result.review.findings)
    if landing.commit:
        return True
    # A slow run must not replace the report on a newer head with its own.
    ref = f"refs/pull/{pull.number}/head" if pull.is_fork or not pull.is_open else f"refs/heads/{pull.head_ref}"
    if landing.checkout.remote_refs(ref).get(ref) == landing.head:
        return True
    # It starts again on that head, since a push of qflow's own starts no run that would.
    landing.check_head()
    return False


def _comment(landing: Landing, pull: PullRequest, result: ReviewResult, plan: FixPlan, offers: FixOffers) -> None:
    edits = offers.edits(plan)
    shown = offer(landing, [edit for _, edit in edits]) if offers.ids.edits else None
    # The offers show these, with the means to apply them.
    on_offer = {(fix.rule, fix.before) for case, _ in edits for fix in case.fixes}
    others = [fix for fix in result.review.fixes if (fix.rule, fix.before) not in on_offer]
    blocks = list(result.document(others).blocks)
    if shown and edits:
        first_fold = next((index for index, block in enumerate(blocks) if isinstance(block, Fold)), len(blocks))
        held = landing.why_not_written if landing.job.inputs.fix and plan.files else ""
        blocks[first_fold:first_fold] = [held, *shown.blocks()]
    landing.job.comment(pull, Document(blocks), {"proposals": offers.ids.edits} if offers.ids.edits else None)
