"""Exceptions, told briefly and in terms of the reader's own lines."""

import traceback
from collections.abc import Container

from nn_browser.cells.output import Message

OWN = "your code"
MOST_FRAMES = 4
LONGEST = 2_000  # characters
NO_TORCH = (
    "PyTorch cannot run in a browser, so this code runs on your own machine. "
    "Download it, run `pip install torch numpy` once, and then run the file "
    "with `python`."
)
NO_MODULE = (
    "A cell can import NumPy, nn_core and Python's standard library. For "
    "pictures, use `from nn_browser import show`."
)
NO_MEMORY = "The code ran out of memory. Try smaller arrays or lists."
NOT_A_POWER = "In Python a power is written `**`, as in `x ** 2`, not `^`."
ONE_NUMBER = (
    "An array was used where only one number fits. For a whole array, use "
    "NumPy's functions, such as `np.exp` in place of `math.exp`."
)
# Beginners' slips, by a phrase of the TypeError that each of them raises.
SLIPS = {
    "for ^": NOT_A_POWER,
    "'bitwise_xor'": NOT_A_POWER,
    "converted to Python scalars": ONE_NUMBER,
}


def frames_in(
    error: BaseException, files: Container[str]
) -> list[traceback.FrameSummary]:
    frames = traceback.extract_tb(error.__traceback__)
    return [frame for frame in frames if frame.filename in files]


def last_line(error: BaseException) -> str:
    """The type and the message, with Python's "Did you mean" if it has one."""
    if isinstance(error, SyntaxError):
        return f"{type(error).__name__}: {error.msg}"
    told = traceback.TracebackException.from_exception(error)
    return "".join(told.format_exception_only()).strip()[:LONGEST]


def _advice(error: BaseException) -> str:
    if isinstance(error, MemoryError):
        return NO_MEMORY
    if isinstance(error, ModuleNotFoundError) and error.name:
        torch = error.name in ("torch", "torchvision")
        return NO_TORCH if torch else NO_MODULE
    told = last_line(error) if isinstance(error, TypeError) else ""
    return next((SLIPS[phrase] for phrase in SLIPS if phrase in told), "")


def explain(error: BaseException, files: Container[str]) -> Message:
    """Frames outside `files`, such as NumPy's and ours, are left out."""
    places = [
        (frame.filename, frame.lineno, frame.name, frame.line or "")
        for frame in frames_in(error, files)
    ]
    if isinstance(error, SyntaxError) and error.filename in files:
        text = (error.text or "").strip()
        places.append((error.filename or "", error.lineno, "<module>", text))
    lines = []
    for file, line, name, text in list(dict.fromkeys(places))[-MOST_FRAMES:]:
        within = "" if name.startswith("<") else f", in {name}"
        lines += [f"Line {line} of {file}{within}:", f"    {text[:200]}"]
    own = [line for file, line, _, _ in places if file == OWN]
    advice = _advice(error)
    torch = advice == NO_TORCH
    return {
        "error": "" if torch else "\n".join([*lines, last_line(error)]),
        "line": own[-1] if own else None,
        "feedback": advice,
        "download": torch,
    }
