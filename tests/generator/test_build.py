"""The build's promises: clear errors, and nothing lost."""

import os
import shutil
import subprocess
import sys

import pytest

from nn_site import blocks, cache, paths
from nn_site.errors import BuildError
from nn_site.output import replacing


def make(out, **pages):
    with replacing(out) as draft:
        for name, text in pages.items():
            (draft / name).write_text(text)
            if text == "fail":
                raise BuildError("on purpose")


def listing(folder):
    return {f.name: f.read_text() for f in folder.glob("[!.]*")}


def test_a_failed_build_leaves_the_last_good_site(tmp_path):
    make(tmp_path / "out", a="good")
    with pytest.raises(BuildError, match="on purpose"):
        make(tmp_path / "out", a="half", b="fail")
    assert listing(tmp_path / "out") == {"a": "good"}
    assert [f.name for f in tmp_path.iterdir()] == ["out"]


def test_a_build_removes_only_what_a_build_made(tmp_path):
    (tmp_path / "essay").write_text("mine")
    with pytest.raises(BuildError, match="no build made"):
        make(tmp_path, a="1")
    assert listing(tmp_path) == {"essay": "mine"}

    out = tmp_path / "out"
    make(out, a="1", b="1")
    (out / "CNAME").write_text("mine")
    make(out, a="2")
    assert listing(out) == {"a": "2", "CNAME": "mine"}
    with pytest.raises(BuildError, match="in the way"):
        make(out, a="3", CNAME="theirs")
    assert listing(out) == {"a": "2", "CNAME": "mine"}


def test_a_step_runs_again_only_if_its_input_changed_or_it_failed(
    tmp_path, monkeypatch
):
    monkeypatch.setattr(paths, "CACHE", tmp_path / "cache")
    source, made = tmp_path / "source", []
    for text in ("one", "one", "two"):
        source.write_text(text)
        cache.cached("step", cache.fingerprint(source), made.append)
    assert len(made) == 2
    with pytest.raises(ZeroDivisionError):
        cache.cached("step", "new", lambda _: 1 / 0)
    cache.cached("step", "new", made.append)
    assert len(made) == 3


@pytest.fixture
def fresh_clone(tmp_path):
    for name in ("build.py", "requirements.txt", "pyproject.toml"):
        shutil.copy(paths.ROOT / name, tmp_path)

    def run(**environment):
        result = subprocess.run(
            [sys.executable, "build.py"],
            cwd=tmp_path,
            env=os.environ | environment,
            capture_output=True,
            text=True,
        )
        assert result.returncode == 1
        (line,) = result.stderr.splitlines()
        return line

    return run


def test_a_missing_prerequisite_gets_one_line(fresh_clone):
    assert "Node 20 or newer" in fresh_clone(PATH="")


def test_a_failed_download_gets_one_line(fresh_clone):
    line = fresh_clone(PIP_NO_INDEX="1", PIP_FIND_LINKS="")
    assert "Downloading Python packages failed" in line


def expand(markdown):
    page = blocks.Page("lesson.md", first_line=4)
    return page.finish(blocks.expand(markdown, page))


def test_a_listing_is_cut_from_the_source():
    text = expand("```nn-listing\nfile: nn_core/run.py\nnames: Run.step\n```")
    assert "\ndef step(self" in text
    assert text.count("def ") == 1


def test_a_block_shown_as_an_example_is_left_alone():
    example = "````markdown\n```nn-lab\nlab: nothing\n```\n````"
    assert expand(example) == example


@pytest.mark.parametrize(
    ("block", "message"),
    [
        (
            "listing\nfile: nn_core/run.py\nnames: Run.gone",
            "nothing .* 'gone'",
        ),
        ("listing\nfile: nn_core/gone.py", "no file"),
        ("labb\nlab: playground", "no such block"),
        ("lab\nlab: sandpit", "must be one of"),
        ("lab\nlab: [playground", "not valid YAML"),
        ("lab\nlab: playground\nshw: noise", "`shw` is not one of"),
        ("lab\nlab: playground\nshow: nose", "not `nose`"),
        ("lab\nlab: playground\npreset: {nose: 1}", "not `nose`"),
        ("lab\nlab: playground\npreset: {noise: 2}", "from 0 to 1"),
    ],
)
def test_a_mistake_in_a_block_names_the_file_and_line(block, message):
    with pytest.raises(BuildError, match=rf"(?s)^lesson\.md:6: .*{message}"):
        expand(f"Text\n\n```nn-{block}\n```\n")
