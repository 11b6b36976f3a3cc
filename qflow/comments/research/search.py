"""Finds the passage that answers a question. A weak match is no match: a wrong answer wastes more time than none."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from qflow.comments.edits.markdown import plain
from qflow.comments.research.evidence import ResearchPassage, ResearchSourceKind, words_of

# The words with which people ask, which say nothing of what they ask about.
_ASKING = words_of(
    "able actual add anything called case clarify consider define describe detail elaborate enough exact exactly "
    "example expected explain few find generic give go going happen itself know like list look many mean mention much "
    "name need normally out plan put real really say see short specific specify spell state sure take test thing "
    "through use used value version want word"
)
_FIGURE = r"(?<![\w.#/-])(?<!Tier )\d+(?!\.\d+\.|\w*[-/]\d)"
_DURATION = r"\d ?(?:ms|s|sec\w*|min\w*|h|hours?|days?|\* time)\b"
# What a question asks for, and what an answer to it must then contain.
_EXPECTED = {
    r"\bversions?\b|\bwhich release": r"\d+\.\d+",
    r"\bhow (?:long|often|soon|fast)|\b(?:time-?out|duration)\b": _DURATION,
    r"\bhow (?:many|much|large|big|small)": _FIGURE,
    r"\b(?:scale|threshold|limit|multiplier|number|figure|size|maximum|count)\b": _FIGURE,
    r"\blink\b|\bticket\b|\burl\b": r"https?://|\b[A-Z]{2,}-\d+",
}


@dataclass(frozen=True)
class Question:
    words: frozenset[str]
    # What each of its sentences asks about. A passage need answer only one.
    subjects: tuple[frozenset[str], ...]
    # The words of the commented line, and those with which it opens.
    context: frozenset[str]
    topic: frozenset[str]
    expected: str | None

    @classmethod
    def parse(cls, request: str, line: str) -> "Question":
        words = frozenset(word for word in words_of(request) if not word.isdigit())
        parts = re.split(r"[.?!]\s|,? and (?=wh|how)", request)
        subjects = tuple(filter(None, (words_of(part) & words - _ASKING for part in parts)))
        context = words_of(line) - _ASKING - words
        topic = words_of(" ".join(line.split()[:5])) & context
        expected = next((shape for cue, shape in _EXPECTED.items() if re.search(cue, request, re.IGNORECASE)), None)
        return cls(words, subjects, context, topic, expected)


@dataclass(frozen=True)
class PassageMatch:
    passage: ResearchPassage
    # Whether it speaks of all that one sentence asks about, and of most of the comment.
    is_direct: bool
    score: float


def best_match(question: Question, passages: Iterable[ResearchPassage], known: str) -> PassageMatch | None:
    """`known` is the plan in plain words: what it already says answers nothing."""
    matches = filter(None, (_match(question, passage) for passage in passages))
    ranked = sorted(matches, key=lambda match: -match.score)
    return next((match for match in ranked if plain(match.passage.text) not in known), None)


def _match(question: Question, passage: ResearchPassage) -> PassageMatch | None:
    if passage.words.isdisjoint(question.words) and passage.words.isdisjoint(question.topic):
        return None
    adds_words = bool(passage.words - question.words - question.context)
    if passage.text.endswith(("?", ":")) or not (
        re.search(question.expected, passage.text) if question.expected else adds_words
    ):
        return None
    # Guidance and other plans are not about the feature, and share a plan's stock words with every comment.
    is_remote = passage.source.is_guidance or passage.source.kind is ResearchSourceKind.PLAN
    offered = passage.words if is_remote else passage.words | words_of(passage.heading)
    shared, context = question.words & offered, question.context & offered
    telling = len(shared - _ASKING)
    coverage = max((len(subject & offered) / len(subject) for subject in question.subjects), default=0)
    if is_remote:
        is_enough = telling >= 2 and coverage >= 0.75 and 2 * telling >= len(question.words - _ASKING)
    elif not question.subjects:
        # "From which version?" takes its subject from the line.
        is_enough = bool(question.expected) and (len(context) >= 3 or bool(question.topic & context))
    else:
        support = len(shared) + min(len(context), 2) / 2 + bool(question.expected)
        is_enough = (coverage >= 0.5 and support >= 2) or (telling >= 2 and len(shared) >= 4)
    score = 2 * telling + len(shared) + min(len(context), 4) - len(passage.words) / 50
    is_direct = coverage >= 0.8 and telling >= 0.6 * len(question.words - _ASKING)
    return PassageMatch(passage, is_direct, score) if is_enough else None
