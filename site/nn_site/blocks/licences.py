"""`nn-licences`: links to the licence texts that the site carries."""

from nn_site import assets
from nn_site.blocks._page import Page


def render(body: str, page: Page) -> str:
    links = [
        f'<li><a href="{page.root}{path}">{file.stem}</a></li>'
        for path, file in sorted(assets.gather().files.items())
        if file.parent.name == "licences" and file.stem != "README"
    ]
    return page.html(f"<ul>{''.join(links)}</ul>")
