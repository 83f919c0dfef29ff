"""Histograms of scores on shared edges."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from kschart.inputs.options import BinRule
from kschart.inputs.scores import Scale
from kschart.metrics.binning import bin_labels, exact_text
from kschart.stats.arrays import Array, Floats, ratio
from kschart.stats.cuts import finite_range, finite_values
from kschart.stats.ranking import Ranking
from kschart.stats.tally import Tally

TAIL = 0.001  # this share at each end joins the outer bins, so that outliers squash nothing


@dataclass(frozen=True)
class Axis:
    """Inner edges, the positions at which to draw the bins, and their labels."""

    edges: Floats
    drawn: Array
    labels: list[str]
    discrete: bool


@dataclass(frozen=True, eq=False)
class DistributionResult:
    """A histogram.

    Attributes
    ----------
    table : DataFrame
        `bin`, lowest scores first, with `n_good n_bad good_share bad_share`, or `n share`.
    """

    table: pd.DataFrame

    def __repr__(self) -> str:
        return f"Distribution over {len(self.table)} bins; see .table"


def shared_axis(tallies: Sequence[Tally], rule: BinRule, scale: Scale) -> Axis:
    filled = [tally for tally in tallies if len(tally)]
    if rule.edges is not None:
        edges = scale.held(rule.edges[np.isfinite(rule.edges)])
        return Axis(
            edges, np.arange(len(edges) + 2) - 0.5, bin_labels(edges, scale, exact=True), True
        )
    most = rule.count if scale.grades is None else len(scale.grades)
    distinct = [found for tally in filled if (found := tally.distinct(most)) is not None]
    values = np.unique(np.concatenate([[], *distinct]))
    if len(distinct) == len(filled) and len(values) <= (most if scale.grades else min(most, 12)):
        labels = [exact_text(value, scale) for value in values]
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
    return Axis(scale.held(drawn[1:-1]), drawn, bin_labels(drawn[1:-1], Scale(), exact=True), False)


def by_class(ranking: Ranking, axis: Axis) -> DistributionResult:
    bads, goods = ranking.between(ranking.all.bounds(axis.edges))
    columns = {
        "bin": axis.labels,
        "n_good": goods.loans.astype(np.int64),
        "n_bad": bads.loans.astype(np.int64),
        "good_share": goods.weight / goods.weight.sum(),
        "bad_share": bads.weight / bads.weight.sum(),
    }
    return DistributionResult(pd.DataFrame(columns))


def of_everyone(scores: Tally, axis: Axis) -> DistributionResult:
    mass = scores.binned(axis.edges)
    shares = ratio(mass.weight, scores.weight)
    return DistributionResult(
        pd.DataFrame({"bin": axis.labels, "n": mass.loans.astype(np.int64), "share": shares})
    )


def _round_step(rough: float) -> float:
    steps = 10 ** np.floor(np.log10(rough)) * np.array([1, 2, 2.5, 5, 10])
    return float(steps[np.abs(np.log(steps / rough)).argmin()])
