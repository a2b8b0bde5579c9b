"""Reading a column as numbers, whichever way its author writes them."""

import re
from collections import Counter
from dataclasses import dataclass, field

import numpy as np

from nn_browser.tables.cells import (
    NO_NUMBER,
    OTHER_MARK,
    is_word,
    number_in,
    tidy,
)
from nn_browser.tables.sheet import JOIN

LARGEST = 1e30  # the page draws in float32
GLANCE = 400  # cells that decide whether a column holds numbers

_GAPS = {f(gap): "nan" for gap in NO_NUMBER for f in (str.lower, str.upper)}
# A mark that cannot be for thousands, as in 1.5, 0.125 or 1234.567.
_SURELY_DECIMAL = {
    mark: re.compile(
        rf"[{mark}](?:[0-9]{{1,2}}(?![0-9.,])|[0-9]{{4}}|[0-9]{{3}}[eE]"
        rf"|(?<![0-9][{mark}])[0-9]|(?<=0[{mark}])(?<![0-9]{{2}}[{mark}])[0-9]"
        rf"|(?<=[0-9]{{4}}[{mark}])[0-9])"
    )
    for mark in ".,"
}


@dataclass
class Habits:
    """The marks that some numbers surely use, for decimals and thousands."""

    decimal: set[str] = field(default_factory=set)
    grouping: set[str] = field(default_factory=set)

    def roles(self, mark: str) -> set[str]:
        signs = {
            "decimal": mark in self.decimal,
            "grouping": mark in self.grouping,
            "rival": OTHER_MARK[mark] in self.decimal,
        }
        return {role for role, seen in signs.items() if seen}


@dataclass
class Numerals:
    values: np.ndarray  # NaN where there is no number
    habits: Habits = field(default_factory=Habits)
    # By mark, the places of numbers like 1.234, read for now as decimals.
    unsure: dict[str, list[int]] = field(default_factory=dict)
    units: dict[str, int] = field(default_factory=dict)  # each one's first


def _holds_numbers(cells: list[str]) -> bool:
    """Whether numbers are at least as common as words."""
    filled = [cell for cell in cells if cell not in _GAPS]
    glance = Counter(map(tidy, filled[:: len(filled) // GLANCE + 1]))
    numbers = sum(count for text, count in glance.items() if number_in(text))
    words = sum(count for text, count in glance.items() if is_word(text))
    return numbers >= max(words, 1)


def _all_at_once(column: str) -> Numerals | None:
    """Nearly every column is plain, and `float` alone reads it far faster."""
    marks = {mark for mark in ".," if mark in column}
    if len(marks) > 1 or "_" in column:
        return None
    if not all(_SURELY_DECIMAL[mark].search(column) for mark in marks):
        return None
    cells = column.replace(",", ".").split(JOIN)
    try:
        values = np.fromiter(map(float, map(_GAPS.get, cells, cells)), float)
    except ValueError:
        return None
    return Numerals(values, Habits(decimal=marks))


def _one_by_one(cells: list[str]) -> Numerals:
    found = Numerals(np.full(len(cells), np.nan))
    known = {cell: number_in(tidy(cell)) for cell in set(cells)}
    for place, cell in enumerate(cells):
        if written := known[cell]:
            found.values[place] = written.value
            found.units.setdefault(written.unit, place)
            if written.unsure:
                found.unsure.setdefault(written.unsure, []).append(place)
    spellings = [written for written in known.values() if written]
    found.habits.decimal = {written.decimal for written in spellings}
    found.habits.grouping = {written.grouping for written in spellings}
    return found


def numerals(column: str) -> Numerals | None:
    """A column's numbers, or None if it holds words or nothing."""
    if not (found := _all_at_once(column)):
        cells = column.split(JOIN)
        if not _holds_numbers(cells):
            return None
        found = _one_by_one(cells)
    found.values[np.abs(found.values) > LARGEST] = np.nan
    return None if np.isnan(found.values).all() else found


def marks_thousands(
    mark: str, column: Numerals, file: Habits, delimiter: str
) -> bool | None:
    """Whether 1.234 or 1,234 is over a thousand. None if nothing tells."""
    own = column.habits.roles(mark)
    roles = own or file.roles(mark)
    if roles == {"decimal"}:
        return False
    if "grouping" in roles and "decimal" not in roles:
        return True
    if roles:  # 1,234 in a column of its own is usual beside 1.5
        is_usual = mark == "," and roles == {"rival"} and not own
        return True if is_usual else None
    if mark == delimiter:
        return True
    if (mark == ",") == (delimiter == ";"):
        return False
    # If every number has the mark, standardising makes both readings alike.
    count = np.count_nonzero(~np.isnan(column.values))
    return False if len(column.unsure[mark]) == count else None
