"""The digits page: how soon it answers a pen, at rest and in training."""

import math
from statistics import median

from playwright.sync_api import Page

from nn_site.bench.arena import Arena
from nn_site.bench.figures import Figures
from nn_site.bench.reader import open_lab, press, train, wait

MOVES = 40
PAUSES = 5

# From the pointer's event to the change that it makes in the probabilities.
_TIME_ANSWERS = """(bars) => {
  let moved = 0;
  addEventListener("pointerrawupdate", (event) => (moved = event.timeStamp));
  new MutationObserver(() => {
    log.answers?.push(performance.now() - moved);
  }).observe(bars, { subtree: true, attributeFilter: ["style"] });
}"""


def _draw(page: Page) -> list[float]:
    """Draw a spiral, and give the milliseconds that each answer took."""
    box = page.get_by_label("Drawing pad").bounding_box()
    assert box
    side = box["width"]
    x, y = box["x"] + side / 2, box["y"] + side / 2
    press(page, "Clear")
    page.mouse.move(x, y)
    page.mouse.down()
    page.wait_for_timeout(500)
    page.evaluate("log.answers = []")
    for n in range(1, MOVES + 1):
        reach = side * (0.1 + 0.3 * n / MOVES)
        page.mouse.move(x + reach * math.cos(n), y + reach * math.sin(n))
        page.wait_for_timeout(100)
    page.mouse.up()
    return list(page.evaluate("log.answers.splice(0)"))


def answers(arena: Arena, training: bool) -> Figures:
    with arena.page() as page:
        open_lab(arena, page, "digits/?epochs=1000")
        page.get_by_label("Probabilities").evaluate(_TIME_ANSWERS)
        if training:
            train(page)
            page.wait_for_function("log.epochs.at(-1)?.[0] > 0", polling=100)
        times = _draw(page)
        figures = {"ms to answer": median(times), "at worst": max(times)}
        if not training:
            ready = page.evaluate("log.states.ready") / 1000
            return figures | {"s until ready": ready}
        pauses = []
        for _ in range(PAUSES):
            press(page, "Pause")
            wait(page, "ready")
            pauses.append(page.evaluate("log.states.ready - log.click"))
            train(page)
        return figures | {"ms to pause, at worst": max(pauses)}
