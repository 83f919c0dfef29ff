"""Counts of a big table's value columns, as columns that the in-memory readers take."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import narwhals.stable.v2 as nw
import numpy as np
import pandas as pd

from kschart.inputs.context import Found
from kschart.inputs.lazy.grid import EXACT, Refinement, long_form, with_cells
from kschart.inputs.lazy.table import BigTable
from kschart.stats.arrays import Floats
from kschart.stats.merged import Merged

MOST_COLUMNS_A_SCAN = 500  # the time to plan a query grows with their square
COUNTS_A_SCAN = 20_000_000  # as far as they can be foreseen


@dataclass(frozen=True)
class Counted:
    found: Found
    cells: Floats  # what the engine calls each merged cell
    fewest_values: int  # how many distinct values the column has at the least


def in_batches(table: BigTable, columns: Sequence[int], cells: int) -> list[list[int]]:
    """The columns that share each scan, if each has about so many cells."""
    counts = min(table.n_rows, table.combinations * cells)
    size = int(np.clip(COUNTS_A_SCAN // counts, 1, MOST_COLUMNS_A_SCAN))
    return [list(columns[start : start + size]) for start in range(0, len(columns), size)]


def count_text(table: BigTable, columns: Sequence[int]) -> dict[int, Found]:
    long = long_form(table.frame(columns), columns, table.companions, text=True)
    return {
        at: Found(table.column(at, own["value"]), table.context(own))
        for at, own in _by_column(table.count(long, ["which", "value"]), columns)
    }


def count_numbers(
    table: BigTable, widths: Mapping[int, float], refinements: Sequence[Refinement] = ()
) -> dict[int, Counted]:
    columns = list(widths)
    long = long_form(table.frame(columns), columns, table.companions)
    if set(widths.values()) == {EXACT}:
        counts = table.count(long, ["which", "value"])
        counts = counts.with_columns(cell="value", low="value", high="value")
    else:
        ends = nw.col("value").min().alias("low"), nw.col("value").max().alias("high")
        counts = table.count(with_cells(long, widths, refinements), ["which", "cell"], *ends)
    return {at: _counted(table, at, own) for at, own in _by_column(counts, columns)}


def count_side_by_side(table: BigTable, columns: Sequence[int]) -> list[Found]:
    counts = table.count(table.frame(columns), [f"v{at}" for at in columns])
    context = table.context(counts)
    return [Found(table.column(at, counts[f"v{at}"]), context) for at in columns]


def _by_column(counts: Any, columns: Sequence[int]) -> Iterator[tuple[int, Any]]:
    if len(columns) == 1:
        yield columns[0], counts
        return
    which = counts["which"].to_numpy().astype(np.int16)
    order = which.argsort(kind="stable")
    counts, which = counts[order], which[order]
    for at in columns:
        yield at, counts[int(which.searchsorted(at)) : int(which.searchsorted(at, "right"))]


def _counted(table: BigTable, at: int, counts: Any) -> Counted:
    """A cell has one value in every sample and period, or a bin edge could fall inside it."""
    cell, lows, highs = (
        np.asarray(counts[name].to_numpy(), np.float64) for name in ("cell", "low", "high")
    )
    codes, cells = pd.factorize(cell, use_na_sentinel=False)
    low, high = np.full((2, len(cells)), np.nan)
    np.fmin.at(low, codes, lows)
    np.fmax.at(high, codes, highs)
    mixed = np.flatnonzero(low < high)
    mixed = mixed[low[mixed].argsort()]
    middle = low.copy()
    middle[mixed] += (high[mixed] - low[mixed]) / 2
    column = table.column(at, middle)
    ends = (table.column(at, each[mixed]).values.astype(np.float64) for each in (low, high))
    merged = Merged(column.values[mixed].astype(np.float64), *ends)
    found = Found(replace(column, values=column.values[codes]), table.context(counts), merged)
    return Counted(found, cells[mixed], int(np.count_nonzero(~np.isnan(low))) + len(mixed))
