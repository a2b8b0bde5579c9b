"""The PyTorch script that matches an experiment.

Its text is script.template. A line there that starts with `[tag]` is kept
only for experiments that have the tag. Nothing but an Experiment's checked
values is ever filled in.
"""

import functools
import json
import re
from importlib import resources
from string import Template
from textwrap import fill

from nn_core.activations import ACTIVATIONS
from nn_core.experiment import Experiment
from nn_core.optimizers import OPTIMIZERS
from nn_core.penalties import PENALTIES
from nn_core.quote import quote
from nn_core.schedules import SCHEDULES
from nn_core.shapes import SHAPES

# The settings whose values are written as PyTorch's own objects.
IN_TORCH = {
    "activation": {name: a.torch for name, a in ACTIVATIONS.items()},
    "optimizer": {name: o.torch for name, o in OPTIMIZERS.items()},
    "schedule": {name: s.torch for name, s in SCHEDULES.items()},
    "penalty": {name: p.torch for name, p in PENALTIES.items()},
}


def script_name(experiment: Experiment) -> str:
    """The file name for an experiment's script."""
    # Not plain colors.py or mnist.py, which could hide a real module.
    varied = "_augmented" if experiment.uses("augment") else ""
    return f"train_{experiment.dataset}{varied}.py"


def table_name(checksum: int | None) -> str:
    """Each table has a name of its own, so no script reads an earlier one."""
    return "table.csv" if checksum is None else f"table_{checksum:08x}.csv"


def pytorch_script(experiment: Experiment, table: int | None = None) -> str:
    """A file that trains the same net on the same data, with PyTorch.

    `table` is a checksum of the reader's table, which names its file.
    """
    e, task = experiment, experiment.task
    settings = _settings(e)
    imports, definitions = _quoted(e)
    imports |= {"import argparse", "from itertools import pairwise"}
    imports.discard("import numpy as np")
    if "partial(" in settings:
        imports.add("from functools import partial")
    schedulers = re.findall(r"\w+LR\b", settings)
    return Template(_template(frozenset(_tags(e)))).substitute(
        title=f"{e.source.label}: train a neural network",
        file=script_name(e),
        standard_imports="\n".join(sorted(imports, key=_import_order)),
        scheduler_import="".join(
            f"from torch.optim.lr_scheduler import {name}\n"
            for name in schedulers
        ),
        settings=settings,
        loss=task.loss.torch,
        quality="accuracy" if task.classes else "r2",
        weights_file=f"{e.dataset}_weights.npz",
        table_file=table_name(table),
        load=_load_call(e),
        outputs=task.outputs,
        quoted="\n\n\n".join(definitions),
    )


def _import_order(line: str) -> tuple[bool, str]:
    return line.startswith("from"), line


def _tags(e: Experiment) -> set[str]:
    single = {"single", "binary" if e.task.classes else "number"}
    return {
        e.dataset,
        "large" if e.source.large else "small",
        "files" if "data" in e.source.needs else "made",
        "augmented" if e.uses("augment") else "unaltered",
        "validated" if e.uses("validation") else "tested",
        *(single if e.task.outputs == 1 else {"multiclass"}),
    }


@functools.cache
def _template(tags: frozenset[str]) -> str:
    file = resources.files("nn_core") / "script.template"
    return re.sub(
        r"^\[(\w+)\](.*\n)",
        lambda line: line[2] if line[1] in tags else "",
        file.read_text(encoding="utf-8"),
        flags=re.MULTILINE,
    )


def _settings(e: Experiment) -> str:
    lines = []
    for key in e.rules:
        if key == "dataset" and key not in e.source.needs:
            continue
        if key in e.source.takes and not e.uses(key):
            continue
        value = getattr(e, key)
        text = IN_TORCH[key][value] if key in IN_TORCH else json.dumps(value)
        line = f"{key.upper()} = {text}"
        lines.append(line if len(line) < 80 else _wrapped(line, ""))
    return "\n".join([*lines, "DTYPE = torch.float32"])


def _wrapped(line: str, indent: str) -> str:
    """A long list or call, with what is between its brackets on new lines."""
    head, inside = re.split(r"(?<=[\[(])", line[:-1], maxsplit=1)
    inner = indent + "    "
    body = fill(inside, 79, initial_indent=inner, subsequent_indent=inner)
    return f"{head}\n{body}\n{indent}{line[-1]}"


def _load_call(e: Experiment) -> str:
    names = ("args.data" if n == "data" else n.upper() for n in e.source.needs)
    call = f"{e.source.load.__name__}({', '.join(names)})"
    indent = " " * (8 if "data" in e.source.needs else 4)
    fits = len(f"{indent}data = {call}") < 80
    return call if fits else _wrapped(call, indent)


def _quoted(e: Experiment) -> tuple[set[str], list[str]]:
    load = e.source.load
    wanted = [
        f"{load.__module__}.{load.__name__}",
        "nn_core.examples.as_inputs",
        "nn_core.examples.batches",
        "nn_core.initializers.initial_layer",
    ]
    if e.dataset in SHAPES:
        wanted.insert(0, f"nn_core.shapes.{e.dataset}")
    if e.dataset == "mnist":
        wanted.insert(1, "nn_core.download.download_mnist")
    if e.uses("validation"):
        wanted.append("nn_core.mnist.hold_out")
    if e.uses("augment"):
        wanted.append("nn_core.augment.augmented")
    # Of the eight patterns, the script carries only the one that it uses.
    patterns = f'PATTERNS = {{"{e.dataset}": {e.dataset}}}'
    return quote(wanted, {"PATTERNS": patterns})
