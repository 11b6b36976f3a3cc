"""The learned model: a pruned MiniLM encoder and a linear model, run with NumPy. `training/` makes the weights."""

from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from qflow.comments.classify.features import FACTS, EncoderInput, facts, pairs, pieces
from qflow.comments.classify.kinds import LEARNED
from qflow.errors import QflowError

WEIGHTS = Path(__file__).with_name("weights.npz")
# The most word pieces that are read at once. A longer remark is read in stretches.
WINDOW = 126
_HEADS = 12
_LAYERS = 6
_BATCH_PIECES = 256
_THREADS = 2
# The two models err on different comments, so their scores are added in these shares.
_DEEP_SHARE, _LINEAR_SHARE = 0.7, 0.5

Floats = NDArray[np.floating[Any]]
# How likely each kind is, by name.
Odds = dict[str, float]
# The position of a remark, and some of its word pieces.
Stretch = tuple[int, list[int]]


class Encoder:
    def __init__(self, path: Path) -> None:
        with np.load(path) as stored:
            self._arrays: dict[str, NDArray[Any]] = dict(stored)
        if (self._listed("labels"), self._listed("facts")) != (LEARNED, FACTS):
            raise QflowError(
                f"{path.name} was trained for other labels or line facts", "run `python -m training.train`"
            )
        self._vocabulary = {piece: row for row, piece in enumerate(self._listed("vocabulary"))}
        for name in [name for name in self._arrays if name.endswith(".int8")]:
            layer = name.removesuffix(".int8")
            self._arrays[f"{layer}.weight"] = self._arrays.pop(name) * self._arrays[f"{layer}.scale"]

    def _listed(self, name: str) -> tuple[str, ...]:
        return tuple(self._arrays[name].tobytes().decode().split()) if name in self._arrays else ()

    def read(self, remarks: Sequence[EncoderInput]) -> list[list[Odds]]:
        """For each remark, the odds of each of its stretches."""
        stretches = [(owner, ids) for owner, remark in enumerate(remarks) for ids in self._stretches(remark)]
        batches = list(_batches(stretches))
        known = [facts(remark) for remark in remarks]
        with ThreadPoolExecutor(_THREADS) as pool:
            tables = pool.map(
                lambda batch: self._predict([ids for _, ids in batch], [known[i] for i, _ in batch]), batches
            )
        odds: list[list[Odds]] = [[] for _ in remarks]
        for batch, table in zip(batches, tables, strict=True):
            for (owner, _), row in zip(batch, table.tolist(), strict=True):
                odds[owner].append(dict(zip(LEARNED, row, strict=True)))
        return odds

    def word_vectors(self, words: Sequence[str]) -> Floats:
        """Unit vectors, close for words of like meaning. Training leaves them as the base model has them."""
        rows = [pieces(word, self._vocabulary) or [0] for word in words]
        starts = np.cumsum([0, *map(len, rows[:-1])])
        sums = np.add.reduceat(self._embed(np.concatenate(rows)), starts)
        vectors: Floats = sums / np.linalg.norm(sums, axis=1, keepdims=True)
        return vectors

    def _stretches(self, remark: EncoderInput) -> list[list[int]]:
        ids = pieces(remark.text, self._vocabulary)
        # The last stretch overlaps the one before it, so that it is never a scrap of a sentence.
        starts = [*range(0, len(ids) - WINDOW, WINDOW), max(len(ids) - WINDOW, 0)]
        first, last = self._vocabulary[remark.opener], self._vocabulary["[SEP]"]
        return [[first, *ids[start : start + WINDOW], last] for start in starts]

    def _predict(self, batch: list[list[int]], known: list[list[bool]]) -> Floats:
        width = max(map(len, batch))
        ids = np.array([row + [0] * (width - len(row)) for row in batch])
        present, line_facts = (ids > 0).astype(np.float32), np.array(known, dtype=np.float32)
        words = self._embed(ids)
        deep = self._linear("head", np.hstack([self._encode(words, present), line_facts]))
        gist = (words * present[..., None]).sum(axis=1)
        linear = self._linear("gist", np.hstack([3 * gist / np.linalg.norm(gist, axis=1, keepdims=True), line_facts]))
        linear += [self._arrays["pairs"][rows].sum(axis=0) / len(rows) ** 0.5 for rows in map(pairs, batch)]
        return _softmax(_DEEP_SHARE * deep + _LINEAR_SHARE * linear)

    def _encode(self, words: Floats, present: Floats) -> Floats:
        states = self._normalise("embeddings", words + self._arrays["positions"][: words.shape[1]])
        for layer in range(_LAYERS):
            states = self._normalise(f"{layer}.attended", states + self._attend(layer, states, present))
            expanded = _gelu(self._linear(f"{layer}.up", states))
            states = self._normalise(f"{layer}.output", states + self._linear(f"{layer}.down", expanded))
        mean: Floats = (states * present[..., None]).sum(axis=1) / present.sum(axis=1, keepdims=True)
        return mean

    def _embed(self, ids: NDArray[Any]) -> Floats:
        packed = self._arrays["words"][ids]
        levels = np.concatenate([packed >> 4, packed & 15], axis=-1).astype(np.float32)
        vectors: Floats = (levels - 7.5) * self._arrays["words.scale"][ids]
        return vectors

    def _attend(self, layer: int, states: Floats, present: Floats) -> Floats:
        count, width, size = states.shape
        projected = self._linear(f"{layer}.query_key_value", states).reshape(count, width, 3, _HEADS, -1)
        query, key, value = projected.transpose(2, 0, 3, 1, 4)
        scores = query @ key.swapaxes(-1, -2) * (size / _HEADS) ** -0.5 + (present[:, None, None] - 1) * 1e4
        return self._linear(f"{layer}.merge", (_softmax(scores) @ value).swapaxes(1, 2).reshape(states.shape))

    def _linear(self, name: str, inputs: Floats) -> Floats:
        # As one flat product, which BLAS does far faster than a stack of small ones.
        outputs: Floats = inputs.reshape(-1, inputs.shape[-1]) @ self._arrays[f"{name}.weight"]
        outputs += self._arrays[f"{name}.bias"]
        return outputs.reshape(*inputs.shape[:-1], -1)

    def _normalise(self, name: str, states: Floats) -> Floats:
        states -= states.mean(axis=-1, keepdims=True)
        states /= np.sqrt(np.square(states).mean(axis=-1, keepdims=True) + 1e-12)
        states *= self._arrays[f"{name}.weight"]
        states += self._arrays[f"{name}.bias"]
        return states


def _batches(stretches: list[Stretch]) -> Iterator[list[Stretch]]:
    """Of about equal length, so that little time goes on padding."""
    waiting = sorted(stretches, key=lambda stretch: len(stretch[1]))
    while waiting:
        size = max(_BATCH_PIECES // len(waiting[-1][1]), 1)
        yield waiting[-size:]
        del waiting[-size:]


def _gelu(values: Floats) -> Floats:
    """The sigmoid form, which the model is trained with."""
    values /= 1 + np.exp(np.minimum(-1.702 * values, 80))
    return values


def _softmax(scores: Floats) -> Floats:
    weights: Floats = np.exp(scores - scores.max(axis=-1, keepdims=True))
    weights /= weights.sum(axis=-1, keepdims=True)
    return weights


@cache
def shipped() -> Encoder:
    return Encoder(WEIGHTS)
