"""Files that a page offers, which the build writes beside it."""

import io
import zipfile

from nn_site.blocks._page import Page


def offer(page: Page, name: str, content: bytes, verb: str = "") -> str:
    """A link that downloads `content`, with or without JavaScript."""
    path = f"downloads/{name}"
    page.downloads[path] = content
    look = ' class="nn-button"' if verb else ""
    return f'<a{look} href="{page.root}{path}" download>{verb}{name}</a>'


def archive(files: dict[str, bytes]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as zipped:
        for name, content in files.items():
            entry = zipfile.ZipInfo(name)  # a fixed date, so builds repeat
            entry.external_attr = 0o644 << 16
            zipped.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()
