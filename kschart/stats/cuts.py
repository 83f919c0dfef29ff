"""Where to cut sorted scores. Apart from `every_cut`, the cost does not grow with the rows."""

import numpy as np

from kschart.stats.arrays import Direction, Floats, Ints, run_bounds
from kschart.stats.ranking import Ranking
from kschart.stats.tally import Tally

WEIGHT_NOISE = 1e-12  # relative; 0.1 + 0.2 must count as reaching 0.3
HUGE = 1e150  # no axis or step reaches a score beyond this: its square would overflow
DRAWN_STEP = 1 / 600  # of an axis: a fifth of the width of a curve


def every_cut(scores: Tally) -> Ints:
    return run_bounds(scores.values)


def quantile_targets(scores: Tally, bins: int) -> Floats:
    targets: Floats = scores.weight * np.arange(1, bins, dtype=np.float64) / bins
    return targets - scores.weight * WEIGHT_NOISE * scores.weighted


def quantile_cuts(scores: Tally, bins: int, higher_is: Direction = "good") -> Ints:
    """Ascending cuts, both ends included, with the rows counted from the risky end."""
    if not len(scores):
        return np.zeros(1, np.intp)
    return cuts_near(scores, quantile_targets(scores, bins), from_top=higher_is == "bad")


def cuts_near(scores: Tally, targets: Floats, *, from_top: bool) -> Ints:
    """The cut nearest to each running weight, and both ends."""
    start, stop = scores.run_around(scores.entry_at(targets, from_top=from_top))
    below, upto = scores.weight_before(start), scores.weight_before(stop)
    loans = scores.loans_before(stop) - scores.loans_before(start)
    # Loans of one run have no order, so each is taken to have the run's mean weight.
    passed = scores.weight - upto if from_top else below
    into_run = np.ceil((targets - passed) * (loans / (upto - below)))
    near, far = (stop, start) if from_top else (start, stop)
    return np.unique(np.concatenate([[0, len(scores)], np.where(2 * into_run >= loans, far, near)]))


def edges_of(scores: Tally, cuts: Ints) -> Floats:
    """The inner edges of the right-closed bins that these cuts make."""
    return scores.values[cuts[1:-1] - 1]


def threshold_approving(scored: Tally, higher_is: Direction, approval_rate: float) -> float:
    if approval_rate == 1:
        return np.nan
    rejected = (1 - approval_rate - WEIGHT_NOISE) * scored.weight
    entry = scored.entry_at(np.array([rejected]), from_top=higher_is == "bad")
    return float(scored.values[entry[0]])


def finite_values(scores: Tally) -> Floats:
    values = scores.values
    return values[values.searchsorted(-HUGE, "right") : values.searchsorted(HUGE)]


def finite_range(scores: Tally) -> tuple[float, float]:
    finite = finite_values(scores)
    return (float(finite[0]), float(finite[-1])) if len(finite) else (0.0, 0.0)


def uniform_edges(low: float, high: float, bins: int) -> Floats:
    if low == high:
        return np.empty(0)
    # Rounding lets a score of 0.3 sit on the edge 0.3 that the steps give as 0.29999999999999993.
    steps = low + (high - low) * np.arange(1, bins) / bins
    return np.unique([float(f"{edge:.15g}") for edge in steps])


def drawn_cuts(ranking: Ranking, *, along_score: bool = False) -> Ints:
    """Enough cuts that no curve moves visibly between one and the next."""
    scores = ranking.all
    if len(scores) <= 2 / DRAWN_STEP:
        return every_cut(scores)
    low, high = finite_range(scores)
    cuts = np.array([0, len(scores)])
    entries = np.linspace(0, len(scores) - 1, int(1.2 / DRAWN_STEP)).astype(np.intp)
    # Lift and precision change fastest among the first few loans.
    near_ends = np.geomspace(1, len(scores) * DRAWN_STEP * 20, 100).astype(np.intp)
    entries = np.concatenate([entries, near_ends, len(scores) - 1 - near_ends])
    while len(entries):
        start, stop = scores.run_around(np.unique(entries))
        tied = stop - start > len(scores) * DRAWN_STEP / 4
        cuts = np.unique(np.concatenate([cuts, start, stop[tied | np.isin(start, cuts)]]))
        reading = ranking.read(cuts, "good")
        step = np.maximum(np.diff(reading.cum_bad), np.diff(reading.cum_good))
        first, last = scores.values[cuts[:-1]], scores.values[cuts[1:] - 1]
        wide = step > DRAWN_STEP
        if along_score:
            wide |= last.clip(low, high) - first.clip(low, high) > (high - low) * DRAWN_STEP * 4
        entries = ((cuts[:-1] + cuts[1:]) // 2)[wide & (first != last)]
    return cuts
