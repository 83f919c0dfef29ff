"""Quantile bins where some values fill several quantiles on their own."""

import numpy as np

from kschart.stats.arrays import Direction, Floats, Ints, running_total
from kschart.stats.cuts import WEIGHT_NOISE, cuts_near, quantile_cuts
from kschart.stats.tally import Tally


def heavy_runs(scores: Tally, bins: int) -> Ints:
    """Where each heavy value starts and stops, a row for each, ascending.

    A repeated value is heavy if it holds most of the weight, or two of the bins that the values
    heavier than it have left.
    """
    runs = np.empty((0, 2), np.intp)
    while len(scores) and bins - len(runs) > 1:
        below, upto = scores.weight_before(runs.T)
        passed = running_total(upto - below)
        rest, left = scores.weight - passed[-1], bins - len(runs)
        targets = rest * np.arange(1, left) / left
        targets += passed[(below - passed[:-1]).searchsorted(targets)]
        start, stop = scores.run_around(scores.entry_at(targets, from_top=False))
        held = scores.before(stop) - scores.before(start)
        fills = held.weight >= min(2 * rest / left, 0.500001 * scores.weight) * (1 - WEIGHT_NOISE)
        fresh = fills & (held.loans > 1) & ~np.isin(start, runs[:, 0])
        if not fresh.any():
            break
        runs = np.unique(np.vstack([runs, np.column_stack([start, stop])[fresh]]), axis=0)
    return runs


def cuts_around(scores: Tally, runs: Ints, bins: int, higher_is: Direction) -> Ints:
    """A bin for each heavy value, and the remaining cuts spread over the remaining rows."""
    if not len(runs):
        return quantile_cuts(scores, bins, higher_is)
    stretches = np.concatenate([[0], runs.ravel(), [len(scores)]]).reshape(-1, 2)
    below, upto = scores.weight_before(stretches[stretches[:, 0] < stretches[:, 1]].T)
    weights, from_top = upto - below, higher_is == "bad"
    starts = scores.weight - upto if from_top else below
    targets = [
        start + weight * np.arange(1, count) / count
        for start, weight, count in zip(
            starts, weights, _shared(weights, bins - len(runs)), strict=True
        )
    ]
    inner = np.concatenate([[], *targets]) - scores.weight * WEIGHT_NOISE * scores.weighted
    return np.union1d(cuts_near(scores, inner, from_top=from_top), runs)


def _shared(weights: Floats, bins: int) -> Ints:
    """One bin for each stretch, and the others in proportion to what one bin leaves over."""
    if bins <= len(weights) or not len(weights):
        return np.ones(len(weights), np.intp)
    over = running_total(np.maximum(weights * bins / weights.sum() - 1, 0))
    reached = np.floor(over / over[-1] * (bins - len(weights)) + 0.500001)
    return np.asarray(1 + np.diff(reached), np.intp)
