"""The PSI of each feature, by period or by sample."""

from collections.abc import Mapping, Sequence
from typing import Any

import pandas as pd

import kschart.typing as kt
from kschart.errors import InputError
from kschart.metrics.baseline import Profile
from kschart.metrics.grouping import Grouping
from kschart.metrics.saved.baseline import Baseline
from kschart.metrics.shifts import period_counts, psi_columns, shifts_of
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
    right: bool = True,
    floor: float | None = None,
    baseline: kt.BaselineLike | None = None,
    freq: kt.Freq | None = None,
    data: kt.TableLike | None = None,
    sample_weight: kt.ColumnLike | None = None,
    frequency: kt.ColumnLike | None = None,
    loan_id: kt.ColumnLike | None = None,
    special: kt.SpecialLike | None = None,
    progress: bool = True,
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
    return csi_of(read_csi_study(locals()), progress=progress)


def read_csi_study(arguments: Mapping[str, Any]) -> Study:
    given = sum(arguments[role] is not None for role in ("period", "by"))
    if given == 2 or not (given or isinstance(arguments["baseline"], Baseline)):
        raise InputError("csi compares periods or samples. Pass period= or by=, and not both.")
    return read_study(arguments, score_argument="features")


def csi_of(study: Study, *, progress: bool = False) -> pd.DataFrame:
    role = "period" if "period" in study.groups else "by"
    return csi_tables(study, [role], progress=progress)[role].drop(columns="p_value")


def csi_tables(
    study: Study, roles: Sequence[str], *, progress: bool = False
) -> dict[str, pd.DataFrame]:
    """A table for each of "by" and "period", from one pass over the features."""
    study.check_compared()
    rows = study.each_feature(
        lambda grouping, profile: [_rows(study, grouping, profile, role) for role in roles],
        roles[:1],
        progress,
    )
    tables = [pd.concat(parts, ignore_index=True) for parts in zip(*rows, strict=True)]
    for table in tables:
        table.attrs["weighted"] = "weight" in study.table.context.weights
        table.attrs["baseline_sample"] = study.reference.sample
    return dict(zip(roles, tables, strict=True))


def _rows(study: Study, grouping: Grouping, profile: Profile, role: str) -> pd.DataFrame:
    cells, reference = grouping.by(role), study.reference
    if role == "period":
        counts = period_counts(profile.bins, cells, grouping.outside(reference, role))
        shifts = counts.shifts(profile.bins, profile.counts, own_tested=reference.role == role)
        names, own = {"period": period_column(study.groups[role])}, counts.in_baseline
    else:
        shifts, names = shifts_of(profile, cells), {"sample": study.sample_names}
        own = [at in reference.positions for at in range(len(cells))]
    counted = {"in_baseline": own, "n": [each.loans for each in cells]}
    chances = {"p_value": [each.p_value if each else 1.0 for each in shifts]}
    return pd.DataFrame(
        {"feature": profile.name, **names, **psi_columns(shifts), **counted, **chances}
    )


def worst_first(table: pd.DataFrame) -> list[str]:
    """The features by their highest flagged PSI, then by their highest of all."""
    peaks = table.assign(flagged=table["psi"].where(table["flagged"], 0)).groupby(
        "feature", sort=False
    )
    return list(
        peaks[["flagged", "psi"]].max().sort_values(["flagged", "psi"], ascending=False).index
    )
