"""Counts of a big table's value columns, as columns that the in-memory readers take."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import narwhals.stable.v2 as nw
import numpy as np
import pandas as pd

from kschart.inputs.columns import Column, to_column
from kschart.inputs.context import Context, Found
from kschart.inputs.lazy.grid import cell, cells_at, ends, long_form
from kschart.inputs.lazy.table import BigTable, is_numeric
from kschart.stats.arrays import Floats


@dataclass(frozen=True)
class Counted:
    column: Column
    context: Context
    merged: "pd.Series[float]"  # the cell of each score that stands for several, by ascending score

    @property
    def found(self) -> Found:
        return Found(self.column, self.context, self.merged.index.to_numpy(np.float64))


@dataclass(frozen=True)
class Refinement:
    """Count these cells of one column at a finer resolution."""

    column: int
    cells: list[float]
    resolution: float


def count_text(table: BigTable) -> dict[int, Counted]:
    columns = [at for at, dtype in enumerate(table.dtypes) if not is_numeric(dtype)]
    if not columns:
        return {}
    counts = table.count(
        long_form(table.frame, columns, [*table.keys, *table.weights], text=True),
        ["which", "value"],
    )
    found = {}
    for at in columns:
        own = counts.filter(nw.col("which") == at)
        found[at] = Counted(
            table.column(at, to_column("", own["value"])),
            table.context(own),
            pd.Series(dtype=float),
        )
    return found


def count_numbers(
    table: BigTable, resolutions: dict[int, float | None], refinements: Sequence[Refinement] = ()
) -> dict[int, Counted]:
    if not resolutions:
        return {}
    long = long_form(table.frame, list(resolutions), [*table.keys, *table.weights])
    long = long.with_columns(cell=cells_at(resolutions))
    for each in refinements:
        chosen = (nw.col("which") == each.column) & nw.col("cell").is_in(each.cells)
        long = long.with_columns(
            cell=nw.when(chosen).then(cell(each.resolution)).otherwise(nw.col("cell"))
        )
    counts = table.count(long, ["which", "cell"], *ends())
    whole = len(resolutions) == 1
    return {
        at: _counted(table, at, counts if whole else counts.filter(nw.col("which") == at))
        for at in resolutions
    }


def number_column(table: BigTable, at: int, values: Floats) -> Column:
    held = values.astype(np.float32) if table.dtypes[at] == nw.Float32 else values
    return table.column(at, Column("", held))


def _counted(table: BigTable, at: int, counts: Any) -> Counted:
    """A cell has one score in every sample and period, or a bin edge could fall inside it."""
    codes, cells = pd.factorize(
        np.asarray(counts["cell"].to_numpy(), np.float64), use_na_sentinel=False
    )
    low, high = np.full((2, len(cells)), np.nan)
    np.fmin.at(low, codes, np.asarray(counts["low"].to_numpy(), np.float64))
    np.fmax.at(high, codes, np.asarray(counts["high"].to_numpy(), np.float64))
    mixed = low < high
    column = number_column(table, at, np.where(mixed, low / 2 + high / 2, low))
    merged = pd.Series(cells[mixed], column.values[mixed].astype(np.float64)).sort_index()
    return Counted(replace(column, values=column.values[codes]), table.context(counts), merged)
