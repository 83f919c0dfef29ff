"""Two scores on the same loans: the error of the difference between them."""

from dataclasses import dataclass

import numpy as np

from kschart.stats.arrays import Direction, Floats, inner, run_bounds
from kschart.stats.ranking import Ranking
from kschart.stats.rows import BAD, Rows
from kschart.stats.sorting import sort_with_order


@dataclass(frozen=True)
class Influence:
    """What each row contributes to a score's AUC and KS, up to a constant for its class."""

    auc: Floats
    ks: Floats


def placements(rows: Rows, ranking: Ranking) -> Floats:
    """DeLong's, for each of the ranking's `rows`, where a higher score is riskier."""
    ordered, order, _ = sort_with_order(rows.score.astype(np.float64, copy=False))
    runs = run_bounds(ordered)
    reading = ranking.read(run_bounds(ranking.all.values), "good")
    run = np.empty(len(rows), np.intp)
    run[order] = np.repeat(np.arange(len(runs) - 1), np.diff(runs))
    goods_below, bads_below = ((c[:-1] + c[1:]) / 2 for c in (reading.cum_good, reading.cum_bad))
    return np.where(rows.outcome == BAD, goods_below[run], -bads_below[run])


def influence(rows: Rows, ranking: Ranking, higher_is: Direction, peak: int) -> Influence:
    """`rows` are those of the ranking; `peak` is the cut at which KS is reached."""
    placement = placements(rows, ranking)
    at_peak = ranking.read(np.array([peak]), "good")
    below_peak = (rows.score <= at_peak.threshold[0]) * np.sign(at_peak.gap[0])
    below_peak = np.where(rows.outcome == BAD, below_peak, -below_peak)
    return Influence(placement if higher_is == "bad" else -placement, below_peak)


def paired_variance(rows: Rows, differences: Floats) -> float:
    """The variance of the mean difference among bads, plus that among goods."""
    variance = 0.0
    for members in (rows.outcome == BAD, rows.outcome != BAD):
        values = differences[members]
        if rows.loans is None and rows.weight is None:
            values.sort()  # a sum's last bit depends on its order
            variance += values.var(ddof=1) / len(values) if len(values) > 1 else np.nan
            continue
        each = rows[members].each()
        order = np.lexsort((each.square, each.weight, values))
        values, each = values[order], each[order]
        total = each.sum()
        spread = inner(each.square, (values - inner(each.weight, values) / total.weight) ** 2)
        variance += spread / (total.weight**2 - total.square) if total.effective >= 1.5 else np.nan
    return float(variance)
