"""`expect`: compare an answer with the right one, and say what is off."""

import reprlib
from typing import Any

import numpy as np


def expect(got: Any, want: Any, what: str, tolerance: float = 1e-4) -> None:
    """Fail the check unless `got` is close to `want`. `what` names it.

    `want` is a number, an array, or a tuple, list or dict of those.
    """
    if fault := _fault(got, want, what, tolerance):
        raise AssertionError(fault)


def _fault(got: Any, want: Any, what: str, tolerance: float) -> str:
    if got is None and want is not None:
        return f"{what} is None. Look for a missing return."
    if got is ...:
        return f"{what} is still `...`. Put your own code in its place."
    if isinstance(want, dict):
        if not isinstance(got, dict) or got.keys() != want.keys():
            return f"{what} should be a dict with the keys {list(want)}."
        parts = [(got[k], want[k], f"{what}[{k!r}]") for k in want]
    elif isinstance(want, tuple | list) and not _is_table(want):
        if not isinstance(got, tuple | list) or len(got) != len(want):
            return f"{what} should be {len(want)} values, not {_brief(got)}."
        pairs = enumerate(zip(got, want, strict=True))
        parts = [(g, w, f"{what}[{n}]") for n, (g, w) in pairs]
    elif want is None or isinstance(want, str):
        same = isinstance(got, type(want)) and got == want
        return "" if same else f"{what} is {_brief(got)}, not {want!r}."
    elif (numbers := _numbers(got)) is None:
        return f"{what} should be made of numbers, but it is {_brief(got)}."
    else:
        fault = _difference(numbers, np.asarray(want, float), tolerance)
        return fault and f"{what} {fault}"
    return next(filter(None, (_fault(*p, tolerance) for p in parts)), "")


def _is_table(value: Any) -> bool:
    """Whether this is an array written as lists, not several answers."""
    plain = int, float, np.number, list
    return (
        isinstance(value, list)
        and all(isinstance(item, plain) for item in value)
        and _numbers(value) is not None
    )


def _numbers(value: Any) -> np.ndarray | None:
    try:
        array = np.asarray(value)
    except ValueError:  # rows of different lengths
        return None
    return array.astype(float) if array.dtype.kind in "biuf" else None


def _brief(value: Any) -> str:
    if isinstance(value, np.ndarray):
        return f"one array of shape {value.shape}"
    return "a function" if callable(value) else reprlib.repr(value)


def _difference(got: np.ndarray, want: np.ndarray, tolerance: float) -> str:
    finite = np.isfinite(want)
    scale = np.abs(want[finite]).max(initial=0)

    def agree(values: Any) -> np.ndarray:
        floor = tolerance * (min(scale, 1) / 10 + 1e-3)
        return np.isclose(values, want, tolerance, floor, equal_nan=True)

    def close(values: Any) -> bool:
        return np.shape(values) == want.shape and bool(agree(values).all())

    if close(got):
        return ""
    if got.shape != want.shape:
        right = f"have shape {want.shape}" if want.ndim else "be one number"
        has = f"has shape {got.shape}" if got.ndim else "is one number"
        fault = f"{has}, but it should {right}."
        if got.T.shape == want.shape:
            return f"{fault} It looks transposed."
        for axis in (None, *range(got.ndim)) if got.size > 1 else ():
            if close(got.mean(axis)):
                return f"{fault} A mean is missing."
            if close(got.sum(axis)):
                return f"{fault} A sum is missing."
        return fault
    if not np.isfinite(got[finite]).all():
        return (
            "holds nan or inf. Look for log(0), a division by 0, or exp of a "
            "large number."
        )
    if close(got.T):
        return "is transposed: its rows should be its columns."
    if close(-got):
        return "has the wrong sign."
    first = tuple(int(n) for n in np.argwhere(~agree(got))[0])
    at = f" at {list(first)}" if first else ""
    fault = f"is {got[first]:.6g}{at}, but it should be {want[first]:.6g}."
    if got[first] and want[first] and finite.all():
        factor = float(got[first] / want[first])
        if close(got / factor):
            return f"{fault} {_factor(factor, want)}".strip()
    return fault


def _factor(factor: float, want: np.ndarray) -> str:
    size = abs(factor)
    times, way = (size, "large") if size > 1 else (1 / size, "small")
    whole = 2 <= round(times) < 5000 and abs(times - round(times)) < 1e-3
    if not whole and np.count_nonzero(want) < 2:
        return ""  # any one number is some multiple of any other
    said = f"It is {times:.4g} times too {way}: a constant factor."
    if whole:
        has, needs = ("sum", "mean") if size > 1 else ("mean", "sum")
        # A 2 is as likely to come from the slope of a square.
        start = "Check each 2, and look" if round(times) == 2 else "Look"
        said += f" {start} for a {has} where a {needs} belongs."
    return said + " It also has the wrong sign." * (factor < 0)
