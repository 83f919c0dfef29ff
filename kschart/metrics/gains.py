"""Gains, lift and precision against recall."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

import kschart.typing as kt
from kschart.metrics.results import Result, Results, measured
from kschart.metrics.study import read_study
from kschart.parameters import documented
from kschart.stats.cuts import drawn_cuts, every_cut
from kschart.stats.ranking import Reading
from kschart.stats.separation import auc, average_precision
from kschart.wording import printed


@dataclass(frozen=True, eq=False, repr=False)
class GainsResult(Result):
    """How many of the bads the riskiest loans hold."""

    @property
    def bad_rate(self) -> float:
        """The bad rate of the whole sample, which is a lift of 1."""
        return self._part.ranking.bad.weight / self._part.ranking.all.weight

    @cached_property
    def accuracy_ratio(self) -> float:
        """The area above the diagonal, as a share of the perfect model's. It equals the Gini."""
        return 2 * auc(self._part.ranking, self.higher_is) - 1

    @cached_property
    def average_precision(self) -> float:
        """The mean precision at the score of each bad, as in scikit-learn."""
        return average_precision(self._part.ranking, self.higher_is)

    def lift_at(self, population: float) -> float:
        """The lift of the riskiest share of loans. Equal scores are taken in proportion."""
        scores = self._part.ranking.all
        entry = scores.entry_at(
            np.array([population * scores.weight]), from_top=self.higher_is == "bad"
        )
        reading = self._part.ranking.read(np.concatenate(scores.run_around(entry)), self.higher_is)
        return float(np.interp(population, reading.population, reading.cum_bad)) / population

    @cached_property
    def curve(self) -> pd.DataFrame:
        """`population threshold cum_bad lift precision`, from the origin. Recall is `cum_bad`."""
        reading = self._part.ranking.read(every_cut(self._part.ranking.all), self.higher_is)
        names = ("population", "threshold", "cum_bad", "lift", "precision")
        columns = {name: getattr(reading, name) for name in names}
        return pd.DataFrame(
            columns | {"threshold": self._part.profile.thresholds(reading.threshold)}
        )

    def drawn(self) -> Reading:
        """The curve, thinned where it is long."""
        return self._part.ranking.read(drawn_cuts(self._part.ranking), self.higher_is)

    def __repr__(self) -> str:
        figures = {"ratio": self.accuracy_ratio, "precision": self.average_precision}
        return self._described(printed("gains", **figures, lift=self.lift_at(0.1)))


@documented
def gains(
    y_true: kt.ColumnLike,
    y_score: kt.ColumnsLike,
    *,
    by: kt.ColumnLike | None = None,
    baseline: kt.BaselineLike | None = None,
    data: kt.TableLike | None = None,
    sample_weight: kt.ColumnLike | None = None,
    frequency: kt.ColumnLike | None = None,
    pos_label: kt.Labels | None = None,
    neg_label: kt.Labels | None = None,
    higher_is: kt.HigherIs | None = None,
    scale: kt.ScaleLike | None = None,
    special: kt.SpecialLike | None = None,
    estimator: kt.EstimatorLike | None = None,
) -> GainsResult | Results[GainsResult]:
    """The gains curve, with the accuracy ratio, the lift and the average precision.

    Returns
    -------
    GainsResult
        With `by` or several scores, `Results` of them.

    Examples
    --------
    >>> kc.gains([0, 0, 0, 1], [0.1, 0.2, 0.3, 0.9]).lift_at(0.25)
    4.0
    """
    return measured(read_study(locals()).judged_parts(), GainsResult).unpacked()
