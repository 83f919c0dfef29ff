"""How finely to count each numeric column: value by value, or in cells of near values."""

from collections.abc import Mapping, Sequence
from typing import Any

import narwhals.stable.v2 as nw
import numpy as np
import pandas as pd

ROWS_COUNTED_EXACTLY = 20  # times the limit on distinct values
FINEST = 2.0**42  # cells per unit of log; beyond this a cell's number is no longer exact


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
    value = nw.col("value") if text else nw.col("value").fill_nan(None)
    return long.with_columns(nw.col("which").cast(nw.Int32), value)


def cell(resolution: float) -> nw.Expr:
    """Cells of equal width in log|value|, which suits skewed probabilities and points alike.

    With resolutions that are powers of two, finer cells nest in coarser ones.
    """
    value = nw.col("value")
    sign = (value > 0).cast(nw.Float64) - (value < 0).cast(nw.Float64)
    steps = (value.abs().clip(1e-300, 1e300).log() * resolution).floor().cast(nw.Float64)
    return sign * (steps / resolution + 800.0)


def cells_at(resolutions: Mapping[int, float | None]) -> nw.Expr:
    """Each column's cell; a resolution of `None` keeps the value itself."""
    sharing: dict[float | None, list[int]] = {}
    for column, resolution in resolutions.items():
        sharing.setdefault(resolution, []).append(column)
    first, *others = (
        (columns, nw.col("value") if each is None else cell(each))
        for each, columns in sharing.items()
    )
    chosen = first[1]
    for columns, expression in others:
        chosen = nw.when(nw.col("which").is_in(columns)).then(expression).otherwise(chosen)
    return chosen


def ends() -> list[nw.Expr]:
    return [nw.col("value").min().alias("low"), nw.col("value").max().alias("high")]


def survey(frame: Any, columns: Sequence[int], limit: int) -> dict[int, float | None]:
    """A resolution for each column: `None` (exact) wherever it has at most `limit` distinct values.

    Counting distinct values outright would take memory for all of them. The cells bound their
    number from both sides instead, and are made finer until the bounds settle the matter.
    """
    settled: dict[int, float | None] = {}
    trying: dict[int, float] = dict.fromkeys(columns, power_of_two(limit / 8))
    while trying:
        long = long_form(frame, list(trying), []).with_columns(cell=cells_at(trying))
        found = long.group_by("which", "cell").agg(nw.len().alias("rows"), *ends()).collect()
        cells = pd.DataFrame(
            {name: found[name].to_numpy() for name in ("which", "rows", "low", "high")}
        )
        for column, resolution in list(trying.items()):
            own = cells[cells["which"] == column]
            mixed = own["low"] < own["high"]
            at_most, at_least = own["rows"].where(mixed, 1).sum(), own["low"].count() + mixed.sum()
            if at_most <= ROWS_COUNTED_EXACTLY * limit or resolution >= FINEST:
                settled[column] = None
            elif at_least > limit:
                settled[column] = resolution
            else:
                trying[column] = min(
                    resolution * power_of_two(max(limit / mixed.sum() * 0.7, 2)), FINEST
                )
                continue
            del trying[column]
    return settled


def power_of_two(at_least: float) -> float:
    return float(2 ** np.ceil(np.log2(at_least)))
