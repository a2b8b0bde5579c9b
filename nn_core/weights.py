"""Weights files: a NumPy .npz that holds a PyTorch `state_dict`.

Layer n is `layers.n.weight`, (n_out, n_in), and `layers.n.bias`. Nothing
is pickled, so opening a file can never run code.
"""

import io
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np

from nn_core.network import Layer, Network

MOST_BYTES = 100_000_000  # unpacked; the largest net here takes 33 MB


class WeightsError(ValueError):
    """A file does not hold usable weights."""


def state_dict(layers: Sequence[Layer]) -> dict[str, np.ndarray]:
    """Copies of the layers, under PyTorch's names and in its layout."""
    state = {}
    for n, (weight, bias) in enumerate(layers):
        state[f"layers.{n}.weight"] = weight.T.copy()
        state[f"layers.{n}.bias"] = bias.copy()
    return state


def save_weights(network: Network, file: str | Path | BinaryIO) -> None:
    """Write the net's weights and biases to a .npz file."""
    arrays: dict[str, Any] = state_dict(network.layers)
    np.savez(file, allow_pickle=False, **arrays)


def load_weights(file: str | Path | BinaryIO, activation: str) -> Network:
    """The net in a .npz file. A state_dict does not name its activation."""
    if isinstance(file, str | Path):
        with Path(file).open("rb") as opened:
            return load_weights(opened, activation)
    state = _arrays(file)
    sizes = _sizes(state)
    network = Network(sizes, activation, init="zeros")
    with np.errstate(over="ignore"):
        for n, (weight, bias) in enumerate(network.layers):
            weight[:] = state[f"layers.{n}.weight"].T
            bias[:] = state[f"layers.{n}.bias"]
    if not np.isfinite(network.parameters).all():
        raise WeightsError(
            "These weights include NaN or infinity: the run that made them "
            "had blown up."
        )
    return network


def _arrays(file: BinaryIO) -> dict[str, np.ndarray]:
    too_large = WeightsError(
        f"These weights are over {MOST_BYTES // 10**6} MB."
    )
    if file.seek(0, io.SEEK_END) > MOST_BYTES:
        raise too_large
    try:
        with np.lib.npyio.NpzFile(file, allow_pickle=False) as archive:
            members = archive.zip.infolist() if archive.zip else []
            if any(m.filename.endswith(".pkl") for m in members):
                raise WeightsError(
                    "This file was made by torch.save. Use the .npz file "
                    "that the downloaded script writes."
                )
            if sum(m.file_size for m in members) > MOST_BYTES:
                raise too_large
            return {name: np.asarray(archive[name]) for name in archive}
    except WeightsError:
        raise
    except Exception as error:  # zipfile, zlib and NumPy raise many kinds
        raise WeightsError(
            "This is not a .npz file of numbers, or it is damaged."
        ) from error


def _sizes(state: Mapping[str, np.ndarray]) -> list[int]:
    """The layer widths, once names and shapes are seen to fit together."""
    sizes: list[int] = []
    for n in range(max(1, (len(state) + 1) // 2)):
        names = f"layers.{n}.weight", f"layers.{n}.bias"
        for name in names:
            if name not in state or state[name].dtype.kind not in "fiu":
                raise WeightsError(f"The file has no numbers called {name}.")
        weight, bias = (state[name] for name in names)
        sizes = sizes or [*weight.shape[-1:]]
        if not weight.size or weight.shape != (*bias.shape, *sizes[-1:]):
            raise WeightsError(
                f"Layer {n} does not fit: its weight is {weight.shape} and "
                f"its bias is {bias.shape}, after layers of widths {sizes}."
            )
        if weight.ndim != 2:
            raise WeightsError(f"{names[0]} is not a matrix.")
        sizes.append(len(bias))
    return sizes
