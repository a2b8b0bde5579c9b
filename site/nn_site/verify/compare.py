"""How close is close enough, and finding the first tensor that is not."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from nn_site.errors import BuildError

# The largest absolute difference allowed, by kind of run and of tensor.
# The float32 limits leave room over what the verification page measures,
# since each processor rounds in its own order. Scripts print losses to six
# decimals and accuracy to four, which sets the floor for those.
TOLERANCES = {
    "float64": {
        "logits": 1e-9,
        "loss": 1e-9,
        "gradients": 1e-9,
        "weights": 1e-9,
        "printed losses": 1e-6,
        "final accuracy": 1e-4,
    },
    "float32": {
        "logits": 2e-5,
        "loss": 2e-5,
        "gradients": 5e-5,
        "weights": 5e-4,
        "printed losses": 1e-4,
    },
    "long": {"final accuracy": 0.02},
    "baked": {"baked logits": 2e-4, "baked answers": 0},
}


class MismatchError(BuildError):
    """nn_core and PyTorch disagree."""


def compare(
    ours: Mapping[str, Any], theirs: Mapping[str, Any], kind: str, where: str
) -> dict[str, float]:
    """The worst difference in each group of tensors, if all are allowed."""
    if set(ours) != set(theirs):
        odd = ", ".join(sorted(set(ours) ^ set(theirs)))
        raise MismatchError(f"Only one side has {odd}, {where}")
    worst: dict[str, float] = {}
    for name in theirs:
        group = name.partition("/")[0]
        if group not in TOLERANCES[kind]:
            continue
        a, b = np.asarray(ours[name], float), np.asarray(theirs[name], float)
        if a.shape != b.shape:
            raise MismatchError(
                f"{name} is {a.shape} in nn_core but {b.shape} in PyTorch, "
                f"{where}"
            )
        error, allowed = float(np.abs(a - b).max()), TOLERANCES[kind][group]
        if not error <= allowed:  # NaN fails too
            raise MismatchError(
                f"{name} differs from PyTorch's by {error:.2g} "
                f"({allowed:g} is allowed), {where}"
            )
        worst[group] = max(error, worst.get(group, 0))
    return worst
