"""The PSI of each feature, by period or by sample."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from kschart.errors import InputError
from kschart.inputs.features import Feature, read_features
from kschart.inputs.groups import NO_SAMPLE
from kschart.inputs.options import BinsLike
from kschart.inputs.periods import baseline_periods
from kschart.inputs.request import Request
from kschart.metrics.reference import PSIRule, Reference, psi_columns, psi_rule
from kschart.metrics.spreads import pooled_spread, spreads_of
from kschart.metrics.trend import period_column
from kschart.parameters import documented


@documented
def csi(
    features: Any,
    period: Any = None,
    *,
    by: Any = None,
    bins: BinsLike = 10,
    strategy: str = "quantile",
    floor: float | None = None,
    baseline: Any = None,
    freq: str | None = None,
    data: Any = None,
    sample_weight: Any = None,
    frequency: Any = None,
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
    rule = psi_rule(bins, strategy, floor)
    if (period is None) == (by is None):
        raise InputError("csi compares periods or samples. Pass period= or by=, and not both.")
    request = Request(
        None,
        features,
        data,
        sample_weight,
        frequency,
        by=by,
        period=period,
        freq=freq,
        score_argument="features",
    )
    return csi_of(read_features(request, text_codes=True), rule, baseline, over_time=by is None)


def csi_of(
    features: Sequence[Feature], rule: PSIRule, baseline: Any, *, over_time: bool
) -> pd.DataFrame:
    tables = []
    for feature in features:
        groups = feature.context.period if over_time else feature.context.by
        assert groups is not None
        spreads = spreads_of(feature, groups)
        loans = [spread.loans for spread in spreads]
        if over_time:
            occupied = [at for at, key in enumerate(groups.keys) if loans[at] and key is not None]
            first = baseline_periods(groups, occupied, baseline)
            names = {"period": period_column(groups)}
        else:
            first = [0 if baseline is None else groups.position("baseline", baseline)]
            names = {"sample": [NO_SAMPLE if key is None else key for key in groups.keys]}
        reference = Reference(pooled_spread([spreads[at] for at in first]), rule, feature.scale)
        results = [
            reference.measure(each) if n else None for each, n in zip(spreads, loans, strict=True)
        ]
        columns = {
            "feature": feature.name,
            **names,
            **psi_columns(results),
            "in_baseline": np.isin(np.arange(len(spreads)), first),
            "n": loans,
        }
        tables.append(pd.DataFrame(columns))
    table = pd.concat(tables, ignore_index=True)
    table.attrs["weighted"] = features[0].context.weight is not None
    return table


def worst_first(table: pd.DataFrame) -> list[str]:
    """The features by their highest flagged PSI, then by their highest of all."""
    peaks = table.assign(flagged=table["psi"].where(table["flagged"], 0)).groupby(
        "feature", sort=False
    )
    return list(
        peaks[["flagged", "psi"]].max().sort_values(["flagged", "psi"], ascending=False).index
    )
