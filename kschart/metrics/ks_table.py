"""The KS table: a row for each bin, riskiest first."""

from typing import Any

import numpy as np
import pandas as pd

import kschart.typing as kt
from kschart.metrics.bands import bands_of
from kschart.metrics.results import Result, stacked
from kschart.metrics.study import Part, read_study
from kschart.parameters import documented
from kschart.stats.arrays import Floats, ratio
from kschart.stats.stability import shift


@documented
def ks_table(
    y_true: kt.ColumnLike,
    y_score: kt.ColumnsLike,
    *,
    bins: kt.BinsLike | None = None,
    strategy: kt.Strategy = "quantile",
    by: kt.ColumnLike | None = None,
    baseline: kt.BaselineLike | None = None,
    data: kt.TableLike | None = None,
    sample_weight: kt.ColumnLike | None = None,
    frequency: kt.ColumnLike | None = None,
    pos_label: kt.Label | None = None,
    higher_is: kt.HigherIs | None = None,
    estimator: kt.EstimatorLike | None = None,
) -> pd.DataFrame:
    """Counts, bad rates, KS, lift and WOE for each bin, riskiest first.

    With `sample_weight`, the counts are sums of weights. Loans without a score have a last
    row, which stays out of the cumulative columns.

    Returns
    -------
    DataFrame
        `bin n n_good n_bad share bad_rate cum_n_good cum_n_bad population cum_good cum_bad ks
        lift cum_lift approved_bad_rate woe iv`, led by `score` and `sample` where there are
        several. `attrs["n_unlabelled"]` counts the loans whose outcome is not known.

    Examples
    --------
    >>> kc.ks_table([0, 0, 1, 1], [0.1, 0.2, 0.3, 0.9], bins=2)[["bin", "n_bad", "ks"]]
               bin  n_bad   ks
    0   (0.2, inf)      2  1.0
    1  (-inf, 0.2]      0  0.0
    """
    parts = read_study(locals()).judged_parts()
    results = [Result(part) for part in parts]
    table = stacked(zip(results, map(ks_table_of, parts), strict=True))
    table.attrs["n_unlabelled"] = sum(
        r.n_unlabelled for r in results if r.score == results[0].score
    )
    table.attrs["error_bound"] = max(result.error_bound for result in results)
    return table


def ks_table_of(part: Part) -> pd.DataFrame:
    return pd.DataFrame(ks_columns(part), copy=False)


def ks_columns(part: Part) -> dict[str, Any]:
    bins = bands_of(part)
    bad, good = bins.bads.weight, bins.goods.weight
    reading = part.ranking.read(bins.cuts, part.profile.higher_is)[1:]
    rate, evidence = ratio(bad, bad + good), shift(bins.goods, bins.bads)
    count = np.float64 if part.ranking.all.weighted else np.int64
    unscored = len(bad) > bins.scored

    def cumulative(values: Floats, dtype: Any = np.float64) -> Any:
        return np.append(values, np.nan) if unscored else values.astype(dtype)

    judged = 1.0 if part.ranking.has_both_classes else np.nan
    return {
        "bin": bins.labels,
        "n": (bad + good).astype(count),
        "n_good": good.astype(count),
        "n_bad": bad.astype(count),
        "share": ratio(bad + good, (bad + good).sum()),
        "bad_rate": rate,
        "cum_n_good": cumulative(reading.good, count),
        "cum_n_bad": cumulative(reading.bad, count),
        "population": cumulative(reading.population),
        "cum_good": cumulative(reading.cum_good),
        "cum_bad": cumulative(reading.cum_bad),
        "ks": cumulative(np.abs(reading.gap)),
        "lift": ratio(rate, ratio(reading.all_bad, reading.all_bad + reading.all_good)),
        "cum_lift": cumulative(reading.lift),
        "approved_bad_rate": cumulative(reading.approved_bad_rate),
        "woe": np.where(evidence.occupied, evidence.log_ratio, np.nan) * judged,
        "iv": evidence.terms * judged,
    }
