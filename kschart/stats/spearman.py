"""Spearman's correlation, with each pair ranked on the rows that both have."""

from collections.abc import Sequence
from itertools import combinations_with_replacement

import numpy as np

from kschart.stats.arrays import Array, Floats, ratio
from kschart.stats.parallel import map_in_threads
from kschart.stats.sorting import sort_with_order


def spearman(columns: Sequence[Array], weights: Floats | None) -> Floats:
    """Columns that are missing in the same rows are ranked together, and multiplied at once."""
    rows = len(columns[0])
    places = map_in_threads(_places, columns, rows * len(columns))
    alike: dict[bytes, list[int]] = {}
    for at, own in enumerate(places):
        alike.setdefault(np.packbits(own > 0).tobytes(), []).append(at)
    found = np.full((len(columns), len(columns)), np.nan)

    def correlate(pair: tuple[list[int], list[int]]) -> None:
        first, second = pair
        both = np.flatnonzero((places[first[0]] > 0) & (places[second[0]] > 0))
        weight = None if weights is None else weights[both]
        left = _standard_ranks([places[at] for at in first], both, weight)
        right = (
            left
            if first is second
            else _standard_ranks([places[at] for at in second], both, weight)
        )
        block = (left @ right.T).round(12).clip(-1, 1) if len(both) else np.nan
        found[np.ix_(first, second)] = block
        found[np.ix_(second, first)] = np.transpose(block)

    pairs = list(combinations_with_replacement(alike.values(), 2))
    map_in_threads(correlate, pairs, rows * len(pairs))
    return found


def _places(values: Array) -> Array:
    """Each row's place among the distinct values, from 1; 0 where it has none."""
    known = np.flatnonzero(~np.isnan(values))
    places = np.zeros(len(values), np.uint32)
    if len(known):
        ordered, order, _ = sort_with_order(values[known].astype(np.float64))
        places[known[order]] = np.append(True, ordered[1:] != ordered[:-1]).cumsum()
    return places


def _standard_ranks(columns: Sequence[Array], rows: Array, weight: Floats | None) -> Floats:
    """Mid-ranks among `rows`, scaled so that the product of two columns is their correlation."""
    found = np.empty((len(columns), len(rows)))
    for line, column in zip(found, columns, strict=True):
        places = column.take(rows).astype(np.intp)
        held = np.bincount(places, weight).astype(np.float64)
        ranks = held.cumsum() - held / 2 - held.sum() / 2
        spread = np.sqrt((held * ranks**2).sum()) * (np.count_nonzero(held) > 1)
        ratio(ranks, spread).take(places, out=line, mode="wrap")
    return found if weight is None else found * np.sqrt(weight)
