"""Serving a built site, and nothing else."""

import socket
from pathlib import Path

import uvicorn
from starlette.applications import Starlette
from starlette.routing import Mount
from starlette.staticfiles import StaticFiles

from nn_site.build import build
from nn_site.errors import BuildError
from nn_site.tools import say


def build_and_serve(out: Path, host: str, port: int) -> None:
    try:  # first, so that a busy port does not cost a whole build
        listener = socket.create_server((host, port))
    except OSError as error:
        raise BuildError(
            f"Cannot listen on {host}:{port} ({error.strerror}). "
            "Choose another port with --port."
        ) from None
    files = StaticFiles(directory=build(out), html=True)
    app = Starlette(routes=[Mount("/", files)])
    port = listener.getsockname()[1]
    say(f"Serving at http://{host}:{port}/ (Ctrl+C stops it)")
    uvicorn.Server(uvicorn.Config(app, log_level="warning")).run([listener])
