"""Fenced blocks that put labs, listings and results into Markdown pages.

A fence marked `nn-NAME` is handled by `render(body, page)` in this package's
module NAME, which returns the Markdown to put in its place.
"""

import importlib
import pkgutil
import re
from textwrap import dedent, indent

from nn_site.blocks._page import BlockError, Page, Source
from nn_site.errors import BuildError

__all__ = ["Page", "Source", "expand"]

# Any fence, so that a block shown inside a longer fence is left alone.
FENCE = re.compile(
    r"^(?P<indent>[ \t]*)(?P<fence>`{3,}|~{3,}) *(?P<info>[^`\n]*)\n"
    r"(?P<body>.*?)^[ \t]*(?P=fence)[ \t]*$",
    re.MULTILINE | re.DOTALL,
)


def _render(name: str, body: str, page: Page) -> str:
    modules = pkgutil.iter_modules(__path__)
    known = [m.name for m in modules if not m.name.startswith("_")]
    if name not in known:
        raise BlockError(
            f"there is no such block. Use nn-{', nn-'.join(known)}"
        )
    module = importlib.import_module(f"{__name__}.{name}")
    return str(module.render(body, page))


def expand(markdown: str, page: Page) -> str:
    """The page's Markdown with every block replaced."""

    def replace(fence: re.Match[str]) -> str:
        info = fence["info"].strip()
        if not info.startswith("nn-"):
            return fence[0]
        try:
            text = _render(info[3:], dedent(fence["body"]), page)
        except BlockError as error:
            line = page.first_line + markdown.count("\n", 0, fence.start())
            raise BuildError(f"{page.file}:{line}: {info}: {error}") from None
        return indent(text, fence["indent"])

    return FENCE.sub(replace, markdown)
