"""A loopback server and a Chromium, shared by all the contestants."""

import contextlib
import gzip
import threading
from collections.abc import Iterator
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import NamedTuple

from playwright.sync_api import Browser, Page, sync_playwright

from nn_site import chromium

PATIENCE_MS = 300_000


class Server(ThreadingHTTPServer):
    request_queue_size = 64  # a refused connection would cost a second


class Arena(NamedTuple):
    browser: Browser
    url: str
    work: Path  # served at /work/
    served: list[Path]  # since the newest page was opened

    @contextlib.contextmanager
    def page(self) -> Iterator[Page]:
        """A page with an empty cache."""
        self.served.clear()
        with self.browser.new_page(service_workers="block") as page:
            page.set_viewport_size({"width": 1400, "height": 900})
            page.set_default_timeout(PATIENCE_MS)
            page.wait_for_timeout(1000)  # a new window keeps Chromium busy
            yield page

    def served_megabytes(self) -> float:
        """What the page has fetched, as a compressing host would send it."""
        contents = (file.read_bytes() for file in set(self.served))
        return sum(len(gzip.compress(data, 6)) for data in contents) / 1e6


@contextlib.contextmanager
def open_arena(folders: dict[str, Path]) -> Iterator[Arena]:
    """Serve each folder at /NAME/, as a plain static host would."""
    chromium.install()
    served: list[Path] = []

    class Handler(SimpleHTTPRequestHandler):
        def translate_path(self, path: str) -> str:
            name, _, rest = path[1:].partition("/")
            self.directory = str(folders.get(name, folders["work"]))
            found = Path(super().translate_path("/" + rest))
            file = found / "index.html" if found.is_dir() else found
            if file.is_file():
                served.append(file)
            return str(file)

        def log_message(self, format: str, *args: object) -> None:
            pass

    with (
        Server(("127.0.0.1", 0), Handler) as server,
        sync_playwright() as playwright,
    ):
        threading.Thread(target=server.serve_forever, daemon=True).start()
        browser = chromium.launch(playwright)
        url = f"http://127.0.0.1:{server.server_port}"
        yield Arena(browser, url, folders["work"], served)
        server.shutdown()
