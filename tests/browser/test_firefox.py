"""The main flows in stock Firefox, which Playwright cannot drive."""

import json
import re
import subprocess
import time

import pytest
from websockets.sync.client import connect

from nn_site import firefox

pytestmark = pytest.mark.skipif(not firefox.find(), reason="needs Firefox")

LAB = "document.querySelector('[data-lab]')"
NAMED = """[...document.querySelectorAll("article button")].find((button) =>
    (button.ariaLabel ?? button.textContent.trim()) === {!r})"""
CENTRE = """((it) => { it.scrollIntoView({ block: "center" });
    const { x, y, width, height } = it.getBoundingClientRect();
    return [x + width / 2, y + height / 2].map(Math.round) })"""
INKED = """((canvas) => new Set(new Uint32Array(canvas.getContext("2d")
    .getImageData(0, 0, canvas.width, canvas.height).data.buffer)).size)"""
CONTROL = "\ue009"


class Firefox:
    """One tab, over WebDriver BiDi, with real mouse and keyboard input."""

    def __init__(self, socket):
        self.socket, self.errors = socket, []
        self.send("session.new", capabilities={})
        self.send("session.subscribe", events=["log.entryAdded"])
        self.tab = self.send("browsingContext.create", type="tab")["context"]
        size = {"width": 1400, "height": 900}
        self.send(
            "browsingContext.setViewport", context=self.tab, viewport=size
        )

    def send(self, method, **params):
        message = {"id": 1, "method": method, "params": params}
        self.socket.send(json.dumps(message))
        while "id" not in (answer := json.loads(self.socket.recv(120))):
            if answer["params"]["type"] == "javascript":
                self.errors.append(answer["params"]["text"])
        assert answer["type"] == "success", answer
        return answer["result"]

    def goto(self, url):
        self.send(
            "browsingContext.navigate",
            context=self.tab,
            url=url,
            wait="complete",
        )

    def evaluate(self, code):
        answer = self.send(
            "script.evaluate",
            expression=f"JSON.stringify(({code}) ?? null)",
            target={"context": self.tab},
            awaitPromise=False,
        )
        assert answer["type"] == "success", answer
        return json.loads(answer["result"]["value"])

    def until(self, code):
        deadline = time.monotonic() + 120
        while not self.evaluate(code):
            assert time.monotonic() < deadline, code
            time.sleep(0.1)

    def _act(self, kind, actions):
        source = {"type": kind, "id": kind, "actions": actions}
        self.send("input.performActions", context=self.tab, actions=[source])

    def click(self, element, *drags):
        """Press at the element's centre; each of `drags` is a way down."""
        self.until(f"!!{element}")
        x, y = self.evaluate(f"{CENTRE}({element})")
        start, *rest = (
            {"type": "pointerMove", "x": x, "y": y + way}
            for way in drags or [0]
        )
        down, up = (
            {"type": f"pointer{way}", "button": 0} for way in ("Down", "Up")
        )
        self._act("pointer", [start, down, *rest, up])

    def press(self, name):
        self.click(NAMED.format(name))

    def replace_text(self, text):
        strokes = [("keyDown", CONTROL), ("keyDown", "a"), ("keyUp", "a")]
        strokes.append(("keyUp", CONTROL))
        strokes += [(way, key) for key in text for way in ("keyDown", "keyUp")]
        self._act("key", [{"type": way, "value": key} for way, key in strokes])

    def wait(self, state):
        self.until(f"{LAB}.dataset.state === '{state}'")

    def train(self, url):
        self.goto(url)
        self.wait("ready")
        self.press("Train")
        self.wait("done")

    def stat(self, name):
        figure = f"{LAB}.querySelector('[data-stat={name}]')"
        return self.evaluate(f"{figure}.dataset.value")

    def run_cell(self, url, code):
        self.goto(url)
        self.click("document.querySelector('[data-cell] [role=textbox]')")
        self.replace_text(code)
        self.press("Run")
        cell = "document.querySelector('[data-cell]')"
        self.until(f"['done', 'failed'].includes({cell}.dataset.state)")
        return self.evaluate(
            f"{cell}.querySelector('[data-output]').innerText"
        )


@pytest.fixture
def tab(tmp_path):
    settings = {
        "browser.download.folderList": 2,
        "browser.download.dir": str(tmp_path),
        "browser.cache.disk.enable": False,  # offline must not lean on these
        "browser.cache.memory.enable": False,
        # Firefox's own services get nowhere.
        "network.dns.disabled": True,
        "network.proxy.type": 0,
    }
    (tmp_path / "user.js").write_text(
        "".join(
            f"user_pref({json.dumps(name)}, {json.dumps(value)});\n"
            for name, value in settings.items()
        )
    )
    command = [firefox.find(), "--headless", "--profile", tmp_path]
    command += ["--no-remote", "--remote-debugging-port", "0"]
    log = tmp_path / "log"
    with (
        log.open("w") as output,
        subprocess.Popen(command, stdout=output, stderr=output) as process,
    ):
        try:
            while not (address := re.search(r"ws://\S+\n", log.read_text())):
                assert process.poll() is None, log.read_text()
                time.sleep(0.1)
            url = address[0].strip() + "/session"
            with connect(url, proxy=None, max_queue=None) as socket:
                tab = Firefox(socket)
                yield tab
                assert not tab.errors
        finally:
            process.terminate()


def test_labs_and_cells(tab, site, tmp_path, open_lab):
    link = "playground/?epochs=20&speed=max&dataset=xor"
    tab.train(site + link)
    in_chromium = open_lab(link).train().stat("train-loss")
    assert float(tab.stat("train-loss")) == pytest.approx(in_chromium)
    surface = "document.querySelector('.nn-output canvas')"
    assert tab.evaluate(f"{INKED}({surface})") > 50
    tab.press("Download PyTorch script")
    script = tmp_path / "train_xor.py"
    deadline = time.monotonic() + 60
    while not (script.exists() and "import torch" in script.read_text()):
        assert time.monotonic() < deadline
        time.sleep(0.1)

    tab.train(site + "colors/?speed=max")
    assert float(tab.stat("accuracy")) > 0.9

    tab.goto(site + "shapes/?batch_size=5")
    tab.wait("ready")
    assert tab.stat("rows") == "5"

    assert "42" in tab.run_cell(site + "scratchpad/", "print(6 * 7)")


def test_the_saved_course_works_offline(tab, hosting):
    tab.goto(hosting.url + "offline/")
    tab.until(f"{NAMED.format('Save the whole course')}?.disabled === false")
    tab.press("Save the whole course")
    tab.until("document.body.innerText.includes('The whole course is saved')")
    hosting.stop()

    tab.train(hosting.url + "digits/?hidden=8&epochs=1")
    assert float(tab.stat("accuracy")) > 0.7
    tab.click(
        "document.querySelector('[aria-label=\"Drawing pad\"]')", -80, 80
    )
    tab.until("document.querySelector('[data-stat=prediction]').dataset.value")
    assert tab.stat("prediction") == "1"
    code = "import colorsys; print(6 * 7)"  # a module fetched on demand
    assert "42" in tab.run_cell(hosting.url + "scratchpad/", code)
