"""The benchmark: the built site beside its peers, all in one run."""

from dataclasses import replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from nn_core import Experiment
from nn_core.points import FEATURE_LABELS
from nn_core.presets import DIGITS
from nn_site.bench import host, pad, pages, peers, small_labs
from nn_site.bench.arena import Arena, open_arena
from nn_site.bench.figures import Contestants, compare
from nn_site.tools import say

ROUNDS = 3
START_UP_ROUNDS = 21  # it varies the most, by a tenth either way
# Away from the usual 500 and 100: the hidden layer's width, and the batch.
OTHER_SIZES = [(16, 100), (128, 32), (1000, 100), (500, 1), (500, 1000)]

_SMALL = Experiment(
    samples=500,
    train_fraction=0.5,
    batch_size=10,
    optimizer="sgd",
    activation="tanh",
    epochs=1_000_000,
)
SMALL_NETS = {
    "2-4-2-1": _SMALL,
    "7-8-8-8-8-8-8-1": replace(
        _SMALL, features=tuple(FEATURE_LABELS), hidden=(8,) * 6
    ),
}


def _in_browser(arena: Arena) -> dict[str, Contestants]:
    contests: dict[str, Contestants] = {}
    for data, label in peers.DATA.items():
        contests[f"784-500-10 on {label}, batch 100, Adam"] = entries = {}
        if data == "mnist":
            page = partial(pages.digits, arena, DIGITS)
            entries["digits/, 5 epochs"] = page
        for key, name in peers.CONTESTANTS.items():
            entries[name] = partial(peers.training, arena, key, data, DIGITS)
    for width, batch in OTHER_SIZES:
        net = replace(DIGITS, hidden=(width,), batch_size=batch)
        contests[f"784-{width}-10 on MNIST, batch {batch}, Adam"] = {
            peers.CONTESTANTS[key]: partial(
                peers.training, arena, key, "mnist", net
            )
            for key in ("ours", "jax", "tensorflow")
        }
    contests["playground/ at full speed: 250 points, batch 10, SGD, tanh"] = {
        name: partial(pages.playground, arena, net)
        for name, net in SMALL_NETS.items()
    }
    contests["digits/: drawing on the pad"] = {
        "at rest": partial(pad.answers, arena, training=False),
        "in training": partial(pad.answers, arena, training=True),
    }
    contests["The smaller labs' main actions"] = small_labs.contestants(arena)
    return contests


def _start_up(arena: Arena) -> Contestants:
    return {
        "playground/, until ready": partial(pages.start_up, arena),
        "stock Pyodide and NumPy": partial(peers.stock_start_up, arena),
    }


def _on_host(work: Path) -> dict[str, Contestants]:
    nets = {name: replace(net, epochs=50) for name, net in SMALL_NETS.items()}
    nets["784-500-10"] = replace(DIGITS, epochs=3)
    return {
        f"{name} outside the browser, on the CPU": {
            "nn_core": partial(host.numpy, net),
            "the PyTorch script": partial(host.pytorch, net, work),
        }
        for name, net in nets.items()
    }


def main(site: Path) -> None:
    with TemporaryDirectory() as folder:
        work = Path(folder)
        with open_arena(peers.prepare(work) | {"site": site}) as arena:
            version = arena.browser.version
            say(f"Medians of {ROUNDS} interleaved runs in Chromium {version}")
            contests = _in_browser(arena) | _on_host(work)
            for title, contestants in contests.items():
                compare(title, contestants, ROUNDS)
            title = f"Start-up with an empty cache, {START_UP_ROUNDS} runs"
            compare(title, _start_up(arena), START_UP_ROUNDS)
