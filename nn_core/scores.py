"""Scores: how well a net does on a whole set of examples."""

from typing import NamedTuple

import numpy as np

from nn_core.examples import as_inputs
from nn_core.network import Network

BLOWN_UP = 1e12  # no run comes back from a loss this large


class Scores(NamedTuple):
    """Mean losses, without any penalty, after `epoch` finished epochs."""

    epoch: int
    train_loss: float
    test_loss: float
    quality: float  # on the test set: accuracy, or R² for a number

    @property
    def diverged(self) -> bool:
        """Whether either loss has blown up."""
        # Written with "not", so that NaN counts too.
        return not (self.train_loss < BLOWN_UP and self.test_loss < BLOWN_UP)


def all_logits(network: Network, x: np.ndarray) -> np.ndarray:
    """The logits for any number of examples, worked out a slice at a time."""
    dtype = network.parameters.dtype.type
    slices = (x[i : i + 1000] for i in range(0, len(x), 1000))
    return np.concatenate([network(as_inputs(s, dtype)) for s in slices])
