"""Every page on a phone and under axe-core, and the main flows by touch."""

import pytest
from playwright.sync_api import expect

from nn_site import paths, tools

AXE = tools.NODE_MODULES / "axe-core" / "axe.min.js"
PHONE = {
    "viewport": {"width": 390, "height": 844},
    "has_touch": True,
    "is_mobile": True,
}
PAGES = sorted(
    file.relative_to(paths.OUTPUT).as_posix().removesuffix("index.html")
    for file in paths.OUTPUT.rglob("index.html")
)
VIOLATIONS = """async () => {
    const { violations } = await axe.run({ resultTypes: ["violations"] });
    return violations.flatMap(({ id, nodes }) => nodes.map((node) =>
        `${id}: ${node.target} ${node.html} ${node.failureSummary}`));
}"""
MOUNTED = (
    "!document.querySelector(':is(nn-lab, nn-cell):not(:has(.nn-stage))')"
)


def violations(page):
    if not page.evaluate("'axe' in window"):
        page.add_script_tag(path=AXE)
    return page.evaluate(VIOLATIONS)


def check(page):
    width = page.evaluate("document.documentElement.scrollWidth")
    assert width <= page.viewport_size["width"]
    assert violations(page) == []


@pytest.fixture
def phone(new_page):
    return new_page(**PHONE)


@pytest.mark.parametrize("path", PAGES)
def test_a_page_fits_and_has_no_violations(new_page, site, path):
    dark_phone = PHONE | {"color_scheme": "dark"}
    for device in ({}, dark_phone):
        page = new_page(**device)
        # Labs show their baked frame. Running ones are checked below.
        page.route(
            "**/labs-worker.js",
            lambda route: route.fulfill(content_type="text/javascript"),
        )
        page.goto(site + path)
        page.wait_for_function(MOUNTED)
        check(page)


def test_the_playground_by_touch(phone, open_lab):
    lab = open_lab("playground/?epochs=10&noise=much", page=phone)
    check(phone)  # with a message on show
    lab.button("XOR").tap()
    before = lab.stat("parameters")
    lab.button("Add a neuron to layer 1").tap()
    lab.expect_stat("parameters", int(before) + 5)
    lab.button("Train").tap()
    lab.wait("done").button("Neuron h1.1").tap()
    expect(lab.root.get_by_label("Bias")).to_be_visible()
    assert "dataset=xor" in phone.url
    check(phone)


def test_drawing_a_digit_by_touch(phone, open_lab):
    lab = open_lab("digits/", page=phone)
    pad = lab.field("Drawing pad")
    pad.scroll_into_view_if_needed()
    box, scrolled = pad.bounding_box(), phone.evaluate("scrollY")
    screen = phone.context.new_cdp_session(phone)
    for step, kind in enumerate(["Start", *["Move"] * 6, "End"]):
        x = box["x"] + box["width"] / 2
        y = box["y"] + box["height"] * (0.8 - step / 10)
        points = [] if kind == "End" else [{"x": x, "y": y}]
        touch = {"type": f"touch{kind}", "touchPoints": points}
        screen.send("Input.dispatchTouchEvent", touch)
    lab.expect_stat("prediction", 1)
    assert phone.evaluate("scrollY") == scrolled
    check(phone)
    lab.button("Clear").tap()
    lab.expect_stat("prediction", "")


def test_colours_and_a_cell_by_touch(phone, site, open_lab):
    lab = open_lab("colors/?speed=max", page=phone)
    lab.button("Train").tap()
    assert lab.wait("done").stat("accuracy") > 0.9
    check(phone)

    phone.goto(site + "scratchpad/")
    cell = phone.locator("[data-cell]").first
    cell.get_by_role("textbox").fill("print('wide ' * 80)\n1 / 0")
    cell.get_by_role("button", name="Run").tap()
    expect(cell).to_contain_text("ZeroDivisionError", timeout=90_000)
    check(phone)
