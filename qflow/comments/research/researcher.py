"""Answers a reviewer's question from the first kind of source that has evidence, and says how sure that is."""

from collections import Counter
from collections.abc import Sequence
from itertools import islice

from qflow.comments.classification import Category, Classification, PlanComment
from qflow.comments.edits.damage import damage_nearby
from qflow.comments.edits.fields import PlanField, append, field_at, rewrite
from qflow.comments.edits.markdown import plain
from qflow.comments.edits.places import ITEM_LEVEL, places
from qflow.comments.edits.plan_edit import PlanEdit, Undetermined, quoted
from qflow.comments.edits.plan_file import PlanFile
from qflow.comments.repository import PlanRepository
from qflow.comments.research.evidence import (
    Answer,
    Confidence,
    ResearchPassage,
    ResearchSource,
    ResearchSourceKind,
)
from qflow.comments.research.library import Library
from qflow.comments.research.questions import questions_in
from qflow.comments.research.search import PassageMatch, matches
from qflow.report.console import clip
from qflow.text.words import content_words

_NAMES = {
    ResearchSourceKind.ENHANCEMENT: "the enhancement",
    ResearchSourceKind.JIRA: "Jira",
    ResearchSourceKind.DOCS: "the docs",
    ResearchSourceKind.PLAN: "other plans",
    ResearchSourceKind.UPSTREAM: "upstream code",
    ResearchSourceKind.TEMPLATE: "the template",
}
_NEAREST, _SHOWN = 3, 200
_ENVIRONMENT = ("II.3", "II.3.1")
_FROM_ANOTHER_PLAN = "Another plan says this. Check that it holds for this feature."


class Researcher:
    def __init__(self, repository: PlanRepository, library: Library | None = None) -> None:
        self._repository = repository
        self._library = library or Library(repository)
        self._known: dict[PlanFile | None, str] = {None: ""}

    @property
    def notes(self) -> list[str]:
        return self._library.notes

    def answer(self, judgement: Classification, plan: PlanFile | None) -> Answer:
        questions = questions_in(judgement.request[:2000], judgement.target_text[:2000])
        if plan and plan not in self._known:
            self._known[plan] = plain(plan.text)
        read, near, guidance = list[ResearchSource](), list[PassageMatch](), None
        for shelf in filter(None, self._library.sources_by_kind(plan)):
            read += shelf
            is_plans = shelf[0].kind is ResearchSourceKind.PLAN
            if is_plans and (usual := self._usual_value(judgement, plan, shelf)):
                return Answer(_FROM_ANOTHER_PLAN, tuple(read), usual, usual.text, Confidence.LOW, replaces=True)
            # What the plan already says answers nothing.
            new = (each for each in matches(questions, shelf) if plain(each.passage.text) not in self._known[plan])
            best = list(islice(new, _NEAREST))
            if shelf[0].is_guidance:
                guidance = guidance or next((each.passage for each in best if each.answers), None)
            elif best and best[0].answers:
                return _answer(best[0], tuple(read))
            elif not is_plans:
                near += best
        nearest = dict.fromkeys(each.passage for each in sorted(near, key=lambda match: -match.score))
        return _without_evidence(tuple(read), tuple(nearest)[:_NEAREST], guidance)

    def _usual_value(
        self, judgement: Classification, plan: PlanFile | None, others: Sequence[ResearchSource]
    ) -> ResearchPassage | None:
        """What other plans give for the same setting of the environment, where the comment asks for a real value."""
        field = _field(plan, judgement.comment)
        is_setting = field and field.label and judgement.section in _ENVIRONMENT
        # A version belongs to its own feature.
        if (
            not (field and is_setting)
            or judgement.category is Category.MISSING_DETAIL
            or "version" in plain(field.label)
        ):
            return None
        if not (
            content_words(field.label) & content_words(judgement.request) or judgement.category is Category.DOMAIN_VALUE
        ):
            return None
        found = []
        for source in others:
            other = self._repository.read(source.title)
            for place in places(other) if other and not other.is_yaml else []:
                value = field_at(other, place.first) if other and place.level == ITEM_LEVEL else None
                if value and plain(value.label) == plain(field.label) and _is_specific(value, field):
                    found.append(ResearchPassage(source, place.first, value.value))
        uses = Counter(passage.text for passage in found)
        return max(found, key=lambda passage: uses[passage.text], default=None)


def answer_edit(answer: Answer, plan: PlanFile | None, comment: PlanComment) -> PlanEdit | None:
    """The edit that puts the answer on the commented line, if the line can take it."""
    field = _field(plan, comment)
    if not (plan and field and answer.text and answer.evidence):
        return None
    if plan.line(comment.line or 0).startswith("#") and not plan.is_yaml:
        return None
    # An answer that says all that the line does would only repeat it.
    replaces = answer.replaces or f" {plain(field.value)} " in f" {plain(answer.text)} "
    try:
        splices = rewrite(plan, field.span, answer.text) if replaces else append(plan, field, answer.text)
    except Undetermined:
        return None
    if not splices or damage_nearby(plan, splices):
        return None
    return PlanEdit(Category.RESEARCHABLE, f"wrote what {answer.evidence.label} says: {quoted(answer.text)}", splices)


def _field(plan: PlanFile | None, comment: PlanComment) -> PlanField | None:
    return field_at(plan, comment.line) if plan and comment.line and comment.line <= len(plan.lines) else None


def _is_specific(value: PlanField, present: PlanField) -> bool:
    is_stock = plain(value.value) in ("n a", "none", "standard", "agnostic", plain(present.value))
    return not (is_stock or value.is_placeholder) and len(value.value.split()) <= 6


def _answer(match: PassageMatch, read: tuple[ResearchSource, ...]) -> Answer:
    passage = match.passage
    if passage.source.kind is ResearchSourceKind.PLAN:
        confidence, reasoning = Confidence.LOW, _FROM_ANOTHER_PLAN
    elif match.is_direct and passage.source.kind is not ResearchSourceKind.UPSTREAM:
        confidence, reasoning = Confidence.HIGH, "It is a direct quotation, with the kind of value that was asked for."
    else:
        confidence, reasoning = Confidence.MEDIUM, "It speaks of what was asked, but may not answer all of it."
    return Answer(reasoning, read, passage, passage.text, confidence)


def _without_evidence(
    read: tuple[ResearchSource, ...], nearest: tuple[ResearchPassage, ...], guidance: ResearchPassage | None
) -> Answer:
    *others, last = list(dict.fromkeys(_NAMES[source.kind] for source in read)) or [""]
    where = f"{', '.join(others)} or {last}" if others else last
    reasoning = f"No answer was found in {where}." if read else "There was no source to look in."
    if nearest:
        reasoning += " Nearest: " + "; ".join(f"“{clip(each.text, _SHOWN)}” ({each.label})" for each in nearest) + "."
    if guidance is None:
        return Answer(reasoning, read, nearest=nearest)
    reasoning += f" The guidance at {guidance.label} is: “{guidance.text}”"
    return Answer(reasoning, read, guidance, guidance.text, Confidence.LOW)
