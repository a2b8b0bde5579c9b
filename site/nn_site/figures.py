"""Numbers in a page's text, worked out by the build and never typed.

`{{ accuracy hidden=4 >0.95 }}` is what the nearest lab above shows once the
reader has made those changes and trained. Outside its bounds, the sentence
around it is no longer true, and the build fails.
"""

import functools
import json
import math
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from textwrap import dedent
from typing import Any, NamedTuple
from urllib.parse import urlencode

from nn_core.activations import sigmoid
from nn_site import runtime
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
MISTAKES = (ValueError, KeyError, NameError, SyntaxError, BlockError)


class Visit(NamedTuple):
    """What a reader does: opens a lab, then sets controls or presses them."""

    lab: str
    preset: str
    moves: tuple[str, ...]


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
        moves = (word for word in self.words[1:] if word[0] not in "<>=")
        return Visit(given["lab"], urlencode(texts), tuple(moves))

    def text(self, page: Page) -> str:
        name, *rest = self.words
        if visit := self.visit:
            stats = _visited(tuple(s.text for s in page.sources))[visit]
            if isinstance(stats, str):
                raise ValueError(stats)
            return self._within_bounds(stats[name])
        if name == "baked":
            net = {net.name: net for net in baked_nets()}[" ".join(rest)]
            return f"{net.provenance()['test_accuracy']:.1%}"
        formula, _, style = " ".join(rest).partition(":")
        value = eval(formula, vars(math) | {"sigmoid": sigmoid})
        return format(value, style).replace("-", "−")

    def _within_bounds(self, stat: dict[str, Any]) -> str:
        value = math.inf if stat["value"] is None else stat["value"]
        for sign, bound in ((word[0], word[1:]) for word in self.words):
            if (
                (sign == ">" and not value > float(bound))
                or (sign == "<" and not value < float(bound))
                or (sign == "=" and stat["text"] != bound)
            ):
                raise ValueError(f"the lab now shows {stat['text']}")
        return str(stat["text"])


def _find(markdown: str) -> Iterator[Figure]:
    lab_block = ""
    for found in TOKEN.finditer(markdown):
        if found["figure"]:
            yield Figure(found, lab_block)
        elif found["info"] and found["info"].strip() == "nn-lab":
            lab_block = dedent(found["body"])


@functools.lru_cache(1)
def _visited(pages: tuple[str, ...]) -> dict[Visit, Any]:
    """Every visit that the site's figures call for, made in one Pyodide.

    Not on the host, whose last bits differ: some runs would then part from
    what the reader sees.
    """
    wanted = set()
    for figure in (each for page in pages for each in _find(page)):
        with suppress(*MISTAKES):  # reported when its own page is filled
            wanted.add(figure.visit)
    visits = sorted(filter(None, wanted))
    job = json.dumps(visits)

    def make(folder: Path) -> None:
        code = f"from nn_browser.visits import report; report({job!r})"
        (folder / "lines").write_text(runtime.run_python(code))

    key = fingerprint(runtime.sources().parent.name, job)
    lines = (cached("figures", key, make) / "lines").read_text().splitlines()
    return dict(zip(visits, map(json.loads, lines), strict=True))


def fill(markdown: str, page: Page) -> str:
    """The page's Markdown with a number in place of every figure."""
    for figure in reversed(list(_find(markdown))):
        start, end = figure.found.span()
        try:
            text = figure.text(page)
        except MISTAKES as error:
            line = page.first_line + markdown.count("\n", 0, start)
            why = "there is no " * isinstance(error, KeyError) + str(error)
            where = f"{page.file}:{line}: {figure.found[0]}"
            raise BuildError(f"{where}: {why}") from None
        markdown = markdown[:start] + text + markdown[end:]
    return markdown
