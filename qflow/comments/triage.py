"""Classifies a review and works out an outcome for each comment. Nothing here writes."""

from dataclasses import replace
from functools import cache

from qflow.comments.classification import Category, Classification, CommentId, CommentRoute, PlanComment
from qflow.comments.classify.body import read_body
from qflow.comments.classify.classifier import ClassifierContext, classify
from qflow.comments.classify.second_opinion import reconsider
from qflow.comments.classify.threads import agrees
from qflow.comments.drafts import Drafter
from qflow.comments.edits.anchor import follow
from qflow.comments.edits.determine import MAX_PROSE, NEEDS_PROSE, determine
from qflow.comments.edits.plan_edit import CutsScope, PlanEdit, Undetermined
from qflow.comments.edits.plan_file import PlanFile
from qflow.comments.outcome import CommentOutcome, CommentStatus, PlanReview
from qflow.comments.repository import PlanRepository
from qflow.comments.research.researcher import Researcher, answer_edit

_LINE_CHANGED = "its line has changed since the comment was made"


class Triage:
    def __init__(
        self, review: PlanReview, repository: PlanRepository, researcher: Researcher, drafter: Drafter
    ) -> None:
        self._review = review
        self._repository = repository
        self._researcher = researcher
        self._drafter = drafter
        self._lost: set[CommentId] = set()
        self._cuts: set[CommentId] = set()

    def outcomes(self) -> list[CommentOutcome]:
        """One for each comment, in order. Edits are not yet checked against each other."""
        name_of = cache(self._repository.name_of)
        given = [replace(comment, path=comment.path and name_of(comment.path)) for comment in self._review.comments]
        comments = [self._moved(one) for one in given if not one.path or self._repository.is_plan(one.path)]
        edits = {comment.id: self._edit(comment) for comment in comments}
        context = ClassifierContext(
            files={plan.path: plan for comment in comments if (plan := self._plan(comment))},
            agents_md=self._review.rules or self._repository.agents_md,
            phrases=self._repository.config.phrases,
            determined={
                id: edit.kind
                for id, edit in edits.items()
                if isinstance(edit, PlanEdit) and (edit.splices or id in self._review.fixes)
            }
            | dict.fromkeys(self._cuts, Category.SCOPE_DECISION),
            offered={id for id, edit in edits.items() if isinstance(edit, PlanEdit) and edit.doubt},
            words=self._repository.config.plan_rules.words,
        )
        judgements = reconsider(classify(comments, context), context, self._drafter.gateway)
        judged = [self._outcome(judgement, edits[judgement.comment.id]) for judgement in judgements]
        found = {
            outcome.comment.id: self._previewed(_unless_disputed(outcome)) for outcome in self._drafter.extend(judged)
        }
        return [
            found.get(comment.id)
            or CommentOutcome(
                Classification(comment, CommentRoute.SKIPPED, "Its file is not a plan."), CommentStatus.SKIPPED
            )
            for comment in given
        ]

    def _plan(self, comment: PlanComment) -> PlanFile | None:
        return self._repository.read(comment.path) if comment.path else None

    def _moved(self, comment: PlanComment) -> PlanComment:
        if comment.outdated and comment.id in self._review.displaced:
            self._lost.add(comment.id)
            return replace(comment, outdated=False)
        plan = self._plan(comment)
        moved = follow(comment, self._review.anchors.get(comment.id, ()), plan.lines) if plan else comment
        if moved is None:
            self._lost.add(comment.id)
        return moved or comment

    def _edit(self, comment: PlanComment, repeats: PlanComment | None = None) -> PlanEdit | str:
        """The edit, or why there is none."""
        plan = self._plan(comment)
        if comment.in_reply_to is not None or comment.resolved or comment.outdated or comment.id in self._lost:
            return _LINE_CHANGED
        if plan is None:
            return self._repository.problems.get(comment.path or "", "the comment is not attached to a plan")
        try:
            return determine(comment, plan, self._repository.template, repeats)
        except Undetermined as reason:
            if isinstance(reason, CutsScope):
                self._cuts.add(comment.id)
            return str(reason)

    def _outcome(self, judgement: Classification, edit: PlanEdit | str) -> CommentOutcome:
        comment = judgement.comment
        if edit == NEEDS_PROSE and judgement.repeats and judgement.repeats.id not in self._lost:
            edit = self._edit(comment, judgement.repeats)
        is_pending = judgement.route is CommentRoute.AUTO_FIX and isinstance(edit, PlanEdit) and bool(edit.splices)
        if fix := self._review.fixes.get(comment.id):
            if is_pending:
                return CommentOutcome(
                    judgement, CommentStatus.NEEDS_AUTHOR, "it was applied once, and has been undone since"
                )
            return CommentOutcome(judgement, CommentStatus.FIXED, fix=fix)
        if judgement.route is CommentRoute.PROPOSE_FIX:
            return self._researched(judgement)
        if judgement.route is not CommentRoute.AUTO_FIX:
            return CommentOutcome(
                judgement,
                CommentStatus.SKIPPED if judgement.route is CommentRoute.SKIPPED else CommentStatus.NEEDS_PERSON,
            )
        if edit == NEEDS_PROSE:
            edit = self._from_a_finding(judgement) or edit
        if isinstance(edit, str):
            return CommentOutcome(judgement, CommentStatus.NEEDS_AUTHOR, edit)
        if not edit.splices:
            return CommentOutcome(judgement, CommentStatus.NEEDS_AUTHOR, "the plan seems to read as asked already")
        if judgement.belief < edit.least_belief:
            edit = edit.doubted("it may only mention the change")
        doubt = edit.doubt or judgement.doubt * bool(edit.least_belief)
        return CommentOutcome(judgement, CommentStatus.PROPOSED if doubt else CommentStatus.READY, doubt, edit)

    def _from_a_finding(self, judgement: Classification) -> PlanEdit | None:
        from qflow.comments.plan_review.requested import fix_asked_for

        plan = self._plan(judgement.comment)
        edit = fix_asked_for(self._repository, plan, judgement.comment.line, judgement.request) if plan else None
        return edit and edit.doubted("the edit is qflow's own, for what the comment seems to ask")

    def _researched(self, judgement: Classification) -> CommentOutcome:
        plan = None if judgement.comment.id in self._lost else self._plan(judgement.comment)
        answer = self._researcher.answer(judgement, plan)
        if answer.evidence is None or answer.evidence.source.is_guidance:
            return CommentOutcome(judgement, CommentStatus.NEEDS_PERSON, answer=answer)
        return CommentOutcome(
            judgement, CommentStatus.PROPOSED, change=answer_edit(answer, plan, judgement.comment), answer=answer
        )

    def _previewed(self, outcome: CommentOutcome) -> CommentOutcome:
        plan = self._plan(outcome.comment)
        return replace(outcome, preview=plan.preview(outcome.change.splices)) if plan and outcome.change else outcome


def _unless_disputed(outcome: CommentOutcome) -> CommentOutcome:
    replies = outcome.judgement.replies if outcome.status is CommentStatus.READY else ()
    if not all(agrees(read_body(reply.body).prose[:MAX_PROSE]) for reply in replies):
        return replace(outcome, status=CommentStatus.PROPOSED, note="a reply in its thread may object")
    return outcome
