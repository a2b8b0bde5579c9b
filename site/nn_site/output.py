"""Putting a finished site in place, without risk to what is there."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from nn_site.errors import BuildError

# Lists what the build made, so that the next one leaves all else alone.
MARKER = ".nn-lab-site"


def _entries(folder: Path) -> set[str]:
    return {entry.name for entry in folder.iterdir()} - {MARKER}


def made_in(out: Path) -> list[Path]:
    """The files and folders there that the last build made."""
    marker = out / MARKER
    names = marker.read_text().splitlines() if marker.exists() else []
    return [out / name for name in names]


@contextmanager
def replacing(out: Path) -> Iterator[Path]:
    """A folder to fill, which becomes `out` only if no error is raised.

    What was put beside an earlier site, such as .git or CNAME, stays.
    """
    marker = out / MARKER
    if (
        out.exists()
        and not marker.exists()
        and (out.is_file() or _entries(out))
    ):
        raise BuildError(
            f"{out} holds files that no build made. Choose another folder."
        )
    out.parent.mkdir(parents=True, exist_ok=True)
    # Beside `out`, so that moving things is only a matter of renaming.
    work = Path(tempfile.mkdtemp(prefix=f"{out.name}.", dir=out.parent))
    new, old = work / "new", work / "old"
    try:
        new.mkdir()
        old.mkdir()
        yield new
        out.mkdir(exist_ok=True)
        made = {entry.name for entry in made_in(out)}
        names = _entries(new)
        if theirs := names & (_entries(out) - made):
            raise BuildError(f"{out / min(theirs)} is in the way of the site.")
        marker.write_text("\n".join(sorted(names | made)))
        for name in _entries(out) & made:
            (out / name).rename(old / name)
        for name in names:
            (new / name).rename(out / name)
        marker.write_text("\n".join(sorted(names)))
    finally:
        shutil.rmtree(work)
