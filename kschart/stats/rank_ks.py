"""The KS curve as the R function `PlotKS_N` reads it, for `strategy="rank"`."""

import numpy as np

from kschart.stats.arrays import Direction
from kschart.stats.ranking import Ranking, Reading


def rank_reading(ranking: Ranking, bins: int, higher_is: Direction) -> Reading:
    """Average the curves with ties sorted goods first and bads first, at evenly spaced rows."""
    scores, size = ranking.all, ranking.all.loans
    bins = min(bins, size)
    # The floating-point form matters: it decides on which row a cut falls.
    rows = np.unique(np.ceil(1 + (size - 1) * np.minimum(np.arange(1, bins + 1) * (1 / bins), 1)))
    start, stop = scores.run_around(scores.entry_at(rows, from_top=higher_is == "bad"))
    if higher_is == "bad":  # `read` takes ascending cuts
        start, stop = stop[::-1], start[::-1]
    before, after = ranking.read(start, higher_is), ranking.read(stop, higher_is)
    into_run = rows - before.bad - before.good
    bads_first = np.minimum(into_run, after.bad - before.bad)
    goods_first = np.maximum(into_run - (after.good - before.good), 0)
    bad = before.bad + (bads_first + goods_first) / 2
    return Reading(
        np.append(np.inf if higher_is == "bad" else -np.inf, after.threshold),
        np.append(0.0, bad),
        np.append(0.0, rows - bad),
        after.all_bad,
        after.all_good,
    )
