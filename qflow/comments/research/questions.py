"""What a comment asks about, and what kind of thing would answer it."""

import re
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import yaml

from qflow.text.phrases import Phrases
from qflow.text.sentences import sentences
from qflow.text.words import STOP_WORDS, split_camel_case, stem, vocabulary, words

_MOST_QUESTIONS = 4
_CLOSING = vocabulary("is are can does do will")


class QuestionKind(NamedTuple):
    cues: Phrases
    # What an answer has to contain, and whether that is a value, which makes the answer a direct one.
    shape: re.Pattern[str] | None = None
    wants_value: bool = False
    implied: frozenset[str] = frozenset()


class Question(NamedTuple):
    subject: tuple[str, ...]
    # The words of the commented line and of the rest of the comment, which say what "it" is.
    context: tuple[str, ...]
    kind: QuestionKind
    # As against a request, such as "name the storage class".
    is_asked: bool
    # A yes or a no answers it.
    is_closed: bool


@cache
def knowledge() -> dict[str, Any]:
    return dict(yaml.load(Path(__file__).with_name("questions.yaml").read_bytes(), yaml.CBaseLoader))


@cache
def _kinds() -> list[QuestionKind]:
    return [
        QuestionKind(
            Phrases(kind["cues"]), re.compile(kind["shape"]), "loose" not in kind, vocabulary(kind.get("implied", ""))
        )
        for kind in knowledge()["kinds"].values()
    ]


@cache
def cues(name: str) -> Phrases:
    return Phrases(knowledge()[name])


@cache
def _same() -> dict[str, str]:
    return {stem(word): stem(group[0]) for group in knowledge()["same"] for word in group}


@lru_cache(maxsize=65_536)
def term(word: str) -> str:
    """The same for all forms of a word, and for its plain synonyms."""
    return _same().get(stem(word), stem(word))


def without_addresses(text: str) -> str:
    return " ".join(word for word in text.split() if "://" not in word)


def telling_words(text: str) -> list[str]:
    """So that "maxRetryCount" meets "retry count"."""
    found = words(split_camel_case(without_addresses(text)))
    return [word for word in found if word not in STOP_WORDS and (len(word) > 1 or word.isdigit())]


def questions_in(request: str, line: str) -> list[Question]:
    """One for each of its questions or, if it has none, for each of its sentences."""
    said = sentences(request, any_case=True)
    asking = vocabulary(knowledge()["asking"])
    found = []
    for sentence in ([each for each in said if each.endswith("?")] or said)[:_MOST_QUESTIONS]:
        kind = next((kind for kind in _kinds() if kind.cues.find(sentence)), QuestionKind(Phrases([])))
        subject = {term(word): word for word in telling_words(sentence) if word not in asking | kind.implied}
        context = {
            term(word): word
            for word in telling_words(f"{line} {request}")
            if word not in asking and term(word) not in subject
        }
        is_closed = not _CLOSING.isdisjoint(words(sentence)[:1])
        found.append(
            Question(tuple(subject.values()), tuple(context.values()), kind, sentence.endswith("?"), is_closed)
        )
    return found
