"""Bad rates by bin, with their intervals and reversals."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

import kschart.typing as kt
from kschart.metrics.bands import band_rates, bands_of, count_columns
from kschart.metrics.results import Result, Results, measured
from kschart.metrics.study import Part, read_study
from kschart.parameters import documented
from kschart.wording import printed


@dataclass(frozen=True, eq=False, repr=False)
class BadRateResult(Result):
    """The bad rate of each bin.

    Attributes
    ----------
    bad_rate : float
        The rate over all scored loans.
    n_bins : int
        How many of the rows of `table` hold scores.
    table : DataFrame
        `bin lower upper n n_bad bad_rate bad_rate_low bad_rate_high reversal`, riskiest first,
        with `weight weight_bad` where there are weights. A reversal is a bin whose rate is above
        the riskier one before it by more than chance.
    """

    bad_rate: float
    n_bins: int
    table: pd.DataFrame

    def __repr__(self) -> str:
        bins, reversals = len(self.table), self.table["reversal"].sum()
        return self._described(
            printed("bad_rate", rate=self.bad_rate, bins=bins, reversals=reversals)
        )


@documented
def bad_rate(
    y_true: kt.ColumnLike,
    y_score: kt.ColumnsLike,
    *,
    bins: kt.BinsLike | None = None,
    strategy: kt.Strategy = "quantile",
    right: bool = True,
    by: kt.ColumnLike | None = None,
    baseline: kt.BaselineLike | None = None,
    data: kt.TableLike | None = None,
    sample_weight: kt.ColumnLike | None = None,
    frequency: kt.ColumnLike | None = None,
    loan_id: kt.ColumnLike | None = None,
    pos_label: kt.Labels | None = None,
    neg_label: kt.Labels | None = None,
    higher_is: kt.HigherIs | None = None,
    scale: kt.ScaleLike | None = None,
    special: kt.SpecialLike | None = None,
    estimator: kt.EstimatorLike | None = None,
) -> BadRateResult | Results[BadRateResult]:
    """The bad rate of each bin, with its interval, and the reversals that exceed chance.

    Returns
    -------
    BadRateResult
        With `by` or several scores, `Results` of them.

    Examples
    --------
    >>> kc.bad_rate([0, 0, 0, 1], [0.1, 0.2, 0.3, 0.9], bins=2).table["bad_rate"].tolist()
    [0.5, 0.0]
    """
    return measured(read_study(locals()).judged_parts(), bad_rate_of).unpacked()


def bad_rate_of(part: Part) -> BadRateResult:
    bins = bands_of(part)
    rates = band_rates(part, bins, unscored=True)
    low, high = rates.interval()
    reversal = np.zeros(len(low), dtype=bool)
    reversal[: bins.scored] = rates[: bins.scored].reversals()
    table = pd.DataFrame(
        {
            **bins.named(),
            **count_columns(bins.bads + bins.goods, bins.bads, weighted=part.profile.weighted),
            "bad_rate": rates.rate,
            "bad_rate_low": low,
            "bad_rate_high": high,
            "reversal": reversal,
        }
    )
    return BadRateResult(
        part, part.ranking.bad.weight / part.ranking.all.weight, bins.scored, table
    )
