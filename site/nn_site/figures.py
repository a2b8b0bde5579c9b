"""Numbers in a page's text, worked out by the build and never typed.

`{{ accuracy hidden=4 >0.95 }}` is what the nearest lab above shows once the
reader has made those changes and trained. Outside its bounds, the sentence
around it is no longer true, and the build fails.
"""

import json
import math
import re
from collections.abc import Iterator
from pathlib import Path
from textwrap import dedent
from typing import Any, NamedTuple
from urllib.parse import urlencode

from nn_core import activations
from nn_site import paths
from nn_site.baked import baked_nets
from nn_site.blocks import FENCE, Page
from nn_site.blocks._page import BlockError
from nn_site.blocks.lab import described
from nn_site.cache import cached, fingerprint
from nn_site.errors import BuildError

# Fences and inline code are matched too, so that they are left as they are.
TOKEN = re.compile(
    FENCE.pattern + r"|`[^`\n]+`|\{\{ (?P<figure>[^{}\n]+) \}\}", FENCE.flags
)


class Visit(NamedTuple):
    """What a reader does: opens a lab, then sets controls or presses them."""

    lab: str
    preset: str
    moves: tuple[str, ...]


def shown_after(lab: str, preset: str, moves: list[str]) -> dict[str, Any]:
    """A lab's figures by name. Self-contained: tests run it in Pyodide too."""
    import json

    from nn_browser import host

    parts = json.loads(host.open_lab(0, lab, preset, "speed=max", ""))

    def act(action: str, **details: str) -> None:
        parts.update(json.loads(host.act(0, action, json.dumps(details))))
        if parts["alerts"]:
            raise ValueError(parts["alerts"][0])

    for move in moves:
        key, is_setting, text = move.partition("=")
        if not is_setting:
            act(move)
        elif key in parts["controls"]:
            act("set", key=key, text=text)
        else:
            raise ValueError(f"the lab shows no control for `{key}`")
    if hasattr(host.lab_class(lab), "on_train"):
        act("train")
        while json.loads(host.work())["wait"] is not None:
            pass
        parts.update(json.loads(host.frame(0)))
    host.close_lab(0)
    return {stat["name"]: stat for stat in parts["stats"]}


def _visited(visit: Visit, code: str) -> dict[str, Any]:
    def make(folder: Path) -> None:
        stats = shown_after(visit.lab, visit.preset, list(visit.moves))
        (folder / "stats.json").write_text(json.dumps(stats))

    folder = cached("figures", fingerprint(code, repr(visit)), make)
    return dict(json.loads((folder / "stats.json").read_text()))


class Figure(NamedTuple):
    found: re.Match[str]
    lab_block: str  # the nearest above, or ""

    @property
    def words(self) -> list[str]:
        return self.found["figure"].split()

    @property
    def visit(self) -> Visit | None:
        """None for a figure that does not come from a lab."""
        if self.words[0] in ("=", "baked"):
            return None
        if not self.lab_block:
            raise ValueError("there is no nn-lab above it")
        given, texts = described(self.lab_block)
        moves = (word for word in self.words[1:] if word[0] not in "<>")
        return Visit(given["lab"], urlencode(texts), tuple(moves))

    def text(self, code: str) -> str:
        name, *rest = self.words
        if visit := self.visit:
            return self._within_bounds(_visited(visit, code)[name])
        if name == "baked":
            net = {net.name: net for net in baked_nets()}[" ".join(rest)]
            return f"{net.provenance()['test_accuracy']:.1%}"
        formula, _, style = " ".join(rest).partition(":")
        value = eval(formula, vars(math) | {"sigmoid": activations.sigmoid})
        return format(value, style).replace("-", "−")

    def _within_bounds(self, stat: dict[str, Any]) -> str:
        value = math.inf if stat["value"] is None else stat["value"]
        for word in self.words:
            too_low = word[0] == ">" and not value > float(word[1:])
            if too_low or (word[0] == "<" and not value < float(word[1:])):
                raise ValueError(f"the lab now shows {stat['text']}")
        return str(stat["text"])


def find(markdown: str) -> Iterator[Figure]:
    lab_block = ""
    for found in TOKEN.finditer(markdown):
        if found["figure"]:
            yield Figure(found, lab_block)
        elif found["info"] and found["info"].strip() == "nn-lab":
            lab_block = dedent(found["body"])


def fill(markdown: str, page: Page) -> str:
    """The page's Markdown with a number in place of every figure."""
    figures = list(find(markdown))
    inputs = paths.CORE, paths.BROWSER, Path(__file__)
    code = fingerprint(*inputs) if figures else ""
    for figure in reversed(figures):
        start, end = figure.found.span()
        try:
            text = figure.text(code)
        except (ValueError, LookupError, NameError, BlockError) as error:
            line = page.first_line + markdown.count("\n", 0, start)
            why = "there is no " * isinstance(error, KeyError) + str(error)
            where = f"{page.file}:{line}: {figure.found[0]}"
            raise BuildError(f"{where}: {why}") from None
        markdown = markdown[:start] + text + markdown[end:]
    return markdown
