"""Rules for settings: what is allowed, and how it is written in a link."""

from collections.abc import Mapping
from dataclasses import dataclass
from numbers import Real
from typing import Any, Protocol


class SettingError(ValueError):
    """A setting has a value that is not allowed."""


class Rule(Protocol):
    """`read` and `check` raise ValueError for what is not allowed."""

    @property
    def allowed(self) -> str: ...
    def check(self, value: Any) -> Any: ...
    def read(self, text: str) -> Any: ...
    def write(self, value: Any) -> str: ...


@dataclass(frozen=True)
class Choice:
    """A setting that is one of the names in `labels`."""

    labels: Mapping[str, str]

    @classmethod
    def of(cls, table: Mapping[str, Any]) -> "Choice":
        return cls({name: entry.label for name, entry in table.items()})

    @property
    def allowed(self) -> str:
        return "one of " + ", ".join(self.labels)

    def check(self, value: object) -> str:
        names = list(self.labels)
        return names[names.index(str(value))]

    def read(self, text: str) -> str:
        return self.check(text.strip().lower())

    def write(self, value: str) -> str:
        return value


@dataclass(frozen=True)
class Number:
    """A setting that is a number from `low` to `high`."""

    low: float
    high: float
    whole: bool = False
    usual: tuple[float, ...] = ()  # what a menu offers

    @property
    def allowed(self) -> str:
        kind = "a whole number" if self.whole else "a number"
        return f"{kind} from {self.write(self.low)} to {self.write(self.high)}"

    def check(self, value: Any) -> float:
        if isinstance(value, bool) or not isinstance(value, Real):
            raise ValueError
        number: Any = value
        if not self.low <= number <= self.high or (self.whole and number % 1):
            raise ValueError
        return int(number) if self.whole else float(number) + 0.0  # no -0.0

    def read(self, text: str) -> float:
        return self.check(float(text))

    def write(self, value: float) -> str:
        plain = f"{value:.10f}".rstrip("0").rstrip(".")  # 0.00001, not 1e-05
        return plain if float(plain) == value else repr(value)


@dataclass(frozen=True)
class Many:
    """A setting that is a list, each of whose values follows `item`."""

    item: Rule
    fewest: int
    most: int
    distinct: bool = False
    separator: str = ","

    @property
    def allowed(self) -> str:
        kind = "different values" if self.distinct else "values"
        count = " to ".join(map(str, sorted({self.fewest, self.most})))
        return (
            f'{count} {kind} with "{self.separator}" '
            f"between them, each {self.item.allowed}"
        )

    def check(self, value: Any) -> tuple[Any, ...]:
        if not isinstance(value, list | tuple):
            raise ValueError
        if not self.fewest <= len(value) <= self.most:
            raise ValueError
        items = tuple(self.item.check(item) for item in value)
        if self.distinct and len(set(items)) < len(items):
            raise ValueError
        return items

    def read(self, text: str) -> tuple[Any, ...]:
        parts = text.split(self.separator, self.most) if text.strip() else []
        return self.check([self.item.read(part) for part in parts])

    def write(self, value: tuple[Any, ...]) -> str:
        return self.separator.join(self.item.write(item) for item in value)


def _refusal(name: str, rule: Rule, shown: str) -> SettingError:
    shown = shown if len(shown) <= 40 else shown[:40] + "…"
    return SettingError(f"{name} must be {rule.allowed}, not {shown}.")


def require(name: str, rule: Rule, value: object) -> Any:
    """The value in its plain form, or an error that says what is allowed."""
    try:
        return rule.check(value)
    except ValueError:
        raise _refusal(name, rule, repr(value)) from None


def read(name: str, rule: Rule, text: str) -> Any:
    """The same for a value that was typed, or came in a link."""
    try:
        return rule.read(text)
    except ValueError:
        shown = f'"{text}"' if text else "empty"
        raise _refusal(name, rule, shown) from None
