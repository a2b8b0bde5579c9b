"""Products, drawn so that a cell lies where its row and its column meet."""

from collections.abc import Iterator

import numpy as np

from nn_browser.lab import Parts
from nn_browser.labs.shapes.blocks import LayerView, cells, number, on_show
from nn_browser.labs.shapes.layouts import Layout, term_value
from nn_browser.labs.shapes.worked import Design, worked
from nn_core import ACTIVATIONS

FORWARD = (
    "Each cell of Y is one row times one column, plus its neuron's bias. "
    "Select a cell to see its sum."
)
BROADCAST = (
    " B holds one bias for each neuron. The dashed copies are not stored: "
    "NumPy broadcasts B, reusing it for every example."
)
BACKWARD = (
    "From the last layer to the first. dW is the gradient of the loss with "
    "respect to W, and so on, and always has the shape of what it belongs "
    "to. The loss is half the sum of squared misses from a made-up target."
)


def layer_view(design: Design, layout: Layout, layer: int) -> LayerView:
    arrays = layout.store(worked(design)[layer])
    return LayerView(layout, layer, design.axis_sizes(layer), arrays)


def results(design: Design, backward: bool) -> Iterator[tuple[int, str]]:
    """The layer and the result of each product, in the order of working."""
    if not backward:
        yield from ((layer, "Y") for layer in design.layers)
        return
    for layer in reversed(design.layers):
        names = ("dW", "dB", "dX") if layer > 1 else ("dW", "dB")
        yield from ((layer, name) for name in names)


def _note(design: Design, view: LayerView, result: str) -> str:
    n, activation = int(view.layer), ACTIVATIONS[design.activation].label
    if result == "Y":
        weights, biases = view.arrays["W"].size, view.arrays["B"].size
        source = f"{activation}(Y_{n - 1})" if n > 1 else "the input"
        return (
            f"X_{n} is {source}. Parameters: {weights:,} in W + {biases:,} "
            f"in B = {weights + biases:,}."
        )
    if result == "dB":
        return "Every example used the same B, so their shares are added up."
    if result == "dX":
        return f"This is handed back to layer {n - 1}."
    if n == design.layers[-1]:
        return f"dY_{n} is Y_{n} minus the target."
    return f"dY_{n} is dX_{n + 1} times {activation}'s slope, cell by cell."


def product(design: Design, view: LayerView, result: str) -> Parts:
    left, top = view.layout.factors(result)
    blocks = {"left": left, "top": top, "result": result}
    if result == "Y":
        blocks["bias"] = "B"
        if top.endswith(".T"):
            blocks["stored"] = "W"
    return {
        "title": f"Layer {view.layer}",
        "formula": view.formula(result),
        "code": view.layout.line(result),
        "note": _note(design, view, result),
        "upright": view.layout.flips("B"),
        "blocks": {slot: view.block(term) for slot, term in blocks.items()},
    }


def broadcast_bias(view: LayerView) -> Parts:
    """B, with the copies that stretch it to the shape of Y."""
    stretched = np.broadcast_to(view.arrays["B"], view.arrays["Y"].shape)
    return view.block("B") | {"cells": cells(stretched), "copied": True}


def working(view: LayerView, result: str, row: int, column: int) -> Parts:
    """The sum behind one cell. `row` and `column` count the cells drawn."""
    terms = view.layout.factors(result)
    left, top = (term_value(term, view.arrays) for term in terms)
    answer = view.arrays[result]
    i, j = on_show(len(left))[row], on_show(top.shape[1])[column]
    assert i is not None
    assert j is not None  # a gap cannot be selected

    def operand(value: float) -> str:
        text = number(value)
        return f"({text})" if text.startswith("−") else text

    pairs = [
        None if k is None else (operand(left[i, k]), operand(top[k, j]))
        for k in on_show(len(top))
    ]
    bias = np.broadcast_to(view.arrays["B"], view.arrays["Y"].shape)
    flat = len(view.layout.stored_axes(result)) == 1
    return {
        "name": view.symbol(result) + (f"[{j}]" if flat else f"[{i}, {j}]"),
        "pairs": pairs,
        "bias": operand(bias[i, j]) if result == "Y" else None,
        "total": number(answer[i, j]),
    }
