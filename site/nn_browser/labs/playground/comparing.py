"""Comparing runs: pinning them, and racing one setting's every value."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any, ClassVar

from nn_browser.lab import Opening, Parts, RefusalError
from nn_browser.labs.playground.settings import PlaygroundSettings
from nn_browser.training.track import Track
from nn_core import ACTIVATIONS, OPTIMIZERS, Run

RACES = {"optimizer": list(OPTIMIZERS), "activation": list(ACTIVATIONS)}
MOST_PINS = 9


class Comparing(PlaygroundSettings):
    KEPT: ClassVar[tuple[str, ...]] = ("pins",)

    def __init__(self, opening: Opening) -> None:
        self.pins: list[Track] = []
        super().__init__(opening)

    def tracks(self) -> list[Track]:
        return [*super().tracks(), *self.rivals, *self.pins]

    def restart(self) -> None:
        self.rivals = []
        super().restart()

    def on_reset(self) -> None:
        """A race goes back to its start, with all of its runners."""
        self.line_up([vars(rival.run.experiment) for rival in self.rivals])

    def on_pin(self) -> None:
        """Keep these runs' curves, and start again from epoch 0."""
        track = self.require_track()
        if not track.epoch and not track.diverged:
            raise RefusalError("Train first: there is no curve to pin yet.")
        if len(self.tracks()) > MOST_PINS:
            raise RefusalError(f"Up to {MOST_PINS} runs can be pinned.")
        self.pins += [track, *self.rivals]
        self.line_up([])

    def on_unpin(self) -> None:
        self.pins, self.rivals = [], []

    def line_up(self, others: Iterable[dict[str, Any]]) -> None:
        """Start again, beside runs that differ in these settings."""
        super().on_reset()
        for settings in others:
            run = self.require_track().run
            e = replace(self.experiment, **settings)
            self.rivals.append(Track(Run(e, [run.train, run.test])))

    def on_race(self, key: str) -> None:
        """Train with every value of a setting at once, from the same seed."""
        self.line_up({key: v} for v in RACES[key] if v != self.values[key])
        self.on_train()

    def setup(self) -> Parts:
        return super().setup() | {"compared": len(self.tracks()) > 1}
