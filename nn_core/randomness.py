"""Randomness that can be replayed: one seed, a stream for each purpose."""

import numpy as np


def stream(seed: int, purpose: str) -> np.random.Generator:
    """Random numbers for one purpose, which no other purpose disturbs."""
    return np.random.default_rng([seed, *purpose.encode()])
