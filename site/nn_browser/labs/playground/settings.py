"""The playground's settings: how links, buttons and clicks change them."""

from collections.abc import Mapping
from typing import Any, ClassVar

from nn_browser.controls import SWITCH
from nn_browser.lab import Opening, Parts, RefusalError
from nn_browser.labs.playground import tf_links
from nn_browser.labs.playground.pictures import feature_tiles
from nn_browser.labs.playground.scene import thumbnails
from nn_browser.training.files import WithFiles
from nn_core import Experiment, SettingError, presets
from nn_core.edits import edited_split
from nn_core.experiment import MOST_EDITS, MOST_LAYERS, RULES
from nn_core.points import FEATURE_LABELS
from nn_core.settings import Choice, Rule, read
from nn_core.shapes import SHAPES
from nn_core.sources import SOURCES

VIEWS: dict[str, tuple[str, Rule, str]] = {
    "test_points": ("Test points", SWITCH, "on"),
    "hard_edges": ("Hard edges", SWITCH, "off"),
    "curve": ("Compare", Choice({"test": "Test", "train": "Train"}), "test"),
}
NO_EDITS = {"added": (), "removed": ()}
NEW_LAYER = 4  # neurons


class PlaygroundSettings(WithFiles):
    PRESET = presets.PLAYGROUND
    SPEED = 60
    VIEWS = VIEWS
    KEPT: ClassVar[tuple[str, ...]] = ("added_to",)
    BASIC = (*WithFiles.BASIC, *FEATURE_LABELS, "problem")
    OPTIONAL: ClassVar[tuple[str, ...]] = (
        *PRESET.rules,
        *VIEWS,
        *("speed", "points", "table", "network", "curves", "compare"),
        *("figures", "confusion"),
        *("notes", "layers", "investigations", "files", "script"),
    )

    def __init__(self, opening: Opening) -> None:
        # By data set: the points that were put in it by hand.
        self.added_to: dict[str, tuple[Any, ...]] = {}
        super().__init__(opening)
        if tf_links.translate(opening.hash):
            self.alerts.append(tf_links.NOTICE)

    def rules(self) -> dict[str, Rule]:
        datasets = {name: SOURCES[name] for name in (*SHAPES, "table")}
        return {
            "dataset": Choice.of(datasets),
            **super().rules(),
            **{key: RULES[key] for key in NO_EDITS},
        }

    def texts(self, opening: Opening) -> list[Mapping[str, str]]:
        preset, query = super().texts(opening)
        return [preset, tf_links.translate(opening.hash), query]

    def first_experiment(self) -> Experiment:
        try:
            return super().first_experiment()
        except SettingError as error:  # only edits depend on other settings
            self.alerts.append(f"{error} Using the points as they come.")
            self.values |= NO_EDITS
            return super().first_experiment()

    def control_keys(self) -> list[str]:
        return [key for key in self.keys_in_use() if key not in NO_EDITS]

    def change(self, values: dict[str, Any]) -> None:
        new = self.values | values
        # Edits belong to the points that they were made on.
        if new["dataset"] != self.values["dataset"]:
            self.added_to[self.values["dataset"]] = self.values["added"]
            added = self.added_to.get(new["dataset"], ())
            values = NO_EDITS | {"added": added} | values
        elif any(new[key] != self.values[key] for key in ("samples", "seed")):
            values = {"removed": ()} | values
        super().change(values)

    def on_feature(self, name: str) -> None:
        """Turn a feature on or off."""
        chosen = set(self.experiment.features) ^ {name}
        if not chosen:
            raise RefusalError("The net needs at least one feature.")
        self.change(
            {"features": tuple(f for f in FEATURE_LABELS if f in chosen)}
        )

    def on_neurons(self, layer: int, by: int) -> None:
        widths = list(self.experiment.hidden)
        if layer < len(widths):
            widths[layer] += by
            self.change({"hidden": tuple(filter(None, widths))})

    def on_layers(self, by: int) -> None:
        hidden = self.experiment.hidden
        self.change(
            {"hidden": (*hidden, NEW_LAYER) if by > 0 else hidden[:-1]}
        )

    def _room_in(self, edits: tuple[Any, ...]) -> None:
        if len(edits) >= MOST_EDITS:
            raise RefusalError(
                f"A link can hold {MOST_EDITS} added and {MOST_EDITS} removed "
                "points. For more, load a table."
            )

    def on_add_point(self, x: float, y: float, answer: str) -> None:
        added = self.experiment.added
        self._room_in(added)
        point = read("added", RULES["added"], f"{x:.2f}:{y:.2f}:{answer}")
        self.change({"added": added + point})

    def on_remove_point(self, index: int) -> None:
        """`index` counts the points on show: training first, then test."""
        e = self.experiment
        how = e.samples, e.train_fraction, e.seed, e.added, e.removed
        rows = [int(row) for part in edited_split(*how) for row in part]
        if index >= len(rows):
            return
        if (n := rows[index] - e.samples) >= 0:
            self.change({"added": e.added[:n] + e.added[n + 1 :]})
        else:
            self._room_in(e.removed)
            self.change({"removed": (*e.removed, rows[index])})

    def on_restore_points(self) -> None:
        self.change(dict(NO_EDITS))

    def setup(self) -> Parts:
        e, hide = self.experiment, self.values["hide"]
        on_plane = e.dataset in SHAPES
        datasets = [
            button
            for button in thumbnails()
            if "problem" not in hide
            or bool(button["classes"]) == bool(e.task.classes)
        ]
        features = [
            {
                "name": name,
                "label": label,
                "on": name in e.features,
                "tile": tile,
            }
            for (name, label), tile in zip(
                FEATURE_LABELS.items(), feature_tiles(), strict=True
            )
            if name not in hide and "features" not in hide
        ]
        return super().setup() | {
            "datasets": datasets,
            "design": {
                "features": features if on_plane else [],
                "inputs": e.features if on_plane else [],
                "canAddLayer": len(e.hidden) < MOST_LAYERS,
                "canGrow": [width < e.source.widest for width in e.hidden],
            },
            "edits": {
                "allowed": on_plane and "points" not in hide,
                "count": len(e.added) + len(e.removed),
                "answers": [
                    (str(n), f"Class {n}") for n in range(e.task.classes)
                ]
                or [(str(n), f"Value {n}") for n in (1, 0.5, 0, -0.5, -1)],
            },
        }
