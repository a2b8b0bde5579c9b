"""The browser that tests and benchmarks drive."""

import os
import shutil
import sys
from pathlib import Path

from playwright.sync_api import Browser, Playwright

from nn_site.tools import download

NAMES = ("chromium", "chromium-browser", "google-chrome", "chrome")


def _on_path() -> str | None:
    return next(filter(None, map(shutil.which, NAMES)), None)


def install() -> None:
    """Get Chromium, unless there is one on PATH."""
    if _on_path():
        return
    # Root on Debian: its package also brings the libraries that it needs.
    if Path("/etc/debian_version").exists() and os.geteuid() == 0:
        download("the list of packages", "apt-get", "update")
        download("Chromium", "apt-get", "install", "-y", "chromium")
    else:
        command = sys.executable, "-m", "playwright", "install", "chromium"
        download("Chromium", *command)


def launch(playwright: Playwright, *flags: str) -> Browser:
    return playwright.chromium.launch(executable_path=_on_path(), args=flags)
