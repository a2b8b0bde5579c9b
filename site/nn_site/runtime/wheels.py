"""The third-party Python that the runtime is made from, pinned by hash."""

import sys
from pathlib import Path

from nn_site import tools
from nn_site.cache import cached, fingerprint

PYTHON = "3.14"
PLATFORM = "pyemscripten_2026_0_wasm32"
PINS = Path(__file__).with_name("pins")


def download(group: str) -> list[Path]:
    """The wheels listed in pins/GROUP.txt. pip checks their hashes."""
    pins = PINS / f"{group}.txt"

    def make(folder: Path) -> None:
        tools.download(
            f"the browser's Python packages ({group})",
            *(sys.executable, "-m", "pip", "download", "--quiet"),
            *("--no-deps", "--only-binary=:all:", "--require-hashes"),
            *("--platform", PLATFORM, "--python-version", PYTHON),
            *("--requirement", pins, "--dest", folder),
        )

    key = fingerprint(pins, PYTHON, PLATFORM)
    return sorted(cached(f"wheels-{group}", key, make).glob("*.whl"))
