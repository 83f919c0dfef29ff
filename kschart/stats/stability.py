"""The population stability index, from two sets of bin totals."""

from dataclasses import dataclass

import numpy as np

from kschart.stats.arrays import Array, Floats, ratio
from kschart.stats.rows import Mass

BANDS = (0.10, 0.25)


@dataclass(frozen=True)
class Shift:
    """Two distributions over the same bins, which run along the last axis."""

    expected: Floats
    actual: Floats
    gap: Floats  # this and the ratio use the stand-in for an empty bin
    log_ratio: Floats
    empty: Array  # the bin has rows on one side only
    occupied: Array  # the bin has rows on either side

    @property
    def terms(self) -> Floats:
        return self.gap * self.log_ratio


def shift(expected: Mass, actual: Mass, floor: float | None = None) -> Shift:
    """Compare shares. An empty bin counts as half a row, at most the other side's share."""
    shares = [ratio(side.weight, side.weight.sum(-1, keepdims=True)) for side in (expected, actual)]
    occupied = (shares[0] > 0) | (shares[1] > 0)
    filled = []
    for side, share, other in zip((expected, actual), shares, shares[::-1], strict=True):
        half_a_row = ratio(0.5, side.loans.sum(-1, keepdims=True))
        stand_in = np.minimum(half_a_row, other) if floor is None else floor
        filled.append(np.where(occupied, np.where(share == 0, stand_in, share), 1.0))
    empty = (shares[0] == 0) != (shares[1] == 0)
    log_ratio = np.log(filled[1] / filled[0])
    return Shift(shares[0], shares[1], filled[1] - filled[0], log_ratio, empty, occupied)


def critical_psi(expected: Mass, actual: Mass, bins: int | Array, tests: int = 1) -> Floats:
    """The PSI that chance alone passes, in any of so many tests, one time in twenty."""
    from scipy.special import chdtri

    inverse_sizes = 1 / expected.sum(-1).effective + 1 / actual.sum(-1).effective
    return np.asarray(inverse_sizes * chdtri(np.maximum(bins - 1, 1), 0.05 / tests) * (bins > 1))


def chance_of_shift(expected: Mass, actual: Mass, moved: Shift) -> float:
    """A p-value that holds far into the tail.

    There PSI overstates a bin that has run nearly empty, and Pearson's χ² a rare bin that has
    gained a loan or two, so this goes by the smaller.
    """
    from scipy.special import chdtrc

    sizes = [float(side.sum().effective) for side in (expected, actual)]
    both = (moved.expected * sizes[0] + moved.actual * sizes[1]) / sum(sizes)
    pearson = ratio((moved.actual - moved.expected) ** 2, both)[moved.occupied].sum()
    statistic = min(moved.terms.sum(), pearson) / (1 / sizes[0] + 1 / sizes[1])
    degrees = moved.occupied.sum() - 1
    return float(chdtrc(degrees, statistic)) if degrees else 1.0


def flag_level(psi: Floats, critical: Floats) -> Array:
    """How many customary bands a PSI is above; none unless it is also beyond chance."""
    bands: Array = (psi > critical) * np.sum([psi > band for band in BANDS], axis=0)
    return bands
