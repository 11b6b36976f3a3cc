"""Finds the passage that answers a question. A weak match is no answer: a wrong one wastes more time than none."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from qflow.comments.research.evidence import ResearchPassage, ResearchSource, ResearchSourceKind
from qflow.comments.research.meaning import MeaningIndex
from qflow.comments.research.questions import Question, QuestionKind, cues, telling_words, term, without_addresses
from qflow.text.words import stem

# The shares of a question's subject that a passage has if it is near, if it answers, and if it does so directly.
_NEAR, _ANSWERS, _DIRECT = 0.35, 0.65, 0.92
_CONTEXT_WEIGHT, _SHAPE_WEIGHT = 0.25, 0.25
# The least that a subject has to narrow the search down, as the sum of its words' rarities.
_SPECIFIC, _VALUE_HELPS = 1.0, 0.4
# In words: how far a value may stand from what it is the value of.
_BESIDE = 5


@dataclass(frozen=True)
class PassageMatch:
    passage: ResearchPassage
    score: float
    answers: bool
    is_direct: bool


def matches(questions: Iterable[Question], sources: Sequence[ResearchSource]) -> list[PassageMatch]:
    """The best first."""
    pairs = ((question, source) for question in questions for source in sources if _may_answer(source, question))
    found = (match for question, source in pairs for match in _matches(question, source))
    return sorted(found, key=lambda match: (not match.answers, not match.is_direct, -match.score))


def _is_remote(source: ResearchSource) -> bool:
    """Guidance and other plans are not about this feature, and share a plan's stock words with every comment."""
    return source.is_guidance or source.kind is ResearchSourceKind.PLAN


def _may_answer(source: ResearchSource, question: Question) -> bool:
    if not _is_remote(source):
        return True
    fits = question.is_asked and len(question.subject) > 2 if source.is_guidance else question.kind.wants_value
    # It has to have every word, and seeing that it does not spares reading it. A stem may end in another letter.
    return fits and bool(question.subject) and all(stem(word)[:-1] in source.lower_case for word in question.subject)


@lru_cache(maxsize=256)
def _indexed(source: ResearchSource) -> tuple[list[ResearchPassage], MeaningIndex]:
    passages = [each for each in source.passages if not each.text.endswith(("?", ":"))]
    return passages, MeaningIndex(
        [(passage.text, passage.context) for passage in passages], literally=_is_remote(source)
    )


def _matches(question: Question, source: ResearchSource) -> Iterator[PassageMatch]:
    (passages, index), kind = _indexed(source), question.kind
    least = _DIRECT if _is_remote(source) else _ANSWERS
    # "From which version?" takes its subject from the line.
    subject = question.subject or (question.context if kind.shape else ())
    on_line = index.shares(question.context)
    is_specific = len(subject) > 2 or sum(map(index.rarity, subject)) >= _SPECIFIC - _VALUE_HELPS * kind.wants_value
    rarest = max(subject, key=index.rarity, default="")
    wants_link = "url" in kind.implied
    for position, share in index.shares(subject).items():
        if share < _NEAR:
            continue
        passage, context = passages[position], on_line.get(position, 0)
        has_shape = bool(
            kind.shape and kind.shape.search(passage.text if wants_link else without_addresses(passage.text))
        )
        has_every_word = share >= _DIRECT
        is_on_point = (
            is_specific or (has_shape and context > 0) or (question.is_closed and has_every_word and len(subject) > 1)
        )
        answers = share >= least and is_on_point and (has_shape or not kind.shape)
        answers = answers and (wants_link or _says_more(question, passage, rarest))
        is_direct = answers and has_every_word and kind.wants_value and _states_it(subject, kind, passage)
        yield PassageMatch(passage, share + _CONTEXT_WEIGHT * context + _SHAPE_WEIGHT * has_shape, answers, is_direct)


def _states_it(subject: Sequence[str], kind: QuestionKind, passage: ResearchPassage) -> bool:
    """It is no example, it has the question's very words, and two of them, or its only one, stand beside the value."""
    text, terms = passage.text, set(map(term, subject))
    if cues("examples").find(passage.headings) or cues("examples").opens(text) or not terms <= _terms(text):
        return False
    has_value = any(mark.isdigit() or mark in "`\"'" for mark in text) or cues("values").find(text)
    around = (
        " ".join([*text[: found.start()].split()[-_BESIDE:], found[0], *text[found.end() :].split()[:_BESIDE]])
        for found in (kind.shape.finditer(text) if kind.shape else ())
    )
    named = terms - {term("default")}
    return bool(has_value) and any(len(_terms(stretch) & named) >= min(2, len(named)) > 0 for stretch in around)


def _terms(text: str) -> set[str]:
    return set(map(term, telling_words(text)))


def _says_more(question: Question, passage: ResearchPassage, rarest: str) -> bool:
    """A value may stand alone under its heading. Any other answer is a statement about the very thing."""
    own = _terms(passage.text)
    is_new = not own.issubset(map(term, (*question.subject, *question.context)))
    borrowed = set(map(term, question.subject)) & _terms(passage.context) - own
    is_borrowed = term(rarest) in borrowed or 2 * len(borrowed) >= len(question.subject)
    return is_new and (question.kind.wants_value or not is_borrowed)
