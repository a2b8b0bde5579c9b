"""Every data set that an experiment can name, and how to load it.

A loader's parameters are named after the settings that it needs, so the
page and the PyTorch script both know from its signature what to pass.
`data` is the one exception: the file or folder to read.
"""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from nn_core.colors import color_data
from nn_core.examples import Examples
from nn_core.mnist import mnist_data
from nn_core.points import point_data
from nn_core.shapes import SHAPES
from nn_core.table import table_data
from nn_core.tasks import Task

if TYPE_CHECKING:
    from nn_core.experiment import Experiment


class Source(NamedTuple):
    """An entry of `SOURCES`: a data set's task, and how to load it."""

    label: str
    task: Task
    load: Callable[..., list[Examples]]
    widest: int = 32  # the most neurons in a hidden layer
    # Scoring a large training set after each epoch takes too long, so its
    # loss is the mean over that epoch's batches.
    large: bool = False
    takes: tuple[str, ...] = ()  # settings applied to the data once loaded

    @property
    def needs(self) -> tuple[str, ...]:
        """The names of the settings that `load` takes."""
        code = self.load.__code__
        return code.co_varnames[: code.co_argcount]


SOURCES = {
    **{
        name: Source(shape.label, Task.of(shape.classes), point_data)
        for name, shape in SHAPES.items()
    },
    "colors": Source("Text colour", Task(2, 2), color_data, widest=128),
    "mnist": Source(
        "MNIST",
        Task.of(10),
        mnist_data,
        widest=1024,
        large=True,
        takes=("augment", "validation"),
    ),
    "table": Source("Your table", Task.of(0), table_data),
}


def load_data(
    experiment: "Experiment", data: str | Path | None = None
) -> list[Examples]:
    """An experiment's training examples and test examples."""
    source = experiment.source
    if data is None and "data" in source.needs:
        raise ValueError(f"{source.label} is read from disk: say where it is.")
    known = vars(experiment) | {"data": Path(data or "")}
    return source.load(*(known[name] for name in source.needs))
