"""Which periods are too young for their outcomes to be in."""

import numpy as np

from kschart.stats.arrays import Array, Floats

# How far a labelled share must fall. Where many are never labelled (rejects), the share moves
# with the approval rate, so it must fall further.
LEAST_FALL, FALL_WITH_REJECTS = 0.02, 0.3


def immature_periods(labelled: Floats, loans: Floats) -> Array:
    """The last periods, as far back as all are clearly less labelled than those before them."""
    filled, found = np.flatnonzero(loans), np.zeros(len(loans), bool)
    shares, sizes = labelled[filled] / loans[filled], loans[filled]
    for first in range(len(filled)):
        usual = np.median(shares[:first]) if first else 0.0
        later = shares[first:]
        chance = 3 * np.sqrt(
            usual * (1 - usual) * (1 / sizes[first:] + 1 / max(sizes[:first].sum(), 1))
        )
        fall = np.maximum(chance, max(LEAST_FALL, FALL_WITH_REJECTS * min(usual, 1 - usual)))
        if ((later == 0) | (later < usual - fall)).all():
            found[filled[first:]] = True
            break
    return found
