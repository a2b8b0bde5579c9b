"""Running contestants in turn, and printing the medians of their figures."""

from collections.abc import Callable
from statistics import median

from nn_site.tools import say

Figures = dict[str, float]  # by unit, such as "ms a step"
Contestants = dict[str, Callable[[], Figures]]


def compare(title: str, contestants: Contestants, rounds: int) -> None:
    """Everyone runs once a round, so a slow spell falls on all alike."""
    say(f"\n{title}")
    runs: dict[str, list[Figures]] = {name: [] for name in contestants}
    for _ in range(rounds):
        for name, measure in contestants.items():
            runs[name].append(measure())
    for name, results in runs.items():
        medians = (
            f"{median(result[unit] for result in results):.4g} {unit}"
            for unit in results[0]
        )
        say(f"  {name:28}{', '.join(medians)}")
