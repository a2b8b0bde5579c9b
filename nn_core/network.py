"""A network: layers of neurons, each fed by all of the layer before.

Rows are examples, so a layer computes `x @ weight + bias` and then, unless
it is the last, applies the activation. `forward` works out the answer.
`backward` works out how each weight and bias should change to improve it.
"""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from nn_core.activations import ACTIVATIONS
from nn_core.initializers import INITS, initial_layer
from nn_core.settings import Choice, Many, Number, require


class Layer(NamedTuple):
    """A `weight` matrix, (n_in, n_out), and a `bias` for each neuron."""

    weight: np.ndarray  # (n_in, n_out)
    bias: np.ndarray  # (n_out,)


class Trace(NamedTuple):
    """Every value met on the way through the net, layer by layer."""

    inputs: list[np.ndarray]  # what each layer was given
    sums: list[np.ndarray]  # its x @ weight + bias

    @property
    def logits(self) -> np.ndarray:
        """The last layer's sums: the net's raw answer."""
        return self.sums[-1]


class Network:
    """A dense net. `Network([2, 4, 1])` has one hidden layer of 4 neurons.

    `parameters` is one long vector, weights first and biases last, which
    lets an optimiser update everything at once. `layers` are views of it.
    `gradient` and `layer_gradients` are laid out in the same way.
    """

    def __init__(
        self,
        sizes: Sequence[int],
        activation: str = "relu",
        init: str = "torch",
        seed: int = 0,
        dtype: type = np.float32,
    ) -> None:
        widths = Many(Number(1, 1_000_000, whole=True), 2, 10_000)
        self.sizes: tuple[int, ...] = require("sizes", widths, sizes)
        require("activation", Choice.of(ACTIVATIONS), activation)
        require("init", Choice(INITS), init)
        self.activation = ACTIVATIONS[activation]
        self.weight_count = sum(a * b for a, b in pairwise(sizes))
        count = self.weight_count + sum(sizes[1:])
        self.parameters: np.ndarray = np.zeros(count, dtype)
        self.gradient = np.zeros_like(self.parameters)
        self.layers = self._as_layers(self.parameters)
        self.layer_gradients = self._as_layers(self.gradient)
        for number, (weight, bias) in enumerate(self.layers):
            n_in, n_out = weight.shape
            weight.T[:], bias[:] = initial_layer(
                n_in, n_out, init, seed, number
            )

    def _as_layers(self, vector: np.ndarray) -> list[Layer]:
        layers = []
        w, b = 0, self.weight_count  # where the next weight and bias start
        for n_in, n_out in pairwise(self.sizes):
            weight = vector[w : w + n_in * n_out].reshape(n_in, n_out)
            layers.append(Layer(weight, vector[b : b + n_out]))
            w, b = w + n_in * n_out, b + n_out
        return layers

    def forward(self, x: np.ndarray) -> Trace:
        """Send a batch, (batch, n_in), through every layer."""
        inputs: list[np.ndarray] = []
        sums: list[np.ndarray] = []
        for weight, bias in self.layers:
            if sums:
                x = self.activation.forward(sums[-1])
            z = x @ weight  # (batch, n_out)
            z += bias
            inputs.append(x)
            sums.append(z)
        return Trace(inputs, sums)

    def __call__(self, x: np.ndarray) -> np.ndarray:
        """The logits for a batch, (batch, n_out)."""
        return self.forward(x).logits

    def backward(self, trace: Trace, blame: np.ndarray) -> list[np.ndarray]:
        """Backpropagation: fill `gradient`, from the last layer to the first.

        `blame` is the gradient of the loss with respect to the logits.
        Returns the same for every layer's sums.
        """
        inputs, sums = trace
        blames = [blame]
        for n in reversed(range(len(self.layers))):
            weight_gradient, bias_gradient = self.layer_gradients[n]
            np.matmul(inputs[n].T, blame, out=weight_gradient)
            np.add.reduce(blame, axis=0, out=bias_gradient)
            if n > 0:
                blame = blame @ self.layers[n].weight.T  # (batch, n_in)
                blame *= self.activation.slope(sums[n - 1], inputs[n])
                blames.append(blame)
        return blames[::-1]
