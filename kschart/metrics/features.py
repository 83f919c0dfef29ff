"""The tables of a model's variables: a summary of each, and the bins of each."""

import pandas as pd

import kschart.typing as kt
from kschart.metrics.feature import bins_table, summary_table
from kschart.metrics.screening import read_feature_study, screened, strongest_first
from kschart.parameters import documented


@documented
def feature_summary(
    y_true: kt.ColumnLike,
    features: kt.ColumnsLike,
    *,
    by: kt.ColumnLike | None = None,
    period: kt.ColumnLike | None = None,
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
    pos_label: kt.Labels | None = None,
    neg_label: kt.Labels | None = None,
    special: kt.SpecialLike | None = None,
    progress: bool = True,
) -> pd.DataFrame:
    """Each feature's missing rate, IV, KS, AUC, pattern and PSI, highest IV first.

    Features are ranked by their IV on the baseline sample, or else on all rows.

    Returns
    -------
    DataFrame
        `feature n missing_rate special_rate n_bins iv iv_critical ks auc monotonic psi note`, with
        a row for each `sample` and `period` where those are given. `monotonic` is "increasing",
        "decreasing", "peak", "valley", "mixed" or "flat". `note` is "id", "constant" or "empty"
        for a column that says nothing.

    Examples
    --------
    >>> loans = kc.datasets.load_lending_club()
    >>> table = kc.feature_summary("Class", ["term", "int_rate"], data=loans)
    >>> table[["feature", "monotonic"]].iloc[0].tolist()
    ['int_rate', 'increasing']
    """
    features_found = screened(read_feature_study(locals()), progress=progress)
    return summary_table(strongest_first(features_found))


@documented
def feature_bins(
    y_true: kt.ColumnLike | None,
    features: kt.ColumnsLike,
    *,
    by: kt.ColumnLike | None = None,
    period: kt.ColumnLike | None = None,
    bins: kt.BinsLike | None = None,
    strategy: kt.Strategy = "quantile",
    right: bool = True,
    baseline: kt.BaselineLike | None = None,
    freq: kt.Freq | None = None,
    data: kt.TableLike | None = None,
    sample_weight: kt.ColumnLike | None = None,
    frequency: kt.ColumnLike | None = None,
    loan_id: kt.ColumnLike | None = None,
    pos_label: kt.Labels | None = None,
    neg_label: kt.Labels | None = None,
    special: kt.SpecialLike | None = None,
    progress: bool = True,
) -> pd.DataFrame:
    """Counts, bad rates, WOE and IV for each bin of each feature, in the values' own order.

    Codes and missing values come last. With `y_true=None`, there are counts and shares alone.

    Returns
    -------
    DataFrame
        `feature bin lower upper n n_bad share bad_rate bad_rate_low bad_rate_high woe iv lift`,
        led by `sample` and `period` where those are given. With a baseline, `crossing` marks the
        bins whose bad rates have swapped places by more than chance. `n_labelled` is there if some
        loans have no label, and `weight weight_bad` if there are weights.

    Examples
    --------
    >>> table = kc.feature_bins([0, 0, 1, 1], {"x": [1, 2, 2, None]}, bins=[2], right=False)
    >>> table[["bin", "n", "n_bad"]].values.tolist()
    [['(-inf, 2)', 1, 0], ['[2, inf)', 2, 1], ['(missing)', 1, 1]]
    """
    return bins_table(screened(read_feature_study(locals(), labelled=False), progress=progress))
