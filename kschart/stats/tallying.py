"""From unsorted rows to tallies: by counting whole numbers, else by sorting."""

from collections.abc import Sequence

import numpy as np

from kschart.stats.arrays import Array, Floats, Ints, run_bounds, running_total
from kschart.stats.parallel import BLOCK, in_blocks, map_in_threads
from kschart.stats.ranking import Ranking
from kschart.stats.rows import Rows
from kschart.stats.sorting import sort_in_place, sort_with_flags, sort_with_order
from kschart.stats.sums import anchor_of, running_total_in, summable
from kschart.stats.tally import EMPTY, Tally, as_rows

COUNTING_PAYS = 2_000  # rows
WIDEST_COUNTED_RANGE = 1 << 14


def ranking_of(rows: Rows, *, scratch: bool = False) -> Ranking:
    """Tally scored rows, and the bads among them. `scratch` lets the scores be sorted in place."""
    if not len(rows):
        return Ranking(EMPTY, EMPTY)
    span = _whole_number_span(rows.score, rows.span)
    if span is not None:
        return Ranking(*_counted(rows, *span))
    if rows.loans is not None or rows.weight is not None:
        return _with_totals(rows)
    if rows.outcome is None:
        return Ranking(_plain(rows.score, scratch), EMPTY)
    if (rows.span[0] if rows.span else rows.score.min()) >= 0:
        scores = rows.score.astype(np.float64, copy=False)
        own = scratch or scores is not rows.score
        values, places = sort_with_flags(scores, rows.outcome, scratch=own)
        return Ranking(Tally(values), Tally(values[places]), places)
    is_bad = rows.outcome.view(bool)

    def of(bads: bool) -> Tally:
        return _plain(rows.score[is_bad.nonzero()[0]] if bads else rows.score, bads or scratch)

    # In place, the bads must be picked out before their rows move.
    bad, everyone = map_in_threads(of, [True, False], 0 if scratch else len(rows))
    return Ranking(everyone, bad)


def pool(tallies: Sequence[Tally]) -> Tally:
    filled = [each for each in tallies if len(each)]
    if len(filled) < 2:
        return filled[0] if filled else EMPTY
    return ranking_of(as_rows(filled), scratch=True).all


def lumped(scores: Array, edges: Floats, reach: Floats) -> Tally:
    """Plain scores without NaN, good only for counting them into the bins of these edges.

    For a few edges, comparing is several times faster than sorting. The lowest score between
    each edge and its `reach` is kept too, for a rounded edge must stay below it.
    """

    def count(block: slice) -> list[tuple[int, float]]:
        part, found = scores[block], []
        for edge, limit in zip(edges, reach, strict=True):
            upto = np.count_nonzero(part <= edge)
            crowded = limit > edge and np.count_nonzero(part < limit) > upto
            found.append(
                (
                    int(upto),
                    float(part[(part > edge) & (part < limit)].min()) if crowded else np.inf,
                )
            )
        return found

    counted = np.array(in_blocks(count, len(scores)))
    upto, lowest = counted[..., 0].sum(axis=0), counted[..., 1].min(axis=0)
    values = np.concatenate([edges, lowest[lowest < np.inf], [np.inf]])
    order = values.argsort(kind="stable")
    running = np.concatenate([upto, upto[lowest < np.inf], [len(scores)]])[order]
    return Tally(values[order], np.append(0.0, running))


def _plain(scores: Array, scratch: bool) -> Tally:
    values = scores.astype(np.float64, copy=not scratch)
    sort_in_place(values)
    return Tally(values)


def _with_totals(rows: Rows) -> Ranking:
    """The order is needed for the weights, and the bads are then read from it."""
    values, order, tied = sort_with_order(rows.score.astype(np.float64, copy=False))
    loans, weight, outcome = rows.loans, rows.weight, rows.outcome
    merging = tied or loans is not None
    squares = rows.squares() if merging else None
    # One anchor for all and bads, so that the goods, their difference, are exact too.
    anchors = [0.0 if each is None else anchor_of(each) for each in (loans, weight, squares)]

    def tally(values: Floats, order: Ints) -> Tally:
        if not len(values):
            return EMPTY
        if weight is not None and not merging:
            return Tally(values, cum_weight=running_total_in(order, weight, anchors[1]))
        bounds = run_bounds(values)
        counts, *others = (
            None if amounts is None else running_total_in(order, amounts, anchor)[bounds]
            for amounts, anchor in zip((loans, weight, squares), anchors, strict=True)
        )
        counts = bounds.astype(np.float64) if counts is None else counts
        return Tally(values[bounds[:-1]], counts, *others)

    everyone = tally(values, order)
    if outcome is None:
        return Ranking(everyone, EMPTY)

    def bads_in(block: slice) -> Ints:
        places = outcome.take(order[block]).view(bool).nonzero()[0]
        places += block.start
        return places

    places = np.concatenate(in_blocks(bads_in, len(order)))
    if merging or everyone.cum_weight is None:
        return Ranking(everyone, tally(values[places], order[places]))
    # The totals are exact, so their steps are the weights, and already in order.
    weights = everyone.cum_weight[1:][places]
    weights -= everyone.cum_weight[places]
    return Ranking(everyone, Tally(values[places], cum_weight=running_total(weights)), places)


def _whole_number_span(scores: Array, span: tuple[float, float] | None) -> tuple[int, int] | None:
    """The lowest score and the width of the range, if the scores can be counted in a table."""
    floats = scores.dtype.kind == "f"
    if len(scores) < COUNTING_PAYS or (floats and not float(scores[0]).is_integer()):
        return None

    def whole(block: slice) -> bool:
        return bool((np.rint(scores[block]) == scores[block]).all())

    low, high = span or (float(scores.min()), float(scores.max()))
    if max(-low, high) > 2**52 or high - low >= min(WIDEST_COUNTED_RANGE, len(scores)):
        return None
    return (
        None
        if floats and not all(in_blocks(whole, len(scores)))
        else (int(low), int(high - low) + 1)
    )


def _counted(rows: Rows, low: int, width: int) -> tuple[Tally, Tally]:
    weights = [summable(each) for each in (rows.weight, rows.squares()) if each is not None]
    amounts = [rows.loans, *weights]

    def count(block: slice) -> Array:
        cells = np.subtract(rows.score[block], low, dtype=np.intp, casting="unsafe")
        cells += cells
        if rows.outcome is not None:
            cells += rows.outcome[block]
        return np.array(
            [np.bincount(cells, a if a is None else a[block], 2 * width) for a in amounts]
        )

    first, *others = in_blocks(count, len(rows), size=max(BLOCK, 64 * width))
    totals = sum(others, first)

    def occupied(table: Array) -> Tally:
        present = table[0].nonzero()[0]
        return Tally(present + float(low), *[running_total(line[present]) for line in table])

    return occupied(totals[:, ::2] + totals[:, 1::2]), occupied(totals[:, 1::2])
