"""How far KS and AUC can be from the truth when near scores were counted as one."""

import numpy as np

from kschart.stats.arrays import Floats, Ints
from kschart.stats.cuts import every_cut
from kschart.stats.merged import Merged
from kschart.stats.ranking import Ranking


def grouping_error(ranking: Ranking, merged: Merged) -> float:
    """The most that any order of the loans inside the merged cells could move KS or AUC."""
    if not (len(merged) and ranking.has_both_classes):
        return 0.0
    _, of_ks, of_auc = _errors_by_cell(ranking, merged)
    return max(float(of_ks.max(initial=0)), float(of_auc.sum()))


def too_coarse(ranking: Ranking, merged: Merged, tolerance: float) -> tuple[Ints, Floats]:
    """The merged cells to split for the bound to meet `tolerance`, and how far off each is."""
    if not ranking.has_both_classes:
        return np.empty(0, np.intp), np.empty(0)
    cells, of_ks, of_auc = _errors_by_cell(ranking, merged)
    excess = of_ks / tolerance
    if of_auc.sum() > tolerance:  # the lightest cells may keep half of the tolerance
        order = of_auc.argsort()
        heavy = order[of_auc[order].cumsum() > tolerance / 2]
        excess[heavy] = np.maximum(excess[heavy], of_auc.sum() / tolerance)
    return cells[excess > 1], excess[excess > 1]


def _errors_by_cell(ranking: Ranking, merged: Merged) -> tuple[Ints, Floats, Floats]:
    reading = ranking.read(every_cut(ranking.all), "good")
    gaps, (cells, inexact) = reading.gap, merged.holding(reading.threshold[1:])
    bad, good = np.diff(reading.cum_bad), np.diff(reading.cum_good)
    # Inside a cell the gap can rise by all its bads, or fall by all its goods.
    of_ks = np.maximum(gaps[:-1] + bad, good - gaps[:-1]) - np.abs(gaps).max()
    return cells[inexact], of_ks[inexact], (bad * good / 2)[inexact]
