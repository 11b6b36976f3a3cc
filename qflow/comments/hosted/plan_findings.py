"""What review-plan finds in the plans of a pull request, and was not there before it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property

from qflow.comments.classification import Category, Classification, CommentId, CommentRoute, PlanComment
from qflow.comments.edits.plan_edit import PlanEdit, digest
from qflow.comments.edits.plan_file import PlanFile
from qflow.comments.outcome import CommentOutcome, CommentStatus
from qflow.comments.plan_review.review import PlanFinding, PlanReviewer, introduced
from qflow.comments.repository import PlanRepository
from qflow.landing.branch import Landing
from qflow.landing.offers import OfferedEdit

_ID_PREFIX = "finding:"


class IntroducedFindings:
    def __init__(self, landing: Landing, repository: PlanRepository, plans: Mapping[str, str | None]) -> None:
        """`plans` has the path that each plan had before the pull request, if any."""
        self._landing, self._reviewer, self._old_paths = landing, PlanReviewer(repository), plans
        wanted = filter(self._reviewer.is_reviewed, plans if repository.config.plan_rules.on_pull_requests else ())
        self._found = {plan.path: self._reviewer.review(plan) for plan in filter(None, map(repository.read, wanted))}
        self._earlier: dict[str, list[PlanFinding]] = {}

    def follow(self, files: Mapping[str, bytes]) -> None:
        """Moves on to the plans as a commit has left them."""
        for path in self._found.keys() & files:
            self._found[path] = self._reviewer.review(PlanFile(path, files[path].decode()))

    def findings(self) -> list[PlanFinding]:
        return [each for path, found in self._found.items() if found for each in introduced(found, self._before(path))]

    def _before(self, path: str) -> list[PlanFinding]:
        """By today's rules and template, so that changing those blames no plan."""
        if path not in self._earlier:
            old_path = self._old_paths[path]
            old = self._landing.checkout.git.read(self._base, old_path) if old_path else None
            self._earlier[path] = self._reviewer.review(PlanFile(path, old.decode(errors="replace"))) if old else []
        return self._earlier[path]

    @cached_property
    def _base(self) -> str:
        landing = self._landing
        assert landing.pull
        base = landing.job.merge_base(landing.pull.base_ref, landing.checkout.sha)
        landing.checkout.fetch(base)
        return base


def proposals(findings: Sequence[PlanFinding], outcomes: Sequence[CommentOutcome]) -> dict[PlanFinding, CommentOutcome]:
    """Each edit as a comment of qflow's own, so that it is numbered, approved and merged like any proposal."""
    asked = {(outcome.comment.path, outcome.preview) for outcome in outcomes if outcome.change}
    found = {}
    for finding in findings:
        path, fix = finding.plan.path, finding.fix
        if fix and (path, preview := finding.diff) not in asked:
            comment = PlanComment(f"{_ID_PREFIX}{digest(path, preview)}", finding.message, "qflow", path, finding.line)
            judgement = Classification(comment, CommentRoute.AUTO_FIX, finding.message, Category.STRUCTURAL)
            edit = PlanEdit(Category.STRUCTURAL, fix.summary, tuple(fix.splices))
            found[finding] = CommentOutcome(judgement, CommentStatus.PROPOSED, change=edit, preview=preview)
            asked.add((path, preview))
    return found


def is_finding(id: CommentId) -> bool:
    return str(id).startswith(_ID_PREFIX)


def numbered(
    findings: Sequence[PlanFinding], proposed: Mapping[PlanFinding, CommentOutcome], outcomes: Sequence[CommentOutcome]
) -> list[PlanFinding]:
    """The findings, with the ids that `outcomes` have given their edits."""
    ids = {outcome.comment.id: outcome.proposal_id for outcome in outcomes}
    return [
        replace(each, proposal_id=ids.get(proposed[each].comment.id)) if each in proposed else each for each in findings
    ]


def offered_fixes(findings: Sequence[PlanFinding]) -> list[OfferedEdit]:
    return [
        OfferedEdit(
            f"{each.sentence} ({each.proposal_id}).",
            f"`qflow explain {each.rule.code}` gives the reason.",
            {each.plan.path: (each.plan.source.encode(), each.plan.edited(each.fix.splices).source.encode())},
        )
        for each in findings
        if each.fix and each.proposal_id
    ]
