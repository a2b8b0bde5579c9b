"""Augmentation: more training images, made by altering the ones we have.

A digit that is tilted, stretched or nudged is still the same digit. Shown a
fresh variation each time, a net cannot learn its examples by heart.
"""

import numpy as np

from nn_core.strokes import EXTRA_STROKES

AUGMENTS = {"none": "None", "warps": "Warps", "strokes": "Warps and strokes"}


def augmented(
    x: np.ndarray, y: np.ndarray, augment: str, rng: np.random.Generator
) -> np.ndarray:
    """A variation on a batch of images, (batch, 784), with ink from 0 to 1."""
    images = x.reshape(-1, 28, 28).copy()
    if augment == "strokes":
        for image, label in zip(images, y.tolist(), strict=True):
            if label in EXTRA_STROKES and rng.random() < 0.4:
                EXTRA_STROKES[label](image, rng)
    return warped(images, rng).reshape(x.shape)


def warped(images: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """Turn, slant, stretch, bend and shift each image; vary its pen."""

    def up_to(limit: float) -> np.ndarray:
        """A number for each image, more often small than large."""
        size = len(images), 1, 1
        return rng.triangular(-limit, 0, limit, size).astype(images.dtype)

    turn, slant, zoom = up_to(0.3), up_to(0.3), 1 + up_to(0.15)
    wide, tall = zoom + up_to(0.3), zoom + up_to(0.1)
    across = np.arange(-14, 14, dtype=images.dtype)  # from the middle
    down = across[:, None]
    mass = images.sum((1, 2), keepdims=True)
    # Start from the centre of mass, which an extra stroke may have moved.
    x = 14 + (images * across).sum((1, 2), keepdims=True) / mass + up_to(1.5)
    y = 14 + (images * down).sum((1, 2), keepdims=True) / mass + up_to(1.5)
    # Work backwards: for each new pixel, where in the old image to look.
    x = x + wide * across + (slant + turn) * down  # (batch, 28, 28)
    y = y + tall * down - turn * across
    # Squares bend straight lines. Less their means, they shift nothing.
    down2, across2, both = (
        down * down - 30,
        across * across - 16,
        across * down,
    )
    x += up_to(0.02) * down2 + up_to(0.025) * both
    y += up_to(0.02) * down2 + up_to(0.02) * both + up_to(0.025) * across2
    return with_pen(ink_at(images, x, y), up_to(1))


def with_pen(ink: np.ndarray, weight: np.ndarray) -> np.ndarray:
    """Darken the soft edges of lines (weight above 0) or fade them (below)."""
    change = weight * np.where(weight > 0, ink, 1 - ink)
    crisp = 1.3 * ink - 0.1  # undoes the blur that blending adds
    return (crisp + change).clip(0, 1)


def ink_at(images: np.ndarray, x: np.ndarray, y: np.ndarray) -> np.ndarray:
    """The ink at places between pixels: a blend of the four around each."""
    # A blank border answers for every place outside the image.
    pixels = np.pad(images, ((0, 0), (1, 2), (1, 2))).ravel()  # 31 × 31 each
    x, y = x.clip(-1, 28) + 1, y.clip(-1, 28) + 1
    column, row = np.floor(x), np.floor(y)
    first = np.arange(len(images)).reshape(-1, 1, 1) * 31 * 31
    corner = first + (row * 31 + column).astype(np.intp)
    a, b, c, d = (pixels[step:].take(corner) for step in (0, 1, 31, 32))
    right, lower = x - column, y - row
    above, below = a + (b - a) * right, c + (d - c) * right
    return above + (below - above) * lower
