"""The central type: labelled scores, and the bads among them, each sorted once.

The goods are the difference, so they are never copied out or sorted.
"""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from kschart.stats.arrays import Direction, Floats, Ints, ratio, run_bounds
from kschart.stats.parallel import map_in_threads
from kschart.stats.repeats import Repeats
from kschart.stats.rows import Mass
from kschart.stats.tally import Tally

SEARCH_BLOCK = 1 << 15  # bads placed at a time


@dataclass(frozen=True)
class Reading:
    """The weight on the risky side of some cuts, riskiest cut first."""

    threshold: Floats
    bad: Floats
    good: Floats
    all_bad: float
    all_good: float

    def __len__(self) -> int:
        return len(self.threshold)

    def __getitem__(self, index: Any) -> "Reading":
        return Reading(
            self.threshold[index], self.bad[index], self.good[index], self.all_bad, self.all_good
        )

    @property
    def population(self) -> Floats:
        return ratio(self.bad + self.good, self.all_bad + self.all_good)

    @property
    def cum_bad(self) -> Floats:
        return ratio(self.bad, self.all_bad)

    @property
    def cum_good(self) -> Floats:
        return ratio(self.good, self.all_good)

    @property
    def gap(self) -> Floats:
        """cum_bad - cum_good, in a form that keeps equal gaps equal."""
        return ratio(
            self.bad * self.all_good - self.good * self.all_bad, self.all_bad * self.all_good
        )

    @property
    def precision(self) -> Floats:
        return ratio(self.bad, self.bad + self.good)

    @property
    def lift(self) -> Floats:
        return ratio(self.cum_bad, self.population)

    @property
    def approved_bad_rate(self) -> Floats:
        approved_bad = self.all_bad - self.bad
        return ratio(approved_bad, approved_bad + (self.all_good - self.good))


@dataclass(frozen=True)
class Placement:
    """Where a block of distinct bad scores falls among all the scores."""

    bad_bounds: Ints  # positions in the bads, one more than there are scores
    start: Ints  # positions in all the scores, before and after each run
    stop: Ints


@dataclass(frozen=True)
class Ranking:
    """A cut is a position in `all` that splits no run of equal scores."""

    all: Tally
    bad: Tally
    places: Ints | None = None  # of each bad in `all`, where sorting has told
    found: dict[object, Any] = field(default_factory=dict)  # so nothing is worked out twice
    by_account: Repeats | None = None  # with `loan_id`: the same loans

    @property
    def repeats(self) -> Repeats | None:
        """`None` where the loans are independent."""
        return self.by_account if self.by_account is not None and self.by_account.recur else None

    @property
    def independent(self) -> tuple[Mass, Mass]:
        """The bads and the goods, in units that are independent: loans, or else accounts."""
        return self.repeats.classes if self.repeats else (self.bad.total, self.good_total)

    @property
    def has_both_classes(self) -> bool:
        return 0 < self.bad.loans < self.all.loans and 0 < self.bad.weight < self.all.weight

    @property
    def good_weight(self) -> float:
        return self.all.weight - self.bad.weight if self.bad.loans < self.all.loans else 0.0

    @property
    def good_total(self) -> Mass:
        return self.all.total - self.bad.total

    def bad_positions(self, cuts: Ints) -> Ints:
        """The same cuts, as positions in the bads."""
        if not len(self.all):
            return cuts
        above = self.all.values[np.minimum(cuts, len(self.all) - 1)]
        return np.where(cuts == len(self.all), len(self.bad), self.bad.values.searchsorted(above))

    def between(self, cuts: Ints) -> tuple[Mass, Mass]:
        """The bads and the goods between ascending cuts."""
        bads = self.bad.between(self.bad_positions(cuts))
        return bads, self.all.between(cuts) - bads

    def read(self, cuts: Ints, higher_is: Direction) -> Reading:
        """Read ascending cuts, and return them in risk order."""
        size = len(self.all)
        cuts = cuts[::-1] if higher_is == "bad" else cuts
        total = self.all.weight_before(cuts)
        bad = self.bad.weight_before(self.bad_positions(cuts))
        if higher_is == "bad":
            total, bad = self.all.weight - total, self.bad.weight - bad
            threshold, inside, last = np.full(len(cuts), np.inf), cuts < size, cuts
        else:
            threshold, inside, last = np.full(len(cuts), -np.inf), cuts > 0, cuts - 1
        threshold[inside] = self.all.values[last[inside]]
        return Reading(
            threshold, bad, np.maximum(total - bad, 0), self.bad.weight, self.good_weight
        )

    def cut_at(self, threshold: float, higher_is: Direction) -> int:
        """The cut that has `threshold`, and every riskier score, on its risky side."""
        return int(
            self.all.values.searchsorted(threshold, "left" if higher_is == "bad" else "right")
        )

    @cached_property
    def placements(self) -> list[Placement]:
        """Every extreme of the KS curve lies beside a bad, so placing the bads is enough."""
        scores = self.bad.values
        if len(scores) <= SEARCH_BLOCK:
            return [self._place((0, len(scores)))]
        firsts = scores.searchsorted(scores[::SEARCH_BLOCK]).tolist()
        limits = sorted({*firsts, len(scores)})
        return map_in_threads(
            self._place, list(zip(limits, limits[1:], strict=False)), len(self.all)
        )

    def _place(self, block: tuple[int, int]) -> Placement:
        bad_bounds = run_bounds(self.bad.values[block[0] : block[1]])
        bad_bounds += block[0]
        scores, everyone = self.bad.values[bad_bounds[:-1]], self.all.values
        if (places := self.places) is not None:
            # The bads come last among equal scores, so only a run's start may need a search.
            start, stop = places[bad_bounds[:-1]], places[bad_bounds[1:] - 1] + 1
            tied = (everyone.take(start - 1) == scores).nonzero()[0]
            start[tied] = everyone.searchsorted(scores[tied])
            return Placement(bad_bounds, start, stop)
        # Searching only the stretch that these bads span keeps it in the cache.
        offset = everyone.searchsorted(scores[0])
        stretch = everyone[offset : everyone.searchsorted(scores[-1], "right")]
        start = stretch.searchsorted(scores)
        stop = start + 1
        if self.all.plain:  # any other tally has one entry for each score
            tied = (stretch.take(stop, mode="clip") == scores).nonzero()[0]
            stop[tied] = stretch.searchsorted(scores[tied], "right")
        start += offset
        stop += offset
        return Placement(bad_bounds, start, stop)

    def weights_beside(self, placed: Placement) -> tuple[Floats, Floats, Floats]:
        """The running weight of bads, and of the goods below and up to each bad score."""
        bads = self.bad.weight_before(placed.bad_bounds)
        below, upto = self.all.weight_before(placed.start), self.all.weight_before(placed.stop)
        below -= bads[:-1]
        upto -= bads[1:]
        return bads, below, upto
