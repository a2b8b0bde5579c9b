"""Long runs stay fast: an optimiser's averages never become denormal."""

import numpy as np
import pytest

from nn_core import OPTIMIZERS, Memory


@pytest.mark.parametrize("name", ["momentum", "rmsprop", "adam"])
def test_averages_fade_to_zero_without_becoming_denormal(name):
    parameters = np.ones(2, np.float32)
    memory, update = Memory(parameters), OPTIMIZERS[name].update
    update(parameters, np.float32([1e-12, 1e-12]), 0.001, memory)
    for _ in range(3000):
        update(parameters, np.float32([0, 1e-12]), 0.001, memory)
        averages = np.abs([memory.direction, memory.square])
        assert not np.any((averages > 0) & (averages < 2.0**-126))
    assert not averages[:, 0].any()
    assert averages[:, 1].any()
