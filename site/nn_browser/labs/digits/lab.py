"""What the digits page shows. Costly parts are made only when they change."""

from collections.abc import Sequence
from time import perf_counter
from typing import Any, ClassVar

import numpy as np

from nn_browser.lab import Opening, Parts
from nn_browser.labs.digits import galleries
from nn_browser.labs.digits.drawing import BAKED, VIEWS, Drawing
from nn_browser.labs.digits.figures import own_stats, standing
from nn_browser.labs.digits.memo import Make, Memo
from nn_browser.labs.digits.reading import reading
from nn_browser.labs.digits.track import ImageTrack
from nn_browser.labs.digits.training import TEST_FILES
from nn_browser.training import report
from nn_core.scores import all_logits

# Seconds between redraws in training, which would be slowed by more.
CURVES, PICTURES = 0.05, 0.4
DIGITS = list("0123456789")


class Digits(Drawing):
    OPTIONAL: ClassVar[tuple[str, ...]] = (
        *("pad", "photo", "tests", *VIEWS),
        *("training", "curves", "weights", "mistakes", "files", "script"),
        *(key for key in Drawing.PRESET.rules if key != "dataset"),
        "speed",
    )
    SLICE = 0.004  # a pen on the pad has to wait for it
    LOOKS = ("show", "ask", "turn", "cell")
    KEPT = ("pages", "cell")

    def __init__(self, opening: Opening) -> None:
        self.pages = {"tests": 0, "weights": 0, "mistakes": 0}
        self.cell: Sequence[int] = ()  # true digit, answer
        self.memo = Memo()
        super().__init__(opening)

    def on_turn(self, name: str, by: int) -> None:
        self.pages[name] += by

    def on_cell(self, cell: Sequence[int]) -> None:
        self.cell, self.pages["mistakes"] = cell, 0

    def _moment(self, seconds: float) -> Any:
        """A version of the reader's net. In training, one lasts `seconds`."""
        track = self.track
        if self.busy:
            return track, self.epoch, None, perf_counter() // seconds
        return track, self.epoch, track and track.run.steps, None

    def picture(self) -> Parts:
        if self.missing():
            return {}  # the page goes on showing its baked frame
        track = self.track
        stats: list[Parts] = []
        return {
            **(self._pad(stats) if self.shows("pad") else {}),
            **(self._tests(stats) if self.shows("tests") else {}),
            **(self._own(track, stats) if track else {}),
            "stats": stats,
        }

    def _pad(self, stats: list[Parts]) -> Parts:
        net, centre = self.reader, self.values["centre"] == "on"
        assert net
        drawn = self.on_pad, centre
        image = self.memo.value("image", drawn, lambda: self.on_pad(centre))
        moment = None if net is self.baked else self._moment(PICTURES)
        version = drawn, self.asked, moment
        parts = self.memo.part(
            "reading", version, lambda: reading(net, image, self.asked)
        )
        found = self.memo["reading"]["found"]
        answer = found and found["answer"]
        text = str(answer) if found else ""
        stats.append(report.stat("prediction", "Answer", answer, text))
        return parts

    def _tests(self, stats: list[Parts]) -> Parts:
        test, logits = self.examples(TEST_FILES), self.baked_logits
        assert test
        assert logits is not None
        right = self.memo.value(
            "right", None, lambda: BAKED.task.quality(logits, test.y)
        )
        label = f"Right, of all {len(test.y):,}"
        stats.append(
            report.stat("baked-accuracy", label, right, f"{right:.2%}")
        )
        page = self.pages["tests"]
        return self.memo.part(
            "tests",
            page,
            lambda: galleries.gallery(
                test, logits, np.arange(len(logits)), page
            ),
        )

    def _own(self, track: ImageTrack, stats: list[Parts]) -> Parts:
        run, pages = track.run, self.pages
        scored = track, track.epoch
        stats += own_stats(track)
        if self.state == "done" and run.experiment.validation:
            stats.append(
                self.memo.value("final", scored, self._final_accuracy)
            )
        makers: dict[str, tuple[Any, Make]] = {
            "curves": (
                (self._moment(CURVES), self.stop_at),
                lambda: track.curves(self.stop_at),
            ),
            "weights": (
                (self._moment(PICTURES), pages["weights"]),
                lambda: galleries.first_layer(run.network, pages["weights"]),
            ),
            "mistakes": (
                (scored, self.cell, pages["mistakes"]),
                lambda: {
                    "matrix": report.confusion(track, DIGITS),
                    "set": track.scored_on,
                    **galleries.mistakes(track, self.cell, pages["mistakes"]),
                },
            ),
        }
        self.status = standing(track, self.state)
        parts = self.memo.part(
            "share",
            self._moment(CURVES),
            lambda: 0 if track.diverged else run.share,
        )
        for name, (version, make) in makers.items():
            if self.shows(name):
                parts |= self.memo.part(name, version, make)
        return parts

    def _final_accuracy(self) -> Parts:
        """With validation images, the test set is read once, at the end."""
        run, test = self.require_track().run, self.examples(TEST_FILES)
        assert test
        right = run.task.quality(all_logits(run.network, test.x), test.y)
        label, text = "Test accuracy", f"{right:.2%}"
        return report.stat("final-accuracy", label, right, text)
