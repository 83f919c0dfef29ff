"""Two scores of a big table together, however many distinct values they have."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import compress

import narwhals.stable.v2 as nw
import numpy as np

from kschart.inputs.breaks import breaks_of
from kschart.inputs.context import Found
from kschart.inputs.declarations import declared_feature
from kschart.inputs.lazy.schema import is_numeric
from kschart.inputs.lazy.table import BigTable
from kschart.inputs.variables import read_variable
from kschart.stats.arrays import Floats

_LARGEST = np.finfo(np.float64).max


def count_pairs(table: BigTable, edges: Mapping[str, Floats]) -> list[Found]:
    """Side by side, in cells that span no edge and no code. A cell's lowest value stands for it."""
    columns, cells = range(len(table.variables)), {}
    for at, (_, name) in enumerate(table.variables):
        cells[f"c{at}"] = nw.col(f"v{at}")
        if is_numeric(table.dtypes[at]) and table.dtypes[at] != nw.Duration:
            breaks = np.union1d(edges[name], _codes(table, at)).clip(-_LARGEST, _LARGEST)
            ends = np.union1d(breaks, np.nextafter(breaks, -_LARGEST))
            value = nw.col(f"v{at}").fill_nan(None)
            cells[f"c{at}"] = nw.when(~value.is_null()).then(_cell_of(nw.col(f"v{at}"), ends))
    lowest = (nw.col(f"v{at}").min() for at in columns)
    counts = table.count(table.frame(columns).with_columns(**cells), list(cells), *lowest)
    context = table.context(counts)
    return [Found(table.column(at, counts[f"v{at}"]), context) for at in columns]


def keep_shared(table: BigTable) -> None:
    """From now on, a loan that lacks either score has neither."""
    table.blank_where(_unscored(table, 0) | _unscored(table, 1))


def _unscored(table: BigTable, at: int) -> nw.Expr:
    value = table.value(at)
    if is_numeric(table.dtypes[at]):
        value, others = value.fill_nan(None), _codes(table, at).tolist()
    else:
        counts = table.count(table.frame([at]), [f"v{at}"])
        found = Found(table.column(at, counts[f"v{at}"]), table.context(counts))
        (score,) = read_variable(
            found, declared=declared_feature(table.request, found.column.name or "")
        )
        unscored = np.isnan(score.values)
        if score.categories is not None:  # words that are no codes are grades
            unscored &= np.isin(score.categories.codes, [*score.codes, len(score.category_names)])
        others = [
            each for each in {*compress(counts[f"v{at}"].to_list(), unscored)} if each is not None
        ]
    return value.is_null() | value.is_in(others) if others else value.is_null()


def _codes(table: BigTable, at: int) -> Floats:
    return breaks_of(replace(table.request, breaks=table.request.special), table.variables[at][1])


def _cell_of(value: nw.Expr, ends: Floats, first: int = 0) -> nw.Expr:
    """How many of the ends lie below the value, by halving."""
    if not len(ends):
        return nw.lit(first)
    half = len(ends) // 2
    above = _cell_of(value, ends[half + 1 :], first + half + 1)
    below = _cell_of(value, ends[:half], first)
    return nw.when(value <= float(ends[half])).then(below).otherwise(above)
