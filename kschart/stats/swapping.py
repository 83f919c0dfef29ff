"""The change in the approved bad rate when one cut-off takes the place of another."""

import math

import numpy as np

from kschart.stats.arrays import Z_95, Interval, Ints, ratio
from kschart.stats.repeats import Repeats
from kschart.stats.rows import BAD, GOOD, Mass

GROUPS = ("both_approve", "swap_in", "swap_out", "both_reject")
# Whether each of them is approved.
BY_OLD, BY_NEW = np.array([1.0, 0, 1, 0]), np.array([1.0, 1, 0, 0])


def rate_change(
    labelled: Mass, bads: Mass, repeats: tuple[Repeats, Ints] | None = None
) -> tuple[float, Interval]:
    """New minus old, with the delta method's 95% interval. The shared loans mostly cancel.

    `repeats` are the labelled loans with their accounts, and the group of each.
    """
    sizes = [approved @ labelled.weight for approved in (BY_OLD, BY_NEW)]
    if not all(sizes):
        return math.nan, (math.nan, math.nan)
    old, new = BY_OLD @ bads.weight / sizes[0], BY_NEW @ bads.weight / sizes[1]
    # Half a loan more of each class, or a small group without bads would seem certain.
    half = np.nan_to_num(ratio(labelled.square, labelled.loans)) / 2
    outcome = np.array([[GOOD], [BAD]])
    errors = BY_NEW * (outcome - new) / sizes[1] - BY_OLD * (outcome - old) / sizes[0]
    variance = ((np.array([labelled.less(bads).square, bads.square]) + half) * errors**2).sum()
    if repeats is not None:
        loans, groups = repeats
        variance *= loans.sum_effect(errors[loans.rows.outcome, groups])
    change, margin = float(new - old), Z_95 * math.sqrt(variance)
    return change, (max(change - margin, -1.0), min(change + margin, 1.0))
