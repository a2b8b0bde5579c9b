"""Reading the progress lines that a PyTorch script prints."""

import re

from nn_core.scores import Scores

LINE = re.compile(
    r"^epoch (\d+)  train_loss (\S+)  test_loss (\S+)  \w+ (\S+)$",
    re.MULTILINE,
)


def progress_lines(output: str) -> list[Scores]:
    return [
        Scores(int(epoch), float(train), float(test), float(quality))
        for epoch, train, test, quality in LINE.findall(output)
    ]
