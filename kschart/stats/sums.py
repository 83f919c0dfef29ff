"""Sums of weights that are exact, so that the order of rows cannot change a figure.

Adding an anchor, a power of two above the total, rounds each weight to the total's last bit.
From then on no addition rounds.
"""

import math

import numpy as np

from kschart.stats.arrays import Floats, Ints
from kschart.stats.parallel import BLOCK, in_blocks


def anchor_of(amounts: Floats) -> float:
    # The odd factor keeps round totals, such as 1, away from a power of two.
    return math.ldexp(1.0, math.frexp(amounts.sum() * 1.0472)[1])


def summable(amounts: Floats) -> Floats:
    anchor = anchor_of(amounts)
    rounded = amounts + anchor
    rounded -= anchor
    return rounded


def running_total_in(order: Ints, amounts: Floats, anchor: float) -> Floats:
    """The cumulative sums of `amounts[order]`, starting with a zero.

    Above the anchor, a float's bits count steps of equal size, so the sums can be taken in
    integers, which is several times faster, and block by block.
    """
    total = np.empty(len(order) + 1)
    total[0], body = 0, total[1:]
    steps, anchor_bits = body.view(np.int64), np.float64(anchor).view(np.int64)

    def add_up(block: slice) -> int:
        part, counted = body[block], steps[block]
        amounts.take(order[block], out=part, mode="wrap")
        part += anchor
        counted -= anchor_bits
        return int(np.add.accumulate(counted, out=counted)[-1])

    carried = [anchor_bits]
    for block_total in in_blocks(add_up, len(order)):
        carried.append(carried[-1] + block_total)

    def carry(block: slice) -> None:
        steps[block] += carried[block.start // BLOCK]
        body[block] -= anchor

    in_blocks(carry, len(order))
    return total
