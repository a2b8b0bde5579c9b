"""The built reference: nothing of nn_core is missing, and the scripts run."""

import ast
import json
import zipfile

from bs4 import BeautifulSoup

from nn_site import paths


def test_search_finds_every_public_function_and_class():
    index = json.loads(
        (paths.OUTPUT / "search/search_index.json").read_bytes()
    )
    found = {entry["location"].partition("#")[2] for entry in index["docs"]}
    public = {
        f"nn_core.{file.stem}.{node.name}"
        for file in paths.CORE.glob("*.py")
        for node in ast.parse(file.read_bytes()).body
        if isinstance(node, ast.FunctionDef | ast.ClassDef)
        and not node.name.startswith("_")
    }
    assert "nn_core.network.Network" in public
    assert not public - found, "Each needs a docstring, and its module a page"


def test_the_archive_holds_each_script_that_the_page_offers(run_script):
    folder = paths.OUTPUT / "reference" / "scripts"
    page = BeautifulSoup((folder / "index.html").read_bytes(), "html.parser")
    archive, *scripts = (folder / a["href"] for a in page.select("[download]"))
    with zipfile.ZipFile(archive) as zipped:
        held = {name: zipped.read(name) for name in zipped.namelist()}
    assert held == {script.name: script.read_bytes() for script in scripts}
    assert {"train_mnist.py", "train_colors.py"} < held.keys()
    result = run_script(held["train_xor.py"].decode(), "--epochs", 10)
    assert float(result.stdout.split("accuracy")[-1].split()[0]) > 0.95
