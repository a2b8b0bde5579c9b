"""Skipping build steps whose inputs have not changed."""

import hashlib
import shutil
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

from nn_site import paths


def _files(path: Path) -> Iterator[Path]:
    if path.is_dir():
        for child in sorted(path.iterdir(), key=lambda child: child.name):
            if child.name != "__pycache__" and child.name[0] != ".":
                yield from _files(child)
    else:
        yield path


def fingerprint(*inputs: Path | str) -> str:
    """A hash of texts, files and folders, the same on every machine."""
    digest = hashlib.sha256()
    for item in inputs:
        if isinstance(item, str):
            digest.update(item.encode() + b"\0")
            continue
        for file in _files(item):
            digest.update(file.relative_to(item.parent).as_posix().encode())
            digest.update(hashlib.sha256(file.read_bytes()).digest())
    return digest.hexdigest()[:16]


def cached(name: str, key: str, make: Callable[[Path], object]) -> Path:
    """The folder that `make` filled for this key, made now if missing.

    The folder appears only once `make` has returned, so a step that fails
    or is interrupted leaves nothing behind that looks finished.
    """
    folder = paths.CACHE / f"{name}-{key}"
    if not folder.exists():
        paths.CACHE.mkdir(parents=True, exist_ok=True)
        draft = Path(tempfile.mkdtemp(prefix="draft-", dir=paths.CACHE))
        try:
            make(draft)
            if not folder.exists():  # another build may have been quicker
                draft.rename(folder)
        finally:
            shutil.rmtree(draft, ignore_errors=True)
    return folder
