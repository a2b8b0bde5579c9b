"""Where the generator's inputs are, and where it keeps its work."""

from pathlib import Path

SITE = Path(__file__).resolve().parents[1]
ROOT = SITE.parent

CORE = ROOT / "nn_core"
DOCS = ROOT / "docs"
BROWSER = SITE / "nn_browser"
GENERATOR = SITE / "nn_site"
WEB = SITE / "web"
BAKED = SITE / "baked"
MNIST = SITE / "data" / "mnist"
CONFIG = SITE / "mkdocs.yml"

OUTPUT = ROOT / "_site"
CACHE = ROOT / ".cache"
