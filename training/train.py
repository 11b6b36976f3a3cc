"""Trains the comment classifier: python -m training.train [--hold-out TOPIC ...] [--output FILE]"""

import argparse
from collections.abc import Sequence
from pathlib import Path
from random import Random

import torch

from qflow.comments.classification import CommentRoute
from qflow.comments.classify.choose_kind import KindSignals, choose_kind
from qflow.comments.classify.encoder import WEIGHTS, Encoder
from qflow.comments.classify.kinds import KINDS, LEARNED
from training.examples import Example, load, varied
from training.network import Network

BASE = ("sentence-transformers/all-MiniLM-L6-v2", "1110a243fdf4706b3f48f1d95db1a4f5529b4d41")
FEED_FORWARD_UNITS = 512
PASSES = 4
BATCH = 16
# Keeps the model from being so sure that a trigger phrase could not sway it.
SMOOTHING = 0.03
_ROUTES = torch.tensor([[float(KINDS[name].route is route) for route in CommentRoute] for name in LEARNED])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hold-out", nargs="+", default=[], metavar="TOPIC", help="files to score on, not train on")
    parser.add_argument("--output", type=Path, default=WEIGHTS)
    options = parser.parse_args()
    torch.manual_seed(0)
    torch.set_num_threads(1)
    examples = load()
    taught = [example for example in examples if example.topic not in options.hold_out]
    network = Network(*BASE)
    network.prune([example.remark for example in taught[::10]], FEED_FORWARD_UNITS)
    fit(network, taught)
    network.export(options.output)
    if options.hold_out:
        print(score(Encoder(options.output), [example for example in examples if example.topic in options.hold_out]))


def fit(network: Network, examples: Sequence[Example]) -> None:
    random = Random(0)
    batches = [batch for _ in range(PASSES) for batch in _batches(varied(examples, random), random)]
    rates = [
        {"params": network.encoder.parameters(), "lr": 1.5e-4},
        {"params": network.head.parameters(), "lr": 3e-3},
        {"params": [network.pairs, *network.gist.parameters()], "lr": 3e-2},
    ]
    optimiser = torch.optim.AdamW(rates, fused=True)
    steps = len(batches)
    schedule = torch.optim.lr_scheduler.LambdaLR(optimiser, lambda step: min(12 * (step + 1), steps - step) / steps)
    network.train()
    for batch in batches:
        wanted, got = _targets(batch), network([example.remark for example in batch])
        # A wrong route costs more than a wrong kind on the right route, so it counts twice.
        loss = -(wanted * got).sum() - (wanted @ _ROUTES * (got.exp() @ _ROUTES).log()).sum()
        optimiser.zero_grad()
        (loss / len(batch)).backward()
        torch.nn.utils.clip_grad_norm_(network.encoder.parameters(), 1)
        optimiser.step()
        schedule.step()
    network.eval()


def _batches(examples: list[Example], random: Random) -> list[list[Example]]:
    """Of about equal length, so that little time goes on padding."""
    examples.sort(key=lambda example: len(example.remark.text) + random.gauss(0, 15))
    batches = [examples[start : start + BATCH] for start in range(0, len(examples), BATCH)]
    random.shuffle(batches)
    return batches


def _targets(batch: Sequence[Example]) -> torch.Tensor:
    """The best kind weighs twice as much as another right one."""
    weights = torch.tensor([[(name in each.kinds) + (name == each.kinds[0]) for name in LEARNED] for each in batch])
    return (1 - SMOOTHING) * weights / weights.sum(dim=1, keepdim=True) + SMOOTHING / len(LEARNED)


def score(encoder: Encoder, examples: Sequence[Example]) -> str:
    routes = categories = unsafe = 0
    for example, odds in zip(examples, encoder.read([example.remark for example in examples]), strict=True):
        kind = choose_kind(KindSignals(example.remark.text, odds)).kind
        routes += kind.route is example.route
        categories += kind.category in {KINDS[name].category for name in example.kinds}
        unsafe += example.route is CommentRoute.NEEDS_HUMAN and kind.route is CommentRoute.AUTO_FIX
    total, human = len(examples), sum(example.route is CommentRoute.NEEDS_HUMAN for example in examples)
    rates = f"route {routes / total:.3f}, category {categories / total:.3f}"
    return f"{rates}, needs-human sent to auto-fix {unsafe} of {human}"


if __name__ == "__main__":
    main()
