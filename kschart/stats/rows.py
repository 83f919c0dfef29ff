"""Clean, unsorted rows: what the input layer hands to the numerics."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np

from kschart.stats.arrays import Array, Floats, ratio
from kschart.stats.sums import summable

GOOD, BAD, UNKNOWN = 0, 1, 2
INDETERMINATE = 3  # a label that is neither good nor bad; in `Rows` it is UNKNOWN


@dataclass(frozen=True)
class Mass:
    """How much there is of something, as scalars or as one entry per bin."""

    loans: Any
    weight: Any
    square: Any  # the sum of squared weights, which intervals need

    def __add__(self, other: "Mass") -> "Mass":
        return Mass(
            self.loans + other.loans, self.weight + other.weight, self.square + other.square
        )

    def __sub__(self, other: "Mass") -> "Mass":
        square = np.maximum(self.square - other.square, 0)
        return Mass(self.loans - other.loans, np.maximum(self.weight - other.weight, 0), square)

    def less(self, part: "Mass") -> "Mass":
        """A bin with no loans left has no weight, whatever rounding leaves."""
        rest = self - part
        return Mass(rest.loans, rest.weight * (rest.loans > 0), rest.square * (rest.loans > 0))

    @property
    def parts(self) -> tuple[Any, Any, Any]:
        return self.loans, self.weight, self.square

    def __getitem__(self, index: Any) -> "Mass":
        return Mass(self.loans[index], self.weight[index], self.square[index])

    def sum(self, axis: int | None = None) -> "Mass":
        return Mass(self.loans.sum(axis), self.weight.sum(axis), self.square.sum(axis))

    def then(self, other: "Mass") -> "Mass":
        """These bins followed by the other's."""
        return Mass(
            np.append(self.loans, other.loans),
            np.append(self.weight, other.weight),
            np.append(self.square, other.square),
        )

    def repeated(self, effect: Floats | float) -> "Mass":
        """The same loans, as precise as `effect` times fewer."""
        return Mass(self.loans, self.weight, self.square * effect)

    @property
    def effective(self) -> Floats:
        """Kish's effective number of loans: the plain count when weights are equal."""
        size: Floats = self.weight * ratio(self.weight, self.square)
        return size


NOTHING = Mass(0.0, 0.0, 0.0)


def side_by_side(masses: Iterable[Mass]) -> Mass:
    """Single masses as the bins of one."""
    return Mass(*np.array([(each.loans, each.weight, each.square) for each in masses]).T)


@dataclass(frozen=True)
class Rows:
    """Parallel arrays. `None` stands for the plain case and costs nothing."""

    score: Array  # floats with NaN for missing, or integers
    outcome: Array | None = None  # uint8: GOOD, BAD or UNKNOWN
    loans: Floats | None = None  # how many loans the row stands for
    weight: Floats | None = None  # the weight of all those loans together
    square: Floats | None = None  # given only where both `loans` and `weight` are
    span: tuple[float, float] | None = None  # of the scores, where it is known that none is NaN

    def __len__(self) -> int:
        return len(self.score)

    def __getitem__(self, index: Any) -> "Rows":
        picked: list[Any] = [None if each is None else each[index] for each in self.columns]
        return Rows(*picked)

    @property
    def columns(self) -> tuple[Array | None, ...]:
        return self.score, self.outcome, self.loans, self.weight, self.square

    def without_outcomes(self) -> "Rows":
        return Rows(self.score, None, self.loans, self.weight, self.square)

    def squares(self) -> Floats | None:
        """Each row's sum of squared weights; `None` where every loan weighs 1."""
        if self.square is not None or self.weight is None:
            return self.square
        return self.weight**2

    def each(self) -> Mass:
        """The mass of every row."""
        loans = np.ones(len(self)) if self.loans is None else self.loans
        return (
            Mass(loans, loans, loans)
            if self.weight is None
            else Mass(loans, self.weight, self.squares())
        )

    def totals(self, cells: Array, shape: tuple[int, ...]) -> Mass:
        """The mass of each cell of a table, given each row's place in the flattened table."""
        size = int(np.prod(shape))
        loans = np.bincount(cells, self.loans, size).astype(np.float64).reshape(shape)
        weight, square = (
            loans if each is None else np.bincount(cells, summable(each), size).reshape(shape)
            for each in (self.weight, self.squares())
        )
        return Mass(loans, weight, square)
