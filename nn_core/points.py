"""From a pattern to examples: noise, the split, and the net's features."""

from collections.abc import Sequence

import numpy as np

from nn_core.examples import Examples, split
from nn_core.randomness import stream
from nn_core.shapes import SHAPES

EDGE = 6  # the plane runs from -EDGE to EDGE

FEATURE_LABELS = {
    "x": "x",
    "y": "y",
    "x2": "x²",
    "y2": "y²",
    "xy": "xy",
    "sin_x": "sin x",
    "sin_y": "sin y",
}
PATTERNS = {name: shape.draw for name, shape in SHAPES.items()}


def features_of(points: np.ndarray, features: Sequence[str]) -> np.ndarray:
    """What the net is told about each point, as (count, features)."""
    x, y = points.T
    columns = {"x": x, "y": y, "x2": x * x, "y2": y * y, "xy": x * y}
    columns |= {"sin_x": np.sin(x), "sin_y": np.sin(y)}
    return np.column_stack([columns[name] for name in features])


def make_points(
    dataset: str, samples: int, noise: float, seed: int
) -> tuple[np.ndarray, np.ndarray]:
    """Points, (samples, 2), and their answers."""
    u, v = stream(seed, "points").random((samples, 2)).T
    x, y, answer = PATTERNS[dataset](u, v)
    dx, dy = noise * stream(seed, "noise").normal(size=(samples, 2)).T
    if answer.dtype.kind == "f":  # noise blurs a number ...
        answer = answer + dx / 2
    else:  # ... and scatters the points of a class
        x, y = x + 2 * dx, y + 2 * dy
    return np.clip(np.column_stack([x, y]), -EDGE, EDGE), answer


def point_data(
    dataset: str,
    samples: int,
    noise: float,
    train_fraction: float,
    features: Sequence[str],
    seed: int,
) -> list[Examples]:
    """The training examples and the test examples."""
    points, y = make_points(dataset, samples, noise, seed)
    x = features_of(points, features)
    parts = split(samples, train_fraction, seed)
    return [Examples(x[rows], y[rows]) for rows in parts]
