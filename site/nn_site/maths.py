"""Typesetting formulae with KaTeX, so that pages need no script for them."""

import json
import re
import shutil
from html import unescape
from pathlib import Path

from nn_site import paths, tools
from nn_site.cache import cached, fingerprint

KATEX = tools.NODE_MODULES / "katex"
STYLES = "katex.css"

# How pymdownx.arithmatex marks the formulae that it finds in Markdown.
MARKED = re.compile(
    r'<span class="arithmatex">\\\((?P<inline>.*?)\\\)</span>'
    r'|<div class="arithmatex">\\\[(?P<display>.*?)\\\]</div>',
    re.DOTALL,
)
# A notebook's HTML still has its dollars. Code and tags are stepped over.
DOLLARS = re.compile(
    r"<(pre|code|script|style|textarea)\b.*?</\1>|<[^>]*>"
    r"|\$\$(?P<display>[^<$]+)\$\$"
    r"|\$(?!\s)(?P<inline>[^<$]+)(?<!\s)\$(?!\d)",
    re.DOTALL,
)
_RENDER = """
const { renderToString } = require("katex");
const formulae = JSON.parse(require("fs").readFileSync(0, "utf8"));
const html = formulae.map(([tex, displayMode]) => {
  try {
    return renderToString(tex, { displayMode, strict: "error" });
  } catch (error) {
    console.error(`${tex}: ${error.rawMessage ?? error.message}`);
    process.exit(1);
  }
});
console.log(JSON.stringify(html));
"""


def _version() -> str:
    tools.node()
    return fingerprint(KATEX / "package.json", Path(__file__))


def styles() -> Path:
    """A folder with KaTeX's stylesheet, fonts and licence."""

    def make(folder: Path) -> None:
        css = (KATEX / "dist" / "katex.min.css").read_text(encoding="utf-8")
        # Every browser that can run the labs reads WOFF2.
        css = re.sub(r",url\([^)]*\.(woff|ttf)\) format\([^)]*\)", "", css)
        (folder / STYLES).write_text(css, encoding="utf-8")
        others = shutil.ignore_patterns("*.woff", "*.ttf")
        fonts = KATEX / "dist" / "fonts"
        shutil.copytree(fonts, folder / "fonts", ignore=others)
        shutil.copy(KATEX / "LICENSE", folder / "LICENSE.txt")

    return cached("maths", _version(), make)


def _rendered(formulae: list[tuple[str, bool]], file: str) -> list[str]:
    job = json.dumps(formulae)

    def make(folder: Path) -> None:
        command = tools.node(), "-e", _RENDER
        what = f"{file}: the formula"
        html = tools.run(what, *command, cwd=paths.WEB, stdin=job)
        (folder / "html.json").write_text(html, encoding="utf-8")

    folder = cached("formulae", fingerprint(_version(), job), make)
    return list(json.loads((folder / "html.json").read_bytes()))


def _formula(found: re.Match[str]) -> tuple[str, bool] | None:
    tex = found["display"] or found["inline"]
    return (unescape(tex).strip(), bool(found["display"])) if tex else None


def typeset(html: str, file: str, stylesheet: str) -> str:
    """A page's HTML with its formulae set, and the stylesheet if needed."""
    pattern = DOLLARS if file.endswith(".ipynb") else MARKED
    formulae = list(filter(None, map(_formula, pattern.finditer(html))))
    if not formulae:
        return html
    rendered = iter(_rendered(formulae, file))

    def replace(found: re.Match[str]) -> str:
        if not _formula(found):
            return found[0]
        return f"<span data-search-exclude>{next(rendered)}</span>"

    link = f'<link rel="stylesheet" href="{stylesheet}">'
    return pattern.sub(replace, html) + link
