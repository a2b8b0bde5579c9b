"""Goals: what an investigation asks for, in a form that the page can check."""

import functools
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from nn_browser.training.track import Track
from nn_core import Experiment, pytorch_script


class Goal(NamedTuple):
    text: str
    # Given the runs on show, the lab's own first.
    met: Callable[[Sequence[Track]], bool]


def _has(track: Track, settings: dict[str, Any]) -> bool:
    e = track.run.experiment
    return not track.altered and settings.items() <= vars(e).items()


def _finished(track: Track) -> bool:
    return track.diverged or track.epoch >= track.run.experiment.epochs


def tried(text: str, **settings: Any) -> Goal:
    """The lab's own run has these settings, and went to its end."""
    return Goal(text, lambda t: _has(t[0], settings) and _finished(t[0]))


def compared(text: str, key: str, *values: Any) -> Goal:
    """There is a finished run, raced or pinned, for each of these values."""
    return Goal(
        text,
        lambda tracks: all(
            any(_has(t, {key: value}) and _finished(t) for t in tracks)
            for value in values
        ),
    )


def reached(text: str, accuracy: float, neurons: int, **settings: Any) -> Goal:
    """That test accuracy, with no more than that many hidden neurons."""

    def met(tracks: Sequence[Track]) -> bool:
        track = tracks[0]
        return (
            _has(track, settings)
            and sum(track.run.experiment.hidden) <= neurons
            and track.scores.quality >= accuracy
        )

    return Goal(text, met)


def parted(text: str) -> Goal:
    """The test loss is twice the train loss, and well up from its lowest."""

    def met(tracks: Sequence[Track]) -> bool:
        _, train, test, _ = tracks[0].scores
        lowest = float(tracks[0].history[:, 1].min())
        return test > 2 * train and test > 1.5 * lowest

    return Goal(text, met)


class Written:
    """The script has the line that this setting gives it."""

    def __init__(self, **setting: Any) -> None:
        self.setting = setting

    @functools.cached_property
    def text(self) -> str:
        (key,) = self.setting
        lines = pytorch_script(Experiment(**self.setting)).splitlines()
        return next(it for it in lines if it.startswith(f"{key.upper()} ="))

    def met(self, tracks: Sequence[Track]) -> bool:
        return _has(tracks[0], self.setting)
