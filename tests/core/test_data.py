"""The code that scripts quote, which cross-validation cannot judge."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from nn_core import Experiment, Run, load_data, presets
from nn_core.colors import contrast_ratios
from nn_core.examples import as_inputs, batches, split
from nn_core.initializers import initial_layer
from nn_core.mnist import unpack_mnist
from nn_core.points import features_of, make_points
from nn_core.shapes import SHAPES
from nn_site import paths


def points(name, noise=0.0):
    xy, answer = make_points(name, 3000, noise, seed=1)
    return *xy.T, answer


def test_each_pattern_is_what_its_name_says():
    x, y, label = points("circle")
    assert np.hypot(x, y)[label == 1].max() < 2.5
    assert np.hypot(x, y)[label == 0].min() > 3.5
    x, y, label = points("xor")
    assert ((x * y > 0) == label).all()
    assert min(abs(x).min(), abs(y).min()) > 0.3
    x, y, label = points("gauss")
    assert x[label == 1].mean() == pytest.approx(2, abs=0.06)
    assert y[label == 0].var() == pytest.approx(0.5, abs=0.06)
    x, y, label = points("spiral")
    turned = np.hypot(x, y) / 5 * 3.5 * np.pi - np.arctan2(x, y)
    assert np.cos(turned) == pytest.approx(2 * label - 1)
    x, y, label = points("moons")
    assert y[label == 1].min() >= -0.8
    assert y[label == 0].max() <= 0.8
    assert np.bincount(points("blobs")[2]).tolist() == [1000] * 3
    x, y, height = points("plane")
    assert height == pytest.approx((x + y) / 10)
    x, y, height = points("bumps")
    for cx, cy, sign in [(-4, 2.5, 1), (0, 2.5, -1), (4, -2.5, -1)]:
        assert (sign * height[np.hypot(x - cx, y - cy) < 1] > 0.5).all()


@pytest.mark.parametrize("name", SHAPES)
def test_noise_grows_from_the_same_points_and_stays_in_view(name):
    clean, some, most = (np.array(points(name, n)) for n in (0, 0.1, 1))
    assert 0 < abs(some - clean).mean() < abs(most - clean).mean() / 5
    assert abs(most[:2]).max() <= 6


def test_features():
    names = ["sin_y", "x", "y", "x2", "y2", "xy", "sin_x"]
    (row,) = features_of(np.array([[2.0, 3.0]]), names)
    assert row == pytest.approx([np.sin(3), 2, 3, 4, 9, 6, np.sin(2)])


@given(st.integers(2, 400), st.floats(0.1, 0.9), st.integers(0, 99))
def test_a_split_uses_each_row_once(count, fraction, seed):
    train, test = split(count, fraction, seed)
    assert sorted([*train, *test]) == list(range(count))
    assert len(train) > 0 < len(test)
    assert abs(len(train) - count * fraction) < 1


@given(st.integers(20, 200), st.integers(1, 250))
def test_batches_cover_each_row_once_in_a_new_order(count, size):
    first, second = (batches(count, size, 0, epoch) for epoch in (1, 2))
    assert sorted(np.concatenate(first)) == list(range(count))
    assert all(len(rows) == size for rows in first[:-1])
    assert len(first[-1]) == (count - 1) % size + 1
    assert (np.concatenate(first) != np.concatenate(second)).any()


@pytest.mark.parametrize(
    ("init", "variance", "biased"),
    [
        ("torch", 1 / (3 * 300), True),
        ("xavier", 2 / (300 + 200), False),
        ("he", 2 / 300, False),
        ("zeros", 0, False),
    ],
)
def test_initial_weights(init, variance, biased):
    weight, bias = initial_layer(300, 200, init, seed=0, number=0)
    assert weight.shape == (200, 300)
    assert weight.var() == pytest.approx(variance, rel=0.03)
    assert bias.any() == biased


def test_changing_one_thing_changes_only_that_thing():
    base = Experiment()
    run = Run(base)
    wider, noisier = (
        Run(replace(base, hidden=(4, 3))),
        Run(Experiment(noise=1)),
    )
    assert (wider.train.x == run.train.x).all()
    assert (wider.network.layers[0][0] == run.network.layers[0][0]).all()
    assert (noisier.network.parameters == run.network.parameters).all()
    assert (noisier.train.y == run.train.y).all()
    reseeded = Run(replace(base, seed=1))
    assert (reseeded.network.parameters != run.network.parameters).all()


def test_edits_touch_only_their_own_points():
    train, test = load_data(Experiment())
    gone = int(split(500, 0.7, 0)[1][0])
    edited = load_data(Experiment(added=((1, 2, 0),), removed=(gone,)))
    assert edited[0].x.tolist() == [*train.x.tolist(), [1, 2]]
    assert edited[0].y[-1] == 0
    assert edited[1].x.tolist() == test.x[1:].tolist()


def test_text_colour_follows_wcag():
    ratios = contrast_ratios(np.array([[0] * 3, [117] * 3, [118] * 3]))
    assert ratios[0] == pytest.approx([1, 21])
    assert ratios.argmax(axis=1).tolist() == [1, 1, 0]


def test_mnist():
    train, test = load_data(presets.DIGITS, paths.MNIST)
    assert (train.x.shape, test.x.shape) == ((60_000, 784), (10_000, 784))
    assert train.y[:5].tolist() == [5, 0, 4, 1, 9]
    assert as_inputs(train.x[:5000]).mean() == pytest.approx(0.131, abs=0.002)
    name = "t10k-labels-idx1-ubyte.gz"
    with pytest.raises(OSError, match="damaged"):
        unpack_mnist(name, (paths.MNIST / name).read_bytes()[:-9])
