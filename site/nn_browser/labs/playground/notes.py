"""The "what is happening" text, which follows the settings and the run."""

import numpy as np

from nn_browser.labs.playground.scene import Scene
from nn_browser.training.track import Track
from nn_core import ACTIVATIONS, OPTIMIZERS
from nn_core.penalties import PENALTIES

CURVED = {"x2", "y2", "xy", "sin_x", "sin_y"}


def _about(function: object) -> str:
    """The first line of its docstring, to follow a colon."""
    line = (function.__doc__ or "").splitlines()[0]
    return line[:1].lower() + line[1:]


def _listed(names: list[str]) -> str:
    if len(names) > 7:
        return f"{len(names)} inputs"
    return " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))


def _model(track: Track, scene: Scene) -> str:
    e = track.run.experiment
    goal = "its class" if scene.classes else "a number"
    text = f"From a point's {_listed(scene.inputs)}, the net finds {goal}. "
    if not e.hidden or e.activation == "linear":
        why = "linear activation" if e.hidden else "no hidden layer"
        text += f"With {why}, it can only take a weighted sum of them, so "
        if "features" in e.rules and CURVED & set(e.features):
            return text + "any curve has to come from the features."
        return text + "it cannot bend."
    activation = ACTIVATIONS[e.activation]
    return text + (
        "Each hidden neuron adds up its weighted inputs and applies "
        f"{activation.label}: {_about(activation.forward)}"
    )


def _method(track: Track) -> str:
    e, count = track.run.experiment, len(track.run.train.y)
    optimizer, penalty = OPTIMIZERS[e.optimizer], PENALTIES[e.penalty]
    steps = -(-count // e.batch_size)
    text = (
        f"An epoch is {steps:,} step{'s' * (steps > 1)} of {optimizer.label} "
        f"over {count:,} training points: {_about(optimizer.update)}"
    )
    if penalty.value and e.penalty_rate:
        text += f" The {penalty.label} penalty is on: {_about(penalty.value)}"
    return text


def _commonest_share(track: Track) -> float:
    """Of the test points, or 0 where the answer is a number."""
    if not track.run.task.classes:
        return 0
    y = track.run.test.y
    return int(np.bincount(y.astype(int)).max()) / len(y)


def _progress(track: Track) -> str:
    e, (epoch, train, test, quality) = track.run.experiment, track.scores
    if track.diverged:
        return "The steps were so large that the numbers blew up."
    if e.init == "zeros" and e.hidden and not track.altered:
        return (
            "All weights start at zero, so the neurons of a layer get the "
            "same gradient and can never become different."
        )
    if epoch == 0:
        return "Press Train, then point at any dot, neuron or weight."
    half_way = track.losses[epoch // 2 * 2 : epoch // 2 * 2 + 2]
    if epoch >= 20 and test > 1.5 * train + 0.05 and test > half_way[1]:
        return (
            "Test loss is well above train loss, and rising. The net is "
            "overfitting: learning its training points, not the pattern."
        )
    if quality >= 0.97 and quality <= _commonest_share(track):
        return (
            "Test accuracy is high, but always naming the commonest class "
            "would do as well. Look at the confusion matrix."
        )
    if quality >= 0.97:
        return "The net does well on test points, which it never trained on."
    if epoch >= 20 and train > 0.97 * half_way[0]:
        return (
            "The train loss has stopped falling. The net may be too simple, "
            "the data too noisy, or the learning rate a poor fit."
        )
    if train < track.losses[0]:
        return "The train loss has fallen: the net is learning."
    return "The train loss is no lower than at the start, so far."


def notes(track: Track, scene: Scene) -> list[str]:
    return [_progress(track), _model(track, scene), _method(track)]
