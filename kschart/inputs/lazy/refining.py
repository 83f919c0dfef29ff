"""Count again, more finely, the cells that hold too much to be taken as one value."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np
import pandas as pd

from kschart.errors import InputError
from kschart.inputs.breaks import breaks_of
from kschart.inputs.context import Context, Found, argument_of
from kschart.inputs.declarations import Declaration
from kschart.inputs.lazy.counting import Counted, count_numbers
from kschart.inputs.lazy.grid import EXACT, FLOATS_A_DOUBLING, Refinement, cell_key, power_of_two
from kschart.inputs.lazy.table import BigTable
from kschart.inputs.variables import read_variable
from kschart.stats.arrays import Array, Floats
from kschart.stats.grouping_error import too_coarse
from kschart.stats.splitting import split

MOST_RECOUNTS = 12
MOST_REFINED = 10_000  # cells in one recount, each a literal in the query
MOST_NEW_CELLS = 1_000_000
FEW_LOANS = 20  # a cell this small is no crowd, however small its sample


@dataclass(frozen=True)
class Precision:
    """What is promised of a column."""

    exact_rows: int  # in a table of so many rows, no values are merged
    exact_values: int  # nor in a column of so many distinct ones
    heaviest: float  # the share of a sample or period that a merged cell may hold
    tolerance: float | None = None  # on KS and AUC


def count_finely(table: BigTable, columns: Sequence[int], promise: Precision) -> dict[int, Found]:
    """Columns in the same scans, recounted until each keeps the promise and spans no break."""
    counted, widths = _count_evenly(table, columns, promise)
    refinements: list[Refinement] = []
    while True:
        excess = {at: _excess(table, at, counted[at].found, promise) for at in widths}
        widths = {at: width for at, width in widths.items() if excess[at].any()}
        if not widths:
            return {at: each.found for at, each in counted.items()}
        if len(refinements) == MOST_RECOUNTS:
            raise InputError(
                f"{counted[min(widths)].found.column} has too many near values to count as finely "
                "as the result needs. Round it in the table, or pass fewer groups or edges."
            )
        refinements.append(_refinement({at: (counted[at], excess[at]) for at in widths}))
        counted |= count_numbers(table, widths, refinements)


def _count_evenly(
    table: BigTable, columns: Sequence[int], promise: Precision
) -> tuple[dict[int, Counted], dict[int, float]]:
    """In cells of one width a column, which merge values only where it has too many.

    Counting distinct values outright would take memory for all of them. The cells bound their
    number instead, and are made finer until that settles the matter.
    """
    first = FLOATS_A_DOUBLING / power_of_two(promise.exact_values / 8)
    widths = dict.fromkeys(columns, first if table.n_rows > promise.exact_rows else EXACT)
    counted: dict[int, Counted] = {}
    haste = 1  # values that differ by rounding noise alone would otherwise take dozens of scans
    while columns:
        counted |= count_numbers(table, {at: widths[at] for at in columns})
        columns = [
            at
            for at in columns
            if len(counted[at].cells) and counted[at].fewest_values <= promise.exact_values
        ]
        for at in columns:
            parts = power_of_two(max(promise.exact_values / len(counted[at].cells), 2))
            widths[at] = max(widths[at] / parts / haste, EXACT)
        haste *= 8
    return counted, widths


def _excess(table: BigTable, at: int, found: Found, promise: Precision) -> Floats:
    """By merged cell, how many times too coarse it is; 0 where it will do."""
    merged, excess = found.merged, np.zeros(len(found.merged))
    if len(merged):
        for cells, times in _faults(found, promise):
            np.maximum.at(excess, cells, times)
        cells, spanned = merged.holding(breaks_of(table.request, table.variables[at][1]))
        excess[cells[spanned]] = np.inf
    return excess


def _faults(found: Found, promise: Precision) -> Iterator[tuple[Array, Floats]]:
    context, ways = found.context, _groupings(found.context)
    loans = context.weights["loans"]
    weight = context.weights.get("weight", loans)
    codes, count = ways[-1]
    times = weight / np.bincount(codes, weight, count)[codes] / promise.heaviest
    heavy = (times > 1) & (loans > FEW_LOANS)
    cells, mixed = found.merged.holding(found.column.values[heavy].astype(np.float64))
    yield cells[mixed], times[heavy][mixed]
    if promise.tolerance is not None and context.outcomes:
        (score,) = read_variable(found, declared=Declaration(codes=()))
        for outcome, (codes, count) in product(context.outcomes, ways):
            for sample in split(
                context.under(outcome).rows(score.values, score.span), codes, count
            ):
                yield too_coarse(sample.ranking, found.merged, promise.tolerance)


def _refinement(faulty: dict[int, tuple[Counted, Floats]]) -> Refinement:
    keys = np.concatenate([cell_key(at, each.cells) for at, (each, _) in faulty.items()])
    excess = np.concatenate([times for _, times in faulty.values()])
    loans = np.concatenate([_loans_by_cell(each.found) for each, _ in faulty.values()])
    worst = np.argsort(-excess)[: min(np.count_nonzero(excess), MOST_REFINED)]
    if loans[worst].sum() <= MOST_NEW_CELLS:
        return Refinement(keys[worst].tolist(), FLOATS_A_DOUBLING)  # value by value
    # A block of equal scores does not split; only many parts free it of its neighbours.
    parts = np.clip(4 * excess.max() ** 2, 8, MOST_NEW_CELLS / len(worst))
    return Refinement(keys[worst].tolist(), power_of_two(parts))


def _loans_by_cell(found: Found) -> Floats:
    cells, mixed = found.merged.holding(found.column.values.astype(np.float64))
    loans = found.context.weights["loans"]
    return np.bincount(cells[mixed], loans[mixed], len(found.merged)).astype(np.float64)


def _groupings(context: Context) -> list[tuple[Array, int]]:
    """Each way in which the rows may be split, as codes and their number; the finest is last."""
    groups = context.groups
    by = tuple(role for role in groups if argument_of(role) == "by")
    period = ("period",) if "period" in groups else ()
    ways = []
    for roles in dict.fromkeys([(), by[:1], period, by[:1] + period, by, by + period]):
        codes, count = np.zeros(len(context.weights["loans"]), np.intp), 1
        for each in map(groups.__getitem__, roles):
            codes, found = pd.factorize(codes * len(each.keys) + each.codes)
            count = len(found)
        ways.append((codes, count))
    return ways
