"""Everything known about one sample or period of one score."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from kschart.stats.arrays import Array, Floats
from kschart.stats.ranking import Ranking
from kschart.stats.rows import BAD, GOOD, NOTHING, UNKNOWN, Mass, Rows
from kschart.stats.sums import summable
from kschart.stats.tally import EMPTY, Tally
from kschart.stats.tallying import pool, tally_with_bads


@dataclass(frozen=True)
class Sample:
    """No row is dropped: it is ranked, or unlabelled, or counted as having no score."""

    ranking: Ranking
    unlabelled: Tally
    unscored: tuple[Mass, ...]  # indexed by GOOD, BAD and UNKNOWN

    @cached_property
    def scored(self) -> Tally:
        """Every score, with an outcome or not."""
        return pool([self.ranking.all, self.unlabelled])

    @property
    def all_unscored(self) -> Mass:
        return sum(self.unscored, NOTHING)

    @property
    def labelled(self) -> Mass:
        return self.ranking.all.total + self.unscored[GOOD] + self.unscored[BAD]

    @property
    def bads(self) -> Mass:
        return self.ranking.bad.total + self.unscored[BAD]

    @property
    def loans(self) -> int:
        return self.ranking.all.loans + self.unlabelled.loans + int(self.all_unscored.loans)

    @property
    def n_unlabelled(self) -> int:
        return self.unlabelled.loans + int(self.unscored[UNKNOWN].loans)

    @property
    def n_missing_score(self) -> int:
        """Labelled loans without a score; with `n_unlabelled` and the ranked, every loan."""
        return int(self.unscored[GOOD].loans + self.unscored[BAD].loans)

    def binned(self, edges: Floats) -> Mass:
        return self.ranking.all.binned(edges) + self.unlabelled.binned(edges)

    def at_values(self, values: Floats) -> Mass:
        return self.ranking.all.at_values(values) + self.unlabelled.at_values(values)


NO_ROWS = Sample(Ranking(EMPTY, EMPTY), EMPTY, (NOTHING,) * 3)


def sample_of(rows: Rows, *, scratch: bool = False) -> Sample:
    """Sort rows once. `scratch` says that nobody else holds the arrays."""
    unscored: tuple[Mass, ...] = (NOTHING,) * 3
    if rows.score.dtype.kind == "f" and len(rows) and np.isnan(rows.score.min()):
        missing = np.isnan(rows.score)
        unscored = _mass_by_outcome(rows[missing])
        rows, scratch = rows[~missing], True
    if rows.outcome is None:
        return Sample(Ranking(EMPTY, EMPTY), tally_with_bads(rows, scratch=scratch)[0], unscored)
    unlabelled = EMPTY
    if len(rows) and rows.outcome.max() == UNKNOWN:
        unknown = rows.outcome == UNKNOWN
        unlabelled = tally_with_bads(rows.without_outcomes()[unknown], scratch=True)[0]
        rows, scratch = rows[~unknown], True
    return Sample(Ranking(*tally_with_bads(rows, scratch=scratch)), unlabelled, unscored)


def pooled(samples: Sequence[Sample]) -> Sample:
    if len(samples) == 1:
        return samples[0]
    ranking = Ranking(
        pool([sample.ranking.all for sample in samples]),
        pool([sample.ranking.bad for sample in samples]),
    )
    unscored = tuple(sum((s.unscored[outcome] for s in samples), NOTHING) for outcome in range(3))
    return Sample(ranking, pool([sample.unlabelled for sample in samples]), unscored)


def _mass_by_outcome(rows: Rows) -> tuple[Mass, ...]:
    outcome: Array = np.full(len(rows), UNKNOWN) if rows.outcome is None else rows.outcome
    each = rows.each()
    totals = [np.bincount(outcome, summable(x), 3) for x in (each.loans, each.weight, each.square)]
    return tuple(Mass(*column) for column in zip(*totals, strict=True))
