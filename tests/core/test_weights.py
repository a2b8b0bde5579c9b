import io
import zipfile

import numpy as np
import pytest
import torch

from nn_core import Network, WeightsError, load_weights, save_weights, weights
from nn_core.weights import state_dict

GOOD = state_dict(Network([2, 3, 1]).layers)


def npz(arrays):
    file = io.BytesIO()
    np.savez_compressed(file, **arrays)
    return file.getvalue()


def saved_by_torch():
    file = io.BytesIO()
    torch.save({"layers.0.weight": torch.ones(1)}, file)
    return file.getvalue()


def other_zip():
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("layers.0.weight", "hello")
    return file.getvalue()


def test_weights_go_to_pytorch_and_back(tmp_path):
    net, x = Network([3, 4, 2], "tanh"), np.eye(3, dtype="f4")
    save_weights(net, tmp_path / "w.npz")
    layers = torch.nn.ModuleList(
        [torch.nn.Linear(3, 4), torch.nn.Linear(4, 2)]
    )
    with np.load(tmp_path / "w.npz", allow_pickle=False) as state:
        tensors = {name: torch.from_numpy(state[name]) for name in state}
    torch.nn.ModuleDict({"layers": layers}).load_state_dict(tensors)
    theirs = layers[1](layers[0](torch.from_numpy(x)).tanh()).detach()
    np.testing.assert_allclose(net(x), theirs.numpy(), atol=1e-6)
    assert (load_weights(tmp_path / "w.npz", "tanh")(x) == net(x)).all()


def test_the_stored_format_still_opens():
    """Files that readers saved look like this. They must always open."""
    stored = {
        "layers.0.weight": np.array([[1, 2], [3, -4]], "f4"),
        "layers.0.bias": np.array([0.5, 0], "f4"),
        "layers.1.weight": np.array([[2, 100]], "f4"),
        "layers.1.bias": np.array([1], "f4"),
    }
    net = load_weights(io.BytesIO(npz(stored)), "relu")
    assert net(np.ones((1, 2))).tolist() == [[8]]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "not a .npz"),
        (b"x,y\n1,2\n", "not a .npz"),
        (npz(GOOD)[:-40], "damaged"),
        (saved_by_torch(), "torch.save"),
        (other_zip(), "no numbers called layers.0.weight"),
        (npz({}), "layers.0.weight"),
        (npz({"fc1.weight": np.ones((2, 2))}), "layers.0.weight"),
        (npz(GOOD | {"layers.0.bias": np.array([{}])}), "file of numbers"),
        (npz(GOOD | {"layers.1.weight": np.ones((1, 4))}), "Layer 1"),
        (npz(GOOD | {"layers.0.bias": np.ones((3, 1))}), "Layer 0"),
        (npz(GOOD | {"layers.1.bias": [np.nan]}), "NaN"),
        (npz(GOOD | {"layers.1.bias": [1e300]}), "infinity"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_gets_a_clear_message(content, message):
    with pytest.raises(WeightsError, match=message):
        load_weights(io.BytesIO(content), "relu")


def test_the_size_limit_holds_packed_and_unpacked(monkeypatch):
    monkeypatch.setattr(weights, "MOST_BYTES", 2_000_000)
    for content in (npz({"a": np.zeros(300_000)}), bytes(2_000_001)):
        with pytest.raises(WeightsError, match="over 2 MB"):
            load_weights(io.BytesIO(content), "relu")
