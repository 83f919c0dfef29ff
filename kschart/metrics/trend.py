"""Stability and discrimination, period by period."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Literal

import numpy as np
import pandas as pd

import kschart.typing as kt
from kschart.inputs.groups import Groups
from kschart.inputs.options import BinRule
from kschart.metrics.bands import count_columns
from kschart.metrics.baseline import Figures, Profile
from kschart.metrics.bins import Bins
from kschart.metrics.direction import Grounds
from kschart.metrics.discrimination import discrimination
from kschart.metrics.maturity import immature_periods
from kschart.metrics.money import Money
from kschart.metrics.shifts import PeriodCounts, PSIResult, period_counts, psi_columns
from kschart.metrics.study import Names, Study, read_study
from kschart.parameters import documented
from kschart.stats.arrays import Direction, ratio
from kschart.stats.grouping_error import grouping_error
from kschart.stats.heavy import heavy_runs
from kschart.stats.outline import outline_of
from kschart.stats.parallel import map_in_threads
from kschart.stats.rates import rates_of
from kschart.stats.rows import NOTHING, side_by_side
from kschart.stats.sample import NO_ROWS, Sample, pooled
from kschart.stats.tally import EMPTY
from kschart.stats.tallying import pool
from kschart.wording import printed


@dataclass(frozen=True, eq=False)
class TrendResult:
    """One score, or one segment of it, over time.

    Attributes
    ----------
    table : DataFrame
        Its rows of `trend`.
    higher_is : str or None
        The direction; `None` without labels.
    baseline : str
        What PSI is measured against: "periods", "pooled" (the baseline periods of all
        segments, for a segment with no rows in them), "sample", "scores" or "saved".
    error_bound : float
        The most that grouping a big table's scores can have moved KS or AUC; else 0.
    score, sample, baseline_sample
        The names of the score, of the segment if any, and of the baseline if it is a sample.
    direction_from : str
        As in every result.
    shifts : list of PSIResult
        Each period against the baseline; `None` for one with no rows.
    development : Figures or None
        With labels and a saved baseline, its `ks`, `auc`, `bad_rate` and so on.
    """

    table: pd.DataFrame
    higher_is: Direction | None
    baseline: Literal["periods", "pooled", "sample", "scores", "saved"]
    error_bound: float
    score: str
    sample: Any
    baseline_sample: Any
    direction_from: Grounds
    shifts: list[PSIResult | None]
    _counts: PeriodCounts
    development: Figures | None = None

    @property
    def bins(self) -> Bins:
        """Those of PSI."""
        return next(filter(None, self.shifts)).bins

    @cached_property
    def within_baseline(self) -> dict[int, PSIResult]:
        """By row of the table, each period of the baseline against the rest of the baseline."""
        return self._counts.within_baseline(self.bins)

    def __repr__(self) -> str:
        flagged, psi = self.table["flagged"].sum(), self.table["psi"].max()
        return printed("trend", periods=len(self.table), flagged=flagged, psi=psi)


@documented
def trend(
    y_score: kt.ColumnsLike,
    period: kt.ColumnLike,
    y_true: kt.ColumnsLike | None = None,
    *,
    bins: kt.BinsLike | None = None,
    strategy: kt.Strategy = "quantile",
    right: bool = True,
    floor: float | None = None,
    by: kt.ColumnLike | None = None,
    baseline: kt.BaselineLike | None = None,
    baseline_scores: kt.ColumnsLike | None = None,
    freq: kt.Freq | None = None,
    intervals: bool = True,
    data: kt.TableLike | None = None,
    sample_weight: kt.ColumnLike | None = None,
    frequency: kt.ColumnLike | None = None,
    amount: kt.ColumnLike | None = None,
    bad_amount: kt.ColumnLike | None = None,
    loan_id: kt.ColumnLike | None = None,
    pos_label: kt.Labels | None = None,
    neg_label: kt.Labels | None = None,
    higher_is: kt.HigherIs | None = None,
    scale: kt.ScaleLike | None = None,
    special: kt.SpecialLike | None = None,
    estimator: kt.EstimatorLike | None = None,
) -> pd.DataFrame:
    """PSI by period and, with labels, the bad rate, KS and AUC; oldest first.

    A period with no rows keeps its place. Rows with no period come last, with a missing `period`.

    Returns
    -------
    DataFrame
        `score period in_baseline n mean_score psi psi_critical flagged empty_bins
        n_missing_score`, and with labels `n_unlabelled n_labelled n_bad bad_rate ks auc immature`.
        `n_labelled` counts the loans with both a label and a score, over which the three rates
        are taken; each has a `_low` and a `_high`. `label`, `sample` and `segment` follow `score`
        where there are several. An amount adds `amount bad_amount amount_bad_rate`.

    Examples
    --------
    >>> scores, months = [0.1, 0.9, 0.9, 0.1], ["2023-1", "2023-1", "2023-2", "2023-2"]
    >>> kc.trend(scores, months, y_true=[0, 1, 0, 1])["auc"].tolist()
    [1.0, 0.0]
    """
    study = read_study(locals(), over_time=True, several=True)
    return trend_table(trends_of(study, intervals=intervals))


def trend_table(trends: dict[Any, TrendResult]) -> pd.DataFrame:
    tables = [each.table for each in trends.values()]
    table = tables[0] if len(tables) == 1 else pd.concat(tables, ignore_index=True)
    table.attrs["higher_is"] = {each.score: each.higher_is for each in trends.values()}
    table.attrs["direction_from"] = {each.score: each.direction_from for each in trends.values()}
    table.attrs["error_bound"] = max(each.error_bound for each in trends.values())
    return table


def period_column(periods: Groups) -> Any:
    if periods.freq is not None:
        return pd.array(periods.keys, dtype=pd.PeriodDtype(periods.freq))
    return pd.Series(periods.keys, dtype=object if periods.keys[-1] is None else None)


def trends_of(
    study: Study, *, intervals: bool = True, segmented: bool = True
) -> dict[Any, TrendResult]:
    trends = {}
    for score, grouping in study.scores.items():
        whole = [(Names(score), grouping.by("period"))]
        money = (
            study.money(score, "period")
            if segmented
            else {Names(score): grouping.money_by("period")}
        )
        for names, periods in study.series(score, "period") if segmented else whole:
            trends[study.key(names)] = _trend(study, names, periods, money[names], intervals)
    return trends


def _trend(
    study: Study, names: Names, periods: list[Sample], money: list[Money], intervals: bool
) -> TrendResult:
    name, segment, reference = names.score, names.sample, study.reference
    own_profile = study.own_profile(name, names.segment)
    profile = own_profile or study.baseline.profiles[name]
    kind: Any = reference.kind
    if kind == "periods" and segment is not None:
        # A segment has its own edges: on shared ones it could sit, and move, inside a single bin.
        own = pooled([periods[at] for at in reference.positions])
        profile, kind = (replace(profile, rows=own), kind) if own.loans else (profile, "pooled")
    if segment is None:
        outside = study.scores[name].outside(reference, "period")
    elif reference.kind == "periods":
        outside = _without(periods, reference.positions)
    else:
        outside = [NO_ROWS] * len(periods) if segment == reference.sample else periods
    counts = period_counts(profile.bins, periods, outside)
    shifts = counts.shifts(profile.bins, profile.counts, own_tested=kind != "sample")
    shifts = shifts if own_profile else [None] * len(periods)
    first = (
        reference.positions if reference.kind == "periods" else np.flatnonzero(counts.in_baseline)
    )
    weights = [sum(tally.weight for tally in each.tallies) for each in periods]
    sums = [sum(tally.score_sum() for tally in each.tallies) for each in periods]
    loans = np.array([each.loans for each in periods])
    columns = {
        **{
            role: [each] * len(periods)
            for role, each in names._asdict().items()
            if each is not None
        },
        "period": period_column(study.groups["period"]),
        "in_baseline": np.isin(np.arange(len(periods)), first),
        "n": loans,
        "mean_score": ratio(sums, weights),
        **psi_columns(shifts),
        "n_missing_score": [int(each.all_unscored.loans) for each in periods],
    }
    higher_is = profile.higher_is if study.labelled else None
    if higher_is is not None:
        columns |= _outcomes(periods, money, profile, intervals)
        dated = np.array([key is not None for key in study.groups["period"].keys])
        known = np.array([each.labelled.loans + each.indeterminate for each in periods])
        columns["immature"] = immature_periods(known, loans * dated)
    bound = max(grouping_error(each.ranking, profile.merged) for each in periods)
    return TrendResult(
        pd.DataFrame(columns),
        higher_is,
        kind,
        bound,
        name,
        segment,
        reference.sample,
        profile.direction_from,
        shifts,
        counts,
        profile.figures if kind == "saved" and study.labelled else None,
    )


def rebased(study: Study, trend: TrendResult, first: list[int], rule: BinRule) -> TrendResult:
    """The same trend on other bins or baseline periods, at a cost that rows do not raise."""
    periods = study.scores[trend.score].by("period")
    unranked = pooled(
        [replace(periods[at], ranking=NO_ROWS.ranking, unlabelled=EMPTY) for at in first]
    )
    scores = [periods[at].scored for at in first]
    outline = outline_of(scores, max(rule.count, trend.bins.scale.levels))
    if len(heavy_runs(outline, rule.count)):  # the other cuts then leave the quantiles
        outline = pool(scores)
    profile = study.baseline.profiles[trend.score]
    bins = replace(profile, rule=rule, rows=replace(unranked, unlabelled=outline)).bins
    counts = period_counts(bins, periods, _without(periods, first))
    expected = sum(filter(None, counts.own), NOTHING)
    if unranked.by_account is not None:  # its periods may share accounts
        expected = bins.count(pooled([periods[at] for at in first]))
    shifts = counts.shifts(bins, expected, own_tested=True)
    table = trend.table.assign(
        in_baseline=np.isin(np.arange(len(periods)), first), **psi_columns(shifts)
    )
    return replace(trend, table=table, baseline="periods", shifts=shifts, _counts=counts)


def _without(periods: list[Sample], positions: Sequence[int]) -> list[Sample]:
    return [NO_ROWS if at in positions else each for at, each in enumerate(periods)]


def _outcomes(
    periods: list[Sample], money: list[Money], profile: Profile, intervals: bool
) -> dict[str, Any]:
    known = side_by_side(each.ranking.all.total for each in periods)
    bads = side_by_side(each.ranking.bad.total for each in periods)
    rates = rates_of([each.ranking for each in periods])
    columns: dict[str, Any] = {
        "n_unlabelled": [each.n_unlabelled for each in periods],
        **count_columns(known, bads, weighted=profile.weighted, n="n_labelled"),
        "bad_rate": rates.rate,
    }
    if intervals:
        columns["bad_rate_low"], columns["bad_rate_high"] = rates.interval()
    columns |= _by_column([each.columns() for each in money])
    cells = map_in_threads(
        lambda each: discrimination(each.ranking, profile.higher_is, intervals=intervals),
        periods,
        int(bads.loans.sum()),
    )
    return columns | _by_column(cells)


def _by_column(rows: list[dict[str, Any]]) -> dict[str, list[Any]]:
    return {name: [row[name] for row in rows] for name in next(iter(rows), ())}
