"""Rank correlations between features."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

import kschart.typing as kt
from kschart.errors import InputError
from kschart.inputs.options import MOST_CORRELATED
from kschart.inputs.variable import Variable
from kschart.metrics.study import Study, read_study
from kschart.parameters import documented
from kschart.stats.arrays import Array
from kschart.stats.spearman import spearman


@documented
def correlation(
    features: kt.ColumnsLike,
    *,
    data: kt.TableLike | None = None,
    sample_weight: kt.ColumnLike | None = None,
    frequency: kt.ColumnLike | None = None,
    special: kt.SpecialLike | None = None,
) -> pd.DataFrame:
    """Spearman's rank correlation of each pair of features, over the rows that have both.

    Codes, and text among numbers, count as missing. A feature of two categories is a flag for
    the second. With more categories, or one value alone, its row and column are NaN.

    Returns
    -------
    DataFrame
        The matrix. `attrs["n"]` counts the loans.

    Examples
    --------
    >>> float(kc.correlation({"a": [1, 2, 3], "b": [9, 4, 1]}).loc["a", "b"])
    -1.0
    """
    return correlation_of(read_side_by_side(locals()))


def read_side_by_side(arguments: Mapping[str, Any]) -> Study:
    more: dict[str, Any] = {
        "score_argument": "features",
        "marks_ids": True,
        "features_paired": True,
    }
    return read_study(arguments, **more)


def correlation_of(study: Study, names: list[str] | None = None) -> pd.DataFrame:
    table = study.table
    names, context = names or list(table.features), table.context
    if len(names) > MOST_CORRELATED:
        raise InputError(
            f"features has {len(names):,} columns; the limit for correlations is "
            f"{MOST_CORRELATED:,}. Pass the strongest, as feature_summary() ranks them."
        )
    weights = context.weights.get("weight", context.weights.get("loans"))
    columns = [_ordered(table.features[name]) for name in names]
    matrix = pd.DataFrame(spearman(columns, weights), names, names).rename_axis("feature")
    loans = context.weights.get("loans")
    matrix.attrs["n"] = len(columns[0]) if loans is None else int(loans.sum())
    matrix.attrs["weighted"] = "weight" in context.weights
    return matrix


def related_order(matrix: pd.DataFrame) -> list[str]:
    """The features that have correlations, with the related ones together."""
    from scipy.cluster.hierarchy import leaves_list, linkage

    names = matrix.index[matrix.notna().any()]
    if len(names) < 3:
        return list(names)
    apart = 1 - np.abs(matrix.loc[names, names].fillna(0).to_numpy()).clip(0, 1)
    tree = linkage(apart[np.triu_indices(len(names), 1)], "average", optimal_ordering=True)
    return list(names[leaves_list(tree)])


def pairs_of(matrix: pd.DataFrame) -> pd.DataFrame:
    """`feature other_feature correlation`, strongest first."""
    rows, columns = np.triu_indices(len(matrix), 1)
    names = {"feature": matrix.index[rows], "other_feature": matrix.index[columns]}
    pairs = pd.DataFrame(names | {"correlation": matrix.to_numpy()[rows, columns]}).dropna()
    return pairs.sort_values(
        "correlation", key=lambda r: -r.abs(), kind="stable", ignore_index=True
    )


def _ordered(feature: Variable) -> Array:
    values, categories = feature.values, feature.categories
    words = [at for at in range(len(feature.category_names)) if at not in feature.codes]
    if categories is not None and len(words) == 2 and np.isnan(values).all():
        return np.select([categories.codes == at for at in words], [0.0, 1.0], np.nan)
    unordered = feature.scale.nominal and feature.scale.levels > 2
    return np.full(len(values), np.nan) if unordered else values
