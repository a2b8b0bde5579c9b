"""Taking a reader through an investigation: predict, set up, reach goals."""

from typing import ClassVar

from nn_browser.lab import Opening, Parts
from nn_browser.labs.playground.comparing import Comparing
from nn_browser.labs.playground.investigations import INVESTIGATIONS


class Investigating(Comparing):
    KEPT: ClassVar[tuple[str, ...]] = ("number", "predicted", "met")

    def __init__(self, opening: Opening) -> None:
        self.number = 0  # the one on show
        self.predicted: dict[int, int] = {}
        self.met: dict[int, set[int]] = {}  # for each one that was set up
        super().__init__(opening)

    def on_investigate(self, number: int) -> None:
        self.number = number

    def on_predict(self, choice: int) -> None:
        self.predicted[self.number] = choice

    def on_set_up(self) -> None:
        investigation = INVESTIGATIONS[self.number]
        self.met.setdefault(self.number, set())
        self.change(vars(investigation.start))
        self.line_up(investigation.rivals)

    def _check_goals(self) -> None:
        """A goal that has been met stays met."""
        if self.number in self.met and self.track and not self.busy:
            goals = enumerate(INVESTIGATIONS[self.number].goals)
            tracks = self.tracks()
            self.met[self.number] |= {n for n, g in goals if g.met(tracks)}

    def _is_done(self, number: int) -> bool:
        goals = INVESTIGATIONS[number].goals
        return len(self.met.get(number, ())) == len(goals)

    def _conclusion(self) -> str:
        it = INVESTIGATIONS[self.number]
        if not self._is_done(self.number):
            return ""
        if self.predicted.get(self.number) == it.right:
            return f"You predicted it. {it.explanation}"
        return f"The answer: {it.predictions[it.right]}. {it.explanation}"

    def setup(self) -> Parts:
        self._check_goals()
        it, met = INVESTIGATIONS[self.number], self.met.get(self.number)
        titles = [
            f"{n + 1}. {each.title}" + " ✓" * self._is_done(n)
            for n, each in enumerate(INVESTIGATIONS)
        ]
        goals = [
            {"text": goal.text, "met": n in met}
            for n, goal in enumerate(it.goals)
            if met is not None
        ]
        return super().setup() | {
            "investigation": {
                "titles": titles,
                "number": self.number,
                "question": it.question,
                "task": it.task or it.question,
                "predictions": it.predictions,
                "predicted": self.predicted.get(self.number),
                "goals": goals,
                "conclusion": self._conclusion(),
            }
        }
