"""How bad rates run across bins. Arrays have a row for each sample or period."""

import numpy as np

from kschart.stats.arrays import Z_95, Array, Floats, ratio
from kschart.stats.rows import Mass
from kschart.stats.stability import shift


def gap_z(rate: Floats, size: Floats) -> Floats:
    """[..., i, j]: by how many standard errors bin j's rate is above bin i's; 0 if unknown."""
    rate, size = np.nan_to_num(rate), np.where(size > 0, size, np.nan)
    bads, inverse = rate * size, 1 / size
    both = _pairs(bads) / _pairs(size)
    gap, inverse = rate[..., None, :] - rate[..., None], _pairs(inverse)
    corrected = np.copysign(np.maximum(np.abs(gap) - inverse / 2, 0), gap)
    return np.nan_to_num(ratio(corrected, np.sqrt(np.maximum(both * (1 - both), 0) * inverse)))


def trend_z(rate: Floats, size: Floats, places: Floats) -> Floats:
    """Cochran and Armitage's test that the rate rises with `places`."""
    rate, size = np.nan_to_num(rate), np.nan_to_num(size)
    total = size.sum(-1)
    overall = ratio((rate * size).sum(-1), total)
    apart = places - ratio((places * size).sum(-1), total)[..., None]
    variance = np.maximum(overall * (1 - overall), 0) * (size * apart**2).sum(-1)
    return np.nan_to_num(ratio((rate * size * apart).sum(-1), np.sqrt(variance)))


def shapes(rate: Floats, size: Floats) -> Array:
    """Only steps beyond chance count. The trend and the pairs of bins share the 5% level."""
    from scipy.special import ndtri

    count = rate.shape[-1]
    level = -ndtri(0.0125 / max(count * (count - 1) / 2, 1))
    z, later = gap_z(rate, size), ~np.tri(count, dtype=bool)
    up, down = (z > level) & later, (z < -level) & later
    trend = trend_z(rate, size, np.arange(count, dtype=np.float64)) / -ndtri(0.0125)
    rises, falls = up.any((-2, -1)) | (trend > 1), down.any((-2, -1)) | (trend < -1)
    peak, valley = (up.any(-2) & down.any(-1)).any(-1), (down.any(-2) & up.any(-1)).any(-1)
    return np.select(
        [peak & ~valley, valley & ~peak, rises & falls, rises, falls],
        ["peak", "valley", "mixed", "increasing", "decreasing"],
        "flat",
    )


def crossings(rate: Floats, size: Floats, base_rate: Floats, base_size: Floats) -> Array:
    """The bins that have swapped places with another, whose order the baseline shows clearly.

    The 5% level is shared among the pairs and the rows.
    """
    from scipy.special import ndtri

    riskier = gap_z(base_rate, base_size) > Z_95
    level = ndtri(0.05 / max(riskier.sum() * (size > 0).any(-1).sum(), 1))
    swapped = (riskier & (gap_z(*row) < level) for row in zip(rate, size, strict=True))
    return np.array([each.any(0) | each.any(1) for each in swapped])


def separation(bads: Floats, goods: Floats, risk: Floats) -> tuple[Floats, Floats]:
    """The KS and the AUC of a score that gives each bin its `risk`."""
    same = risk[:, None] == np.unique(risk)
    bad, good = (ratio(each @ same, each.sum(-1, keepdims=True)) for each in (bads, goods))
    below = good.cumsum(-1)
    return np.abs(bad.cumsum(-1) - below).max(-1), (bad * (below - good / 2)).sum(-1)


def iv_error(goods: Mass, bads: Mass) -> Floats:
    """The standard error of the information value, by the delta method."""
    evidence, variance = shift(goods, bads), 0.0
    odds = np.exp(evidence.log_ratio)
    for side, share, slope in (
        (bads, evidence.actual, evidence.log_ratio - 1 / odds),
        (goods, evidence.expected, -evidence.log_ratio - odds),
    ):
        spread = (share * slope**2).sum(-1) - (share * slope).sum(-1) ** 2
        variance += np.maximum(spread, 0) / side.sum(-1).effective
    return np.asarray(np.sqrt(variance))


def _pairs(values: Floats) -> Floats:
    return values[..., None] + values[..., None, :]
