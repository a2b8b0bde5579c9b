"""`nn-offline`: the button that saves the whole course on this device."""

from nn_site.blocks._page import BlockError, Page


def render(body: str, page: Page) -> str:
    if body.strip():
        raise BlockError("this block takes no options")
    return page.html(
        "<nn-offline data-search-exclude>"
        "<noscript>Saving the course needs JavaScript.</noscript></nn-offline>"
    )
