"""The lessons' claims about PyTorch, against the one that is installed."""

import re

import pytest
import torch
from torch import nn
from torch.autograd import Variable

from nn_site import paths


def test_the_program_downloads_learns_saves_and_loads(run_script, serve):
    text = (paths.DOCS / "course" / "read_digits.py").read_text("utf-8")
    for name, value in {"EPOCHS": 1, "MIRROR": serve(paths.MNIST)}.items():
        text, found = re.subn(f"(?m)^{name} = .*", f"{name} = {value!r}", text)
        assert found == 1
    printed = run_script(text).stdout
    trained, loaded = re.findall(r"accuracy (\S+)", printed)
    assert printed.count("Downloading") == 4
    assert float(trained) > 0.93
    assert loaded == trained


def test_variable_only_gives_back_a_tensor():
    assert type(Variable(torch.ones(2))) is torch.Tensor
    with pytest.warns(UserWarning, match="has no effect"):
        x = Variable(torch.ones(2), volatile=True)
    assert nn.Linear(2, 1)(x).requires_grad


def test_a_loss_cannot_be_indexed():
    loss = nn.MSELoss()(torch.ones(3), torch.zeros(3))
    with pytest.raises(IndexError):
        loss.data[0]
    assert loss.item() == 1


def test_zero_grad_clears_the_gradients_and_nothing_else():
    w = torch.tensor(3.0, requires_grad=True)
    adam = torch.optim.Adam([w])
    (w**2).backward()
    adam.step()

    def kept():
        return [w.item(), *(value.item() for value in adam.state[w].values())]

    before = kept()
    adam.zero_grad(set_to_none=False)
    assert w.grad == 0
    adam.zero_grad()
    assert w.grad is None
    assert kept() == before
    assert len(before) > 1


def test_cross_entropy_takes_probabilities_without_complaint():
    logits, y = torch.tensor([[2.0, 0.5, -1.0]]), torch.tensor([0])
    loss = nn.CrossEntropyLoss()
    assert loss(logits.softmax(1), y) > 2 * loss(logits, y)
