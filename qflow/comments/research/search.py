"""Finds the passage that answers a question. A weak match is no answer: a wrong one wastes more time than none."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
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
_BESIDE, _NEXT_TO = 5, 3
# In characters. A longer sentence speaks of several things.
_LONGEST_DIRECT = 200


@dataclass(frozen=True)
class PassageMatch:
    passage: ResearchPassage
    score: float
    answers: bool
    # The words around the value, where it answers directly.
    value: str

    @property
    def is_direct(self) -> bool:
        return bool(self.value)


def matches(questions: Iterable[Question], sources: Sequence[ResearchSource]) -> list[PassageMatch]:
    """The best first."""
    pairs = ((question, source) for question in questions for source in sources if _may_answer(source, question))
    found = (match for question, source in pairs for match in _unrivalled(list(_matches(question, source))))
    return sorted(found, key=lambda match: (not match.answers, not match.is_direct, -match.score))


def _unrivalled(found: list[PassageMatch]) -> list[PassageMatch]:
    """Where statements give different figures, the question fits more than one thing, and none answers it directly."""
    figures = {tuple(re.findall(r"\d+", match.value)) for match in found if match.is_direct}
    return found if len(figures - {()}) < 2 else [replace(match, value="") for match in found]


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
        value = _value_stated(subject, kind, passage) if answers and has_every_word and kind.wants_value else ""
        yield PassageMatch(passage, share + _CONTEXT_WEIGHT * context + _SHAPE_WEIGHT * has_shape, answers, value)


def _value_stated(subject: Sequence[str], kind: QuestionKind, passage: ResearchPassage) -> str:
    """The value that a plain statement gives beside the question's very words. An example or a sample states none."""
    text, named = passage.text, set(map(term, subject)) - {term("default")}
    is_a_sample = passage.is_code or cues("examples").find(passage.headings) or cues("examples").opens(text)
    is_plain = len(text) <= _LONGEST_DIRECT and not cues("qualifiers").find(text)
    if is_a_sample or not is_plain or not set(map(term, subject)) <= _terms(text):
        return ""
    # One word is easily met by chance, so it has to stand closer. Before a figure, it may be a mere label.
    reach = _BESIDE if len(named) > 1 else _NEXT_TO
    is_bare = len(named) == 1 and "number" in kind.implied
    for found in kind.shape.finditer(text) if kind.shape else ():
        before, after = text[: found.start()].split(), text[found.end() :].split()
        value = " ".join([*before[-1:], found[0], *after[:2]])
        has_value = any(mark.isdigit() or mark in "`\"'" for mark in value) or cues("values").find(value)
        around = value.rpartition(":")[2] if is_bare else " ".join([*before[-reach:], found[0], *after[:reach]])
        if has_value and len(_terms(around) & named) >= min(2, len(named)) > 0:
            return value
    return ""


def _terms(text: str) -> set[str]:
    return set(map(term, telling_words(text)))


def _says_more(question: Question, passage: ResearchPassage, rarest: str) -> bool:
    """A value may stand alone under its heading. Any other answer is a statement about the very thing."""
    own = _terms(passage.text)
    is_new = not own.issubset(map(term, (*question.subject, *question.context)))
    borrowed = set(map(term, question.subject)) & _terms(passage.context) - own
    is_borrowed = term(rarest) in borrowed or 2 * len(borrowed) >= len(question.subject)
    return is_new and (question.kind.wants_value or not is_borrowed)
