"""Start-up, and training in the playground and on the digits page."""

import math

from playwright.sync_api import Route

from nn_core import Experiment
from nn_site.bench.arena import Arena
from nn_site.bench.figures import Figures
from nn_site.bench.reader import open_lab, press, stat, train, wait

MNIST_ROWS = 60_000
WATCH_MS = 3000

# NumPy is linked against Python's heap, which is how we get to see it.
_FIND_HEAP = """
WebAssembly.Instance = new Proxy(WebAssembly.Instance, {
  construct(Instance, [module, imports]) {
    globalThis.heap ??= imports?.env?.memory;
    return new Instance(module, imports);
  },
});
"""
_HEAP_SIZE = "globalThis.heap?.buffer.byteLength ?? 0"


def _show_heap(route: Route) -> None:
    response = route.fetch()
    route.fulfill(response=response, body=_FIND_HEAP + response.text())


def start_up(arena: Arena) -> Figures:
    with arena.page() as page:
        open_lab(arena, page, "playground/")
        seconds = page.evaluate("log.states.ready") / 1000
    whole = arena.served_megabytes()
    with arena.page() as page:
        page.add_init_script(
            "Worker = class extends EventTarget { postMessage() {} }"
        )
        page.goto(f"{arena.url}/site/playground/", wait_until="networkidle")
    return {
        "s": seconds,
        "MB gzipped": whole,
        "KB before Python": 1000 * arena.served_megabytes(),
    }


def playground(arena: Arena, experiment: Experiment) -> Figures:
    with arena.page() as page:
        open_lab(arena, page, f"playground/?{experiment.to_link()}&speed=max")
        train(page)
        page.wait_for_timeout(WATCH_MS)
        log = page.evaluate("log")
        press(page, "Pause")
        wait(page, "ready")
        (first, start), *_, (last, end) = log["epochs"]
        seconds = (end - start) / 1000
        return {
            "epochs/s": (last - first) / seconds,
            "frames/s": (len(log["epochs"]) - 1) / seconds,
            "tasks over 50 ms": len(log["tasks"]),
            "ms to pause": page.evaluate("log.states.ready - log.click"),
            "final loss": stat(page, "train-loss"),
        }


def digits(arena: Arena, experiment: Experiment) -> Figures:
    with arena.page() as page:
        page.route("**/*worker.js", _show_heap)
        open_lab(arena, page, f"digits/?{experiment.to_link()}")
        # One run fetches the images, and the second is timed.
        heaps = []
        for _ in range(2):
            press(page, "Reset")
            wait(page, "ready")
            train(page)
            wait(page, "done")
            heaps.append(sum(w.evaluate(_HEAP_SIZE) for w in page.workers))
        log = page.evaluate("log")
        ends = dict(log["epochs"]) | {0: log["click"]}
        last = experiment.epochs
        steps = math.ceil(MNIST_ROWS / experiment.batch_size)
        return {
            "ms a step": (ends[last] - ends[0]) / last / steps,
            "in the first epoch": (ends[1] - ends[0]) / steps,
            "in the last": (ends[last] - ends[last - 1]) / steps,
            "final test loss": stat(page, "test-loss"),
            "MB of heap": heaps[0] / 1e6,
            "after a second run": heaps[1] / 1e6,
        }
