"""How far KS and AUC can be from the truth when near scores were counted as one."""

import numpy as np

from kschart.stats.arrays import Array, Floats, inner
from kschart.stats.cuts import every_cut
from kschart.stats.ranking import Ranking


def grouping_error(ranking: Ranking, merged: Floats) -> tuple[float, Floats, Floats]:
    """The bound, then the merged scores that add to it and how much each can add.

    `merged` are the scores, ascending, that each stand for several true ones.
    """
    if not (len(merged) and ranking.has_both_classes):
        return 0.0, np.empty(0), np.empty(0)
    reading = ranking.read(every_cut(ranking.all), "good")
    scores, gaps = reading.threshold[1:], reading.gap
    inexact: Array = merged.take(merged.searchsorted(scores), mode="clip") == scores
    bad, good = np.diff(reading.cum_bad) * inexact, np.diff(reading.cum_good) * inexact
    # Inside a group the gap can rise by all its bads, or fall by all its goods.
    ks_excess = np.maximum(gaps[:-1] + bad, good - gaps[:-1]) - np.abs(gaps).max()
    bound = max(float(ks_excess.max()), inner(bad, good) / 2)
    risk = np.minimum(bad, good)
    return bound, scores[risk > 0], risk[risk > 0]
