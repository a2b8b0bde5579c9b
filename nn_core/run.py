"""A training run: a net, its data, and the step that improves it.

The caller owns the loop. Call `train_epoch` until you are satisfied, or
`train_batch` to be able to stop in the middle of an epoch.
"""

from collections.abc import Sequence

import numpy as np

from nn_core.augment import augmented
from nn_core.examples import Examples, as_inputs, batches
from nn_core.experiment import Experiment
from nn_core.mnist import hold_out
from nn_core.network import Network
from nn_core.optimizers import OPTIMIZERS, Memory
from nn_core.penalties import PENALTIES
from nn_core.randomness import stream
from nn_core.schedules import SCHEDULES
from nn_core.scores import Scores, all_logits
from nn_core.sources import load_data


def initial_network(
    experiment: Experiment, inputs: int, dtype: type = np.float32
) -> Network:
    """The net that an experiment starts from."""
    e = experiment
    sizes = (inputs, *e.hidden, e.task.outputs)
    return Network(sizes, e.activation, e.init, e.seed, dtype)


class Run:
    """`data` is [training examples, test examples], made here if left out.

    With `validation`, `test` holds the examples kept back from training.
    """

    def __init__(
        self,
        experiment: Experiment,
        data: Sequence[Examples] | None = None,
        dtype: type = np.float32,
    ) -> None:
        self.experiment, self.dtype = experiment, dtype
        self.task = experiment.task
        self.loss = self.task.loss
        self.train, self.test = map(self._typed, data or load_data(experiment))
        if experiment.uses("validation"):
            self.train, self.test = hold_out(self.train, experiment.validation)
        self.network = initial_network(
            experiment, self.train.x.shape[1], dtype
        )
        self.optimizer = OPTIMIZERS[experiment.optimizer]
        self.memory = Memory(self.network.parameters)
        self.penalty = PENALTIES[experiment.penalty]
        self.epoch = 0  # finished epochs
        self.rate = experiment.learning_rate  # as the schedule has it now
        self.waiting: list[np.ndarray] = []  # this epoch's other batches
        self._large = experiment.source.large
        self._augments = experiment.uses("augment")
        self._loss_sum, self._seen = 0.0, 0  # over this epoch's batches

    def _typed(self, examples: Examples) -> Examples:
        x, y = examples
        if x.dtype != np.uint8:  # images stay as bytes, a quarter the size
            x = x.astype(self.dtype)
        is_index = self.task.outputs > 1
        return Examples(x, y.astype(np.intp if is_index else self.dtype))

    def step(self, x: np.ndarray, y: np.ndarray) -> np.ndarray:
        """Learn from one batch. Returns the logits from before the change."""
        net = self.network
        trace = net.forward(x)
        net.backward(trace, self.loss.gradient(trace.logits, y))
        self.add_penalty()
        self.optimizer.update(
            net.parameters, net.gradient, self.rate, self.memory
        )
        return trace.logits

    def add_penalty(self) -> None:
        """Add the penalty's share to the gradient of the weights."""
        if self.penalty.gradient:
            net, count = self.network, self.network.weight_count
            pull = self.penalty.gradient(net.parameters[:count])
            net.gradient[:count] += self.experiment.penalty_rate * pull

    def train_batch(self) -> bool:
        """Take the next step. True if that finished an epoch."""
        if not self.waiting:
            e, count = self.experiment, len(self.train.y)
            order = batches(count, e.batch_size, e.seed, self.epoch + 1)
            self.waiting = order[::-1]
            self._loss_sum, self._seen = 0.0, 0
            if self._augments:
                self._rng = stream(e.seed, f"augment {self.epoch + 1}")
        rows = self.waiting.pop()
        x, y = self.train.x.take(rows, axis=0), self.train.y.take(rows)
        x = as_inputs(x, self.dtype)
        if self._augments:
            x = augmented(x, y, self.experiment.augment, self._rng)
        logits = self.step(x, y)
        if self._large:
            self._loss_sum += self.loss.mean(logits, y) * len(rows)
            self._seen += len(rows)
        if self.waiting:
            return False
        self.epoch += 1
        self.follow(self.experiment)
        return True

    def train_epoch(self) -> Scores:
        """Go through the training examples once, then score the net."""
        with np.errstate(all="ignore"):  # a blow-up shows in the scores
            while not self.train_batch():
                pass
            return self.scores()

    def follow(self, experiment: Experiment) -> None:
        """Carry on with this experiment's learning rate and planned epochs."""
        self.experiment = e = experiment
        share = SCHEDULES[e.schedule].share(self.epoch, e.epochs)
        self.rate = e.learning_rate * share

    def train_loss(self) -> float:
        """The mean loss on the training examples, without the penalty."""
        if self._seen:
            return self._loss_sum / self._seen
        logits = all_logits(self.network, self.train.x)
        return self.loss.mean(logits, self.train.y)

    def scores(self, test_logits: np.ndarray | None = None) -> Scores:
        """How the net does now. Pass `test_logits` if you have them."""
        if test_logits is None:
            test_logits = all_logits(self.network, self.test.x)
        return Scores(
            self.epoch,
            self.train_loss(),
            self.loss.mean(test_logits, self.test.y),
            self.task.quality(test_logits, self.test.y),
        )
