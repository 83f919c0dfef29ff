"""Which months on book a cohort has reached, and by which of them most bads have appeared."""

import numpy as np

from kschart.stats.arrays import Array, ratio

DAYS = 31  # a day's place in time is 31 * month + day, so that a month later is always 31 on
MOST_BADS = 0.8


def reached(seen: Array, mobs: Array, spans: Array | None) -> Array:
    """Whether the data covers each origin (a row of `seen`) at each of the `mobs`.

    `spans` has the first and last day on which an origin's loans can have opened. The calendar
    then tells loans that have closed from loans that are too young. Without it, an origin is
    covered from its first row to its last.
    """
    if spans is None:
        since, until = (np.logical_or.accumulate(each, 1) for each in (seen, seen[:, ::-1]))
        return np.asarray(since & until[:, ::-1])
    first, last = (days[:, None] + DAYS * mobs for days in spans.T)
    months = np.unique(first[seen] // DAYS)
    in_data = np.isin(first // DAYS, months) & np.isin(last // DAYS, months)
    return np.asarray(in_data & (last <= first[seen].max()) & seen.any(0))


def maturity(new_bads: Array, loans: Array, covered: Array) -> int | None:
    """The first column by which the pooled curve has `MOST_BADS` of its final height.

    Each month adds its rate of new bads among the cohorts that reached it, so that young cohorts
    do not pull the answer forward.
    """
    added = ratio((new_bads * covered).sum(0), (loans[:, None] * covered).sum(0))
    curve = np.nan_to_num(added).cumsum()
    return int(np.argmax(curve >= MOST_BADS * curve[-1] * (1 - 1e-12))) if curve[-1] else None
