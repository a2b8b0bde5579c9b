"""A lab that trains: its settings are an Experiment, which has a script."""

import math
from typing import Any, ClassVar

from nn_browser.controls import control
from nn_browser.lab import Opening, Parts, RefusalError
from nn_browser.training import report
from nn_browser.training.curves import curves
from nn_browser.training.hints import HINTS
from nn_browser.training.speed import Speed
from nn_browser.training.track import Track
from nn_browser.training.trainer import Trainer
from nn_core import Examples, Experiment, Run, load_data
from nn_core.experiment import LABELS, RULES
from nn_core.settings import Rule, read

# What a run can take up as it goes. Any other setting starts it again.
MID_RUN = {"learning_rate", "epochs"}


class TrainingLab(Trainer):
    PRESET: ClassVar[Experiment]
    SPEED: ClassVar[float] = math.inf
    LABELS: ClassVar[dict[str, str]] = LABELS | {"speed": "Speed"}
    HINTS: ClassVar[dict[str, str]] = HINTS
    # Ways of looking, which never change the run: label, rule, default.
    VIEWS: ClassVar[dict[str, tuple[str, Rule, str]]] = {}
    BASIC: ClassVar[tuple[str, ...]] = ("train", "step", "reset")
    KEPT: ClassVar[tuple[str, ...]] = ("track", "rivals", "stop_at", "state")

    def __init__(self, opening: Opening) -> None:
        super().__init__(opening)
        self.experiment = self.first_experiment()
        self.restart()

    def defaults(self) -> dict[str, Any]:
        views = {key: view[2] for key, view in self.VIEWS.items()}
        return vars(self.PRESET) | {"speed": self.SPEED} | views

    def rules(self) -> dict[str, Rule]:
        rules = self.PRESET.rules | {"speed": Speed()}
        del rules["dataset"]
        return rules | {key: view[1] for key, view in self.VIEWS.items()}

    def label(self, key: str) -> str:
        return self.VIEWS[key][0] if key in self.VIEWS else self.LABELS[key]

    def first_experiment(self) -> Experiment:
        return Experiment(**{key: self.values[key] for key in RULES})

    def data(self) -> list[Examples] | None:
        """The experiment's examples, or None while they are not to hand."""
        return load_data(self.experiment)

    def restart(self) -> None:
        """Go back to epoch 0. If the lab was training, it carries on."""
        data = self.data()
        self.track = Track(Run(self.experiment, data)) if data else None
        self.stop_at = self.experiment.epochs
        if self.state in ("done", "diverged") or not (data or self.wants):
            self.state = "ready" if self.state != "loading" else self.state

    def resume(self, kept: dict[str, Any]) -> None:
        state = kept.pop("state")
        self.change(kept["values"])
        if not self.track or not kept["track"]:
            return  # there is no data
        data = self.track.run.train, self.track.run.test
        super().resume(kept)
        for track in self.tracks():
            track.run.train, track.run.test = data
        if state in ("done", "diverged"):
            self._stop_if_over()

    def on_reset(self) -> None:
        self.state, self.alerts, self.wants = "ready", [], []
        self.restart()

    def on_set(self, key: str, text: str) -> None:
        self.change({key: read(self.label(key), self.rules()[key], text)})

    def change(self, values: dict[str, Any]) -> None:
        """Take up new settings, or raise and leave everything as it was."""
        new = self.values | values
        changed = {key for key in RULES if new[key] != self.values[key]}
        self.experiment = Experiment(**{key: new[key] for key in RULES})
        self.values = new
        if not changed:
            return
        self.alerts = []
        track = self.track
        keep = track and (track.begun or self.rivals) and not track.diverged
        if track and keep and changed <= MID_RUN:
            self._follow(track, changed)
        else:
            self.restart()

    def _follow(self, track: Track, changed: set[str]) -> None:
        old = vars(track.run.experiment)
        for each in (track, *self.rivals):
            # A rival keeps the setting that it is there to differ in.
            has = vars(each.run.experiment)
            each.follow(
                {
                    key: self.values[key]
                    for key in changed
                    if has[key] == old[key]
                }
            )
        if "epochs" in changed:
            self.stop_at = max(self.experiment.epochs, self.epoch)
            if self.state == "running" and self.stop_at == self.epoch:
                self.state = "done"

    def keys_in_use(self) -> list[str]:
        used = self.experiment.rules
        return [key for key in self.rules() if key in used or key not in RULES]

    def link_keys(self) -> list[str]:
        usual = {k for k, v in self.VIEWS.items() if self.values[k] == v[2]}
        return [key for key in self.keys_in_use() if key not in usual]

    def setup(self) -> Parts:
        rules, hide = self.rules(), self.values["hide"]
        controls = {
            key: control(
                self.label(key),
                rules[key],
                self.values[key],
                self.HINTS.get(key, ""),
            )
            for key in self.control_keys()
            if key not in hide
        }
        note = report.replay_note(self.track) if self.track else ""
        altered = bool(self.track and self.track.altered)
        return super().setup() | {
            "controls": controls,
            "script": self.script(),
            "replay": {
                "note": note if altered or self.state != "running" else "",
                "altered": altered,
            },
        }

    def script(self) -> Parts:
        return report.script(self.experiment)

    def control_keys(self) -> list[str]:
        return self.keys_in_use()

    def tracks(self) -> list[Track]:
        """The runs whose curves are on show, this lab's own first."""
        return [self.track] if self.track else []

    def picture(self) -> Parts:
        if not self.track:
            return {"stats": [], "curves": None}
        kind = self.values.get("curve", "test")
        return {
            "stats": report.run_stats(self.track),
            "curves": curves(self.tracks(), kind),
        }

    def require_track(self) -> Track:
        if not self.track:
            raise RefusalError("There is no run yet.")
        return self.track
