"""Backpropagation against finite differences, and the losses' stability."""

import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from nn_core import ACTIVATIONS, LOSSES, Experiment, Network, Run
from nn_core.losses import softmax
from nn_core.tasks import Task


def nudged(loss, parameters, h=1e-6):
    slopes = np.empty_like(parameters)
    for i, value in enumerate(parameters.copy()):
        parameters[i] = value + h
        above = loss()
        parameters[i] = value - h
        slopes[i] = (above - loss()) / (2 * h)
        parameters[i] = value
    return slopes


@pytest.mark.parametrize("activation", ACTIVATIONS)
@given(
    hidden=st.lists(st.integers(1, 4), max_size=3),
    classes=st.sampled_from([0, 2, 4]),
    batch=st.integers(1, 5),
    seed=st.integers(0, 1000),
)
def test_every_gradient(activation, hidden, classes, batch, seed):
    rng, task = np.random.default_rng(seed), Task.of(classes)
    net = Network([3, *hidden, task.outputs], activation, "torch", seed, float)
    x = rng.normal(size=(batch, 3))
    y = rng.integers(classes, size=batch) if classes else rng.random(batch)
    trace = net.forward(x)
    net.backward(trace, task.loss.gradient(trace.logits, y))
    expected = nudged(lambda: task.loss.mean(net(x), y), net.parameters)
    np.testing.assert_allclose(net.gradient, expected, atol=1e-7)


@pytest.mark.parametrize("penalty", ["l1", "l2"])
def test_a_penalty_pulls_on_weights_and_not_on_biases(penalty):
    run = Run(Experiment(penalty=penalty, penalty_rate=0.5), dtype=np.float64)
    net = run.network
    weights = net.parameters[: net.weight_count]
    run.add_penalty()
    expected = nudged(lambda: 0.5 * run.penalty.value(weights), net.parameters)
    np.testing.assert_allclose(net.gradient, expected, atol=1e-8)
    assert all(not layer.bias.any() for layer in net.layer_gradients)


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
def test_losses_are_exact_for_huge_logits(dtype):
    logits = np.array([[1e4], [-1e4]], dtype)
    binary, y = LOSSES["binary_cross_entropy"], np.array([0, 0], dtype)
    assert binary.each(logits, y).tolist() == [1e4, 0]
    assert binary.gradient(logits, y).ravel() == pytest.approx([0.5, 0])
    pair, y = np.hstack([logits, -logits]), np.array([1, 1])
    assert LOSSES["cross_entropy"].each(pair, y).tolist() == [2e4, 0]
    assert softmax(pair).tolist() == [[1, 0], [0, 1]]


def test_a_guess_costs_the_log_of_the_number_of_classes():
    for classes in (2, 10):
        task = Task.of(classes)
        loss = task.loss.mean(np.zeros((3, task.outputs)), np.ones(3, int))
        assert loss == pytest.approx(math.log(classes))


@pytest.mark.parametrize("activation", ACTIVATIONS)
def test_float32_stays_float32(activation):
    trace = Network([2, 3, 1], activation).forward(np.ones((4, 2), "f4"))
    assert {v.dtype for v in trace.inputs + trace.sums} == {np.dtype("f4")}


def test_figures_worked_out_by_hand():
    logits, y = np.array([[2.0], [-1], [3], [-2]]), np.array([1, 1, 0, 1])
    assert Task.of(2).quality(logits, y) == 0.25
    assert Task.of(2).confusion(logits, y).tolist() == [[0, 1], [2, 1]]
    r2 = Task.of(0).quality(np.array([[1.0], [2], [4]]), np.array([1.0, 2, 3]))
    assert r2 == pytest.approx(0.5)
