"""A reader's own table, once it is clean: all numbers, the target last."""

from pathlib import Path

import numpy as np

from nn_core.examples import Examples, split


def centre_and_spread(columns: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each column's mean and standard deviation (1, if it never varies)."""
    varies = columns.max(axis=0) > columns.min(axis=0)
    return columns.mean(axis=0), np.where(varies, columns.std(axis=0), 1)


def standardised(
    table: np.ndarray, classes: int, train_fraction: float, seed: int
) -> list[Examples]:
    """Training and test examples, with every column brought to one scale."""
    train, test = split(len(table), train_fraction, seed)
    # The test rows must not leak into training, not even through a mean.
    centre, spread = centre_and_spread(table[train])
    scaled = (table - centre) / spread
    y = table[:, -1] if classes else scaled[:, -1]
    return [Examples(scaled[rows, :-1], y[rows]) for rows in (train, test)]


def table_data(
    data: Path, classes: int, train_fraction: float, seed: int
) -> list[Examples]:
    """The examples in a CSV file. Classes are numbered from 0."""
    table = np.loadtxt(data, delimiter=",", skiprows=1, encoding="utf-8")
    return standardised(table, classes, train_fraction, seed)
