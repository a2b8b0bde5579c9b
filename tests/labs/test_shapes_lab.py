import math
import re
from ast import literal_eval
from functools import partial

import numpy as np
import pytest
import torch

from nn_browser.labs.shapes.layouts import LAYOUTS, PRODUCTS
from nn_browser.labs.shapes.practice import judge, puzzle
from nn_browser.labs.shapes.worked import Design, worked

every_layout = pytest.mark.parametrize("layout", LAYOUTS)
SIZES = {"batch": 3, "inputs": 4, "outputs": 6, "one": 1}


@pytest.fixture
def shapes(hosted):
    return partial(hosted, name="shapes")


def value(text):
    return float(text.strip("()").replace("−", "-"))


def numbers(block):
    return np.array([[value(text) for text, _ in r] for r in block["cells"]])


def shape(block):
    return ",".join(size for _, size in block["shape"])


def blocks(lab):
    return [product["blocks"] for product in lab["diagram"]["products"]]


def test_opens_on_4_6_6_2(shapes):
    lab = shapes()
    assert lab.stats == {"parameters": 86, "rows": 3}
    assert [shape(each["top"]) for each in blocks(lab)] == [
        "4,6",
        "6,6",
        "6,2",
    ]


@pytest.mark.parametrize(
    "link", ["", "sizes=8,1,5&batch_size=7&activation=gelu&seed=9"]
)
def test_script_prints_the_pages_numbers(shapes, run_script, link):
    lab = shapes(f"{link}&layout=linear")
    output = run_script(lab["script"]["text"]).stdout
    printed = {
        name: np.array(re.findall(r"[-\d.]+", body), float)
        for name, body in re.findall(r"(\w+) \(.*\)\n(?s:(.*?))\n\n", output)
    }
    drawn = blocks(lab.set(broadcast="off")) + blocks(lab.set(view="backward"))
    on_page = {
        block["name"].replace("_", ""): numbers(block).ravel()
        for each in drawn
        for block in each.values()
    }
    layers = worked(Design(7, (8, 1, 5), "gelu", 9) if link else Design())
    assert len(printed) == 7 * len(layers)
    for name, theirs in printed.items():
        assert on_page[name] == pytest.approx(theirs, abs=0.0051, rel=0.005)
        exact = LAYOUTS["linear"].store(layers[int(name[-1])])[name[:-1]]
        assert exact.ravel() == pytest.approx(theirs, abs=6e-5)
    assert f"parameters {lab.stats['parameters']}\n" in output


@every_layout
def test_each_line_of_code_gives_its_result(layout):
    layout = LAYOUTS[layout]
    stored = layout.store(worked(Design())[1])
    arrays = {n: a.reshape(layout.shape(n, SIZES)) for n, a in stored.items()}
    for result in PRODUCTS:
        names = dict(arrays)
        exec(layout.line(result), names)
        assert names[result] == pytest.approx(arrays[result], abs=1e-6)


@pytest.mark.parametrize("card", [1, 2])
def test_the_shapes_in_the_codes_comments_are_true(shapes, card):
    card = shapes()["compare"]["cards"][card]
    x = torch.ones(3, 4) if card["key"] == "linear" else np.ones((4, 3))
    names = {"np": np, "nn": torch.nn, "X": x}
    exec(card["code"], names)
    claims = re.findall(r"(\w) = .*# (.*)", card["code"])
    assert claims
    for name, claim in claims:
        assert names[name].shape == literal_eval(claim)


@every_layout
@pytest.mark.parametrize("view", ["forward", "backward"])
def test_blocks_multiply_as_drawn_and_as_written_out(shapes, layout, view):
    lab = shapes(f"layout={layout}&view={view}&sizes=4,5,2")
    for n, each in enumerate(blocks(lab)):
        bias = numbers(each["bias"]) if "bias" in each else 0
        result = numbers(each["left"]) @ numbers(each["top"]) + bias
        assert numbers(each["result"]) == pytest.approx(result, abs=0.04)
        row, column = len(result) - 1, result.shape[1] // 2
        chosen = lab.act("select", product=n, row=row, column=column)["chosen"]
        total = sum(math.prod(map(value, pair)) for pair in chosen["pairs"])
        total += value(chosen["bias"] or "0")
        assert total == pytest.approx(result[row, column])
        assert chosen["total"] == each["result"]["cells"][row][column][0]


def test_the_selected_number_follows_the_layout_and_the_link(shapes):
    lab = shapes().act("select", product=1, row=2, column=4)
    total = lab["chosen"]["total"]
    chosen = shapes(lab.set(layout="rows")["link"])["chosen"]
    assert (chosen["name"], chosen["total"]) == ("Y_2[4, 2]", total)
    columns, rows, linear = (c["result"] for c in lab["compare"]["cards"])
    assert np.array_equal(numbers(columns), numbers(rows).T)
    assert columns == linear
    assert lab.set(sizes="2,1")["chosen"]["name"] == "Y_1[0, 2]"


@pytest.mark.parametrize(
    "typed", ["784-500-10", "784 → 500 10", "784, 500,10"]
)
def test_a_large_net_leaves_out_its_middle(shapes, typed):
    lab = shapes().set(sizes=typed)
    assert lab.stats["parameters"] == 397_510
    weight = blocks(lab)[0]["top"]
    assert (shape(weight), len(weight["cells"])) == ("784,500", 7)
    chosen = lab.act("select", product=0, row=0, column=6)["chosen"]
    assert chosen["name"] == "Y_1[0, 499]"
    assert None in chosen["pairs"]


@pytest.mark.parametrize("typed", ["4", "4,0", "4,-6", "4,5000", "four"])
def test_bad_widths_are_refused(shapes, typed):
    lab = shapes().set(sizes=typed)
    assert "Layer widths must be" in lab["alerts"][0]
    assert lab.stats["parameters"] == 86


@pytest.mark.parametrize(
    ("layout", "steps"),
    [
        ("columns", ["?,? ?", "4,? ?", "4,? 6", "4,6 6"]),
        ("rows", ["?,? ?,1", "?,4 ?,1", "?,4 6,1", "6,4 6,1"]),
        ("linear", ["?,? ?", "?,4 ?", "?,4 6", "6,4 6"]),
    ],
)
def test_shapes_are_derived_an_axis_at_a_time(shapes, layout, steps):
    lab = shapes(f"view=derive&layout={layout}")
    for step, expected in enumerate(steps):
        first = blocks(lab.set(step=str(step)))[0].values()
        named = {block["name"]: shape(block) for block in first}
        assert f"{named['W_1']} {named['B_1']}" == expected


@pytest.mark.parametrize("typed", ["4,6", " (4, 6)", "4X6", "4 × 6", "[4 6]"])
def test_a_shape_can_be_written_in_many_ways(typed):
    assert judge(LAYOUTS["columns"], SIZES, "W", typed) == {"right": True}


def test_a_wrong_shape_gets_numpys_own_error():
    with pytest.raises(ValueError, match="matmul") as caught:
        np.ones((3, 4)) @ np.ones((6, 4))
    mark = judge(LAYOUTS["columns"], SIZES, "W", "6,4")
    assert mark["error"] == f"ValueError: {caught.value}"
    assert "transpose" in mark["why"]


@pytest.mark.parametrize(
    ("layout", "name", "typed", "said"),
    [
        ("columns", "W", "4,5", "shapes (3,5) (6,)"),
        ("rows", "B", "6", "shapes (6,3) (6,)"),
        ("linear", "Y", "6,3", "shapes (3,6) (6,3)"),
        ("columns", "B", "3,6", "no error"),
        ("columns", "W", "46", "matmul"),
        ("columns", "W", "99999,99999", "below 1,000"),
        ("columns", "W", "<b>", "Write one or two"),
    ],
)
def test_wrong_answers_are_explained(layout, name, typed, said):
    mark = judge(LAYOUTS[layout], SIZES, name, typed)
    assert not mark["right"]
    assert said in mark.get("error", "") + mark["why"]


def test_a_round_of_practice(shapes):
    lab, (batch, sizes, *_) = shapes("puzzle=5&layout=rows"), puzzle(5)
    answers = {}
    for n in range(1, len(sizes)):
        others = {"W": sizes[n - 1], "B": 1, "Y": batch}
        answers |= {f"{k}{n}": f"{sizes[n]},{v}" for k, v in others.items()}
    lab.act("check", answers=answers | {"W1": ""})
    assert lab["practice"]["score"].startswith(f"{len(answers) - 1} of")
    assert (
        lab.act("check", answers=answers)["practice"]["score"] == "All right!"
    )
    question = lab["practice"]["question"]
    assert lab.act("next_puzzle")["practice"]["question"] != question
    assert not lab["practice"]["score"]
