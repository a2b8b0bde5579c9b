"""A pattern of points that the reader has added to or taken from."""

from collections.abc import Sequence

import numpy as np

from nn_core.examples import Examples, split
from nn_core.points import features_of, make_points


def edited_split(
    samples: int,
    train_fraction: float,
    seed: int,
    added: Sequence[Sequence[float]],
    removed: Sequence[int],
) -> list[np.ndarray]:
    """Training and test rows. Added points come last, and are trained on."""
    train, test = split(samples, train_fraction, seed)
    train = np.concatenate([train, samples + np.arange(len(added))])
    kept = np.ones(samples + len(added), dtype=bool)
    kept[[row for row in removed if row < samples]] = False
    return [rows[kept[rows]] for rows in (train, test)]


def edited_point_data(
    dataset: str,
    samples: int,
    noise: float,
    train_fraction: float,
    features: Sequence[str],
    seed: int,
    added: Sequence[Sequence[float]],
    removed: Sequence[int],
) -> list[Examples]:
    """The training and test examples. Each added point is (x, y, answer)."""
    made = np.column_stack(make_points(dataset, samples, noise, seed))
    table = np.vstack([made, *added])
    x, y = features_of(table[:, :2], features), table[:, 2]
    parts = edited_split(samples, train_fraction, seed, added, removed)
    return [Examples(x[rows], y[rows]) for rows in parts]
