"""Stability and discrimination, period by period."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

import numpy as np
import pandas as pd

from kschart.errors import InputError
from kschart.inputs.groups import Groups
from kschart.inputs.options import BinsLike
from kschart.inputs.request import Request
from kschart.metrics.discrimination import discrimination
from kschart.metrics.model import Model, read_models
from kschart.metrics.reference import PSIResult, PSIRule, Reference, Spread, psi_columns, psi_rule
from kschart.parameters import documented
from kschart.stats.arrays import Direction, ratio
from kschart.stats.grouping_error import grouping_error
from kschart.stats.outline import outline_of
from kschart.stats.parallel import spread
from kschart.stats.rates import bad_rates
from kschart.stats.rows import Mass
from kschart.stats.sample import NO_ROWS, Sample, pooled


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
        segments, for a segment with no rows in them), "sample" or "scores".
    error_bound : float
        The most that grouping a big table's scores can have moved KS or AUC; else 0.
    """

    table: pd.DataFrame
    higher_is: Direction | None
    baseline: Literal["periods", "pooled", "sample", "scores"]
    error_bound: float
    _score_name: str
    _sample_name: Any
    _reference: Reference
    _shifts: list[PSIResult | None]

    def __repr__(self) -> str:
        return (
            f"{len(self.table)} periods, {self.table['flagged'].sum()} flagged; "
            f"the highest PSI is {self.table['psi'].max():.4f}"
        )


@documented
def trend(
    y_score: Any,
    period: Any,
    y_true: Any = None,
    *,
    bins: BinsLike = 10,
    strategy: str = "quantile",
    floor: float | None = None,
    by: Any = None,
    baseline: Any = None,
    baseline_scores: Any = None,
    freq: str | None = None,
    intervals: bool = True,
    data: Any = None,
    sample_weight: Any = None,
    frequency: Any = None,
    pos_label: Any = None,
    higher_is: Any = None,
    estimator: Any = None,
) -> pd.DataFrame:
    """PSI by period and, with labels, the bad rate, KS and AUC; oldest first.

    A period with no rows keeps its place. Rows with no period come last, with a missing `period`.

    Returns
    -------
    DataFrame
        `score period in_baseline n mean_score psi psi_critical flagged empty_bins
        n_missing_score`, and with labels `n_labelled n_bad bad_rate ks auc immature`. The three
        rates each have a `_low` and a `_high`. With `by`, `sample` follows `score`.

    Examples
    --------
    >>> scores, months = [0.1, 0.9, 0.9, 0.1], ["2023-1", "2023-1", "2023-2", "2023-2"]
    >>> kc.trend(scores, months, y_true=[0, 1, 0, 1])["auc"].tolist()
    [1.0, 0.0]
    """
    rule = psi_rule(bins, strategy, floor)
    request = Request(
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
        period,
        freq,
        baseline_scores,
    )
    return trend_table(trends_of(read_timed_models(request), rule, intervals=intervals))


def read_timed_models(request: Request) -> list[Model]:
    if request.period is None:
        raise InputError("period is None. Pass the dates, or their column name with data=.")
    models = read_models(request, over_time=True)
    for model in models:
        model.check_scored()
    return models


def trend_table(trends: dict[Any, TrendResult]) -> pd.DataFrame:
    tables = [each.table for each in trends.values()]
    table = tables[0] if len(tables) == 1 else pd.concat(tables, ignore_index=True)
    table.attrs["higher_is"] = {each._score_name: each.higher_is for each in trends.values()}
    table.attrs["error_bound"] = max(each.error_bound for each in trends.values())
    return table


def period_column(periods: Groups) -> Any:
    if periods.freq is not None:
        return pd.array(periods.keys, dtype=pd.PeriodDtype(periods.freq))
    return pd.Series(periods.keys, dtype=object if periods.keys[-1] is None else None)


def trends_of(
    models: Sequence[Model], rule: PSIRule, *, intervals: bool = True, segmented: bool = True
) -> dict[Any, TrendResult]:
    trends = {}
    for model in models:
        split_up = segmented and model.score.context.by is not None
        for name, periods in (
            model.within_samples(model.period) if split_up else {None: model.periods}
        ).items():
            key = model.name if name is None else name if len(models) == 1 else (model.name, name)
            trends[key] = _trend(model, name, periods, rule, intervals)
    return trends


def _trend(
    model: Model, name: Any, periods: list[Sample], rule: PSIRule, intervals: bool
) -> TrendResult:
    reference, kind = _reference(model, name, periods, rule)
    labelled = model.score.context.outcome is not None
    higher_is = model.higher_is if labelled else None
    shifts = [reference.measure(Spread(each)) if each.loans else None for each in periods]
    first = model.baseline_positions if kind in ("periods", "pooled") else []
    weights = [each.ranking.all.weight + each.unlabelled.weight for each in periods]
    sums = [each.ranking.all.score_sum() + each.unlabelled.score_sum() for each in periods]
    loans = np.array([each.loans for each in periods])
    columns = {
        "score": model.name,
        **({} if name is None else {"sample": [name] * len(periods)}),
        "period": period_column(model.period),
        "in_baseline": np.isin(np.arange(len(periods)), first),
        "n": loans,
        "mean_score": ratio(sums, weights),
        **psi_columns(shifts),
        "n_missing_score": [int(each.all_unscored.loans) for each in periods],
    }
    if higher_is is not None:
        columns |= _outcomes(periods, higher_is, intervals)
        columns["immature"] = 2 * columns["n_labelled"] < loans
    bound = max(grouping_error(each.ranking, model.score.merged)[0] for each in periods)
    table = pd.DataFrame(columns)
    return TrendResult(table, higher_is, kind, bound, model.name, name, reference, shifts)


def rebased(
    trend: TrendResult, periods: list[Sample], first: list[int], rule: PSIRule
) -> TrendResult:
    """The same trend on other bins or baseline periods, at a cost that rows do not raise."""
    own = [periods[at] for at in first]
    outline = outline_of([each.scored for each in own], rule.bins.count)
    reference = Reference(
        Spread(replace(NO_ROWS, unlabelled=outline)), rule, trend._reference.scale
    )
    binned = [reference.binned(Spread(each)) for each in periods]
    reference.expected = sum((binned[at] for at in first[1:]), binned[first[0]])
    shifts = [reference.measure_binned(mass) if mass.loans.any() else None for mass in binned]
    table = trend.table.assign(
        in_baseline=np.isin(np.arange(len(periods)), first), **psi_columns(shifts)
    )
    return replace(trend, table=table, baseline="periods", _reference=reference, _shifts=shifts)


def _reference(
    model: Model, name: Any, periods: list[Sample], rule: PSIRule
) -> tuple[Reference, Literal["periods", "pooled", "sample", "scores"]]:
    scale = model.score.scale
    if model.outside_baseline is not None:
        return Reference(Spread(model.outside_baseline), rule, scale), "scores"
    if model.names_a_sample:
        return Reference(Spread(model.baseline), rule, scale, model.baseline_name), "sample"
    # A segment has its own edges: on shared ones it could sit, and move, inside a single bin.
    first = model.baseline_positions
    own = model.first_periods if name is None else pooled([periods[at] for at in first])
    if not own.loans:
        return Reference(Spread(model.first_periods), rule, scale), "pooled"
    return Reference(Spread(own), rule, scale), "periods"


def _outcomes(periods: list[Sample], higher_is: Direction, intervals: bool) -> dict[str, Any]:
    def across(masses: list[Mass]) -> Mass:
        return Mass(*np.array([(mass.loans, mass.weight, mass.square) for mass in masses]).T)

    known, bads = (
        across([each.labelled for each in periods]),
        across([each.bads for each in periods]),
    )
    rates = bad_rates(bads, known - bads)
    columns: dict[str, Any] = {
        "n_labelled": known.loans.astype(np.int64),
        "n_bad": bads.loans.astype(np.int64),
        "bad_rate": rates.rate,
    }
    if intervals:
        columns["bad_rate_low"], columns["bad_rate_high"] = rates.interval()
    cells = spread(
        lambda each: discrimination(each.ranking, higher_is, intervals=intervals),
        periods,
        int(bads.loans.sum()),
    )
    return columns | {name: [row[name] for row in cells] for name in cells[0]}
