"""Fast orderings of an array of floats without NaN."""

import numpy as np

from kschart.stats.arrays import Array, Floats, Ints
from kschart.stats.parallel import WORKERS, WORTH_THREADS, in_blocks, spread

PACKING_PAYS = 2_000  # rows
_ALL_BUT_SIGN = 2**63 - 1


def sort_in_place(values: Array, workers: int = WORKERS) -> None:
    """Split at the median, which costs a fifth of a sort, and sort the halves side by side."""
    if workers < 2 or len(values) < WORTH_THREADS:
        values.sort()
        return
    middle = len(values) // 2
    values.partition(middle)
    halves = [values[:middle], values[middle:]]
    spread(lambda half: sort_in_place(half, workers // 2), halves, len(values))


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

    def fetch(block: slice) -> None:
        scores.take(keys[block] & row_bits, out=ordered[block], mode="wrap")

    in_blocks(fetch, len(scores))
    tied = bool((ordered[1:] <= ordered[:-1]).any())
    if tied:
        _mend_collisions(ordered, keys, row_bits)
        tied = bool((ordered[1:] == ordered[:-1]).any())
    keys &= row_bits
    return ordered, keys.astype(np.intp, copy=False), tied


def _mend_collisions(ordered: Floats, keys: Array, row_bits: int) -> None:
    """Sort again the few scores that differ only in the bits given up for the row number."""
    crowded = np.unique(keys[1:][ordered[1:] < ordered[:-1]] & ~row_bits)
    starts = keys.searchsorted(crowded)
    lengths = keys.searchsorted(crowded | row_bits, "right") - starts
    places = np.repeat(starts - (lengths.cumsum() - lengths), lengths) + np.arange(lengths.sum())
    sources = places[ordered[places].argsort()]
    ordered[places], keys[places] = ordered[sources], keys[sources]
