"""The PSI of each feature, by period or by sample."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

import kschart.typing as kt
from kschart.errors import InputError
from kschart.metrics.shifts import psi_columns, shifts_of
from kschart.metrics.study import Study, read_study
from kschart.metrics.trend import period_column
from kschart.parameters import documented


@documented
def csi(
    features: kt.ColumnsLike,
    period: kt.ColumnLike | None = None,
    *,
    by: kt.ColumnLike | None = None,
    bins: kt.BinsLike | None = None,
    strategy: kt.Strategy = "quantile",
    floor: float | None = None,
    baseline: kt.BaselineLike | None = None,
    freq: kt.Freq | None = None,
    data: kt.TableLike | None = None,
    sample_weight: kt.ColumnLike | None = None,
    frequency: kt.ColumnLike | None = None,
) -> pd.DataFrame:
    """The characteristic stability index: each feature's PSI, by `period` or `by` sample.

    Text among a feature's numbers, such as "Missing", has a bin of its own.

    Returns
    -------
    DataFrame
        `feature period` (or `sample`) `psi psi_critical flagged empty_bins in_baseline n`.

    Examples
    --------
    >>> book = kc.datasets.make_portfolio()
    >>> table = kc.csi(["income", "channel"], "month", data=book)
    >>> table.loc[table["flagged"], "feature"].unique().tolist()
    ['channel']
    """
    return csi_of(read_csi_study(locals()))


def read_csi_study(arguments: Mapping[str, Any]) -> Study:
    if (arguments["period"] is None) == (arguments["by"] is None):
        raise InputError("csi compares periods or samples. Pass period= or by=, and not both.")
    return read_study(arguments, score_argument="features")


def csi_of(study: Study) -> pd.DataFrame:
    role = study.reference.role or "by"
    groups, tables = study.groups[role], []
    names = {"period": period_column(groups)} if role == "period" else {"sample": groups.labels}
    for grouping, profile in study.features():
        cells = grouping.by(role)
        columns = {
            "feature": profile.name,
            **names,
            **psi_columns(shifts_of(profile, cells)),
            "in_baseline": np.isin(np.arange(len(cells)), study.reference.positions),
            "n": [each.loans for each in cells],
        }
        tables.append(pd.DataFrame(columns))
    table = pd.concat(tables, ignore_index=True)
    table.attrs["weighted"] = "weight" in study.table.context.weights
    return table


def worst_first(table: pd.DataFrame) -> list[str]:
    """The features by their highest flagged PSI, then by their highest of all."""
    peaks = table.assign(flagged=table["psi"].where(table["flagged"], 0)).groupby(
        "feature", sort=False
    )
    return list(
        peaks[["flagged", "psi"]].max().sort_values(["flagged", "psi"], ascending=False).index
    )
