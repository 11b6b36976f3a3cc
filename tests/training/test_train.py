"""Trains a tiny network from scratch, so nothing is downloaded. It needs `training/requirements.txt`."""

import pytest

from qflow.comments.classify.encoder import Encoder
from qflow.text.words import words
from training.examples import load

torch = pytest.importorskip("torch")
transformers = pytest.importorskip("transformers")


def test_a_tiny_training_gives_weights_that_qflow_reads_and_that_have_learnt(tmp_path, monkeypatch):
    from training.network import Network
    from training.train import fit

    # A network with no pretraining needs more passes.
    monkeypatch.setattr("training.train.PASSES", 8)
    examples = [example for example in load() if example.kinds in (("praise",), ("tier",), ("question",))][::8]
    said = sorted({word for example in examples for word in words(example.remark.text)})
    vocabulary = {piece: row for row, piece in enumerate(["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "?", *said])}
    torch.manual_seed(0)
    torch.set_num_threads(1)
    config = transformers.BertConfig(
        vocab_size=len(vocabulary), hidden_size=24, num_hidden_layers=6, intermediate_size=32
    )
    transformers.BertModel(config).save_pretrained(tmp_path)
    transformers.BertTokenizer(vocabulary).save_pretrained(tmp_path)
    network, remarks = Network(str(tmp_path), "main"), [example.remark for example in examples]

    network.prune(remarks[:5], 16)
    fit(network, examples)
    network.export(tmp_path / "weights.npz")

    chosen = [max(odds[0], key=odds[0].get) for odds in Encoder(tmp_path / "weights.npz").read(remarks)]
    assert sum(kind == example.kinds[0] for kind, example in zip(chosen, examples, strict=True)) > 0.8 * len(examples)
