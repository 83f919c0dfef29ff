"""How far chance can move an AUC."""

from math import sqrt

import numpy as np

from kschart.stats.arrays import NO_INTERVAL, Z_95, Direction, Interval, inner
from kschart.stats.paired import placements
from kschart.stats.ranking import Ranking

ENOUGH = 40  # bads, and goods, from which DeLong's normal interval is used
ROUNDING = 1e-7  # more than floating point adds to a count or a standard error
LAST_DIGIT = 5e-5  # an AUC this near to 0 or 1 is printed as 0.0000 or 1.0000


def auc_interval(ranking: Ranking, area: float, higher_is: Direction) -> Interval:
    """DeLong's 95% interval, or Wilson's where loans are too few or DeLong's is a point."""
    bad, good = ranking.independent
    fewest = min(bad.loans, good.loans)
    if fewest < 2:
        return NO_INTERVAL
    error = auc_standard_error(ranking, area, higher_is)
    # A class has one effective loan at least, whatever subtraction has left of its squares.
    bads, goods = (float(np.fmax(each.effective, 1)) for each in (bad, good))
    low, high = max(area - Z_95 * error, 0.0), min(area + Z_95 * error, 1.0)
    has_width = error > ROUNDING and low < 1 - LAST_DIGIT and high > LAST_DIGIT
    if has_width and min(bads, goods) > ENOUGH - ROUNDING:
        return low, high

    from scipy.special import stdtrit

    # The AUC as a share of so many trials. A few bads often agree by luck, so the trials are no
    # more than Mann and Whitney's variance, (bads + goods + 1) / (12 bads goods), stands for.
    trials = 3 * bads * goods / (bads + goods + 1)
    if error > ROUNDING and 0 < area < 1:
        widened = error * float(stdtrit(fewest - 1, 0.975)) / Z_95
        trials = min(trials, area * (1 - area) / widened**2)
    return _wilson(area, trials)


def _wilson(share: float, trials: float) -> Interval:
    pull = Z_95**2 / trials
    centre = (share + pull / 2) / (1 + pull)
    margin = sqrt(pull * share * (1 - share) + pull**2 / 4) / (1 + pull)
    return min(max(centre - margin, 0.0), share), max(min(centre + margin, 1.0), share)


def auc_standard_error(ranking: Ranking, area: float, higher_is: Direction) -> float:
    """DeLong's. Goods between two bads share a placement, so they are summed."""
    if repeats := ranking.repeats:
        return sqrt(repeats.variance(placements(repeats.rows, ranking)))
    bad, good = ranking.bad.total, ranking.good_total
    if min(bad.effective, good.effective) < 1.5:
        return np.nan
    rising = area if higher_is == "bad" else 1 - area
    bad_spread = good_spread = passed = 0.0
    for placed in ranking.placements:
        bads, below, upto = ranking.weights_beside(placed)
        if ranking.all.weighted:
            squares = ranking.bad.before(placed.bad_bounds).square
            squares_below = ranking.all.before(placed.start).square - squares[:-1]
            squares_upto = ranking.all.before(placed.stop).square - squares[1:]
        else:
            squares, squares_below, squares_upto = bads, below, upto
        bad_spread += inner(np.diff(squares), ((below + upto) / (2 * good.weight) - rising) ** 2)
        above = 1 - bads / bad.weight - rising
        between = squares_below - np.concatenate([[passed], squares_upto[:-1]])
        good_spread += inner(between, above[:-1] ** 2)
        good_spread += inner(squares_upto - squares_below, ((above[:-1] + above[1:]) / 2) ** 2)
        passed = squares_upto[-1]
    good_spread += (good.square - passed) * rising**2
    variance = bad_spread / (bad.weight**2 - bad.square)
    variance += good_spread / (good.weight**2 - good.square)
    return sqrt(max(variance, 0.0))
