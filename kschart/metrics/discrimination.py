"""KS and AUC as cells of a table's row."""

import numpy as np

from kschart.stats.arrays import NO_INTERVAL, Direction
from kschart.stats.auc_interval import auc_interval
from kschart.stats.ks_interval import ks_interval
from kschart.stats.ranking import Ranking
from kschart.stats.separation import auc, ks_at, ks_cut

MEASURES = ("ks", "ks_low", "ks_high", "auc", "auc_low", "auc_high")


def discrimination(
    ranking: Ranking, higher_is: Direction, *, intervals: bool = True
) -> dict[str, float]:
    """NaN, never zero, where a class is lacking."""
    ks = area = np.nan
    ks_ci = auc_ci = NO_INTERVAL
    if ranking.has_both_classes:
        cut = ks_cut(ranking, higher_is)
        ks, area = (
            ks_at(ranking, cut, higher_is),
            auc(ranking, higher_is),
        )
        if intervals:
            ks_ci, auc_ci = ks_interval(ranking, ks, cut), auc_interval(ranking, area, higher_is)
    if not intervals:
        return {"ks": ks, "auc": area}
    return dict(zip(MEASURES, (ks, *ks_ci, area, *auc_ci), strict=True))
