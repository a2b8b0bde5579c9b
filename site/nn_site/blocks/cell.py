"""`nn-cell`: code that the reader can change and run, or take away."""

from urllib.parse import quote

from nn_site.blocks._cells import file_name, find_all, listing, read, widget
from nn_site.blocks._page import Page


def render(body: str, page: Page) -> str:
    given = read("nn-cell", body)
    find_all(page.sources)  # which refuses an id that is used twice
    name, code = given["id"], given["code"]
    if given.get("torch") != "true":
        return widget(page, {"id": name, "code": code}, "", "")
    file = file_name(name)
    return (
        page.html(f'<div class="nn-takeaway" id="cell-{name}">')
        + listing(code)
        + page.html(
            '<p class="nn-cell-bar" data-search-exclude>'
            "<span>This runs on your own machine, with PyTorch.</span>"
            f'<a class="nn-button" download="{file}" '
            f'href="data:text/x-python;charset=utf-8,{quote(code)}">'
            f"Download {file}</a></p></div>"
        )
    )
