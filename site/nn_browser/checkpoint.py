"""A lab's work as text, which the page holds in case the worker dies.

A checkpoint goes only to the same build in the same page, and is never stored.
It leaves the examples out: they are large, and a lab can make them again.
"""

import io
import pickle
from binascii import a2b_base64, b2a_base64
from typing import Any

import numpy as np

from nn_browser.lab import Lab
from nn_core import Examples, Network


def _network(sizes: list[int], activation: Any, values: np.ndarray) -> Network:
    network = Network(sizes, init="zeros", dtype=values.dtype.type)
    network.activation = activation
    network.parameters[:] = values
    return network


class _Pickler(pickle.Pickler):
    def reducer_override(self, it: Any) -> Any:
        if isinstance(it, Network):  # whose layers must stay views
            return _network, (it.sizes, it.activation, it.parameters)
        return (tuple, ()) if isinstance(it, Examples) else NotImplemented


def take(lab: Lab) -> str:
    declared = (vars(kind).get("KEPT", ()) for kind in type(lab).__mro__)
    kept = {name: getattr(lab, name) for names in declared for name in names}
    file = io.BytesIO()
    _Pickler(file).dump(kept)
    return b2a_base64(file.getbuffer()).decode()


def resume(lab: Lab, checkpoint: str) -> None:
    lab.resume(pickle.loads(a2b_base64(checkpoint)))
