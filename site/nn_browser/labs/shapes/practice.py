"""Practice: a random net, and what NumPy makes of guesses at its shapes."""

import re
from collections.abc import Mapping

import numpy as np

from nn_browser.lab import Parts
from nn_browser.labs.shapes.derive import words
from nn_browser.labs.shapes.layouts import Layout
from nn_browser.labs.shapes.worked import Design
from nn_core.randomness import stream

ASKED = "WBY"
# One or two sizes: 4, 6 or 4x6 or (4 × 6) or [4 6] or (6,).
SHAPE = re.compile(
    r"[(\[]? *(\d{1,3})(?:(?:[ ,x×*]|by)+(\d{1,3}))?[ ,]*[)\]]?"
)
HOW_TO_WRITE = "Write one or two sizes below 1,000, such as 3, 5."
REASONS = {
    "W": "W has as many {W_inputs} as the layer has inputs, and as many "
    "{W_outputs} as it has neurons.",
    "B": "B holds one bias for each neuron, whatever the batch size, and "
    "must line up with the {Y_outputs} of Y.",
    "Y": "Y has as many {Y_batch} as there are examples, and as many "
    "{Y_outputs} as the layer has neurons.",
}


def puzzle(number: int) -> Design:
    """No two sizes are equal, so a transposed answer is always wrong."""
    rng = stream(number, "puzzle")
    batch, *sizes = rng.permutation(range(2, 13))[: rng.integers(4, 6)]
    return Design(int(batch), tuple(map(int, sizes)))


def _error(
    layout: Layout, sizes: dict[str, int], name: str, guess: tuple[int, ...]
) -> str:
    """What NumPy says to this one guess, with every other shape right."""
    arrays = {each: np.ones(layout.shape(each, sizes)) for each in "XWBY"}
    arrays[name] = np.ones(guess)
    try:
        np.subtract(layout.forward(arrays), arrays["Y"])
    except ValueError as error:
        return f"ValueError: {error}".strip()
    return ""


def _cause(name: str, error: str) -> str:
    if not error:
        return (
            "NumPy raises no error, which is worse: broadcasting makes it "
            "fit, and the net quietly computes the wrong thing."
        )
    if "matmul" in error:
        return (
            "A product needs its inner sizes to be equal: the left matrix's "
            "columns and the right one's rows."
        )
    sum_ = "Y could not be compared with a target of that shape"
    return (
        f"{sum_ if name == 'Y' else 'B could not be added to the product'}: "
        "read from the right, two sizes must be equal or one of them 1."
    )


def judge(
    layout: Layout, sizes: dict[str, int], name: str, text: str
) -> Parts:
    found = SHAPE.fullmatch(text.strip().lower())
    if not found:
        return {"right": False, "why": HOW_TO_WRITE}
    guess = tuple(int(size) for size in found.groups() if size)
    right = layout.shape(name, sizes)
    if guess in (right, tuple(sizes[axis] for axis in layout.axes(name))):
        return {"right": True}
    error = _error(layout, sizes, name, guess)
    reason = REASONS[name].format_map(words(layout, sizes))
    turned = " Yours is the transpose." * (guess == right[::-1])
    line = "Y - target" if name == "Y" else layout.line("Y")
    return {
        "right": False,
        "code": f"{line}  # {'target' if name == 'Y' else name} is {guess}",
        "error": error,
        "why": f"{_cause(name, error)} {reason}{turned}",
    }


def practice(layout: Layout, number: int, given: Mapping[str, str]) -> Parts:
    design, layers, marks = puzzle(number), [], []
    for layer in design.layers:
        fields = []
        for name in ASKED:
            key, sizes = f"{name}{layer}", design.axis_sizes(layer)
            text = given.get(key, "").strip()
            mark = judge(layout, sizes, name, text) if text else None
            fields.append(
                {"key": key, "name": f"{name}_{layer}", "mark": mark}
            )
            marks.append(bool(mark and mark["right"]))
        title = f"Layer {layer}: {design.sizes[layer]} neurons"
        layers.append({"title": title, "fields": fields})
    score = f"{sum(marks)} of {len(marks)} right."
    return {
        "id": f"{number} {layout.label}",
        "question": (
            f"A batch of {design.batch_size} examples, each with "
            f"{design.sizes[0]} features, goes through these layers. Give "
            "each shape as (rows, columns), for"
        ),
        "code": layout.line("Y"),
        "layers": layers,
        "score": "All right!" if all(marks) else score * bool(given),
    }
