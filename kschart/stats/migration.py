"""Figures of a migration matrix, as the ECB's validation reporting defines them."""

import numpy as np

from kschart.stats.arrays import Array, Floats, ratio


def bandwidths(counts: Array) -> tuple[float, float]:
    """How far loans move above and below the diagonal, as a share of the furthest they could."""
    start, end = np.indices(counts.shape)
    furthest = np.maximum(len(counts) - 1 - start, start)
    upper, lower = (
        float(ratio((abs(end - start) * counts)[side].sum(), (furthest * counts)[side].sum()))
        for side in (end > start, end < start)
    )
    return upper, lower


def monotony_z(counts: Array, starts: Array) -> Floats:
    """By how many standard errors each cell lies below its neighbour nearer the diagonal."""
    start, end = np.indices(counts.shape)
    own = ratio(counts, starts[:, None])
    nearer = own[start, end - np.sign(end - start)]
    variance = ratio(own * (1 - own) + nearer * (1 - nearer) + 2 * own * nearer, starts[:, None])
    return np.where(start == end, np.nan, ratio(nearer - own, np.sqrt(variance)))
