"""Running a notebook from top to bottom, in a folder of its own."""

import os
import re
import shutil
import tempfile
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import nbformat
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, DeadKernelError

from nn_site import paths
from nn_site.errors import BuildError

PATIENCE = 900  # seconds for one cell
COLOUR_CODES = re.compile(r"\x1b\[[\d;]*m")


def execute(source: Path, out: Path, note: dict[str, Any]) -> None:
    """Write the notebook to `out`, with its outputs and this `note`."""
    notebook = nbformat.read(source, as_version=4)
    # With no folders to search, the kernel is this very Python.
    specs = KernelSpecManager(kernel_dirs=[])
    kernel = AsyncKernelManager(
        kernel_name="python3", kernel_spec_manager=specs
    )
    client = NotebookClient(
        notebook,
        km=kernel,
        timeout=PATIENCE,
        record_timing=False,
        coalesce_streams=True,
    )
    env = os.environ | {"PYTHONPATH": str(paths.CORE.parent)}
    env.pop("MPLBACKEND", None)  # which would leave the pictures out
    with tempfile.TemporaryDirectory() as work:
        shutil.copytree(paths.MNIST, Path(work) / "mnist")
        if os.name == "posix":  # no port for the machine's other users to see
            kernel.transport, kernel.ip = "ipc", str(Path(work) / "kernel")
        try:
            client.execute(cwd=work, env=env, cleanup_kc=True)
        except (CellExecutionError, DeadKernelError, TimeoutError) as error:
            said = COLOUR_CODES.sub("", str(error)).strip()
            raise BuildError(f"{source.name}: {said}") from None
    for cell in notebook.cells:
        if cell.cell_type == "code":
            # Warnings are about the machine that built the site, and name it.
            kept = (o for o in cell.outputs if o.get("name") != "stderr")
            cell.outputs = list(kept)
    today = datetime.now(UTC).date().isoformat()
    notebook.metadata["nn_lab"] = note | {"date": today}
    nbformat.write(notebook, out / source.name)
