"""A 95% interval for KS, whose sample value is biased upward by being a maximum.

The noise of the two cumulative curves is simulated on a grid of cuts, with fixed
draws, so the answer is the same on every run and costs the same for any number of rows.
"""

from dataclasses import dataclass
from functools import cache

import numpy as np

from kschart.stats.arrays import NO_INTERVAL, Z_95, Floats, Interval, Ints
from kschart.stats.cuts import quantile_cuts
from kschart.stats.ranking import Ranking
from kschart.stats.rows import Mass

GRID = 128
DRAWS = 400
NEAR = 0.1  # of the loans, on either side of the peak; set by benchmarks/accounts.py
SMOOTHING = 0.8  # set by the simulation in benchmarks/intervals.py


@dataclass(frozen=True)
class KSError:
    bias: float
    shrinkage: float  # moves the interval towards zero, where it is the wider side
    standard_error: float
    chance: float  # the KS that a useless score passes one time in forty


def ks_error(ranking: Ranking, peak: int, cuts: Ints | None = None) -> KSError:
    """The error of the gap at `peak`, the best of `cuts` or, by default, of all cuts."""
    if cuts is None or len(cuts) > GRID + 2:
        cuts = np.union1d(quantile_cuts(ranking.all, GRID), [peak])
    bads, goods = ranking.between(cuts)
    cum_bad, cum_good = (mass.weight.cumsum() / mass.weight.sum() for mass in (bads, goods))
    bad_draws, good_draws = _draws()[:, : len(cum_bad)]
    effect, nearby = _design_effects(ranking, peak)
    noise = _noise(bads, cum_bad, bad_draws) - _noise(goods, cum_good, good_draws)
    noise *= np.sqrt(nearby)
    gaps = _smooth_gaps(cum_bad, cum_good, _pair_size(ranking) / nearby)[:, None]
    # Each draw is used with both signs, which cancels most of the simulation's own noise.
    resampled = (np.abs(gaps + noise).max(axis=0) + np.abs(gaps - noise).max(axis=0)) / 2
    at = max(int(cuts.searchsorted(peak)), 1)
    (bad_share, bad_variance), (good_share, good_variance) = (
        _share(each, at, effect) for each in (bads, goods)
    )
    shrinkage = abs(cum_bad[at - 1] - cum_good[at - 1]) - abs(bad_share - good_share)
    return KSError(
        bias=float(resampled.mean() - np.abs(gaps).max()),
        shrinkage=float(shrinkage),
        standard_error=float(np.sqrt(bad_variance + good_variance)),
        chance=float(
            np.sort(np.abs(noise).max(axis=0))[int(0.975 * DRAWS)] * np.sqrt(effect / nearby)
        ),
    )


def ks_interval(ranking: Ranking, ks: float, peak: int, cuts: Ints | None = None) -> Interval:
    if min(each.effective for each in ranking.independent) < 1.5:
        return NO_INTERVAL
    error = ks_error(ranking, peak, cuts)
    centre, margin = ks - error.bias - error.shrinkage, Z_95 * error.standard_error
    low = min(max(centre - margin, 0.0), ks) if ks > error.chance else 0.0
    return low, min(max(centre + margin, ks), 1.0)


def _design_effects(ranking: Ranking, peak: int) -> tuple[float, float]:
    """That of the gap at the peak, and that of the curve's roughness near it, which biases KS."""
    from scipy.special import stdtrit

    if (repeats := ranking.repeats) is None:
        return 1.0, 1.0
    scores, everyone = repeats.rows.score, ranking.all
    near = everyone.weight_before(np.intp(peak)) + np.array([-NEAR, NEAR]) * everyone.weight
    low, high = everyone.values[everyone.entry_at(near, from_top=False)]
    # The effect is itself estimated, from as few accounts as the smaller class has.
    fewest = min(float(each.effective) for each in repeats.classes)
    student = float(stdtrit(max(fewest - 1, 1), 0.975)) / Z_95
    return (
        repeats.gap_effect(scores <= everyone.values[max(peak, 1) - 1]) * student**2,
        repeats.gap_effect((low <= scores) & (scores <= high)),
    )


def _pair_size(ranking: Ranking) -> float:
    return float(1 / (1 / ranking.bad.total.effective + 1 / ranking.good_total.effective))


def _smooth_gaps(cum_bad: Floats, cum_good: Floats, size: float) -> Floats:
    """The gap curve without the spike that luck puts at its top, which would hide the bias."""
    gaps, along = cum_bad - cum_good, (cum_bad + cum_good) / 2
    height = np.abs(gaps).max()
    width = SMOOTHING * (1.01 - height) * size ** (-1 / 3)
    kernel = np.exp(-0.5 * ((along[:, None] - along) / width) ** 2) * np.diff(along, prepend=0)
    smooth = (kernel * gaps).sum(axis=1) / kernel.sum(axis=1)
    scaled: Floats = smooth * height / max(np.abs(smooth).max(), 1e-300)
    return scaled


@cache
def _draws() -> Floats:
    # RandomState's stream is frozen across numpy versions; a Generator's is not.
    return np.random.RandomState(0).standard_normal((2, GRID + 1, DRAWS))


def _noise(cells: Mass, cumulative: Floats, draws: Floats) -> Floats:
    """Simulated errors of one class's cumulative shares, a column for each draw."""
    walk: Floats = (draws * (np.sqrt(cells.square) / cells.weight.sum())[:, None]).cumsum(axis=0)
    walk -= cumulative[:, None] * walk[-1]
    return walk


def _share(cells: Mass, at: int, effect: float) -> tuple[float, float]:
    """The share in the first `at` cells, and its variance.

    One loan is added to each side (Agresti and Caffo), so that perfect separation keeps some doubt.
    """
    cells = cells.repeated(effect)
    total = cells.sum()
    added = total.square / total.weight
    weight = total.weight + 2 * added
    share = (cells.weight[:at].sum() + added) / weight
    inside = cells.square[:at].sum() + added**2
    outside = cells.square[at:].sum() + added**2
    return float(share), float((inside * (1 - share) ** 2 + outside * share**2) / weight**2)
