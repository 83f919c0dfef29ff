"""What the numbers of a variable stand for."""

from dataclasses import dataclass

import numpy as np

from kschart.stats.arrays import Direction, Floats


@dataclass(frozen=True)
class Scale:
    grades: tuple[str, ...] | None = None  # the name of each value 0, 1, 2, ...
    single: bool = False  # the values were float32
    levels: int = 0  # how many values were declared as grades or categories, to have a bin each
    higher_is: Direction | None = None  # where the user has said

    def held(self, numbers: Floats) -> Floats:
        """Edges or cut-offs in the score's own precision, so that 0.1 sits on the edge 0.1."""
        if not self.single:
            return numbers
        with np.errstate(over="ignore"):
            return numbers.astype(np.float32).astype(np.float64)

    def exact_text(self, value: float) -> str:
        if self.grades is not None and np.isfinite(value):
            return self.grades[int(value)]
        return str(np.float32(value + 0.0) if self.single else float(value) + 0.0).removesuffix(
            ".0"
        )

    def text(self, value: float) -> str:
        """Short enough for a chart."""
        exact = self.exact_text(value)
        if self.grades is not None or len(exact) <= 8:
            return exact
        return f"{value:.0f}" if 1e5 <= abs(value) < 1e12 else f"{value:.6g}"
