"""Mistakes in cells and exercises, and the order in which `uses` runs."""

import html
import json
import re

import pytest

from nn_site.blocks import Page, Source, expand
from nn_site.errors import BuildError


def exercise(name, more=""):
    return (
        f"```nn-exercise\nid: {name}\ntitle: T\ntask: Do.\nstarter: pass\n"
        f"solution: {name} = 1\ncheck: pass\n{more}\n```\n"
    )


def rendered(text, other=""):
    sources = Source("a.md", "a/", other), Source("b.md", "b/", text)
    page = Page("b.md", root="../", sources=sources)
    return page.finish(expand(text, page))


def test_uses_brings_what_they_use_once_and_in_order():
    other = exercise("x") + exercise("y", "uses: x")
    page = rendered(exercise("z", "uses: [y, x]"), other)
    block = json.loads(html.unescape(re.search('block="(.*?)"', page)[1]))
    assert [(used["url"], used["code"]) for used in block["uses"]] == [
        ("../a/#cell-x", "x = 1"),
        ("../a/#cell-y", "y = 1"),
    ]


@pytest.mark.parametrize(
    ("block", "says"),
    [
        (exercise("x"), "already used at a.md:1"),
        (exercise("y", "uses: q"), "there is no exercise `q`"),
        (exercise("y", "uses: y"), "circle: y → y"),
        (exercise("y", "hints: [a: b]"), "`hints` must be a list"),
        ("```nn-cell\nid: a b\ncode: pass\n```", "`id` takes"),
        ("```nn-cell\nid: c\ncode: x ==\n```", "line 1 of `code`"),
        ("```nn-cell\nid: c\ncode: [x]\n```", "`code` must be text"),
        ("```nn-cell\nid: c\ncode: x\ntorch: yes\n```", "true or false"),
    ],
)
def test_a_mistake_names_its_file_and_line(block, says):
    with pytest.raises(BuildError, match=r"^b\.md:3: ") as caught:
        rendered("Text\n\n" + block, exercise("x"))
    assert says in str(caught.value)
