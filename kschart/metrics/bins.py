"""A variable's bins: what each holds, and what it is called."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import ROUND_CEILING, ROUND_FLOOR, ROUND_HALF_EVEN, Decimal
from functools import cached_property

import numpy as np

from kschart.inputs.options import BinRule
from kschart.inputs.scale import Scale
from kschart.inputs.spelling import MISSING, UNSEEN
from kschart.stats.arrays import Array, Floats
from kschart.stats.rows import NOTHING, Mass, side_by_side
from kschart.stats.sample import Sample
from kschart.stats.tally import Tally


@dataclass(frozen=True, eq=False)
class Bins:
    """Numbers in ascending order, then categories, then unseen values, then missing ones."""

    scale: Scale
    rule: BinRule
    edges: Floats  # inner; a value on one belongs to the bin below
    values: Floats | None = None  # where each bin is one value; other numbers are unseen
    categories: tuple[str, ...] = ()  # all of the variable's
    known: tuple[int, ...] = ()  # the categories that have a bin; the others are unseen
    left: Array | None = None  # edges that stand for the next float up, which is in the bin above
    leeway: Floats | None = None  # from and below where each edge selects the same rows

    @property
    def n_numeric(self) -> int:
        return len(self.edges) + 1 if self.values is None else len(self.values)

    @property
    def breaks(self) -> Floats:
        """The values beside which rows change bins."""
        return self.edges if self.values is None else self.values

    @cached_property
    def limits(self) -> tuple[Floats, Floats]:
        """The lower and upper end of each numeric bin, as its label has them. Grades have none."""
        if self.scale.grades is not None:
            return (np.full(self.n_numeric, np.nan),) * 2
        if self.values is not None:
            return self.values, self.values
        printed = np.where(self._left, np.nextafter(self.edges, np.inf), self.edges)
        for at, (low, high) in enumerate(() if self.leeway is None else self.leeway.tolist()):
            if not self._left[at]:
                printed[at] = shortest(float(printed[at]), low, high, self.scale)
        return np.append(-np.inf, printed), np.append(printed, np.inf)

    @cached_property
    def labels(self) -> list[str]:
        return [
            *self._numeric_labels(),
            *(self.categories[at] for at in self.known),
            UNSEEN,
            MISSING,
        ]

    @property
    def n_cut(self) -> int:
        """The numeric bins, less the slivers that lie beside a value with a bin of its own."""
        return min(self.n_numeric, self.rule.count)

    def count(self, sample: Sample) -> Mass:
        """Every loan of the sample, with an outcome or not."""
        numbers, unseen = sample.binned(self.edges), NOTHING
        if self.values is not None:
            everyone, numbers = numbers.sum(), sample.at_values(self.values)
            unseen = rest if (rest := everyone - numbers.sum()).loans else NOTHING
        if sample.categories is not None:
            categories, known = sample.categories.sum(0), np.zeros(len(self.categories), bool)
            known[list(self.known)] = True
            numbers, unseen = numbers.then(categories[known]), unseen + categories[~known].sum()
        return numbers.then(side_by_side([unseen, sum(sample.missing, NOTHING)]))

    def _numeric_labels(self) -> list[str]:
        scale, edges = self.scale, self.edges
        if self.values is not None:
            return [scale.exact_text(value) for value in self.values]
        if scale.grades is not None:
            limits = [0, *(np.floor(edges) + 1).clip(0, len(scale.grades)).astype(int), None]
            held = [
                scale.grades[start:stop] for start, stop in zip(limits, limits[1:], strict=False)
            ]
            return [
                f"{each[0]}–{each[-1]}" if len(each) > 1 else "".join(each) or "–" for each in held
            ]
        texts = [scale.exact_text(edge) for edge in self.limits[1]]
        lows = [
            "(-inf",
            *(f"{'[' if left else '('}{t}" for t, left in zip(texts, self._left, strict=False)),
        ]
        highs = [
            *(f"{t}{')' if left else ']'}" for t, left in zip(texts, self._left, strict=False)),
            "inf)",
        ]
        return [
            low[1:] if low[1:] == high[:-1] and low[0] + high[-1] == "[]" else f"{low}, {high}"
            for low, high in zip(lows, highs, strict=True)
        ]

    @cached_property
    def _left(self) -> Array:
        return np.zeros(len(self.edges), bool) if self.left is None else self.left


def leeway_of(edges: Floats, seen: Sequence[Tally]) -> Floats:
    """For each edge, the highest value at or below it and the lowest above it, in all the rows."""
    below, above = np.full(len(edges), -np.inf), np.full(len(edges), np.inf)
    for values in (tally.values for tally in seen):
        at = values.searchsorted(edges, "right")
        np.maximum(below, values[at - 1], out=below, where=at > 0)
        np.minimum(above, values.take(at, mode="clip"), out=above, where=at < len(values))
    return np.column_stack([below, above])


def shortest(value: float, low: float, high: float, scale: Scale, places: int = 0) -> float:
    """The number near `value` with the fewest decimals, from `low` up to but not `high`."""
    if not abs(value) < 2**53:
        return value
    exact = Decimal(scale.exact_text(value))
    for kept in range(places, -int(exact.as_tuple().exponent)):
        ends = (
            exact.quantize(Decimal(1).scaleb(-kept), way)
            for way in (ROUND_HALF_EVEN, ROUND_CEILING, ROUND_FLOOR)
        )
        for number in map(float, ends):
            held = float(np.float32(number)) if scale.single else number
            if low <= held < high:
                return held
    return value
