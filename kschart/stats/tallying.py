"""From unsorted rows to tallies: by counting whole numbers, else by sorting."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from kschart.stats.arrays import Array, Floats, run_bounds, running_total, summable
from kschart.stats.parallel import BLOCK, in_blocks
from kschart.stats.rows import Rows
from kschart.stats.sorting import gather, sort_in_place, sort_with_order
from kschart.stats.tally import EMPTY, Tally, as_rows

COUNTING_PAYS = 2_000  # rows
WIDEST_COUNTED_RANGE = 1 << 14


def tally(rows: Rows) -> Tally:
    """Tally rows that all have a score."""
    return tally_with_bads(rows.without_outcomes())[0]


def tally_with_bads(rows: Rows, *, scratch: bool = False) -> tuple[Tally, Tally]:
    """Tally scored rows, and the bads among them. `scratch` lets the scores be sorted in place."""
    if not len(rows):
        return EMPTY, EMPTY
    if rows.weight is not None:
        rows = replace(rows, weight=summable(rows.weight))
    span = _whole_number_span(rows.score)
    if span is not None:
        return _counted(rows, *span)
    if rows.outcome is None:
        return _sorted(rows, scratch), EMPTY
    bads = _sorted(rows.without_outcomes()[rows.outcome.view(bool).nonzero()[0]], scratch=True)
    return _sorted(rows, scratch), bads


def pool(tallies: Sequence[Tally]) -> Tally:
    filled = [each for each in tallies if len(each)]
    if len(filled) < 2:
        return filled[0] if filled else EMPTY
    return _sorted(as_rows(filled), scratch=True)


def _sorted(rows: Rows, scratch: bool) -> Tally:
    if not len(rows):
        return EMPTY
    if rows.loans is None and rows.weight is None:
        values = rows.score.astype(np.float64, copy=not scratch)
        sort_in_place(values)
        return Tally(values)
    values, order = sort_with_order(rows.score.astype(np.float64, copy=False))
    if rows.loans is None and rows.weight is not None and not (values[1:] == values[:-1]).any():
        return Tally(values, cum_weight=running_total(gather(rows.weight, order)))
    bounds = run_bounds(values)

    def running(amounts: Floats | None) -> Floats | None:
        return None if amounts is None else running_total(gather(amounts, order))[bounds]

    loans = bounds.astype(np.float64) if rows.loans is None else running(rows.loans)
    return Tally(values[bounds[:-1]], loans, running(rows.weight), running(_squares(rows)))


def _squares(rows: Rows) -> Floats | None:
    squares = rows.squares()
    return None if squares is None else summable(squares)


def _whole_number_span(scores: Array) -> tuple[int, int] | None:
    """The lowest score and the width of the range, if the scores can be counted in a table."""
    if len(scores) < COUNTING_PAYS:
        return None

    def whole(block: slice) -> bool:
        return scores.dtype.kind != "f" or bool((np.rint(scores[block]) == scores[block]).all())

    if not whole(slice(64)):
        return None
    low, high = float(scores.min()), float(scores.max())
    narrow = max(-low, high) < 2**52 and high - low < min(WIDEST_COUNTED_RANGE, len(scores))
    return (
        (int(low), int(high - low) + 1) if narrow and all(in_blocks(whole, len(scores))) else None
    )


def _counted(rows: Rows, low: int, width: int) -> tuple[Tally, Tally]:
    amounts = [rows.loans] if rows.weight is None else [rows.loans, rows.weight, _squares(rows)]

    def count(block: slice) -> list[Array]:
        cells = rows.score[block].astype(np.intp)
        cells -= low
        cells <<= 1
        if rows.outcome is not None:
            cells += rows.outcome[block]
        return [np.bincount(cells, a if a is None else a[block], 2 * width) for a in amounts]

    blocks = in_blocks(count, len(rows), size=max(BLOCK, 64 * width))
    totals = np.sum(blocks, axis=0).reshape(len(amounts), width, 2)

    def occupied(table: Array) -> Tally:
        present = table[0].nonzero()[0]
        return Tally(present + float(low), *(running_total(line[present]) for line in table))

    return occupied(totals.sum(axis=2)), occupied(totals[:, :, 1])
