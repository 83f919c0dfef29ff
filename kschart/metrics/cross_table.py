"""The bad rate in each pair of two scores' bins."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

import kschart.typing as kt
from kschart.errors import InputError
from kschart.inputs.options import BinRule, bin_rule
from kschart.inputs.pairs import pair_arguments
from kschart.inputs.spelling import WHOLE
from kschart.metrics.bins import Bins
from kschart.metrics.pairs import Joint, joint_counts, parts_of
from kschart.metrics.results import Result, Results, stacked
from kschart.metrics.saved.baseline import Baseline
from kschart.metrics.study import Study, read_study
from kschart.parameters import documented
from kschart.stats.arrays import Array, Direction
from kschart.wording import printed

MOST_BINS = 100
FEWEST_OUTCOMES = 30  # in a cell that is not thin


@dataclass(frozen=True, eq=False, repr=False)
class CrossResult(Result):
    """Two scores against each other. Bins run riskiest first, with codes and missing last.

    Attributes
    ----------
    a, b : Result
        The score of the rows, and that of the columns.
    bins_a, bins_b : list of str
    """

    a: Result
    b: Result
    bins_a: list[str]
    bins_b: list[str]
    _cells: Joint

    @cached_property
    def table(self) -> pd.DataFrame:
        """That of `cross_table`."""
        return self._table(self._cells.sums, self.bins_a, self.bins_b)

    @cached_property
    def with_margins(self) -> pd.DataFrame:
        """The same, with a last bin "(all)" for each score."""
        sums = self._cells.sums
        for axis in (0, 1):
            sums = np.concatenate([sums, sums.sum(axis, keepdims=True)], axis)
        return self._table(sums, [*self.bins_a, WHOLE], [*self.bins_b, WHOLE])

    def _table(self, sums: Array, rows: list[str], columns: list[str]) -> pd.DataFrame:
        whole = self._cells.of(self._cells.sums.sum(0)).everyone.weight.sum()
        figures = self._cells.of(sums.reshape(-1, sums.shape[-1])).columns(whole)
        names = {"bin_a": [name for name in rows for _ in columns], "bin_b": columns * len(rows)}
        return pd.DataFrame(names | figures | {"thin": figures["n_labelled"] < FEWEST_OUTCOMES})

    def __repr__(self) -> str:
        return printed("cross_table", rows=len(self.bins_a), columns=len(self.bins_b))


@documented
def cross_table(
    y_true: kt.ColumnLike,
    score_a: kt.ColumnLike,
    score_b: kt.ColumnLike,
    *,
    bins: kt.BinsLike | None = 5,
    strategy: kt.Strategy = "quantile",
    right: bool = True,
    margins: bool = False,
    by: kt.ColumnLike | None = None,
    baseline: kt.BaselineLike | None = None,
    data: kt.TableLike | None = None,
    sample_weight: kt.ColumnLike | None = None,
    frequency: kt.ColumnLike | None = None,
    amount: kt.ColumnLike | None = None,
    bad_amount: kt.ColumnLike | None = None,
    pos_label: kt.Labels | None = None,
    neg_label: kt.Labels | None = None,
    higher_is: kt.HigherIs | Sequence[Direction] | None = None,
    scale: kt.ScaleLike | None = None,
    special: kt.SpecialLike | None = None,
) -> pd.DataFrame:
    """Counts and bad rates for each pair of two scores' bins, riskiest first.

    Each score has the bins of its own `ks_table`. Codes and missing scores have theirs too, so
    every loan is in a cell.

    Returns
    -------
    DataFrame
        `bin_a bin_b n share n_labelled n_bad bad_rate thin`, led by
        `sample` where there are several. A cell with under 30 outcomes is `thin`.

    Examples
    --------
    >>> kc.cross_table([0, 1, 0, 1], [1, 2, 3, 4], [1, 3, 2, 4], bins=2)["n_bad"].tolist()
    [1, 0, 1, 0]
    """
    results = read_cross_tables(locals()).values()
    return stacked((each, each.with_margins if margins else each.table) for each in results)


def read_cross_tables(arguments: Mapping[str, Any]) -> Results[CrossResult]:
    """From a public function's `locals()`."""
    if (most := bin_rule(arguments).most) > MOST_BINS:
        raise InputError(
            f"bins makes {most:,} bins; the limit in a cross table is {MOST_BINS}. Pass fewer."
        )
    if isinstance(arguments["baseline"], Baseline) and str(arguments["bins"]) == "5":
        arguments = {**arguments, "bins": None}  # it has no rows to cut at the default count
    study = read_study(pair_arguments(arguments, "score_a", "score_b"))
    a, b = study.scores
    return cross_tables(study, a, b)


def cross_tables(study: Study, a: str, b: str, rule: BinRule | None = None) -> Results[CrossResult]:
    """`rule` takes the place of the call's bins."""
    sides = [[p.binned_by(rule) if rule else p for p in parts_of(study, name)] for name in (a, b)]
    profiles = [parts[0].profile for parts in sides]
    bins = {p.name: p.coded_bands for p in profiles}
    joints = joint_counts(study, bins)
    loans = sum(joint.sums[..., 0] for joint in joints)
    shown = [
        _in_order(bins[each.name], each.higher_is, np.sum(loans, axis=1 - at))
        for at, each in enumerate(profiles)
    ]
    rows, columns = ([bins[n].labels[at] for at in own] for n, own in zip(bins, shown, strict=True))
    return Results(
        [
            CrossResult(
                replace(second, key=second.sample if "by" in study.groups else b),
                Result(first),
                Result(second),
                rows,
                columns,
                joint.of(joint.sums[np.ix_(*shown)]),
            )
            for first, second, joint in zip(*sides, joints, strict=True)
        ]
    )


def _in_order(bins: Bins, higher_is: Direction, loans: Array) -> list[int]:
    """Riskiest first, and then those of the other bins that some sample fills."""
    scored = range(bins.n_numeric)[:: -1 if higher_is == "bad" else 1]
    return [*scored, *(at for at in range(bins.n_numeric, bins.n_bins) if loans[at])]
