"""The built pages, used as a reader uses them, through their public names."""

import math

from playwright.sync_api import Page, Route

from nn_core import Experiment
from nn_site.bench.arena import Arena
from nn_site.bench.figures import Figures
from nn_site.errors import BuildError

MNIST_ROWS = 60_000
WATCH_MS = 3000

# Times are taken in the page: asking from outside would add its own delay.
_RECORD = """
const log = (globalThis.log = { states: {}, epochs: [], tasks: [], click: 0 });
const attributeFilter = ["data-state", "data-value"];
new MutationObserver((changes) => {
  for (const { target } of changes) {
    const { lab, state, stat, value } = target.dataset;
    if (lab !== undefined && state !== log.state) {
      log.states[(log.state = state)] = performance.now();
    } else if (stat === "epoch" && +value !== log.epochs.at(-1)?.[0]) {
      log.epochs.push([+value, performance.now()]);
    }
  }
}).observe(document, { subtree: true, attributeFilter });
new PerformanceObserver((list) => {
  log.tasks.push(...list.getEntries().map((task) => task.duration));
}).observe({ type: "longtask" });
addEventListener("click", (event) => (log.click = event.timeStamp), true);
"""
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


def _wait(page: Page, state: str) -> None:
    ends = [state, "failed", "diverged"]
    page.wait_for_function(
        "(ends) => ends.includes(log.state)", arg=ends, polling=100
    )
    if (reached := page.evaluate("log.state")) != state:
        raise BuildError(f"{page.url} is {reached}, not {state}.")


def _open(arena: Arena, page: Page, path: str) -> None:
    page.add_init_script(_RECORD)
    page.goto(f"{arena.url}/site/{path}")
    _wait(page, "ready")


def _press(page: Page, name: str) -> None:
    page.get_by_role("button", name=name, exact=True).click()


def _train(page: Page) -> None:
    page.evaluate("log.epochs = []; log.tasks = []")
    _press(page, "Train")
    _wait(page, "running")


def _stat(page: Page, name: str) -> float:
    figure = page.locator(f"[data-stat={name}]").first
    return float(figure.get_attribute("data-value") or "nan")


def start_up(arena: Arena) -> Figures:
    with arena.page() as page:
        _open(arena, page, "playground/")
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
        _open(arena, page, f"playground/?{experiment.to_link()}&speed=max")
        _train(page)
        page.wait_for_timeout(WATCH_MS)
        log = page.evaluate("log")
        _press(page, "Pause")
        _wait(page, "ready")
        (first, start), *_, (last, end) = log["epochs"]
        seconds = (end - start) / 1000
        return {
            "epochs/s": (last - first) / seconds,
            "frames/s": (len(log["epochs"]) - 1) / seconds,
            "tasks over 50 ms": len(log["tasks"]),
            "ms to pause": page.evaluate("log.states.ready - log.click"),
            "final loss": _stat(page, "train-loss"),
        }


def digits(arena: Arena, experiment: Experiment) -> Figures:
    with arena.page() as page:
        page.route("**/*worker.js", _show_heap)
        _open(arena, page, f"digits/?{experiment.to_link()}")
        # One run fetches the images, and the second is timed.
        heaps = []
        for _ in range(2):
            _press(page, "Reset")
            _wait(page, "ready")
            _train(page)
            _wait(page, "done")
            heaps.append(sum(w.evaluate(_HEAP_SIZE) for w in page.workers))
        log = page.evaluate("log")
        ends = dict(log["epochs"]) | {0: log["click"]}
        last = experiment.epochs
        steps = math.ceil(MNIST_ROWS / experiment.batch_size)
        return {
            "ms a step": (ends[last] - ends[0]) / last / steps,
            "in the first epoch": (ends[1] - ends[0]) / steps,
            "in the last": (ends[last] - ends[last - 1]) / steps,
            "final test loss": _stat(page, "test-loss"),
            "MB of heap": heaps[0] / 1e6,
            "after a second run": heaps[1] / 1e6,
        }
