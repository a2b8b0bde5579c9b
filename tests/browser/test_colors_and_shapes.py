import pytest
from playwright.sync_api import expect

from nn_site.printed import progress_lines


def test_colors_learns_the_rule_then_the_reader(open_lab, run_script):
    lab = open_lab("colors/?speed=max")
    crosses = lab.root.locator(".nn-swatch.nn-differs")
    assert crosses.count() > 20
    assert lab.train().stat("accuracy") >= 0.99
    assert crosses.count() < 6
    lab.type("Hex", "#ff0")
    lab.expect_stat("prediction", "black")
    expect(lab.root).to_contain_text("19.56 : 1")

    for count, text in enumerate(["white", "black", "white"], start=1):
        lab.press(f"Label as {text} text")
        expect(lab.root.locator(".nn-chips button")).to_have_count(count)
    lab.type("Epochs", "10")
    lab.field("Learn from").select_option("My labels")
    lab.expect_stat("rows", 1003)
    lab.page.reload()
    lab.wait("ready").train()
    script = lab.download("Download PyTorch script").decode()
    printed = progress_lines(run_script(script).stdout)[-1]
    names = ("epoch", "train-loss", "test-loss", "accuracy")
    assert printed == pytest.approx([lab.stat(n) for n in names], abs=1e-3)


def test_shapes_by_keyboard_on_a_phone(open_lab, new_page, run_script):
    page = new_page(viewport={"width": 390, "height": 844})
    lab = open_lab("shapes/", page=page)
    lab.type("Layer widths", "4-100-2")
    lab.expect_stat("parameters", 702)
    assert page.evaluate("document.documentElement.scrollWidth") == 390

    lab.field("Show broadcasting").focus()
    for key in ["Tab", "ArrowDown", *["ArrowRight"] * 5]:
        page.keyboard.press(key)
    expect(lab.root.locator(".nn-sum")).to_contain_text("Y1[1, 99]")
    cell = lab.root.get_by_role("gridcell", selected=True)
    expect(cell).to_be_focused()
    for slot, side in [("left", "y"), ("top", "x"), ("bias", "x")]:
        lit = lab.root.locator(f"[data-slot={slot}] .nn-lit").all()
        assert len(lit) == (2 if slot == "bias" else 4)
        places = {each.bounding_box()[side] for each in lit}
        assert places == {cell.bounding_box()[side]}

    script = lab.download("Download PyTorch script").decode()
    output = run_script(script).stdout.split("\nY1 (3, 100)\n")[1]
    printed = float(output.split("]")[1].split()[-1])
    on_page = float(cell.text_content().replace("−", "-"))
    assert printed == pytest.approx(on_page, abs=0.0051)

    lab.type("Shape of W1", "99 x 99")
    expect(lab.alert).to_contain_text("ValueError: matmul: Input operand 1")
    lab.press("Another net")
    expect(lab.field("Shape of W1")).to_have_value("")
