import numpy as np
import pytest

from qflow.comments.classify.encoder import WEIGHTS, Encoder
from qflow.errors import QflowError


@pytest.mark.parametrize("name", ["labels", "facts"])
def test_weights_that_were_trained_for_another_order_are_refused(tmp_path, name):
    with np.load(WEIGHTS) as stored:
        arrays = dict(stored)
    reordered = b" ".join(reversed(arrays[name].tobytes().split()))
    np.savez(tmp_path / "weights.npz", **{**arrays, name: np.frombuffer(reordered, np.uint8)})

    with pytest.raises(QflowError, match="trained for other labels"):
        Encoder(tmp_path / "weights.npz")
