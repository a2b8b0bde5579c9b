"""Cutting code out of source files by name, so that no copy can go stale."""

import ast
import functools
from collections.abc import Iterable, Mapping
from importlib import resources
from textwrap import dedent


def _names(node: ast.stmt) -> list[str]:
    """The names that a statement defines."""
    match node:
        case ast.FunctionDef(name=name) | ast.ClassDef(name=name):
            return [name]
        case ast.Assign(targets=[ast.Name(id=name)]):
            return [name]
        case ast.AnnAssign(target=ast.Name(id=name)):
            return [name]
        case ast.Import(names=names) | ast.ImportFrom(names=names):
            return [alias.asname or alias.name for alias in names]
    return []


class SourceFile:
    """A module's text, from which definitions can be cut by name."""

    def __init__(self, text: str) -> None:
        self.lines = text.splitlines()
        self.tree = ast.parse(text)

    def find(self, dotted: str) -> ast.stmt:
        """The statement that defines `name` or `Class.name`, or KeyError."""
        body = self.tree.body
        for name in dotted.split("."):
            node = {n: each for each in body for n in _names(each)}[name]
            body = getattr(node, "body", [])
        return node

    def text(self, node: ast.stmt) -> str:
        """A statement as written, with its decorators and comments above."""
        decorators = getattr(node, "decorator_list", [])
        start = min(each.lineno for each in [node, *decorators]) - 1
        while start and self.lines[start - 1].lstrip().startswith("#"):
            start -= 1
        return dedent("\n".join(self.lines[start : node.end_lineno]))


@functools.cache
def _module(name: str) -> SourceFile:
    file = resources.files("nn_core") / f"{name.removeprefix('nn_core.')}.py"
    return SourceFile(file.read_text(encoding="utf-8"))


@functools.cache
def _uses(node: ast.stmt) -> list[str]:
    used = (n.id for n in ast.walk(node) if isinstance(n, ast.Name))
    return list(dict.fromkeys(used))


def quote(
    wanted: Iterable[str], rewritten: Mapping[str, str]
) -> tuple[set[str], list[str]]:
    """nn_core's definitions, with all that they need in order to run alone.

    `wanted` holds names such as `nn_core.examples.batches`. A name in
    `rewritten` gets that text in place of its own definition. Returns the
    import lines, and the definitions in an order that runs.
    """
    imports: set[str] = set()
    definitions: list[str] = []
    seen: set[tuple[str, str]] = set()

    def add(module: str, name: str) -> None:
        if (module, name) in seen:
            return
        seen.add((module, name))
        file = _module(module)
        match file.find(name):
            case ast.ImportFrom(module=str(home)) if "nn_core" in home:
                add(home, name)
            case ast.ImportFrom(module=home):
                imports.add(f"from {home} import {name}")
            case ast.Import() as node:
                imports.add(ast.unparse(node))
            case _ if name in rewritten:
                definitions.append(rewritten[name])
            case node:
                defined = {n for each in file.tree.body for n in _names(each)}
                for used in _uses(node):
                    if used in defined:
                        add(module, used)
                definitions.append(file.text(node))

    for dotted in wanted:
        add(*dotted.rsplit(".", 1))
    return imports, definitions
