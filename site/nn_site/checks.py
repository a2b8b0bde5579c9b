"""`python build.py test`: linters, type checkers, then every test."""

import shutil
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from nn_site import chromium, firefox, paths, tools
from nn_site.build import build
from nn_site.errors import BuildError


def _check(name: str, cwd: Path, *command: str | Path) -> None:
    tools.say(f"--- {name}")
    if subprocess.call(command, cwd=cwd):
        raise BuildError(f"{name} failed.")


def run_checks(for_pytest: Sequence[str]) -> None:
    for words in ("ruff check", "ruff format --check", "mypy"):
        _check(words, paths.ROOT, sys.executable, "-m", *words.split())
    for name, program, *arguments in (
        ("tsc", "typescript/bin/tsc"),
        ("eslint", "eslint/bin/eslint.js", "--max-warnings=0"),
        ("prettier", "prettier/bin/prettier.cjs", "--check", "."),
    ):
        script = tools.NODE_MODULES / program
        _check(name, paths.WEB, tools.node(), script, *arguments)
    if actionlint := shutil.which("actionlint"):
        _check("actionlint", paths.ROOT, actionlint)
    chromium.install()
    firefox.install()
    build(paths.OUTPUT)
    pytest = sys.executable, "-m", "pytest", "-n", "2", "--dist", "loadfile"
    _check("pytest", paths.ROOT, *pytest, *for_pytest)
