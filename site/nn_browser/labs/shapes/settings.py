"""What a link to this lab can say."""

import re
from typing import Any, NamedTuple

from nn_browser.controls import SWITCH
from nn_browser.labs.shapes.blocks import MOST_SHOWN
from nn_browser.labs.shapes.derive import STEPS
from nn_browser.labs.shapes.layouts import LAYOUTS
from nn_browser.labs.shapes.worked import Design
from nn_core.experiment import RULES
from nn_core.settings import Choice, Many, Number, Rule

MOST_LAYERS = 8
PUZZLES = 1_000_000
VIEWS = {"forward": "Forward", "backward": "Backward", "derive": "Derive"}


class Widths(Many):
    """Also read as people write a net: 4-6-6-2, or 4 → 6 → 6 → 2."""

    usual = ((2, 1), (2, 3, 1), Design().sizes, (8, 8, 8), (784, 500, 10))

    def read(self, text: str) -> tuple[Any, ...]:
        return super().read(re.sub(r"(?<=\d)( *[-–→] *| +)(?=\d)", ",", text))


class Setting(NamedTuple):
    rule: Rule
    default: Any
    label: str = ""  # empty where it has no form control
    hint: str = ""


def _count(stop: int) -> Number:
    return Number(0, stop - 1, whole=True)


SETTINGS = {
    "batch_size": Setting(
        Number(1, 256, whole=True, usual=(1, 2, 3, 4, 5, 8, 32, 100)),
        Design().batch_size,
        "Batch size",
        "How many examples go through the net together.",
    ),
    "sizes": Setting(
        Widths(Number(1, 1024, whole=True), 2, MOST_LAYERS + 1),
        Design().sizes,
        "Layer widths",
        "The number of features, then the neurons in each layer.",
    ),
    "activation": Setting(
        RULES["activation"],
        Design().activation,
        "Activation",
        "It acts on each cell alone, so it never changes a shape.",
    ),
    "seed": Setting(
        RULES["seed"], Design().seed, "Seed", "Picks the random numbers."
    ),
    "layout": Setting(Choice.of(LAYOUTS), "columns", "Layout"),
    "view": Setting(Choice(VIEWS), "forward", "View"),
    "broadcast": Setting(SWITCH, "on", "Show broadcasting"),
    # Which product, then the row and column as drawn with features as columns.
    "product": Setting(_count(3 * MOST_LAYERS), 0),
    "cell": Setting(Many(_count(MOST_SHOWN), 2, 2), (0, 0)),
    "step": Setting(_count(len(STEPS)), 0),
    "puzzle": Setting(_count(PUZZLES), 0),
}
