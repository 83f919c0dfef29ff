"""Split rows into samples by a group code."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from kschart.stats.arrays import Array, Ints, running_total
from kschart.stats.parallel import in_blocks, map_in_threads
from kschart.stats.ranking import Ranking
from kschart.stats.rows import BAD, GOOD, UNKNOWN, Mass, Rows
from kschart.stats.sample import Sample, outcomes_of, sample_of
from kschart.stats.tally import EMPTY, Tally


def split(rows: Rows, codes: Array, groups: int) -> list[Sample]:
    """One sample for each code below `groups`, empty ones included."""
    # A stable argsort of one- or two-byte keys is a radix sort.
    codes = codes.astype(np.min_scalar_type(groups), copy=False)
    columns = rows.columns
    sizes = in_blocks(
        lambda block: (block.start, np.bincount(codes[block], None, groups)), len(rows)
    )
    counts = np.array([count for _, count in sizes])
    bounds = running_total(counts.sum(axis=0)).astype(np.intp)
    # Where each block's rows of each group go, less where they are once the block is sorted.
    shifts = bounds[:-1] + counts.cumsum(axis=0) - counts.cumsum(axis=1)
    plan = {start: (shift, count) for (start, count), shift in zip(sizes, shifts, strict=True)}
    moved: list[Any] = [None if column is None else np.empty_like(column) for column in columns]

    def move(block: slice) -> None:
        order = codes[block].argsort(kind="stable")
        places = np.repeat(*plan[block.start])
        places += np.arange(len(order))
        for source, target in zip(columns, moved, strict=True):
            if source is not None:
                target[places] = source[block].take(order)

    in_blocks(move, len(rows))
    grouped = Rows(*moved)
    parts = [slice(start, stop) for start, stop in zip(bounds, bounds[1:], strict=False)]
    return map_in_threads(lambda part: sample_of(grouped[part], scratch=True), parts, len(rows))


@dataclass(frozen=True)
class Layout:
    """Where unweighted rows go, by group and outcome: worked out once, for many columns."""

    cells: Array  # each row's group, times three, and its outcome
    order: Ints
    bounds: list[int]

    @classmethod
    def of(cls, rows: Rows, codes: Array | None, groups: int) -> "Layout":
        cells = outcomes_of(rows).astype(np.min_scalar_type(3 * groups))
        cells += 0 if codes is None else codes.astype(cells.dtype) * 3
        bounds = running_total(np.bincount(cells, None, 3 * groups)).astype(np.intp)
        return cls(cells, cells.argsort(kind="stable"), bounds.tolist())

    def split(self, values: Array) -> list[Sample]:
        """As `split` does."""
        moved, found = values.take(self.order).astype(np.float64, copy=False), []
        for at in range(0, len(self.bounds) - 1, 3):
            ends = self.bounds[at : at + 4]
            bads, bad_gaps = _sorted(moved[ends[BAD] : ends[UNKNOWN]].copy())
            labelled, gaps = _sorted(moved[ends[GOOD] : ends[UNKNOWN]])
            unlabelled, other_gaps = _sorted(moved[ends[UNKNOWN] : ends[-1]])
            missing = tuple(Mass(n, n, n) for n in (gaps - bad_gaps, bad_gaps, other_gaps))
            found.append(Sample(Ranking(labelled, bads), unlabelled, missing))
        return found


def _sorted(values: Array) -> tuple[Tally, float]:
    """In place. NaN sorts last, and is cut off and counted."""
    if not len(values):
        return EMPTY, 0.0
    values.sort()
    known = int(values.searchsorted(np.nan))
    return Tally(values[:known]), float(len(values) - known)
