"""`nn-listing`: code cut from a real source file, by name."""

from itertools import pairwise

from nn_core import Experiment, SettingError, pytorch_script
from nn_core.quote import SourceFile
from nn_site import paths
from nn_site.blocks._page import BlockError, Page, options, words


def _source(given: dict[str, str]) -> str:
    if ("file" in given) == ("script" in given):
        raise BlockError("give either `file` or `script`")
    if "script" in given:
        try:
            return pytorch_script(Experiment.from_link(given["script"]))
        except SettingError as error:
            raise BlockError(str(error)) from None
    file = paths.source(given["file"])
    if not file.is_file():
        raise BlockError(f"there is no file {given['file']}")
    return file.read_text(encoding="utf-8")


def render(body: str, page: Page) -> str:
    given = options(body, "", "file script names title")
    code = _source(given)
    if "names" in given:
        source = SourceFile(code)
        try:
            nodes = [source.find(name) for name in words(given["names"])]
        except KeyError as name:
            where = given.get("file", "the script")
            raise BlockError(f"{where} has nothing called {name}") from None
        code = source.text(nodes[0])
        for before, node in pairwise(nodes):
            touching = node.lineno - 1 == before.end_lineno
            code += ("\n" if touching else "\n\n\n") + source.text(node)
    title = given.get("title", given.get("file", "PyTorch"))
    return f'````python title="{title}"\n{code.rstrip()}\n````'
