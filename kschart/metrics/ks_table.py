"""The KS table: a row for each bin, riskiest first."""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

import kschart.typing as kt
from kschart.metrics.bands import bands_of, count_columns
from kschart.metrics.money import Money, amount_columns
from kschart.metrics.results import Result, stacked
from kschart.metrics.study import Part, read_study
from kschart.parameters import documented
from kschart.stats.arrays import ratio
from kschart.stats.stability import shift


@documented
def ks_table(
    y_true: kt.ColumnsLike,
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
    amount: kt.ColumnLike | None = None,
    bad_amount: kt.ColumnLike | None = None,
    pos_label: kt.Labels | None = None,
    neg_label: kt.Labels | None = None,
    higher_is: kt.HigherIs | None = None,
    scale: kt.ScaleLike | None = None,
    special: kt.SpecialLike | None = None,
    estimator: kt.EstimatorLike | None = None,
) -> pd.DataFrame:
    """Counts, bad rates, KS, lift and WOE for each bin, riskiest first.

    Shares, lift and WOE are measured against the scored loans. Each code, and the loans without
    a score, have a last row, with no share and no cumulative figures.

    Returns
    -------
    DataFrame
        `bin lower upper n n_good n_bad share bad_rate cum_n_good cum_n_bad population cum_good
        cum_bad ks lift cum_lift approved_bad_rate woe iv`, led by `score` and `sample` where there
        are several, and with `weight weight_bad` where there are weights. An amount adds `amount
        bad_amount amount_bad_rate amount_share`.
        `attrs["n_unlabelled"]` counts the loans whose outcome is not known.

    Examples
    --------
    >>> kc.ks_table([0, 0, 1, 1], [0.1, 0.2, 0.3, 0.9], bins=2)[["bin", "n_bad", "ks"]]
               bin  n_bad   ks
    0   (0.2, inf)      2  1.0
    1  (-inf, 0.2]      0  0.0
    """
    parts = read_study(locals(), several=True).judged_parts()
    results = [Result(part) for part in parts]
    table = stacked(zip(results, map(ks_table_of, parts), strict=True))
    first = results[0].score, results[0].label, results[0].segment
    once = [each for each in results if (each.score, each.label, each.segment) == first]
    table.attrs["n_unlabelled"] = sum(each.n_unlabelled for each in once)
    table.attrs["error_bound"] = max(result.error_bound for result in results)
    return table


def ks_table_of(part: Part) -> pd.DataFrame:
    return pd.DataFrame(ks_columns(part), copy=False)


def _in_money(part: Part, money: Money) -> dict[str, Any]:
    lent, owed = (bands_of(replace(part, rows=rows)) for rows in (money.lent, money.owed))
    amounts = (lent.bads + lent.goods).weight
    share = lent.padded(ratio(amounts[: lent.scored], money.lent.ranking.all.weight))
    return {**amount_columns(amounts, owed.bads.weight), "amount_share": share}


def ks_columns(part: Part) -> dict[str, Any]:
    bands, ranking = bands_of(part), part.ranking
    bads, goods, both, scored = (
        bands.bads,
        bands.goods,
        bands.bads + bands.goods,
        slice(bands.scored),
    )
    reading = ranking.read(bands.cuts, part.profile.higher_is)[1:]
    rate, evidence = ratio(bads.weight, both.weight), shift(goods[scored], bads[scored])
    woe = np.where(evidence.occupied, evidence.log_ratio, np.nan)
    for at in range(bands.scored, len(rate)):  # the odds of each unscored row, against the scored
        apart = shift(goods[scored].sum().then(goods[at]), bads[scored].sum().then(bads[at]))
        woe = np.append(woe, np.diff(apart.log_ratio) if apart.occupied.all() else np.nan)
    counts = count_columns(both, bads, weighted=part.profile.weighted)
    judged = 1.0 if ranking.has_both_classes else np.nan
    n_good = counts["n"] - counts["n_bad"]
    return {
        **bands.named(),
        "n": counts["n"],
        "n_good": n_good,
        **counts,
        "share": bands.padded(ratio(both.weight[scored], ranking.all.weight)),
        "bad_rate": rate,
        **(_in_money(part, part.money) if part.money else {}),
        "cum_n_good": bands.padded(n_good[scored].cumsum()),
        "cum_n_bad": bands.padded(counts["n_bad"][scored].cumsum()),
        "population": bands.padded(reading.population),
        "cum_good": bands.padded(reading.cum_good),
        "cum_bad": bands.padded(reading.cum_bad),
        "ks": bands.padded(np.abs(reading.gap)),
        "lift": ratio(rate, ratio(reading.all_bad, reading.all_bad + reading.all_good)),
        "cum_lift": bands.padded(reading.lift),
        "approved_bad_rate": bands.padded(reading.approved_bad_rate),
        "woe": woe * judged,
        "iv": bands.padded(evidence.terms * judged),
    }
