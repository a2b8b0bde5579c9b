"""The second browser that tests drive."""

import shutil

from nn_site import tools


def find() -> str | None:
    return shutil.which("firefox") or shutil.which("firefox-esr")


def install() -> None:
    """Get Firefox if that can be done unasked, and otherwise say so."""
    if not find() and not tools.apt_install("firefox-esr"):
        tools.say("There is no firefox on PATH, so its tests will be SKIPPED.")
