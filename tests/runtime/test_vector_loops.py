"""The vector loops, in real Pyodide. The checks are in inside/."""

import re
from pathlib import Path

import pytest

from nn_site.runtime import run_python

INSIDE = Path(__file__).with_name("inside")
SOURCE = (INSIDE / "loop_checks.py").read_text()


@pytest.mark.parametrize("check", re.findall(r"def (check_\w+)", SOURCE))
def test_loops(check):
    code = f"import loop_checks; loop_checks.{check}(); print('passed')"
    assert run_python(code, INSIDE) == "passed\n"
