"""Every score on every sample, in one table."""

import numpy as np
import pandas as pd

import kschart.typing as kt
from kschart.inputs.spelling import WHOLE
from kschart.metrics.bands import count_columns
from kschart.metrics.discrimination import MEASURES
from kschart.metrics.results import Results, measured
from kschart.metrics.roc import ROCResult, roc_of
from kschart.metrics.shifts import shifts_of
from kschart.metrics.study import Study, read_study
from kschart.parameters import documented
from kschart.stats.arrays import ratio


@documented
def summary(
    y_true: kt.ColumnsLike,
    y_score: kt.ColumnsLike,
    *,
    by: kt.ColumnLike | None = None,
    baseline: kt.BaselineLike | None = None,
    baseline_scores: kt.ColumnsLike | None = None,
    bins: kt.BinsLike | None = None,
    strategy: kt.Strategy = "quantile",
    right: bool = True,
    floor: float | None = None,
    data: kt.TableLike | None = None,
    sample_weight: kt.ColumnLike | None = None,
    frequency: kt.ColumnLike | None = None,
    amount: kt.ColumnLike | None = None,
    bad_amount: kt.ColumnLike | None = None,
    loan_id: kt.ColumnLike | None = None,
    pos_label: kt.Labels | None = None,
    neg_label: kt.Labels | None = None,
    higher_is: kt.HigherIs | None = None,
    scale: kt.ScaleLike | None = None,
    special: kt.SpecialLike | None = None,
    estimator: kt.EstimatorLike | None = None,
) -> pd.DataFrame:
    """The exact KS, the AUC and the PSI of each score on each sample.

    `bins`, `strategy` and `floor` apply to PSI. `n`, `n_bad` and `bad_rate` are of the loans
    that have both a label and a score; the last two columns count the others.

    Returns
    -------
    DataFrame
        `score sample n n_bad bad_rate ks ks_low ks_high auc auc_low auc_high gini psi
        psi_critical n_unlabelled n_missing_score`, with `weight weight_bad` where there are
        weights, and `amount bad_amount amount_bad_rate` where there is an amount.
        Lists for `y_true` and `by` add `label` and `segment`.

    Examples
    --------
    >>> book = kc.datasets.make_portfolio()
    >>> kc.summary("bad", "champion", by="sample", data=book)["sample"].tolist()
    ['train', 'test', 'oot']
    """
    study = read_study(locals(), several=True)
    return summary_of(study, measured(study.judged_parts(), roc_of))


def summary_of(study: Study, curves: Results[ROCResult]) -> pd.DataFrame:
    rows, grey = [], any(each.n_indeterminate for each in curves.everyone)
    for part, result in zip(study.parts, curves.everyone, strict=True):
        roc, ranking = curves.get(part.key), part.ranking
        figures = (roc.peak.ks, *roc.peak.ci, roc.auc, *roc.ci, roc.gini) if roc else [np.nan] * 7
        compared = study.reference.kind in ("sample", "scores", "saved")
        own = study.own_profile(result.score, part.segment) if compared else None
        moved = shifts_of(own, [part.rows])[0] if own else None
        rows.append(
            {
                "score": result.score,
                **({} if part.label is None else {"label": part.label}),
                "sample": WHOLE if result.sample is None else result.sample,
                **({} if part.segment is None else {"segment": part.segment}),
                **count_columns(ranking.all.total, ranking.bad.total, weighted=result.weighted),
                "bad_rate": float(ratio(ranking.bad.weight, ranking.all.weight)),
                **(part.money.columns() if part.money else {}),
                **dict(zip((*MEASURES, "gini"), figures, strict=True)),
                "psi": moved.psi if moved else np.nan,
                "psi_critical": moved.critical if moved else np.nan,
                "n_unlabelled": result.n_unlabelled,
                "n_missing_score": result.n_missing_score,
                **({"n_indeterminate": result.n_indeterminate} if grey else {}),
            }
        )
    table = pd.DataFrame(rows)
    table.attrs["higher_is"] = {each.score: each.higher_is for each in curves.everyone}
    table.attrs["direction_from"] = {each.score: each.direction_from for each in curves.everyone}
    table.attrs["baseline_sample"] = study.reference.sample
    table.attrs["error_bound"] = max(each.error_bound for each in curves.everyone)
    return table
