"""The experiment that each lab opens with."""

from dataclasses import replace

from nn_core.experiment import Experiment

PLAYGROUND = Experiment()

DIGITS = Experiment(
    dataset="mnist",
    hidden=(500,),
    activation="relu",
    learning_rate=0.001,
    batch_size=100,
    epochs=5,
)

# The net behind the drawing pad.
DIGITS_AUGMENTED = replace(
    DIGITS,
    learning_rate=0.003,
    batch_size=200,
    epochs=120,
    schedule="cosine",
    augment="strokes",
    validation=5000,
)

COLORS = Experiment(
    dataset="colors",
    samples=5000,
    train_fraction=0.8,
    hidden=(64, 32, 16),
    activation="relu",
    learning_rate=0.01,
    batch_size=100,
    epochs=40,
    schedule="cosine",
)
