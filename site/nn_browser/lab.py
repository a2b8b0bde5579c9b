"""What every lab has: settings from a link, a state, messages and a picture.

A lab is a module in nn_browser.labs whose `LAB` is a subclass of `Lab`. Its
methods named `on_<action>` are what the page's controls can ask for.
"""

from collections.abc import Mapping
from typing import Any, ClassVar, NamedTuple

from nn_core import SettingError, WeightsError
from nn_core.link import link_texts, read_link, write_link
from nn_core.settings import Choice, Many, Rule

Parts = dict[str, Any]


class RefusalError(Exception):
    """An action that cannot be done. Its text is shown to the reader."""


REFUSALS = (RefusalError, SettingError, WeightsError)


class Opening(NamedTuple):
    preset: str = ""  # a link: the settings that the page's author chose
    query: str = ""  # the reader's own link, which wins
    hash: str = ""


class Lab:
    # What `hide` can remove. A block's `show` removes the OPTIONAL ones
    # that it does not list, and leaves the BASIC ones.
    OPTIONAL: ClassVar[tuple[str, ...]] = ()
    BASIC: ClassVar[tuple[str, ...]] = ()
    # Seconds of training between looks at the message queue.
    SLICE: ClassVar[float] = 0.008
    # Actions that only look, after which `setup` need not be made again.
    LOOKS: ClassVar[tuple[str, ...]] = ()
    # Attributes that outlive a dead worker. A subclass's add to its bases'.
    KEPT: ClassVar[tuple[str, ...]] = ("values",)
    # Actions whose effect is too large for that, so the page does them again,
    # each with the earlier ones that it makes needless.
    REPEATED: ClassVar[Mapping[str, tuple[str, ...]]] = {"receive": ()}

    def __init__(self, opening: Opening) -> None:
        self.state = "ready"
        self.status = ""
        self.alerts: list[str] = []
        self.wants: list[str] = []  # site files, which `on_receive` gets
        self.values: dict[str, Any] = self.defaults() | {"hide": ()}
        for texts in map(self._known_hide, self.texts(opening)):
            read, problems = read_link(texts, self.link_rules(), self.values)
            self.values |= read
            self.alerts += problems

    def _known_hide(self, texts: Mapping[str, str]) -> Mapping[str, str]:
        """One name that this lab lacks does not bring the others back."""
        if "hide" not in texts:
            return texts
        names = {name.strip().lower(): 0 for name in texts["hide"].split(",")}
        known = [n for n in names if n in (*self.OPTIONAL, *self.BASIC)]
        if unknown := [n for n in names if n and n not in known]:
            self.alerts.append(
                f'hide must list known controls, not "{unknown[0][:40]}". '
                "Using the rest of the list."
            )
        return {**texts, "hide": ",".join(known)}

    def defaults(self) -> dict[str, Any]:
        """A value for each of `rules`."""
        return {}

    def rules(self) -> dict[str, Rule]:
        """The limits of every setting that a link can carry."""
        return {}

    def link_rules(self) -> dict[str, Rule]:
        names = (*self.OPTIONAL, *self.BASIC)
        hide = Many(Choice({name: name for name in names}), 0, 2 * len(names))
        return self.rules() | {"hide": hide}

    def texts(self, opening: Opening) -> list[Mapping[str, str]]:
        """Where the first settings come from. Later ones win."""
        return [link_texts(opening.preset), link_texts(opening.query)]

    def link_keys(self) -> list[str]:
        """The settings that the address bar holds just now."""
        return list(self.rules())

    def link(self) -> str:
        keys = self.link_keys() + (["hide"] if self.values["hide"] else [])
        rules = self.link_rules()
        return write_link(self.values, {key: rules[key] for key in keys})

    def setup(self) -> Parts:
        """The parts that only an action or a change of state can alter."""
        return {"link": self.link(), "hide": self.values["hide"]}

    def picture(self) -> Parts:
        """The parts that are made again for every frame."""
        return {}

    def condition(self) -> Parts:
        return {
            "alerts": self.alerts,
            "status": self.status,
            "wants": self.wants,
            "state": self.state,
        }

    @property
    def busy(self) -> bool:
        return self.state == "running" and not self.wants

    def work(self, seconds: float) -> float:
        """Train for about that long. Returns how long it can then rest."""
        raise NotImplementedError

    def resume(self, kept: dict[str, Any]) -> None:
        """Take up the `KEPT` attributes of a lab whose worker died."""
        vars(self).update(kept)

    def on_dismiss(self) -> None:
        self.alerts = []

    def on_receive(self, name: str, file: bytes) -> None:
        """One of `wants` has arrived. Take it off the list."""
        raise NotImplementedError

    def on_missed(self, name: str) -> None:
        """One of `wants` could not be fetched."""
        self.wants = []
        self.state = "ready" if self.state == "running" else "failed"
        raise RefusalError(
            f"{name} did not download. Check the connection and try again."
        )
