"""The cells in which an engine counts a numeric column: its values, less their last bits."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import narwhals.stable.v2 as nw
import numpy as np

EXACT = 1.0  # a cell's width is the number of neighbouring floats in it: a power of two
FLOATS_A_DOUBLING = 2.0**52
_ROUNDABLE = 2.0**960  # beyond this, rounding would overflow


@dataclass(frozen=True)
class Refinement:
    """Split each of these cells, given as `cell_key`s, into so many parts."""

    keys: list[float]
    parts: float


def long_form(
    frame: Any, columns: Sequence[int], kept: Sequence[str], *, text: bool = False
) -> Any:
    """The value columns one under another, as `which` and `value`, so that one scan serves all."""
    if len(columns) == 1:
        return frame.select(*kept, which=nw.lit(columns[0]), value=nw.col(f"v{columns[0]}"))
    # Some engines drop nulls when they unpivot, and DuckDB 1 takes a NaN literal for a null.
    gap = nw.lit("") if text else nw.lit("NaN").cast(nw.Float64)
    filled = {str(at): nw.coalesce(f"v{at}", gap) for at in columns}
    long = frame.select(*kept, **filled).unpivot(
        list(filled), index=list(kept), variable_name="which"
    )
    return long.with_columns(nw.col("which").cast(nw.Int32))


def with_cells(long: Any, widths: Mapping[int, float], refinements: Sequence[Refinement]) -> Any:
    """Add `cell`, which never falls as `value` rises, so that each cell is one range of values."""
    long = long.with_columns(width=_width_of_each(widths))
    long = long.with_columns(cell=_rounded(nw.col("width")))
    for each in refinements:
        chosen = cell_key(nw.col("which").cast(nw.Float64), nw.col("cell")).is_in(each.keys)
        finer = (nw.col("width") / each.parts).clip(EXACT)
        long = long.with_columns(width=nw.when(chosen).then(finer).otherwise("width"))
        long = long.with_columns(cell=_rounded(nw.col("width")))
    return long


def cell_key(column: Any, cell: Any) -> Any:
    """One number for a column's cell, so that one list serves any number of columns.

    A chance match only splits a cell that had no need of it.
    """
    return cell * (column + np.pi)


def power_of_two(at_least: float) -> float:
    return float(2 ** np.ceil(np.log2(at_least)))


def _width_of_each(widths: Mapping[int, float]) -> nw.Expr:
    sharing: dict[float, list[int]] = {}
    for column, width in widths.items():
        sharing.setdefault(width, []).append(column)
    commonest, *others = sorted(sharing, key=lambda width: -len(sharing[width]))
    chosen = nw.lit(commonest, nw.Float64)
    for width in others:
        chosen = nw.when(nw.col("which").is_in(sharing[width])).then(width).otherwise(chosen)
    return chosen


def _rounded(width: nw.Expr) -> nw.Expr:
    """Veltkamp's splitting: a float to fewer bits, in arithmetic that every engine does alike."""
    value = nw.col("value")
    scaled = value * (width + 1.0)
    roundable = (value.abs() < _ROUNDABLE) & (width > EXACT)
    return nw.when(roundable).then(scaled - (scaled - value)).otherwise(value)
