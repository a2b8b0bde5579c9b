"""The reader's own labels, and whether the net learns from them or the rule.

Labels in use are the experiment's `labelled`. While the rule teaches, they
wait in `set_aside`, so the link keeps them and still describes the run.
"""

from typing import Any

import numpy as np

from nn_browser.controls import control
from nn_browser.lab import Parts, RefusalError
from nn_browser.labs.colors.swatches import (
    HEX,
    Color,
    lean_to_white,
    to_label,
)
from nn_browser.training.files import WithFiles
from nn_core import Experiment, presets
from nn_core.experiment import MOST_EDITS, RULES
from nn_core.settings import Choice, Rule, read

STORES = ("set_aside", "labelled")
TEACHER = Choice({"rule": "The rule", "reader": "My labels"})
# An epoch over a few labels is a single step, so it takes many more of them.
BY_EYE = {"epochs": 200, "speed": 60}


class Teaching(WithFiles):
    PRESET = presets.COLORS
    SPEED = 12

    def defaults(self) -> dict[str, Any]:
        return super().defaults() | {"set_aside": ()}

    def rules(self) -> dict[str, Rule]:
        return super().rules() | dict.fromkeys(STORES, RULES["labelled"])

    def first_experiment(self) -> Experiment:
        for key in STORES:
            sound = tuple(each for each in self.values[key] if each[3] <= 1)
            if sound != self.values[key]:
                self.values[key] = sound
                self.alerts.append(
                    f"Each colour in {key} must end in 0 (black text) or 1 "
                    "(white). Using only those that do."
                )
        return super().first_experiment()

    def link_keys(self) -> list[str]:
        keys = super().link_keys()
        return [key for key in keys if key not in STORES or self.values[key]]

    def control_keys(self) -> list[str]:
        return [key for key in self.rules() if key not in STORES]

    @property
    def by_eye(self) -> bool:
        return bool(self.experiment.labelled)

    @property
    def labels(self) -> dict[Color, int]:
        stored = (each for key in STORES for each in self.values[key])
        return {each[:3]: each[3] for each in stored}

    def _store(self, labels: dict[Color, int], in_use: bool) -> None:
        if len(labels) > MOST_EDITS:
            raise RefusalError(f"A link can hold {MOST_EDITS} labels.")
        rows = tuple((*color, answer) for color, answer in labels.items())
        values = dict.fromkeys(STORES, ()) | {STORES[in_use]: rows}
        self.change(values | self._recipe(in_use and bool(rows)))
        self.alerts = []

    def _recipe(self, by_eye: bool) -> dict[str, Any]:
        """What a new teacher changes: only settings left at their default."""
        if by_eye == self.by_eye:
            return {}
        usual = self.defaults()
        old, new = (usual, BY_EYE) if by_eye else (BY_EYE, usual)
        return {k: new[k] for k in BY_EYE if self.values[k] == old[k]}

    def on_set(self, key: str, text: str) -> None:
        if key != "teacher":
            return super().on_set(key, text)
        by_eye = read("Learn from", TEACHER, text) == "reader"
        if by_eye and not self.labels:
            raise RefusalError(
                "There are no labels to learn from yet. Choose black or "
                "white text for a few colours first."
            )
        return self._store(self.labels, by_eye)

    def on_label(self, color: str, answer: int) -> None:
        label = {read("Colour", HEX, color): answer}
        self._store(self.labels | label, self.by_eye)

    def on_undo_label(self) -> None:
        self._store(dict(list(self.labels.items())[:-1]), self.by_eye)

    def setup(self) -> Parts:
        parts, labels = super().setup(), self.labels
        parts["controls"]["teacher"] = control(
            "Learn from",
            TEACHER,
            "reader" if self.by_eye else "rule",
            "Whose answers the net trains on. Your labels are always kept.",
        )
        ruled = lean_to_white(np.array(list(labels)).reshape(-1, 3)) > 0
        chips = [
            {"color": HEX.write(color), "answer": answer, "rule": int(rule)}
            for (color, answer), rule in zip(
                labels.items(), ruled, strict=True
            )
        ]
        asking = next(c for c in to_label() if c not in labels)
        same = sum(chip["answer"] == chip["rule"] for chip in chips)
        return parts | {
            "labels": {
                "asking": HEX.write(asking),
                "chips": chips,
                "note": f"You and the rule agree on {same} of {len(chips)}."
                if chips
                else "Twenty or so are enough to start with.",
            }
        }
