"""A batch that means nothing, for when only its shape matters."""

import numpy as np

from nn_core.randomness import stream


def made_up(rows: int, columns: int, seed: int, name: str) -> np.ndarray:
    """Short numbers from -2 to 2. Adding a row leaves the others alone."""
    return stream(seed, name).uniform(-2, 2, (rows, columns)).round(1)
