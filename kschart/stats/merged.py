"""The cells in which a big table's near values were counted as one."""

from dataclasses import dataclass

import numpy as np

from kschart.stats.arrays import Array, Floats, Ints
from kschart.stats.tally import Tally


@dataclass(frozen=True, eq=False)
class Merged:
    """Ascending and disjoint. Each of `values` stands for all those from `low` to `high`."""

    values: Floats
    low: Floats
    high: Floats

    def __len__(self) -> int:
        return len(self.values)

    def holding(self, numbers: Floats) -> tuple[Ints, Array]:
        """For each number a cell, and whether the number lies in it."""
        if not len(self):
            return np.zeros(np.shape(numbers), np.intp), np.zeros(np.shape(numbers), bool)
        cells = np.minimum(self.high.searchsorted(numbers), len(self) - 1)
        return cells, (self.low[cells] <= numbers) & (numbers <= self.high[cells])

    def spans(self, numbers: Floats) -> bool:
        """Whether the counts on either side of any of these numbers are unknown."""
        return bool(self.holding(numbers)[1].any())

    @property
    def ends(self) -> list[Tally]:
        """True values, to set beside the counted ones where it matters which values occur."""
        return [Tally(self.low), Tally(self.high)] if len(self) else []

    def lowest(self, values: Floats) -> Floats:
        """The lowest true value behind each counted one."""
        return self._end(self.low, values)

    def highest(self, values: Floats) -> Floats:
        """The highest true value behind each counted one."""
        return self._end(self.high, values)

    def _end(self, ends: Floats, values: Floats) -> Floats:
        cells, inside = self.holding(values)
        return np.where(inside, ends[cells], values) if len(self) else values


UNMERGED = Merged(np.empty(0), np.empty(0), np.empty(0))
