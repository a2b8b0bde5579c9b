"""Keeps needless work out of Pyodide's start-up.

Python is only ever called synchronously here, so it needs no event loop, and
its packages come in our own bundles, so it needs no installer.
Pyodide finds these stand-ins while it starts, and nn_boot then removes them.
"""

import gc
import sys
from pathlib import Path
from types import ModuleType

gc.disable()  # imports make no garbage; nn_boot turns it back on

STAND_INS: dict[str, dict[str, object]] = {
    "asyncio": {"get_event_loop": lambda: None},
    "pyodide.webloop": {"_initialize_event_loop": lambda: None},
    "pyodide._package_loader": {
        "init_loaded_packages": lambda: None,
        "SITE_PACKAGES": Path(__file__).parent,
        "DSO_DIR": Path("/usr/lib"),
    },
}

for name, contents in STAND_INS.items():
    sys.modules[name] = ModuleType(name)
    vars(sys.modules[name]).update(contents)


def remove_stand_ins() -> None:
    for name in STAND_INS:
        del sys.modules[name]
