"""Where bins are cut."""

from collections.abc import Sequence

import numpy as np

from kschart.inputs.options import BinRule
from kschart.inputs.scale import Scale
from kschart.metrics.bins import Bins
from kschart.stats.arrays import Direction, Floats
from kschart.stats.cuts import edges_of, finite_range, quantile_cuts, uniform_edges
from kschart.stats.tally import Tally


def stability_bins(baseline: Tally, rule: BinRule, scale: Scale) -> Bins:
    """For PSI, which needs no labels, so its rows are always counted from the low end."""
    values = baseline.distinct(scale.levels or rule.count) if rule.edges is None else None
    if values is not None:
        return Bins(scale, rule, values[:-1], values)
    edges = _edges(baseline, rule, scale, "good", is_probability([baseline], scale))
    if rule.edges is not None:
        return Bins(scale, rule, edges)
    # Most of the baseline on one value could move anywhere inside its bin unseen.
    middle = baseline.values[baseline.entry_at(np.array([baseline.weight / 2]), from_top=False)]
    if baseline.at_values(middle).weight[0] <= baseline.weight / 2 or np.isinf(middle[0]):
        return Bins(scale, rule, edges)
    edges = np.union1d(edges, [np.nextafter(middle[0], -np.inf), middle[0]])
    return Bins(scale, rule, edges, dominant=float(middle[0]))


def ranking_bins(
    baseline: Tally, seen: Sequence[Tally], rule: BinRule, scale: Scale, higher_is: Direction
) -> Bins:
    """For tables of outcomes, with rows counted from the risky end."""
    edges = _edges(baseline, rule, scale, higher_is, is_probability(seen, scale))
    low, high = span_of(seen)
    return Bins(
        scale, rule, edges if rule.edges is None else edges[(edges >= low) & (edges < high)]
    )


def span_of(tallies: Sequence[Tally]) -> tuple[float, float]:
    filled = [tally.values for tally in tallies if len(tally)] or [np.array([np.nan])]
    return float(min(each[0] for each in filled)), float(max(each[-1] for each in filled))


def is_probability(tallies: Sequence[Tally], scale: Scale) -> bool:
    low, high = span_of(tallies)
    return scale.grades is None and low >= 0 and high <= 1


def _edges(
    baseline: Tally, rule: BinRule, scale: Scale, higher_is: Direction, probability: bool
) -> Floats:
    if rule.edges is not None:
        edges = scale.held(rule.edges[np.isfinite(rule.edges)])
        inner = edges[(edges != 0) & (edges != 1)]
        return inner if probability and len(inner) else edges
    if rule.strategy == "uniform":
        low, high = (0, 1) if probability else finite_range(baseline)
        return scale.held(uniform_edges(low, high, rule.count))
    return edges_of(baseline, quantile_cuts(baseline, rule.count, higher_is))
