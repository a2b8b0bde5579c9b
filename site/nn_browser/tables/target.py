"""The target column: its answers, as numbers or as numbered classes."""

from collections import Counter
from typing import NamedTuple

import numpy as np

from nn_browser.lab import RefusalError
from nn_browser.tables.cells import EMPTY, is_word, quoted, tidy
from nn_browser.tables.table import Column, Table

MOST_CLASSES = 10


class Answers(NamedTuple):
    values: np.ndarray  # for every row; NaN where it has none
    words: list[str]  # what the values stand for, in a column of words


def _has_class_words(column: Column, values: np.ndarray) -> bool:
    """Grades such as 1, 2, 3+ are classes. A word seen once is a slip."""
    gaps = np.flatnonzero(np.isnan(values)).tolist()
    cells = column.cells() if gaps else []
    counts = Counter(cells[place] for place in gaps)
    return len(set(cells)) <= MOST_CLASSES and any(
        count > 1 and is_word(tidy(cell)) for cell, count in counts.items()
    )


def answers_in(column: Column) -> Answers:
    values = column.values
    if values is not None and not _has_class_words(column, values):
        return Answers(values, [])
    cells = column.cells()
    tidied = {cell: tidy(cell) for cell in set(cells)}
    words = {word for word in tidied.values() if word.lower() not in EMPTY}
    ordered = sorted(words, key=lambda word: (word.casefold(), word))
    codes = {word: code for code, word in enumerate(ordered)}
    numbered = [codes.get(tidied[cell], np.nan) for cell in cells]
    return Answers(np.array(numbered, float), ordered)


def looks_like_classes(y: np.ndarray, levels: np.ndarray) -> bool:
    """A few whole numbers that keep coming back, or any two numbers."""
    few = len(levels) <= min(MOST_CLASSES, len(y) / 2)
    return few and (len(levels) == 2 or not (levels % 1).any())


def too_many_classes(
    table: Table, name: str, places: np.ndarray, y: np.ndarray
) -> RefusalError:
    _, firsts, counts = np.unique(y, return_index=True, return_counts=True)
    rarest = places[firsts[counts == counts.min()].min()]
    return RefusalError(
        f"Column {quoted(name)} has {len(counts):,} different values, and a "
        f"target can have 2 to {MOST_CLASSES} classes or be a number. "
        f"{table.about(rarest, name)} is among the rarest."
    )
