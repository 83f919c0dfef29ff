"""Fast orderings of an array of floats without NaN."""

import numpy as np

from kschart.stats.arrays import Array, Floats, Ints
from kschart.stats.parallel import (
    BLOCK,
    WORKERS,
    WORTH_THREADS,
    in_blocks,
    map_in_threads,
    may_spread,
)

PACKING_PAYS = 2_000  # rows
_ALL_BUT_SIGN = 2**63 - 1


def sort_in_place(values: Array, workers: int = WORKERS) -> None:
    """Split at the median, which costs a fifth of a sort, and sort the halves side by side."""
    if workers < 2 or len(values) < WORTH_THREADS or not may_spread():
        values.sort()
        return
    middle = len(values) // 2
    values.partition(middle)
    halves = [values[:middle], values[middle:]]
    map_in_threads(lambda half: sort_in_place(half, workers // 2), halves, len(values))


def sort_with_flags(scores: Floats, flags: Array, *, scratch: bool) -> tuple[Floats, Ints]:
    """Sorted scores, none negative, and where the flagged ones are: last among their equals.

    Shifting out the sign makes room for the flag, so one sort serves both classes.
    """
    bits = scores.view(np.uint64)
    keys = bits if scratch else np.empty_like(bits)

    def pack(block: slice) -> None:
        part = np.add(bits[block], bits[block], out=keys[block])
        part |= flags[block]

    def unpack(block: slice) -> Ints:
        part = keys[block]
        places = np.bitwise_and(part.astype(np.uint8), 1).view(bool).nonzero()[0]
        part >>= np.uint64(1)
        places += block.start
        return places

    in_blocks(pack, len(keys))
    sort_in_place(keys)
    return keys.view(np.float64), np.concatenate(in_blocks(unpack, len(keys)))


def sort_with_order(scores: Floats) -> tuple[Floats, Ints, bool]:
    """The sorted scores, the rows they came from, and whether any are equal.

    `np.sort` is several times faster than `np.argsort`, so the row number is packed
    into the last bits of each score and the packed numbers are sorted.
    """
    if len(scores) < PACKING_PAYS:
        order = scores.argsort()
        ordered = scores[order]
        return ordered, order, bool((ordered[1:] == ordered[:-1]).any())
    row_bits = (1 << (len(scores) - 1).bit_length()) - 1
    bits, keys = scores.view(np.int64), np.empty(len(scores), np.int64)

    def pack(block: slice) -> None:
        part = np.bitwise_and(bits[block], ~row_bits, out=keys[block])
        part |= np.arange(block.start, block.stop)
        if part.min() < 0:  # as integers, negative floats sort backwards
            part ^= (part >> 63) & (_ALL_BUT_SIGN & ~row_bits)

    in_blocks(pack, len(scores))
    sort_in_place(keys)
    ordered = np.empty(len(scores))

    def unpack(block: slice) -> bool:
        rows, part = keys[block], ordered[block]
        rows &= row_bits
        scores.take(rows, out=part, mode="wrap")
        if (part[1:] > part[:-1]).all():
            return False
        if (part[1:] < part[:-1]).any():  # they differ only in the bits given up for the row
            order = part.argsort(kind="stable")  # quick where nearly all is in order
            part[:], rows[:] = part[order], rows[order]
        return bool((part[1:] == part[:-1]).any())

    # No block ends among keys that are equal but for the row, so each can be mended alone.
    inner = keys.searchsorted(keys[BLOCK::BLOCK] & ~row_bits).tolist() if len(keys) > BLOCK else []
    limits = sorted({0, *inner, len(keys)})
    tied = any(map_in_threads(unpack, list(map(slice, limits, limits[1:])), len(keys)))
    tied = tied or any(ordered[at - 1] == ordered[at] for at in limits[1:-1])  # -0.0 and 0.0
    return ordered, keys.astype(np.intp, copy=False), tied
