"""Where bins are cut."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from kschart.errors import InputError
from kschart.inputs.numerals import read_numbers
from kschart.inputs.options import BinRule
from kschart.inputs.scale import Scale
from kschart.inputs.spelling import token
from kschart.metrics.bins import Bins, leeway_of
from kschart.stats.arrays import Direction, Floats, Ints
from kschart.stats.cuts import edges_of, every_cut, finite_range, uniform_edges
from kschart.stats.heavy import cuts_around, heavy_runs
from kschart.stats.merged import Merged
from kschart.stats.tally import Tally


def stability_bins(
    baseline: Tally, seen: Sequence[Tally], rule: BinRule, scale: Scale, merged: Merged
) -> Bins:
    """For PSI, which needs no labels, so its rows are always counted from the low end."""
    if rule.given:
        return given_bins(rule, scale)
    declared = scale.levels if rule.asked is None else 0
    values = baseline.distinct(declared or rule.count)
    if (
        values is not None
        and not merged.spans(values)
        and (scale.levels or _repeat(baseline, values))
    ):
        return Bins(scale, rule, values[:-1], values)
    runs = heavy_runs(baseline, rule.count if rule.strategy == "quantile" else 2)
    if values is not None:
        with np.errstate(invalid="ignore"):
            middles = values[:-1] / 2 + values[1:] / 2
        edges = scale.held(np.where(np.isfinite(middles), middles, values[:-1]))
    elif rule.strategy == "uniform":
        edges = _uniform(baseline, rule, scale, is_probability([baseline], scale))
    else:
        cuts = cuts_around(baseline, runs, rule.count, "good")
        starts = runs[runs[:, 0] > 0, 0]
        edges = _at_cuts(baseline, np.setdiff1d(cuts, starts) if len(runs) else cuts, rule)
    edges = np.unique(merged.highest(closed(edges, rule)))
    if not len(runs):
        return _rounded(edges, seen, rule, scale)
    # A heavy value's bin holds nothing else, or that much could move inside it unseen.
    lone = baseline.values[runs[:, 0]]
    lone = lone[np.isfinite(lone) & ~merged.holding(lone)[1]]
    under = np.setdiff1d(np.nextafter(lone, -np.inf), lone)
    edges = np.unique(np.concatenate([edges, under, lone]))
    bins = _rounded(edges, seen, rule, scale, np.append(lone, under))
    return replace(bins, left=np.isin(edges, under) if rule.right else ~np.isin(edges, lone))


def ranking_bins(
    baseline: Tally,
    seen: Sequence[Tally],
    rule: BinRule,
    scale: Scale,
    higher_is: Direction,
    merged: Merged,
) -> Bins:
    """For tables of outcomes, with rows counted from the risky end."""
    if rule.given:
        bins = given_bins(rule, scale)
        if bins.values is not None:
            raise InputError(
                "bins groups categories, but a score is cut in its own order. Pass edges, or "
                "groups of neighbouring grades that hold every grade."
            )
        return bins
    if rule.keeps_apart(scale.levels):
        return each_value(seen, rule, scale)
    if rule.strategy == "uniform":
        edges = _uniform(baseline, rule, scale, is_probability(seen, scale))
    else:
        runs = heavy_runs(baseline, rule.count)
        edges = _at_cuts(baseline, cuts_around(baseline, runs, rule.count, higher_is), rule)
    return _rounded(np.unique(merged.highest(closed(edges, rule))), seen, rule, scale)


def given_bins(rule: BinRule, scale: Scale) -> Bins:
    if rule.edges is not None:
        return at_edges(np.unique(scale.held(rule.edges[np.isfinite(rule.edges)])), rule, scale)
    groups = [list(map(token, group)) for group in rule.groups or ()]
    if scale.grades is None:
        listed = read_numbers("bins", [name for group in rule.groups or () for name in group])[0]
        values = np.unique(scale.held(listed[~np.isnan(listed)]))
    else:
        owner = {name: at for at, group in enumerate(groups) for name in group}
        owners = np.array([owner.get(token(grade), -1) for grade in scale.grades])
        ends = np.flatnonzero(np.diff(owners)).astype(np.float64)
        if owners.min() >= 0 and len(owner) == len(owners) and len(ends) + 1 == len(groups):
            return Bins(scale, replace(rule, groups=None), ends)  # neighbours keep their order
        values = np.flatnonzero(owners >= 0).astype(np.float64)
    return Bins(scale, rule, values[:-1], values, pooled=True)


def at_edges(edges: Floats, rule: BinRule, scale: Scale) -> Bins:
    """Bins whose labels have exactly these edges."""
    return Bins(scale, rule, closed(edges, rule), left=np.full(len(edges), not rule.right))


def closed(edges: Floats, rule: BinRule) -> Floats:
    """A left-closed edge is held as the float below it, so that one counting serves both."""
    return edges if rule.right else np.nextafter(edges, -np.inf)


def each_value(seen: Sequence[Tally], rule: BinRule, scale: Scale) -> Bins:
    values = np.unique(np.concatenate([tally.values[every_cut(tally)[:-1]] for tally in seen]))
    return Bins(scale, rule, values[:-1], values)


def span_of(tallies: Sequence[Tally]) -> tuple[float, float]:
    filled = [tally.values for tally in tallies if len(tally)] or [np.array([np.nan])]
    return float(min(each[0] for each in filled)), float(max(each[-1] for each in filled))


def is_probability(tallies: Sequence[Tally], scale: Scale) -> bool:
    low, high = span_of(tallies)
    return scale.grades is None and low >= 0 and high <= 1


def _repeat(baseline: Tally, values: Floats) -> bool:
    """Values that were seen once foretell as many that were not seen at all (Good and Turing)."""
    return bool((baseline.at_values(values).loans == 1).sum() <= baseline.loans / 10)


def _at_cuts(baseline: Tally, cuts: Ints, rule: BinRule) -> Floats:
    return edges_of(baseline, cuts) if rule.right else baseline.values[cuts[1:-1]]


def _uniform(baseline: Tally, rule: BinRule, scale: Scale, probability: bool) -> Floats:
    low, high = (0, 1) if probability else finite_range(baseline)
    return np.unique(scale.held(uniform_edges(low, high, rule.count)))


def _rounded(
    edges: Floats, seen: Sequence[Tally], rule: BinRule, scale: Scale, exact: Floats | None = None
) -> Bins:
    """Bins whose labels may move each edge, as far as no row changes sides."""
    leeway = leeway_of(edges, seen)
    # An edge that is no value itself stays near its place, and in order with the next.
    loose = leeway[:, 0] < edges
    if loose.any():
        steps = np.diff(edges, prepend=-np.inf, append=np.inf)
        near = np.minimum(np.minimum(steps[:-1], steps[1:]), np.abs(edges)) / 20
        leeway[loose, 0] = np.maximum(leeway[:, 0], edges - near)[loose]
        leeway[loose, 1] = np.minimum(leeway[:, 1], edges + near)[loose]
        leeway[:-1, 1] = np.minimum(leeway[:-1, 1], leeway[1:, 0])
    if exact is not None:
        leeway[np.isin(edges, exact)] = np.nan
    return Bins(scale, rule, edges, left=np.full(len(edges), not rule.right), leeway=leeway)
