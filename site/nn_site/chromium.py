"""The browser that tests and benchmarks drive."""

import shutil
import sys

from playwright.sync_api import Browser, Playwright

from nn_site.tools import apt_install, download

NAMES = ("chromium", "chromium-browser", "google-chrome", "chrome")


def _on_path() -> str | None:
    return next(filter(None, map(shutil.which, NAMES)), None)


def install() -> None:
    """Get Chromium, unless there is one on PATH."""
    # Debian's package also brings the libraries that it needs.
    if not _on_path() and not apt_install("chromium"):
        command = sys.executable, "-m", "playwright", "install", "chromium"
        download("Chromium", *command)


def launch(playwright: Playwright, *flags: str) -> Browser:
    return playwright.chromium.launch(executable_path=_on_path(), args=flags)
