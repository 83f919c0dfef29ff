"""Follow loans through time, by sorting one integer a row: the loan, then the time, then a mark."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from kschart.stats.arrays import Array, Ints, run_bounds
from kschart.stats.parallel import in_blocks


@dataclass(frozen=True)
class Histories:
    """Rows in the order of loan and time. `rows` has their former places, if asked for."""

    keys: Array
    time_bits: int
    mark_bits: int
    rows: Ints | None

    def first_repeat(self) -> tuple[int, int] | None:
        """A loan and a time that have two rows."""

        def repeats(block: slice) -> Array:
            slots = self.keys[block.start : block.stop + 1] >> self.mark_bits
            return np.asarray(slots[1:][slots[1:] == slots[:-1]][:1])

        found = [each for each in in_blocks(repeats, len(self.keys)) if len(each)]
        return divmod(int(found[0][0]), 1 << self.time_bits) if found else None

    def firsts(self) -> Ints:
        """The former place of each loan's earliest row."""
        assert self.rows is not None
        return self.rows[run_bounds(self.keys >> (self.time_bits + self.mark_bits))[:-1]]

    def steps(self, horizon: int, marks: int, states: int) -> Ints:
        """Each row's cell in an array by time, mark and end. A mark's state is `mark % states`.

        The end is the state `horizon` later. Where the loan has no row then, it is `states` if the
        loan never comes back, and `states + 1` if it does.
        """
        keys, low = self.keys, self.mark_bits
        loan_bits, mark_mask = low + self.time_bits, (1 << low) - 1
        state_of = (np.arange(marks) % states).astype(np.uint8)
        cells = np.empty(len(keys), np.intp)

        def follow(block: slice) -> None:
            own, near = keys[block], keys[block.start : block.stop + horizon]
            wanted = (own >> low) + horizon
            # Without a gap, the row wanted is `horizon` rows on. Only the others are searched for.
            later = np.concatenate([near[horizon:], own[max(len(near) - horizon, 0) :]])
            odd = np.flatnonzero(later >> low != wanted)
            later[odd] = found = near.take(near.searchsorted(wanted[odd] << low), mode="clip")
            end = state_of.take(later & mark_mask)
            returns = (found >> low > wanted[odd]) & (found >> loan_bits == own[odd] >> loan_bits)
            end[odd] = np.where(found >> low == wanted[odd], end[odd], states + returns)
            time = (own >> low) & ((1 << self.time_bits) - 1)
            cells[block] = (time * marks + (own & mark_mask)) * (states + 2) + end

        in_blocks(follow, len(keys))
        return cells


def histories(
    loan: Array,
    time: Array,
    sizes: tuple[int, int, int],
    mark: Array | None = None,
    *,
    with_rows: bool = False,
) -> Histories:
    """`sizes` bound the loans, the times (with any horizon added) and the marks."""
    loan_bits, time_bits, mark_bits = ((size - 1).bit_length() for size in sizes)
    kind: Any = np.int32 if loan_bits + time_bits + mark_bits < 32 else np.int64
    keys = np.empty(len(loan), kind)

    def pack(block: slice) -> None:
        slots = (loan[block].astype(kind) << time_bits) | time[block]
        keys[block] = slots if mark is None else (slots << mark_bits) | mark[block]

    in_blocks(pack, len(loan))
    if with_rows:
        rows = keys.argsort()
        return Histories(keys[rows], time_bits, mark_bits, rows)
    keys.sort()
    return Histories(keys, time_bits, mark_bits, None)
