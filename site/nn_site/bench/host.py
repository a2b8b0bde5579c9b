"""Outside the browser: nn_core beside the PyTorch script, on the CPU."""

import subprocess
import sys
import time
from pathlib import Path

from nn_core import Experiment, Run, load_data, pytorch_script
from nn_site import paths
from nn_site.bench.figures import Figures
from nn_site.errors import BuildError
from nn_site.printed import progress_lines


def _figures(ends: list[float], loss: float) -> Figures:
    """From the times at which epochs ended: the first is the warm-up."""
    pace = (len(ends) - 1) / (ends[-1] - ends[0])
    return {"epochs/s": pace, "final test loss": loss}


def numpy(experiment: Experiment) -> Figures:
    run = Run(experiment, load_data(experiment, paths.MNIST))
    ends = []
    for _ in range(experiment.epochs):
        scores = run.train_epoch()
        ends.append(time.perf_counter())
    return _figures(ends, scores.test_loss)


def pytorch(experiment: Experiment, work: Path) -> Figures:
    script = work / "train.py"
    script.write_text(pytorch_script(experiment), encoding="utf-8")
    command: list[str | Path] = [sys.executable, "-u", script, "--device=cpu"]
    if "data" in experiment.source.needs:
        command += ["--data", paths.MNIST]
    with subprocess.Popen(
        command, cwd=work, stdout=subprocess.PIPE, text=True
    ) as child:
        epochs = [
            (time.perf_counter(), scores.test_loss)
            for line in child.stdout or ()
            for scores in progress_lines(line)
        ]
    if child.returncode:
        raise BuildError("The PyTorch script failed.")
    return _figures([end for end, _ in epochs], epochs[-1][1])
