"""Bad rates by bin, with their intervals and reversals."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from kschart.inputs.options import BinRule
from kschart.metrics.ks_table import bins_of
from kschart.metrics.views import Judged, View
from kschart.stats.rates import bad_rates


@dataclass(frozen=True, eq=False, repr=False)
class BadRateResult(Judged):
    """The bad rate of each bin.

    Attributes
    ----------
    bad_rate : float
        The rate over all scored loans.
    table : DataFrame
        `bin n n_bad bad_rate bad_rate_low bad_rate_high reversal`, riskiest first. A reversal
        is a bin whose rate is above the riskier one before it by more than chance. With
        `sample_weight`, the counts are sums of weights, as in `ks_table`.
    """

    bad_rate: float
    table: pd.DataFrame

    def __repr__(self) -> str:
        return self._described(
            f"Bad rate {self.bad_rate:.2%} over {len(self.table)} bins; "
            f"reversals beyond chance: {self.table['reversal'].sum()}"
        )


def bad_rate_of(view: View, rule: BinRule) -> BadRateResult:
    bins = bins_of(view, rule)
    rates = bad_rates(bins.bads, bins.goods)
    low, high = rates.interval()
    reversal = np.zeros(len(low), dtype=bool)
    reversal[: bins.scored] = rates[: bins.scored].reversals()
    count = view.ranking.all.count_type
    table = pd.DataFrame(
        {
            "bin": bins.labels,
            "n": (bins.bads.weight + bins.goods.weight).astype(count),
            "n_bad": bins.bads.weight.astype(count),
            "bad_rate": rates.rate,
            "bad_rate_low": low,
            "bad_rate_high": high,
            "reversal": reversal,
        }
    )
    return BadRateResult(view, view.ranking.bad.weight / view.ranking.all.weight, table)
