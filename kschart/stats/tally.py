"""Sorted scores with running totals: everything else is read from these."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from kschart.stats.arrays import Array, Floats, Ints, inner, run_bounds, running_total
from kschart.stats.rows import Mass, Rows


@dataclass(frozen=True)
class Tally:
    """Scores in ascending order. Position `p` is the gap before entry `p`.

    Plain rows need no running totals, for a position is its own count. Once there
    are totals, equal scores share one entry.
    """

    values: Floats
    cum_loans: Floats | None = None
    cum_weight: Floats | None = None
    cum_square: Floats | None = None  # left out where each entry is one loan
    loans: int = field(init=False)
    weight: float = field(init=False)

    def __post_init__(self) -> None:
        loans = len(self.values) if self.cum_loans is None else int(self.cum_loans[-1])
        vars(self).update(
            loans=loans, weight=float(loans if self.cum_weight is None else self.cum_weight[-1])
        )

    def __len__(self) -> int:
        return len(self.values)

    @property
    def weighted(self) -> bool:
        return self.cum_weight is not None

    @property
    def plain(self) -> bool:
        return self.cum_weight is None and self.cum_loans is None

    @property
    def total(self) -> Mass:
        return self.before(np.intp(len(self)))

    def loans_before(self, positions: Any) -> Floats:
        found: Floats = (
            positions.astype(np.float64) if self.cum_loans is None else self.cum_loans[positions]
        )
        return found

    def weight_before(self, positions: Any) -> Floats:
        if self.cum_weight is None:
            return self.loans_before(positions)
        found: Floats = self.cum_weight[positions]
        return found

    def before(self, positions: Any) -> Mass:
        loans = self.loans_before(positions)
        if self.cum_weight is None:
            return Mass(loans, loans, loans)
        return Mass(loans, self.cum_weight[positions], self._squares[positions])

    def between(self, bounds: Ints) -> Mass:
        """The mass between each position and the next."""
        running = self.before(bounds)
        return running[1:] - running[:-1]

    def bounds(self, edges: Floats) -> Ints:
        """The positions that delimit right-closed bins, both ends included."""
        return np.concatenate([[0], self.values.searchsorted(edges, "right"), [len(self)]])

    def binned(self, edges: Floats) -> Mass:
        return self.between(self.bounds(edges))

    def at_values(self, values: Floats) -> Mass:
        """The mass at exactly each of these scores."""
        upto = self.before(self.values.searchsorted(values, "right"))
        return upto - self.before(self.values.searchsorted(values, "left"))

    def entry_at(self, amounts: Floats, *, from_top: bool) -> Ints:
        """The entry in which the running weight, from either end, reaches each amount."""
        running = self.cum_loans if self.cum_weight is None else self.cum_weight
        if from_top:
            rest = self.weight - amounts
            found = np.floor(rest) if running is None else running.searchsorted(rest, "right") - 1
        else:
            found = (np.ceil(amounts) if running is None else running.searchsorted(amounts)) - 1
        entries: Ints = np.clip(found, 0, len(self) - 1).astype(np.intp)
        return entries

    def run_around(self, entries: Ints) -> tuple[Ints, Ints]:
        """The positions before and after the run of equal scores that holds each entry."""
        scores = self.values[entries]
        return self.values.searchsorted(scores, "left"), self.values.searchsorted(scores, "right")

    def distinct(self, most: int) -> Floats | None:
        """The distinct scores, or `None` if there are more than `most`."""
        spread_out = self.values[:: max(1, len(self) // (4 * most + 4))]
        if len(run_bounds(spread_out)) - 1 > most:
            return None
        found: list[float] = []
        position = 0
        while position < len(self) and len(found) <= most:
            found.append(self.values[position])
            position = int(self.values.searchsorted(found[-1], "right"))
        return np.array(found) if len(found) <= most else None

    def score_sum(self, start: int = 0, stop: int | None = None, *, power: int = 1) -> float:
        """The weighted sum of the scores, or of a power of them, between two positions."""
        stop = len(self) if stop is None else stop
        scores: Array = self.values[start:stop] if power == 1 else self.values[start:stop] ** power
        with np.errstate(invalid="ignore", over="ignore"):  # both infinities give NaN
            if self.plain:
                return float(scores.sum())
            return inner(scores, np.diff(self.weight_before(np.arange(start, stop + 1))))

    @cached_property
    def _squares(self) -> Floats:
        assert self.cum_weight is not None
        if self.cum_square is not None:
            return self.cum_square
        return running_total(np.diff(self.cum_weight) ** 2)


EMPTY = Tally(np.empty(0))


def between_each(tallies: Sequence[Tally], bounds: Sequence[Ints]) -> Mass:
    """A row for each tally: its mass below, between and above its inner `bounds`."""
    running = np.zeros((3, len(tallies), len(bounds[0]) + 2))
    for at, (tally, inner_bounds) in enumerate(zip(tallies, bounds, strict=True)):
        if tally.plain:
            running[:, at, 1:-1], running[:, at, -1] = inner_bounds, len(tally)
        else:
            upto = tally.before(np.append(inner_bounds, len(tally)))
            running[:, at, 1:] = upto.loans, upto.weight, upto.square
    return Mass(*np.maximum(np.diff(running), 0))


def as_rows(tallies: Sequence[Tally]) -> Rows:
    """The entries of several tallies, ready to be sorted together."""
    scores = np.concatenate([tally.values for tally in tallies])
    if all(tally.plain for tally in tallies):
        return Rows(scores)
    masses = [tally.between(np.arange(len(tally) + 1)) for tally in tallies]
    loans = np.concatenate([mass.loans for mass in masses])
    if not any(tally.weighted for tally in tallies):
        return Rows(scores, loans=loans)
    weight = np.concatenate([mass.weight for mass in masses])
    return Rows(scores, None, loans, weight, np.concatenate([mass.square for mass in masses]))
