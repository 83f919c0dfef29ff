"""Count again, more finely, the cells that hold too much to be taken as one score."""

from collections.abc import Callable

import numpy as np
import pandas as pd

from kschart.inputs.context import Context
from kschart.inputs.lazy.counting import Counted, Refinement, count_numbers
from kschart.inputs.lazy.grid import FINEST, power_of_two
from kschart.inputs.lazy.table import BigTable
from kschart.stats.arrays import Array

MOST_RECOUNTS = 8
MOST_REFINED = 2_000  # cells in one recount, each a literal in the query
MOST_NEW_CELLS = 500_000
FEW_LOANS = 20  # a cell this small is no crowd, however small its sample

Faults = Callable[[Counted], list["pd.Series[float]"]]


def count_finely(
    table: BigTable,
    resolutions: dict[int, float | None],
    heaviest: float,
    faults: Faults = lambda _: [],
) -> dict[int, Counted]:
    """No merged cell holds more than `heaviest` of a sample or period, or has `faults`."""
    found: dict[int, Counted] = {}
    refinements: list[Refinement] = []
    finest = {at: each for at, each in resolutions.items() if each is not None}
    for _ in range(MOST_RECOUNTS + 1):
        counted, again = count_numbers(table, resolutions, refinements), {}
        found |= counted
        for at, each in counted.items():
            excesses = [*_crowded(each, heaviest), *faults(each)] if len(each.merged) else []
            if excesses and finest[at] < FINEST:
                worst = pd.concat(excesses).groupby(level=0).max().nlargest(MOST_REFINED)
                # A block of equal scores does not split; only many parts free it of its neighbours.
                parts = np.clip(4 * worst.iloc[0] ** 2, 8, MOST_NEW_CELLS / len(worst))
                finest[at] = min(finest[at] * power_of_two(parts), FINEST)
                refinements.append(Refinement(at, worst.index.tolist(), finest[at]))
                again[at] = resolutions[at]
        resolutions = again
    return found


def groupings(context: Context) -> list[tuple[Array, int]]:
    """Each way in which the rows may be split, as codes and their number."""
    ways = [
        (each.codes.astype(np.intp), len(each.keys))
        for role, each in context.groups.items()
        if role in ("by", "period")
    ]
    if len(ways) == 2:
        (by, samples), (period, periods) = ways
        ways.append((by * periods + period, samples * periods))
    return [*ways, (np.zeros(len(context.weights["loans"]), np.intp), 1)]


def _crowded(counted: Counted, heaviest: float) -> list["pd.Series[float]"]:
    """By cell, how many times too heavy it is."""
    context, merged = counted.context, counted.merged
    loans = context.weights["loans"]
    weight = context.weights.get("weight", loans)
    codes, count = groupings(context)[-2:][0]  # the finest split
    excess = weight / np.bincount(codes, weight, count)[codes] / heaviest
    heavy = (excess > 1) & (loans > FEW_LOANS)
    cells = merged.reindex(counted.column.values[heavy].astype(np.float64)).to_numpy()
    mixed = ~np.isnan(cells)
    return [pd.Series(excess[heavy][mixed], cells[mixed])] if mixed.any() else []
