"""Split rows into samples by a group code."""

from typing import Any

import numpy as np

from kschart.stats.arrays import Array, running_total
from kschart.stats.parallel import in_blocks, map_in_threads
from kschart.stats.rows import Rows
from kschart.stats.sample import Sample, sample_of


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
