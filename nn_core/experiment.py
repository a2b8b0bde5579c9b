"""An experiment: everything that decides how a training run goes.

The page's controls, its link, the run itself and the PyTorch script are
all made from this one description.
"""

from dataclasses import dataclass, field, fields
from typing import Any

from nn_core.activations import ACTIVATIONS
from nn_core.augment import AUGMENTS
from nn_core.colors import labelled_color_data
from nn_core.edits import edited_point_data, edited_split
from nn_core.initializers import INITS
from nn_core.link import link_texts, write_link
from nn_core.optimizers import OPTIMIZERS
from nn_core.penalties import PENALTIES
from nn_core.points import EDGE, FEATURE_LABELS
from nn_core.schedules import SCHEDULES
from nn_core.settings import (
    Choice,
    Many,
    Number,
    Rule,
    SettingError,
    read,
    require,
)
from nn_core.shapes import SHAPES
from nn_core.sources import SOURCES, Source
from nn_core.tasks import Task

MOST_LAYERS = 8
MOST_SAMPLES = 20_000
MOST_EDITS = 300  # keeps a link under the 8 KB that servers accept
RATES = (0.0001, 0.0003, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3, 10)


def setting(default: Any, label: str, rule: Rule, data: bool = False) -> Any:
    """A field with its limits. A `data` setting suits only some data sets."""
    about = {"label": label, "rule": rule, "data": data}
    return field(default=default, metadata=about)


def _whole(low: int, high: int, *usual: int) -> Number:
    return Number(low, high, whole=True, usual=usual)


def _layers(widest: int) -> Many:
    return Many(_whole(1, widest), 0, MOST_LAYERS)


@dataclass(frozen=True)
class Experiment:
    """The settings of one run. A value out of bounds raises SettingError."""

    dataset: str = setting("circle", "Data set", Choice.of(SOURCES))
    samples: int = setting(
        500,
        "Samples",
        _whole(10, MOST_SAMPLES, 20, 50, 100, 200, 500, 1000, 2000, 5000),
        data=True,
    )
    noise: float = setting(0.0, "Noise", Number(0, 1), data=True)
    train_fraction: float = setting(
        0.7, "Train fraction", Number(0.1, 0.9), data=True
    )
    features: tuple[str, ...] = setting(
        ("x", "y"),
        "Features",
        Many(Choice(FEATURE_LABELS), 1, len(FEATURE_LABELS), distinct=True),
        data=True,
    )
    hidden: tuple[int, ...] = setting((4, 2), "Hidden", _layers(32))
    activation: str = setting("sigmoid", "Activation", Choice.of(ACTIVATIONS))
    init: str = setting("torch", "Init", Choice(INITS))
    optimizer: str = setting("adam", "Optimiser", Choice.of(OPTIMIZERS))
    learning_rate: float = setting(
        0.03, "Learning rate", Number(0.000001, 100, usual=RATES)
    )
    batch_size: int = setting(
        10, "Batch size", _whole(1, 10_000, 1, 5, 10, 30, 100, 300, 1000)
    )
    epochs: int = setting(
        300, "Epochs", _whole(1, 1_000_000, 1, 5, 20, 100, 300, 1000, 5000)
    )
    schedule: str = setting("constant", "Schedule", Choice.of(SCHEDULES))
    penalty: str = setting("none", "Penalty", Choice.of(PENALTIES))
    penalty_rate: float = setting(
        0.001, "Penalty rate", Number(0, 10, usual=(0, *RATES))
    )
    seed: int = setting(0, "Seed", _whole(0, 2**32 - 1))
    augment: str = setting("none", "Augmentation", Choice(AUGMENTS), data=True)
    # Training images kept back, and scored in place of the test set.
    validation: int = setting(
        0,
        "Validation images",
        _whole(0, 50_000, 0, 1000, 5000, 10_000),
        data=True,
    )
    # Points put in by hand, each (x, y, answer), and rows taken out.
    added: tuple[tuple[float, ...], ...] = setting(
        (),
        "Added points",
        Many(Many(Number(-EDGE, EDGE), 3, 3, separator=":"), 0, MOST_EDITS),
        data=True,
    )
    removed: tuple[int, ...] = setting(
        (),
        "Removed points",
        Many(_whole(0, MOST_SAMPLES), 0, MOST_EDITS, distinct=True),
        data=True,
    )
    # Colours judged by eye, each (red, green, blue, answer).
    labelled: tuple[tuple[int, ...], ...] = setting(
        (),
        "Labelled colours",
        Many(Many(_whole(0, 255), 4, 4, separator=":"), 0, MOST_EDITS),
        data=True,
    )
    # In a table's target column; 0 where that holds a number.
    classes: int = setting(0, "Classes", _whole(0, 10), data=True)

    def __post_init__(self) -> None:
        require("dataset", RULES["dataset"], self.dataset)
        for key, rule in _rules(self.source).items():
            plain = require(key, rule, getattr(self, key))
            object.__setattr__(self, key, plain)
        if self.classes == 1:
            raise SettingError("classes must be 0 or from 2 to 10, not 1.")
        if any(color[3] > 1 for color in self.labelled):
            raise SettingError("labelled colours must each end in 0 or 1.")
        if self.added or self.removed:
            self._check_edits()

    def _check_edits(self) -> None:
        classes = range(self.task.classes)
        if classes and any(point[2] not in classes for point in self.added):
            raise SettingError(
                f"added points must have a class from 0 to {classes[-1]}."
            )
        how = self.samples, self.train_fraction, self.seed
        if not all(map(len, edited_split(*how, self.added, self.removed))):
            raise SettingError(
                "removed must leave one training point and one test point."
            )

    @property
    def source(self) -> Source:
        """Where the examples come from."""
        source = SOURCES[self.dataset]
        if self.dataset in SHAPES and (self.added or self.removed):
            return source._replace(load=edited_point_data)
        if self.dataset == "colors" and self.labelled:
            return source._replace(load=labelled_color_data)
        if "classes" in source.needs:
            return source._replace(task=Task.of(self.classes))
        return source

    @property
    def task(self) -> Task:
        """What the net is asked: for a class, or for a number."""
        return self.source.task

    @property
    def rules(self) -> dict[str, Rule]:
        """The limits of each setting that has an effect on this data set."""
        unused = DATA_SETTINGS.difference(self.source.needs, self.source.takes)
        rules = _rules(self.source)
        return {key: rules[key] for key in rules if key not in unused}

    def uses(self, key: str) -> bool:
        """Whether `augment` or `validation` applies, and is switched on."""
        is_on = getattr(self, key) != getattr(Experiment, key)
        return is_on and key in self.source.takes

    def to_link(self) -> str:
        """The experiment as a query string."""
        return write_link(vars(self), self.rules)

    @classmethod
    def from_link(cls, link: str) -> "Experiment":
        """The experiment in a link. What it leaves out gets its default."""
        texts = link_texts(link)
        name = read(
            "dataset", RULES["dataset"], texts.get("dataset", cls.dataset)
        )
        rules = _rules(SOURCES[name])
        given = [key for key in rules if key in texts]
        return cls(**{key: read(key, rules[key], texts[key]) for key in given})


def _rules(source: Source) -> dict[str, Rule]:
    return RULES | {"hidden": _layers(source.widest)}


RULES: dict[str, Rule] = {
    f.name: f.metadata["rule"] for f in fields(Experiment)
}
LABELS: dict[str, str] = {
    f.name: f.metadata["label"] for f in fields(Experiment)
}
DATA_SETTINGS = {f.name for f in fields(Experiment) if f.metadata["data"]}
