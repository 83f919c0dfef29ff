"""The KS table: a row for each bin, riskiest first."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from kschart.inputs.options import BinRule, BinsLike, bin_rule
from kschart.inputs.request import Request
from kschart.metrics.binning import MISSING_BIN, bin_labels, view_edges
from kschart.metrics.views import View, read_views, stacked
from kschart.parameters import documented
from kschart.stats.arrays import Floats, Ints, ratio
from kschart.stats.rows import BAD, GOOD, Mass
from kschart.stats.stability import shift


@dataclass(frozen=True)
class Bins:
    """Riskiest first. Where some labelled loans have no score, their bin comes last."""

    labels: list[str]
    cuts: Ints
    bads: Mass
    goods: Mass

    @property
    def scored(self) -> int:
        """How many of the bins hold scores."""
        return len(self.cuts) - 1


@documented
def ks_table(
    y_true: Any,
    y_score: Any,
    *,
    bins: BinsLike = 10,
    strategy: str = "quantile",
    by: Any = None,
    baseline: Any = None,
    data: Any = None,
    sample_weight: Any = None,
    frequency: Any = None,
    pos_label: Any = None,
    higher_is: Any = None,
    estimator: Any = None,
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
    rule = bin_rule(bins, strategy)
    views = read_views(
        Request(
            y_true,
            y_score,
            data,
            sample_weight,
            frequency,
            pos_label,
            higher_is,
            estimator,
            by,
            baseline,
        )
    )
    table = stacked(views, lambda view: ks_table_of(view, rule))
    first_score = [view for view in views if view.score_name == views[0].score_name]
    table.attrs["n_unlabelled"] = sum(view.sample.n_unlabelled for view in first_score)
    table.attrs["error_bound"] = max(view.error_bound for view in views)
    return table


def bins_of(view: View, rule: BinRule) -> Bins:
    edges = view_edges(view, rule)
    return bins_at(view, edges, bin_labels(edges, view.scale, exact=rule.edges is not None))


def bins_at(view: View, edges: Floats, labels: list[str]) -> Bins:
    cuts = view.ranking.all.bounds(edges)
    order = slice(None, None, -1 if view.higher_is == "bad" else 1)
    bads, goods = (mass[order] for mass in view.ranking.between(cuts))
    if not view.sample.n_missing_score:
        return Bins(labels[order], cuts, bads, goods)
    unscored = view.sample.unscored
    return Bins(
        [*labels[order], MISSING_BIN], cuts, bads.then(unscored[BAD]), goods.then(unscored[GOOD])
    )


def ks_table_of(view: View, rule: BinRule) -> pd.DataFrame:
    return pd.DataFrame(ks_columns(view, rule), copy=False)


def ks_columns(view: View, rule: BinRule) -> dict[str, Any]:
    bins = bins_of(view, rule)
    bad, good = bins.bads.weight, bins.goods.weight
    reading = view.ranking.read(bins.cuts, view.higher_is)[1:]
    rate, evidence = ratio(bad, bad + good), shift(bins.goods, bins.bads)
    count = view.ranking.all.count_type
    unscored = len(bad) > bins.scored

    def cumulative(values: Floats, dtype: Any = np.float64) -> Any:
        return np.append(values, np.nan) if unscored else values.astype(dtype)

    judged = 1.0 if view.judgeable else np.nan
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
