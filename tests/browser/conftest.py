"""The built site, under a sub-path of a plain server, in real Chromium."""

from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from nn_site import chromium, paths

PATIENCE = 90_000  # milliseconds; only a failing test waits this long
expect.set_options(timeout=30_000)


class LabOnPage:
    """A lab, driven only through its public names."""

    def __init__(self, page, root=None):
        self.page = page
        self.root = root or page.locator("[data-lab]").first

    def wait(self, state):
        expect(self.root).to_have_attribute(
            "data-state", state, timeout=PATIENCE
        )
        return self

    def button(self, name):
        return self.root.get_by_role("button", name=name, exact=True)

    def press(self, name):
        self.button(name).click()

    def field(self, label):
        return self.root.get_by_label(label, exact=True)

    def type(self, label, text):
        self.field(label).fill(text)
        self.field(label).press("Enter")

    def figure(self, name):
        return self.root.locator(f"[data-stat={name}]")

    def stat(self, name):
        return float(self.figure(name).get_attribute("data-value"))

    def expect_stat(self, name, value):
        expect(self.figure(name)).to_have_attribute("data-value", str(value))

    def train(self):
        self.press("Train")
        return self.wait("done")

    def download(self, button):
        with self.page.expect_download() as caught:
            self.press(button)
        return Path(caught.value.path()).read_bytes()

    @property
    def alert(self):
        return self.root.get_by_role("alert")


@pytest.fixture(scope="session")
def site(serve, tmp_path_factory):
    assert paths.OUTPUT.exists(), "Build the site first: python build.py"
    root = tmp_path_factory.mktemp("server")
    (root / "my school").mkdir()
    (root / "my school" / "lab").symlink_to(paths.OUTPUT)
    return serve(root) + "my%20school/lab/"


@pytest.fixture(scope="session")
def playwright():
    with sync_playwright() as started:
        yield started


@pytest.fixture(scope="session")
def browser(playwright):
    return chromium.launch(playwright)


@pytest.fixture
def lab_on():
    return LabOnPage


@pytest.fixture
def new_page(browser):
    """Pages that fail the test if they throw or contact a third party."""
    contexts, faults = [], []

    def watch(request):
        if not request.url.startswith(("http://127.0.0.1", "blob:", "data:")):
            faults.append(f"contacted {request.url}")

    def make(**options):
        options.setdefault("viewport", {"width": 1400, "height": 900})
        contexts.append(browser.new_context(**options))
        contexts[-1].on("request", watch)
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: faults.append(error.stack))
        return page

    yield make
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture
def page(new_page):
    return new_page()


@pytest.fixture
def open_lab(page, site):
    """Go to a page of the site, and get its lab once that is in `state`."""

    def go(path, state="ready", page=page):
        page.goto(site + path)
        return LabOnPage(page).wait(state)

    return go
