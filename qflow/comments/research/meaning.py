"""Finds texts by the meaning of their words, with the word vectors of the model that ships."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING

from qflow.comments.research.questions import telling_words, term

if TYPE_CHECKING:
    from qflow.comments.classify.encoder import Floats

# The cosines of words that are unrelated, of those that may be alike, and of those that mean the same.
_UNRELATED, _ALIKE, _SAME = 0.15, 0.32, 0.65
_IN_CONTEXT = 0.75
# Keeps the words of a short source rare.
_PADDING = 20


@lru_cache(maxsize=256)
def _vectors_of(words: tuple[str, ...]) -> "Floats":
    # NumPy is slow to load, and the classifier sets its threads before it is.
    from qflow.comments.classify.encoder import shipped

    return shipped().word_vectors(words)


class MeaningIndex:
    """Each text comes with its context, whose words count for less."""

    def __init__(self, texts: Sequence[tuple[str, str]], *, literally: bool = False) -> None:
        self._literally = literally
        self._size = len(texts) + _PADDING
        self._spellings: dict[str, str] = {}
        self._places: defaultdict[str, dict[int, float]] = defaultdict(dict)
        self._known: dict[str, dict[int, float]] = {}
        for index, (text, context) in enumerate(texts):
            for part, strength in ((context, _IN_CONTEXT), (text, 1.0)):
                for word in telling_words(part):
                    self._spellings[word] = key = term(word)
                    self._places[key][index] = strength

    @cached_property
    def _vectors(self) -> tuple[list[str], "Floats"]:
        return list(self._spellings.values()), _vectors_of(tuple(self._spellings))

    def rarity(self, word: str) -> float:
        """From 1 for a word that no text has, towards 0."""
        return math.log(self._size / (1 + len(self._places.get(term(word), ())))) / math.log(self._size)

    def places(self, word: str) -> dict[int, float]:
        """The texts that have the word or one like it, each with the strength of the match, up to 1."""
        if word not in self._known:
            found = self._known[word] = dict(self._places.get(term(word), {}))
            for key, likeness in self._neighbours(word):
                for index, strength in self._places[key].items():
                    found[index] = max(found.get(index, 0), likeness * strength)
        return self._known[word]

    def shares(self, words: Iterable[str]) -> dict[int, float]:
        """For each text, how much of these words it has, from 0 to 1. Rare words count most."""
        weights = {word: self.rarity(word) for word in words}
        total, shares = sum(weights.values()), defaultdict[int, float](float)
        for word, weight in weights.items():
            for index, strength in self.places(word).items():
                shares[index] += strength * weight / total
        return dict(shares)

    def _neighbours(self, word: str) -> list[tuple[str, float]]:
        if self._literally or not (self._spellings and word.isalpha()):
            return []
        keys, vectors = self._vectors
        cosines = vectors @ _vectors_of((word,))[0]
        likeness = ((cosines - _UNRELATED) / (_SAME - _UNRELATED)).clip(max=0.9)
        return [(keys[row], float(likeness[row])) for row in (cosines >= _ALIKE).nonzero()[0]]
