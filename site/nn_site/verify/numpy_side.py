"""nn_core's half of the comparison.

This file also runs in Pyodide, alone, so it imports only nn_core and NumPy.
"""

import json
from pathlib import Path
from typing import Any

import numpy as np

from nn_core import Experiment, Run, load_data, load_weights
from nn_core.scores import all_logits
from nn_core.weights import state_dict

Tensors = dict[str, Any]


class Watched(Run):
    """A run that notes the logits, loss and gradients of its first step."""

    first: Tensors | None = None

    def step(self, x: np.ndarray, y: np.ndarray) -> np.ndarray:
        if self.first is not None:
            return super().step(x, y)
        net, price = self.network, 0.0
        if self.penalty.value:
            price = self.penalty.value(net.parameters[: net.weight_count])
        logits = super().step(x, y)
        price *= self.experiment.penalty_rate
        self.first = {
            "logits": logits,
            "loss": self.loss.mean(logits, y) + price,
        }
        for name, gradient in state_dict(net.layer_gradients).items():
            self.first[f"gradients/{name}"] = gradient
        return logits


def train(link: str, dtype: str, data: Path) -> Tensors:
    experiment = Experiment.from_link(link)
    run = Watched(experiment, load_data(experiment, data), getattr(np, dtype))
    history = [run.train_epoch() for _ in range(experiment.epochs)]
    weights = state_dict(run.network.layers)
    return {
        **(run.first or {}),
        **{f"weights/{name}": value for name, value in weights.items()},
        "printed losses": [(s.train_loss, s.test_loss) for s in history],
        "final accuracy": history[-1].quality,
    }


def classify(link: str, weights: Path, data: Path) -> Tensors:
    experiment = Experiment.from_link(link)
    network = load_weights(weights, experiment.activation)
    logits = all_logits(network, load_data(experiment, data)[1].x)
    return {"baked logits": logits, "baked answers": logits.argmax(axis=1)}


def work_through(folder: Path, engine: str) -> None:
    """Do the jobs in the folder's jobs.json, saving each one's tensors."""
    for n, job in enumerate(json.loads((folder / "jobs.json").read_text())):
        data = folder / job["data"]
        if "weights" in job:
            tensors = classify(job["link"], folder / job["weights"], data)
        else:
            tensors = train(job["link"], job["dtype"], data)
        np.savez(folder / f"{engine}-{n}.npz", **tensors)
