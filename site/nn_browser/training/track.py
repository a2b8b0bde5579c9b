"""A run together with its history, trained a moment at a time."""

import math
from array import array
from time import perf_counter

import numpy as np

from nn_core import Run
from nn_core.scores import all_logits


class Track:
    def __init__(self, run: Run) -> None:
        self.run = run
        self.losses = array("f")  # train and test, for each epoch from 0
        self.diverged = False
        self.origin = ""  # tells apart data that no setting does
        self.altered = ""  # why a script would no longer replay this run
        self.test_logits = self._test_logits()
        self.scores = run.scores(self.test_logits)
        self._keep()

    @property
    def epoch(self) -> int:
        return self.scores.epoch

    @property
    def history(self) -> np.ndarray:
        """A row for each epoch: train loss, test loss."""
        return np.array(self.losses).reshape(-1, 2)

    def advance(self, deadline: float) -> bool:
        """Train until the epoch ends (True) or the deadline passes."""
        while not self.run.train_batch():
            if perf_counter() > deadline:
                # Once anything is NaN, the last bias is too.
                if math.isfinite(self.run.network.parameters[-1]):
                    return False
                self._blow_up()
                return True
        if not self.score():
            self._blow_up()
        return True

    def score(self) -> bool:
        """Score the net as it now stands, unless it has blown up."""
        logits = self._test_logits()
        scores = self.run.scores(logits)
        if not scores.diverged:
            self.scores, self.test_logits = scores, logits
            self._keep()
        return not scores.diverged

    def _test_logits(self) -> np.ndarray:
        return all_logits(self.run.network, self.run.test.x)

    def _keep(self) -> None:
        del self.losses[2 * self.epoch :]
        self.losses.extend((self.scores.train_loss, self.scores.test_loss))
        self._sound = self.run.network.parameters.copy()

    def _blow_up(self) -> None:
        """Go back to the last weights that made sense, and stay there."""
        self.diverged = True
        self.run.network.parameters[:] = self._sound
        self.run.waiting.clear()
