"""What the numbers of a variable stand for."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

import numpy as np

from kschart.points import Points
from kschart.stats.arrays import Direction, Floats

# A tuple has the probability of each grade.
Meaning: TypeAlias = Literal["probability", "percent", "log-odds"] | Points | tuple[float, ...]


@dataclass(frozen=True)
class Scale:
    grades: tuple[str, ...] | None = None  # the name of each value 0, 1, 2, ...
    single: bool = False  # the values were float32
    levels: int = 0  # how many values were declared as grades or categories, to have a bin each
    nominal: bool = False  # those values are names, such as the numbers of branches
    dated: bool = False  # the values are days, counted from 1970
    higher_is: Direction | None = None  # where the user has said
    meaning: Meaning | None = None  # what turns a value into a probability of bad

    def probabilities(self, values: Floats) -> Floats:
        meaning = self.meaning
        if isinstance(meaning, tuple):
            return np.array(meaning)[values.astype(np.intp)]
        if isinstance(meaning, Points):
            values = (meaning.base - values) * np.log(2) / meaning.pdo - np.log(meaning.odds)
        elif meaning != "log-odds":
            return values / 100 if meaning == "percent" else values
        return np.asarray(np.exp(-np.logaddexp(0, -values)))

    def held(self, numbers: Floats) -> Floats:
        """Edges or cut-offs in the score's own precision, so that 0.1 sits on the edge 0.1."""
        if not self.single:
            return numbers
        with np.errstate(over="ignore"):
            return numbers.astype(np.float32).astype(np.float64)

    def exact_text(self, value: float) -> str:
        if self.grades is not None and np.isfinite(value):
            return self.grades[int(value)]
        if self.dated and np.isfinite(value):
            return str(np.datetime64(int(np.floor(value)), "D"))
        return str(np.float32(value + 0.0) if self.single else float(value) + 0.0).removesuffix(
            ".0"
        )
