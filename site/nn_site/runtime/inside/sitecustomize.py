"""Keeps garbage collection and asyncio out of Pyodide's start-up.

Python is only ever called synchronously here, so it needs no event loop.
Pyodide finds these stand-ins while it starts, and nn_boot then removes them.
"""

import gc
import sys
from types import ModuleType

gc.disable()  # imports make no garbage; nn_boot turns it back on

STAND_INS = {
    "asyncio": "get_event_loop",
    "pyodide.webloop": "_initialize_event_loop",
}

for name, function in STAND_INS.items():
    sys.modules[name] = ModuleType(name)
    setattr(sys.modules[name], function, lambda: None)


def remove_stand_ins() -> None:
    for name in STAND_INS:
        del sys.modules[name]
