"""Executing the notebooks, and the pages and downloads made from them."""

import json

import nbformat
import pytest
from bs4 import BeautifulSoup

from nn_site import notebooks, paths
from nn_site.errors import BuildError

EACH = pytest.mark.parametrize(
    "source", notebooks.sources(), ids=lambda source: source.stem
)


def write(file, *codes):
    cells = [nbformat.v4.new_code_cell(code) for code in codes]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), file)


def test_a_notebook_runs_once_and_a_failing_cell_stops_the_build(
    tmp_path, monkeypatch
):
    monkeypatch.setattr(paths, "CACHE", tmp_path / "cache")
    source, log = tmp_path / "small.ipynb", tmp_path / "log"
    write(source, f"print('ran', file=open({str(log)!r}, 'a'))", "6 * 7")
    for _ in range(2):
        cells = json.loads(notebooks.executed(source).read_bytes())["cells"]
        assert cells[1]["outputs"][0]["data"]["text/plain"] == ["42"]
    assert log.read_text() == "ran\n"

    write(source, "1 / 0")
    with pytest.raises(BuildError, match=r"(?s)small\.ipynb.*ZeroDivision"):
        notebooks.executed(source)


def test_a_change_to_nn_core_reruns_the_notebooks_that_use_it(
    tmp_path, monkeypatch
):
    before = {s.stem: notebooks.input_hash(s) for s in notebooks.sources()}
    monkeypatch.setattr(paths, "CORE", tmp_path)
    after = {s.stem: notebooks.input_hash(s) for s in notebooks.sources()}
    assert [n for n in before if before[n] != after[n]] == ["against-pytorch"]


@EACH
def test_an_install_without_torch_publishes_a_current_copy(
    source, monkeypatch
):
    monkeypatch.setattr(notebooks, "find_spec", lambda name: name != "torch")
    file = notebooks.for_this_build(source)
    assert file.is_relative_to(paths.BAKED)
    note = json.loads(file.read_bytes())["metadata"]["nn_lab"]
    assert note["inputs"] == notebooks.input_hash(source), (
        "Run: python build.py verify"
    )


@EACH
def test_the_page_shows_all_that_its_download_holds(source):
    folder = paths.OUTPUT / "notebooks" / source.stem
    page = BeautifulSoup((folder / "index.html").read_bytes(), "html.parser")
    article = page.article
    notebook = nbformat.read(
        folder / article.select("[download]")[0]["href"], 4
    )
    nbformat.validate(notebook)
    cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
    outputs = [output for cell in cells for output in cell.outputs]
    texts = [output.text for output in outputs if "text" in output]
    assert texts
    for text in [*texts, *(cell.source for cell in cells)]:
        assert text.strip() in article.text
    pictures = sum("image/png" in output.get("data", {}) for output in outputs)
    assert 0 < pictures == sum(bool(img["alt"]) for img in article("img"))
    assert not article(["script", "style"])
    assert "$" not in article.text  # the maths is set
    for link in page.select(".md-nav--secondary a"):
        assert article.find(id=link["href"][1:])
