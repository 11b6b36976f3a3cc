"""The network that is trained, and its export to the arrays that qflow ships."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import torch
from torch.nn.functional import normalize
from torch.nn.utils.rnn import pad_sequence
from transformers import AutoModel, AutoTokenizer
from transformers.pytorch_utils import prune_linear_layer

from qflow.comments.classify.encoder import WINDOW
from qflow.comments.classify.features import FACTS, PAIR_ROWS, EncoderInput, facts, pairs, pieces
from qflow.comments.classify.kinds import LEARNED


class Network(torch.nn.Module):
    """Two models that learn side by side: a pretrained BERT encoder, and a linear one over the same word pieces."""

    def __init__(self, name: str, revision: str) -> None:
        super().__init__()
        self.encoder = AutoModel.from_pretrained(
            name, revision=revision, hidden_act="quick_gelu", add_pooling_layer=False
        )
        self.head = torch.nn.Linear(self.encoder.config.hidden_size + len(FACTS), len(LEARNED))
        self.gist = torch.nn.Linear(self.head.in_features, len(LEARNED))
        self.pairs = torch.nn.Parameter(torch.zeros(PAIR_ROWS, len(LEARNED)))
        rows = AutoTokenizer.from_pretrained(name, revision=revision).get_vocab()
        kept = [piece for piece in sorted(rows, key=rows.get) if piece.isascii() and not piece.startswith("[unused")]
        self.vocabulary = {piece: row for row, piece in enumerate(kept)}
        # Word vectors are cut to four bits first and then frozen, so training sees just what ships.
        words = self.encoder.get_input_embeddings().weight.detach()[[rows[piece] for piece in kept]]
        self.step = words.std(dim=1, keepdim=True).clamp(min=1e-6) / 3
        self.levels = (words / self.step + 7.5).round().clamp(0, 15)
        self.encoder.set_input_embeddings(torch.nn.Embedding.from_pretrained((self.levels - 7.5) * self.step))

    def forward(self, remarks: Sequence[EncoderInput]) -> torch.Tensor:
        """For each of the two models, the log probability of each kind."""
        known = self.vocabulary
        rows = [[known[each.opener], *pieces(each.text, known)[:WINDOW], known["[SEP]"]] for each in remarks]
        ids = pad_sequence([torch.tensor(row) for row in rows], batch_first=True)
        present, line_facts = (ids > 0)[..., None], torch.tensor([facts(remark) for remark in remarks])
        with torch.autocast("cpu", torch.bfloat16):
            states = self.encoder(input_ids=ids, attention_mask=ids > 0).last_hidden_state
        mean = torch.dropout((states.float() * present).sum(1) / present.sum(1), 0.1, self.training)
        deep = self.head(torch.hstack([mean, line_facts]))
        gist = 3 * normalize((self.encoder.get_input_embeddings()(ids) * present).sum(1))
        linear = self.gist(torch.hstack([gist, line_facts])) + self._counts(rows) @ self.pairs
        return torch.stack([deep, linear]).log_softmax(-1)

    @staticmethod
    def _counts(rows: list[list[int]]) -> torch.Tensor:
        hashed = [torch.tensor(pairs(row)) for row in rows]
        return torch.stack([keys.bincount(minlength=PAIR_ROWS) / len(keys) ** 0.5 for keys in hashed])

    @torch.no_grad()
    def prune(self, remarks: Sequence[EncoderInput], keep: int) -> None:
        """Keeps in each layer the feed-forward units that contribute most on these remarks."""
        for layer in self.encoder.encoder.layer:
            seen: list[torch.Tensor] = []
            with layer.intermediate.register_forward_hook(lambda _, __, output, seen=seen: seen.append(output[0])):
                for remark in remarks:
                    self([remark])
            units = (torch.cat(seen).float().norm(dim=0) * layer.output.dense.weight.norm(dim=0)).topk(keep).indices
            layer.intermediate.dense = prune_linear_layer(layer.intermediate.dense, units)
            layer.output.dense = prune_linear_layer(layer.output.dense, units, dim=1)

    @torch.no_grad()
    def export(self, path: Path) -> None:
        embeddings = self.encoder.embeddings
        high, low = self.levels.to(torch.uint8).chunk(2, dim=1)
        arrays = {
            "words": high << 4 | low,
            "words.scale": self.step,
            "positions": embeddings.position_embeddings.weight[: WINDOW + 2]
            + embeddings.token_type_embeddings.weight[0],
            "head.weight": self.head.weight.T,
            "head.bias": self.head.bias,
            "gist.weight": self.gist.weight.T,
            "gist.bias": self.gist.bias,
            "pairs": self.pairs.half(),
            **dict(_norm("embeddings", embeddings.LayerNorm)),
        }
        for number, layer in enumerate(self.encoder.encoder.layer):
            attention = layer.attention.self
            arrays.update(_int8(f"{number}.query_key_value", attention.query, attention.key, attention.value))
            arrays.update(_int8(f"{number}.merge", layer.attention.output.dense))
            arrays.update(_norm(f"{number}.attended", layer.attention.output.LayerNorm))
            arrays.update(_int8(f"{number}.up", layer.intermediate.dense))
            arrays.update(_int8(f"{number}.down", layer.output.dense))
            arrays.update(_norm(f"{number}.output", layer.output.LayerNorm))
        lists = {"vocabulary": self.vocabulary, "labels": LEARNED, "facts": FACTS}
        texts = {name: np.frombuffer(" ".join(words).encode(), dtype=np.uint8) for name, words in lists.items()}
        np.savez(path, **texts, **{name: array.detach().contiguous().numpy() for name, array in arrays.items()})


def _norm(name: str, norm: torch.nn.LayerNorm) -> Iterator[tuple[str, torch.Tensor]]:
    yield f"{name}.weight", norm.weight
    yield f"{name}.bias", norm.bias


def _int8(name: str, *layers: torch.nn.Linear) -> Iterator[tuple[str, torch.Tensor]]:
    weight = torch.cat([layer.weight for layer in layers]).T
    scale = weight.abs().amax(dim=0) / 127
    yield f"{name}.int8", (weight / scale).round().to(torch.int8)
    yield f"{name}.scale", scale
    yield f"{name}.bias", torch.cat([layer.bias for layer in layers])
