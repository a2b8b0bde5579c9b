"""Every cell and exercise under docs/, run as a reader would run it."""

import pytest

from nn_site import paths
from nn_site.blocks import Source
from nn_site.blocks._cells import find_all, used_by

EVERY = find_all(
    tuple(
        Source(str(file), "", file.read_text(encoding="utf-8"))
        for file in sorted(paths.DOCS.rglob("*.md"))
    )
)
PASS, FAIL, TORCH = {}, {}, {}
for name, (kind, given, *_) in EVERY.items():
    if given.get("torch") == "true":
        TORCH[name] = given["code"]
    elif kind == "nn-cell":
        PASS[name] = {"code": given["code"]}
    else:
        before = [
            {"title": used.given["title"], "code": used.given["solution"]}
            for used in used_by(given, EVERY)
        ]
        job = {"before": before, "check": given["check"]}
        PASS[name] = job | {"code": given["solution"]}
        FAIL[f"{name}:starter"] = job | {"code": given["starter"], "says": ""}
        for n, wrong in enumerate(given.get("wrong", []), start=1):
            FAIL[f"{name}:wrong-{n}"] = job | wrong


@pytest.fixture(scope="module")
def ends(in_pyodide):
    return in_pyodide(PASS | FAIL)


def told(end):
    return f"{end.get('error', '')}\n{end.get('feedback', '')}".strip()


@pytest.mark.parametrize("name", PASS)
def test_cells_and_solutions_pass(ends, name):
    assert ends[name]["ok"], told(ends[name])


@pytest.mark.parametrize("name", FAIL)
def test_starters_and_wrong_answers_are_told_what_is_off(ends, name):
    assert not ends[name]["ok"]
    assert told(ends[name])
    assert FAIL[name]["says"] in told(ends[name])


@pytest.mark.parametrize("name", TORCH)
def test_downloads_run_on_the_readers_machine(name, run_script, tmp_path):
    (tmp_path / "mnist").symlink_to(paths.MNIST)
    result = run_script(TORCH[name], check=False)
    assert result.returncode == 0, result.stderr
