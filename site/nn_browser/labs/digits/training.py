"""The reader's own net: getting MNIST when it is needed, and training."""

from dataclasses import replace
from typing import ClassVar

import numpy as np

from nn_browser.lab import Opening, Parts, RefusalError
from nn_browser.labs.digits.track import ImageRun, ImageTrack
from nn_browser.training.files import WithFiles
from nn_core import Examples, Experiment, Network, presets
from nn_core.mnist import MNIST_FILES, unpack_mnist

TRAIN_FILES, TEST_FILES = [*MNIST_FILES][:2], [*MNIST_FILES][2:]
LOADED = "Weights were loaded from a file"
NEARLY = (
    "The same data, first weights and steps. Rounding adds up over thousands "
    "of steps, so expect figures close to the page's rather than equal."
)


class DigitsTraining(WithFiles):
    PRESET = presets.DIGITS
    HINTS: ClassVar[dict[str, str]] = WithFiles.HINTS | {
        "hidden": "Neurons in each hidden layer, such as 128,64, or none.",
        "seed": "Picks the first weights and the order of the batches.",
        "augment": "Alters each training image afresh every time it is used.",
        "validation": "Training images to keep back, to compare settings on.",
    }
    track: ImageTrack | None

    def __init__(self, opening: Opening) -> None:
        self.mnist: dict[str, np.ndarray] = {}  # the files that have arrived
        super().__init__(opening)
        self._ask()

    def shows(self, name: str) -> bool:
        return name not in self.values["hide"]

    def missing(self) -> list[str]:
        """The files without which the lab is still loading."""
        needed = self.shows("training") or self.shows("tests")
        return [n for n in TEST_FILES if needed and n not in self.mnist]

    def _ask(self) -> None:
        self.wants = self.missing()
        if self.state == "running":
            self.wants += [n for n in TRAIN_FILES if n not in self.mnist]
        elif self.wants or self.state == "loading":
            self.state = "loading" if self.wants else "ready"

    def examples(self, files: list[str]) -> Examples | None:
        arrived = [self.mnist[name] for name in files if name in self.mnist]
        return Examples(*arrived) if len(arrived) == len(files) else None

    def unpack(self, name: str, file: bytes) -> None:
        self.mnist[name] = unpack_mnist(name, file)
        if self.examples(TEST_FILES if name in TEST_FILES else TRAIN_FILES):
            old = self.track
            loaded = old.run.network if old and old.altered else None
            self.track = self._track(self.experiment, loaded)

    def on_receive(self, name: str, file: bytes) -> None:
        try:
            self.unpack(name, file)
        except OSError:
            self._give_up()
            raise RefusalError(f"{name} arrived damaged. Try again.") from None
        self._ask()

    def on_missed(self, name: str) -> None:
        try:
            super().on_missed(name)
        finally:
            self._give_up()

    def _give_up(self) -> None:
        self.state, self.wants = "failed" if self.missing() else "ready", []

    def _track(
        self, experiment: Experiment, loaded: Network | None = None
    ) -> ImageTrack | None:
        train, test = self.examples(TRAIN_FILES), self.examples(TEST_FILES)
        if not test or not self.shows("training"):
            return None
        if not train:  # until Train is pressed, the net is only scored
            train = Examples(test.x[:0], test.y[:0])
            experiment = replace(experiment, validation=0)
        run = ImageRun(experiment, [train, test])
        if loaded:
            run.network.parameters[:] = loaded.parameters
        track = ImageTrack(run)
        track.altered = LOADED if loaded else ""
        return track

    def restart(self) -> None:
        self._begin(self._track(self.experiment))

    def _begin(self, track: ImageTrack | None) -> None:
        self.track, self.stop_at = track, self.experiment.epochs
        if self.state in ("done", "diverged"):
            self.state = "ready"
        self._ask()

    def prepare(self) -> None:
        """Train may be pressed while the test images are on their way."""

    def _start(self, stop_at: int) -> None:
        super()._start(stop_at)
        self.alerts = []
        self._ask()

    def on_pause(self) -> None:
        super().on_pause()
        self._ask()

    def setup(self) -> Parts:
        parts = super().setup()
        parts["replay"]["note"] = parts["replay"]["note"] or NEARLY
        return parts

    def on_load_weights(self, file: bytes) -> None:
        loaded, experiment = self.read_weights(file)
        track = self._track(experiment, loaded)
        if not track or track.scores.diverged:
            raise RefusalError("These weights are too large to compute with.")
        self.experiment, self.values["hidden"] = experiment, experiment.hidden
        self.state, self.alerts = "ready", []
        self._begin(track)
