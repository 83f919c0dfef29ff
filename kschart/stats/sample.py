"""Everything known about one sample or period of one score."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from kschart.stats.arrays import Array, Floats
from kschart.stats.ranking import Ranking
from kschart.stats.repeats import Repeats, joined
from kschart.stats.rows import BAD, GOOD, NOTHING, UNKNOWN, Mass, Rows
from kschart.stats.tally import EMPTY, Tally
from kschart.stats.tallying import pool, ranking_of


@dataclass(frozen=True)
class Sample:
    """No row is dropped: it is ranked, or unlabelled, or missing, or in a category."""

    ranking: Ranking
    unlabelled: Tally
    missing: tuple[Mass, ...] = (NOTHING,) * 3  # indexed by GOOD, BAD and UNKNOWN
    categories: Mass | None = None  # likewise, and then by category
    indeterminate: int = 0  # how many of the unlabelled are neither good nor bad
    by_account: Repeats | None = None  # with `loan_id`: every loan

    def of_accounts(self, rows: Repeats) -> "Sample":
        ranked = ~np.isnan(rows.rows.score) & (outcomes_of(rows.rows) != UNKNOWN)
        own = rows if ranked.all() else rows[ranked]
        return replace(self, ranking=replace(self.ranking, by_account=own), by_account=rows)

    @property
    def unscored(self) -> tuple[Mass, ...]:
        """By outcome, the loans that are missing or in a category."""
        if self.categories is None:
            return self.missing
        return tuple(each + self.categories[at].sum() for at, each in enumerate(self.missing))

    @property
    def tallies(self) -> tuple[Tally, Tally]:
        return self.ranking.all, self.unlabelled

    @cached_property
    def scored(self) -> Tally:
        """Every score, with an outcome or not."""
        return pool(self.tallies)

    @property
    def all_unscored(self) -> Mass:
        return sum(self.unscored, NOTHING)

    @property
    def labelled(self) -> Mass:
        return self.ranking.all.total + self.unscored[GOOD] + self.unscored[BAD]

    @cached_property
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


NO_ROWS = Sample(Ranking(EMPTY, EMPTY), EMPTY)


def sample_of(rows: Rows, *, scratch: bool = False) -> Sample:
    """Sort rows once. `scratch` says that nobody else holds the arrays."""
    unscored: tuple[Mass, ...] = NO_ROWS.missing
    if rows.span is None and len(rows) and np.isnan(rows.score.min()):
        missing = np.isnan(rows.score)
        gaps = rows[missing]
        totals = gaps.totals(outcomes_of(gaps), (3,))
        unscored = tuple(totals[outcome] for outcome in range(3))
        rows, scratch = rows[~missing], True
    if rows.outcome is None:
        return Sample(Ranking(EMPTY, EMPTY), ranking_of(rows, scratch=scratch).all, unscored)
    unlabelled = EMPTY
    if len(rows) and rows.outcome.max() == UNKNOWN:
        unknown = rows.outcome == UNKNOWN
        unlabelled = ranking_of(rows.without_outcomes()[unknown], scratch=True).all
        rows, scratch = rows[~unknown], True
    return Sample(ranking_of(rows, scratch=scratch), unlabelled, unscored)


def pooled(samples: Sequence[Sample]) -> Sample:
    if len(samples) == 1:
        return samples[0]
    ranking = Ranking(
        pool([sample.ranking.all for sample in samples]),
        pool([sample.ranking.bad for sample in samples]),
    )
    missing = tuple(sum((s.missing[outcome] for s in samples), NOTHING) for outcome in range(3))
    counted = [sample.categories for sample in samples if sample.categories is not None]
    categories = sum(counted, NOTHING) if counted else None
    unlabelled, grey = pool([s.unlabelled for s in samples]), sum(s.indeterminate for s in samples)
    whole = Sample(ranking, unlabelled, missing, categories, grey)
    rows = [sample.by_account for sample in samples if sample.by_account is not None]
    return whole.of_accounts(joined(rows)) if rows else whole


def outcomes_of(rows: Rows) -> Array:
    return np.full(len(rows), UNKNOWN, np.uint8) if rows.outcome is None else rows.outcome
