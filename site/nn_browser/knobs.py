"""A small lab for a lesson: a few knobs, and a picture that follows them."""

from typing import Any, ClassVar, NamedTuple

import numpy as np

from nn_browser.controls import control
from nn_browser.lab import Lab, Parts
from nn_core.settings import Number, Rule, read


class Knob(NamedTuple):
    label: str
    rule: Rule
    default: Any
    step: float = 0  # with one, a number gets a slider that moves by it


class KnobLab(Lab):
    KNOBS: ClassVar[dict[str, Knob]]

    def defaults(self) -> dict[str, Any]:
        return {key: knob.default for key, knob in self.KNOBS.items()}

    def rules(self) -> dict[str, Rule]:
        return {key: knob.rule for key, knob in self.KNOBS.items()}

    def on_set(self, key: str, text: str) -> None:
        knob = self.KNOBS[key]
        self.values[key] = read(knob.label, knob.rule, text)
        self.alerts = []

    def setup(self) -> Parts:
        controls = {}
        for key, (label, rule, _, step) in self.KNOBS.items():
            if key not in self.values["hide"]:
                controls[key] = control(label, rule, self.values[key])
                if step and isinstance(rule, Number):
                    limits = {"min": rule.low, "max": rule.high, "step": step}
                    controls[key] |= {"kind": "slider", **limits}
        return super().setup() | {"controls": controls}


def line(label: str, colour: int, x: np.ndarray, y: np.ndarray) -> Parts:
    """A line on a graph. It may run off the edge, but not to infinity."""
    points = np.clip(np.nan_to_num(np.column_stack([x, y])), -1e4, 1e4)
    return {"label": label, "colour": colour, "points": points}
