"""Cross-validation cannot see into code that both sides share."""

from dataclasses import replace

import numpy as np
import pytest

from nn_core import Examples, Experiment, Run, load_data, pytorch_script
from nn_core.augment import augmented, ink_at, warped, with_pen
from nn_core.examples import as_inputs
from nn_core.presets import DIGITS, DIGITS_AUGMENTED, PLAYGROUND
from nn_core.strokes import EXTRA_STROKES, draw
from nn_site import paths


@pytest.fixture(scope="module")
def few():
    return [
        Examples(x[:600], y[:600]) for x, y in load_data(DIGITS, paths.MNIST)
    ]


@pytest.fixture
def rng():
    return np.random.default_rng(0)


def drawn(*strokes):
    image = np.zeros((28, 28))
    for points in strokes:
        draw(image, 2, *points)
    return image


def test_ink_between_pixels_is_a_blend_and_outside_is_blank():
    images = np.zeros((2, 28, 28))
    images[0], images[1, 3, 5] = 1, 1
    x = np.array([[[0, -0.5, 27.25, 99]], [[5, 5.25, 4.5, 3]]])
    y = np.array([[[0, 9, 27, -99]], [[3, 3, 2.5, 5]]])
    expected = [[[1, 0.5, 0.75, 0]], [[1, 0.75, 0.25, 0]]]
    assert ink_at(images, x, y).tolist() == expected


def test_a_line_has_its_width_and_stops_at_its_ends():
    image = drawn([(4, 10), (20, 10)])
    assert image[8:13, 12] == pytest.approx([0, 0.5, 1, 0.5, 0])
    assert np.flatnonzero(image[10]).tolist() == list(range(3, 22))


def test_a_pen_changes_the_edges_of_a_line_and_not_the_paper():
    weights = np.array([[-1], [0], [1]])
    paper, edge, line = with_pen(np.array([0, 0.5, 1]), weights).T
    assert (paper.tolist(), line.tolist()) == ([0, 0, 0], [1, 1, 1])
    assert edge == pytest.approx([0, 0.5, 1], abs=0.1)


def test_warps_differ_and_bring_the_ink_to_the_middle(rng):
    images = warped(np.array([drawn([(4, 3), (9, 15)])] * 50), rng)
    assert len(np.unique(images, axis=0)) == 50
    for image in images:
        for place in np.indices(image.shape):
            assert np.average(place, weights=image) == pytest.approx(
                14, abs=2.5
            )


@pytest.mark.parametrize(
    ("label", "strokes", "gains", "loses"),
    [
        (1, [[(14, 4), (14, 23)]], np.s_[5:14, 6:12], None),
        (1, [[(14, 4), (14, 23)]], np.s_[20:, 17:], None),
        (
            4,
            [[(8, 11), (8, 16), (21, 16)], [(18, 4), (18, 23)]],
            np.s_[:6, 7:12],
            np.s_[:8, 17:],
        ),
        (7, [[(7, 5), (17, 5), (17, 23)]], np.s_[11:19, :14], None),
        (
            9,
            [[(18, 13), (9, 13), (9, 5), (18, 5), (18, 23)]],
            np.s_[19:, :13],
            np.s_[23, 18],
        ),
    ],
)
def test_each_stroke_goes_where_it_should(label, strokes, gains, loses, rng):
    before = drawn(*strokes)
    after = np.array([before] * 40)
    for image in after:
        EXTRA_STROKES[label](image, rng)
    change = after.mean(axis=0) - before
    assert change[gains].sum() > 2
    assert change[loses].sum() < -0.5 if loses else change.min() > -1e-9


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
def test_a_batch_keeps_its_form_and_the_original_is_untouched(few, dtype, rng):
    x = as_inputs(few[0].x, dtype)
    varied = augmented(x, few[0].y, "strokes", rng)
    assert (varied.shape, varied.dtype) == (x.shape, dtype)
    assert 0 <= varied.min() < varied.max() <= 1
    assert np.array_equal(x, as_inputs(few[0].x, dtype))


def trained(data, **settings):
    run = Run(replace(DIGITS, hidden=(8,), **settings), data)
    run.train_epoch()
    return run.network.parameters


def test_each_kind_trains_differently_and_can_be_replayed(few):
    kinds = ["none", "warps", "strokes", "strokes"]
    weights = [trained(few, augment=kind) for kind in kinds]
    assert len(np.unique(weights, axis=0)) == 3
    assert np.array_equal(weights[2], weights[3])


def test_validation_images_are_scored_and_never_trained_on(few):
    (x, y), test = few
    run = Run(replace(DIGITS, validation=100), few)
    assert np.array_equal(run.test.x, x[500:])
    shorter = [Examples(x[:500], y[:500]), test]
    assert np.array_equal(trained(few, validation=100), trained(shorter))


def test_the_settings_travel_in_a_link():
    assert Experiment.from_link(DIGITS_AUGMENTED.to_link()) == DIGITS_AUGMENTED


def test_other_data_sets_ignore_the_settings():
    other = replace(PLAYGROUND, augment="strokes", validation=100)
    assert other.to_link() == PLAYGROUND.to_link()
    assert pytorch_script(other) == pytorch_script(PLAYGROUND)
    assert Run(other).train_epoch() == Run(PLAYGROUND).train_epoch()


@pytest.mark.parametrize("word", ["augment", "validation"])
def test_a_script_carries_only_what_it_uses(word):
    assert word not in pytorch_script(DIGITS).lower()
    assert word in pytorch_script(DIGITS_AUGMENTED)
