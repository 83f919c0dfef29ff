"""Histograms of scores on shared edges."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

import kschart.typing as kt
from kschart.inputs.options import BinRule
from kschart.inputs.scale import Scale
from kschart.metrics.binning import at_edges, closed, ranking_bins
from kschart.metrics.bins import Bins, leeway_of
from kschart.metrics.results import Result, Results, measured
from kschart.metrics.study import Part, Study, read_study
from kschart.parameters import documented
from kschart.stats.arrays import Array, Floats, ratio
from kschart.stats.cuts import finite_range, finite_values
from kschart.stats.merged import Merged
from kschart.stats.tally import Tally
from kschart.wording import printed

TAIL = 0.001  # this share at each end joins the outer bins, so that outliers squash nothing
HISTOGRAM = BinRule(30)


@dataclass(frozen=True)
class Axis:
    """Inner edges, the positions at which to draw the bins, and their labels."""

    edges: Floats
    drawn: Array
    labels: list[str]
    discrete: bool


@dataclass(frozen=True, eq=False, repr=False)
class DistributionResult(Result):
    """A histogram.

    Attributes
    ----------
    table : DataFrame
        `bin`, lowest scores first, with `n_good n_bad good_share bad_share`, or `n share`.
    axis : Axis
        Where its bins lie. All samples of a score share it.
    """

    table: pd.DataFrame
    axis: Axis

    def __repr__(self) -> str:
        return printed("distribution", bins=len(self.table))


@documented
def distribution(
    y_true: kt.ColumnLike | None,
    y_score: kt.ColumnsLike,
    *,
    bins: kt.BinsLike = 30,
    right: bool = True,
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
) -> DistributionResult | Results[DistributionResult]:
    """A histogram of goods and of bads; with `y_true=None`, of all loans.

    A count of `bins` is approximate, so that the edges are round numbers.

    Returns
    -------
    DistributionResult
        With `by` or several scores, `Results` of them.

    Examples
    --------
    >>> kc.distribution(None, [1, 1, 2]).table["n"].tolist()
    [2, 1]
    """
    study = read_study(locals())
    return distribution_results(study, study.rule).unpacked()


def distribution_results(study: Study, rule: BinRule = HISTOGRAM) -> Results[DistributionResult]:
    parts, axes = study.judged_parts() if study.labelled else study.parts, {}
    for name, score in study.table.scores.items():
        score.check_ordered()
        own = [part.rows for part in parts if part.profile.name == name]
        tallies = [rows.ranking.all if study.labelled else rows.scored for rows in own]
        axes[name] = _shared_axis(tallies, rule.of(name), score.scale, score.merged)
    if study.labelled:
        return measured(parts, lambda part: _by_class(part, axes[part.profile.name]))
    return measured(parts, lambda part: _of_everyone(part, axes[part.profile.name]), lambda _: True)


def _shared_axis(tallies: Sequence[Tally], rule: BinRule, scale: Scale, merged: Merged) -> Axis:
    filled = [tally for tally in tallies if len(tally)]
    if rule.given:
        bins = ranking_bins(filled[0], filled, rule, scale, "good", merged)
        return Axis(bins.edges, np.arange(bins.n_numeric + 1) - 0.5, bins.labels[:-2], True)
    rule = replace(rule, asked=rule.asked or HISTOGRAM.count)
    most = rule.count if scale.grades is None else len(scale.grades)
    distinct = [found for tally in filled if (found := tally.distinct(most)) is not None]
    values = np.unique(np.concatenate([[], *distinct]))
    if len(distinct) == len(filled) and len(values) <= (most if scale.grades else min(most, 12)):
        labels = [scale.exact_text(value) for value in values]
        return Axis(values[:-1], np.arange(len(values) + 1) - 0.5, labels, True)
    ends = [
        np.clip(
            t.values[t.entry_at(np.array([TAIL, 1 - TAIL]) * t.weight, from_top=False)],
            *finite_range(t),
        )
        for t in filled
    ]
    low, high = float(np.min(ends)), float(np.max(ends))
    step = _round_step((high - low or max(abs(high), 1.0)) / rule.count)
    if all((each[:: len(each) // 500 + 1] % 1 == 0).all() for each in map(finite_values, filled)):
        step = float(np.ceil(step))  # or some bins would hold more whole numbers than others
    first = np.floor(low / step)
    steps = np.arange(first, max(np.ceil(high / step), first + 1) + 1) * step
    drawn = np.array([float(f"{edge:.15g}") for edge in steps])
    edges = closed(scale.held(drawn[1:-1]), rule)
    if merged.spans(edges):  # the labels say where the cells end
        edges = merged.highest(edges)
        bins = Bins(scale, rule, edges, leeway=leeway_of(edges, [*filled, *merged.ends]))
        return Axis(edges, drawn, bins.labels[: len(edges) + 1], False)
    return Axis(edges, drawn, at_edges(drawn[1:-1], rule, Scale()).labels[:-2], False)


def _by_class(part: Part, axis: Axis) -> DistributionResult:
    bads, goods = part.ranking.between(part.ranking.all.bounds(axis.edges))
    columns = {
        "bin": axis.labels,
        "n_good": goods.loans.astype(np.int64),
        "n_bad": bads.loans.astype(np.int64),
        "good_share": goods.weight / goods.weight.sum(),
        "bad_share": bads.weight / bads.weight.sum(),
    }
    return DistributionResult(part, pd.DataFrame(columns), axis)


def _of_everyone(part: Part, axis: Axis) -> DistributionResult:
    mass = part.rows.binned(axis.edges)
    shares = ratio(mass.weight, mass.weight.sum())
    columns = {"bin": axis.labels, "n": mass.loans.astype(np.int64), "share": shares}
    return DistributionResult(part, pd.DataFrame(columns), axis)


def _round_step(rough: float) -> float:
    steps = 10 ** np.floor(np.log10(rough)) * np.array([1, 2, 2.5, 5, 10])
    return float(steps[np.abs(np.log(steps / rough)).argmin()])
