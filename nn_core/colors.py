"""Should the text on this background be black or white?

The right answer is whichever has the higher contrast ratio in WCAG 2, the
web's accessibility guidelines.
"""

from collections.abc import Sequence

import numpy as np

from nn_core.examples import Examples, split
from nn_core.randomness import stream


def contrast_ratios(colors: np.ndarray) -> np.ndarray:
    """Contrast with black and with white text, (count, 2), from 1 to 21."""
    c = colors / 255
    light = np.where(c <= 0.04045, c / 12.92, ((c + 0.055) / 1.055) ** 2.4)
    luminance = light @ [0.2126, 0.7152, 0.0722] + 0.05
    return np.column_stack([luminance / 0.05, 1.05 / luminance])


def random_colors(count: int, seed: int, purpose: str) -> np.ndarray:
    """Red, green and blue from 0 to 255, as (count, 3)."""
    return (256 * stream(seed, purpose).random((count, 3))).astype("u1")


def color_data(
    samples: int, train_fraction: float, seed: int
) -> list[Examples]:
    """Random backgrounds, labelled 0 for black text and 1 for white."""
    colors = random_colors(samples, seed, "colors")
    labels = contrast_ratios(colors).argmax(axis=1)
    parts = split(samples, train_fraction, seed)
    return [Examples(colors[rows], labels[rows]) for rows in parts]


def labelled_color_data(
    labelled: Sequence[Sequence[int]],
    samples: int,
    train_fraction: float,
    seed: int,
) -> list[Examples]:
    """Train on colours judged by eye, each (red, green, blue, answer).

    The test colours keep the rule's answers. So accuracy is how often the
    net agrees with the rule, not how well it has learnt one person's taste.
    """
    table = np.array(labelled, "u1")
    _, test = color_data(samples, train_fraction, seed)
    return [Examples(table[:, :3], table[:, 3]), test]
