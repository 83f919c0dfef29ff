"""Every score on every sample, in one table."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from kschart.inputs.options import BinsLike
from kschart.inputs.request import Request
from kschart.metrics.discrimination import discrimination
from kschart.metrics.model import Model
from kschart.metrics.reference import PSIRule, Reference, Spread, psi_rule
from kschart.metrics.views import judgeable_views, read_labelled_models
from kschart.parameters import documented
from kschart.stats.arrays import ratio

WHOLE_SAMPLE = "(all)"


@documented
def summary(
    y_true: Any,
    y_score: Any,
    *,
    by: Any = None,
    baseline: Any = None,
    baseline_scores: Any = None,
    bins: BinsLike = 10,
    strategy: str = "quantile",
    floor: float | None = None,
    data: Any = None,
    sample_weight: Any = None,
    frequency: Any = None,
    pos_label: Any = None,
    higher_is: Any = None,
    estimator: Any = None,
) -> pd.DataFrame:
    """The exact KS, the AUC and the PSI of each score on each sample.

    `bins`, `strategy` and `floor` apply to PSI. `n`, `n_bad` and `bad_rate` are of the loans
    that have both a label and a score; the last two columns count the others.

    Returns
    -------
    DataFrame
        `score sample n n_bad bad_rate ks ks_low ks_high auc auc_low auc_high gini psi
        psi_critical n_unlabelled n_missing_score`.

    Examples
    --------
    >>> book = kc.datasets.make_portfolio()
    >>> kc.summary("bad", "champion", by="sample", data=book)["sample"].tolist()
    ['train', 'test', 'oot']
    """
    rule = psi_rule(bins, strategy, floor)
    request = Request(
        y_true,
        y_score,
        data,
        sample_weight,
        frequency,
        pos_label,
        higher_is,
        estimator,
        by,
        baseline,
        baseline_scores=baseline_scores,
    )
    return summary_of(read_labelled_models(request), rule)


def summary_of(models: Sequence[Model], rule: PSIRule) -> pd.DataFrame:
    references = {
        model.name: Reference(
            Spread(model.outside_baseline or model.baseline), rule, model.score.scale
        )
        for model in models
        if model.outside_baseline is not None or model.score.context.by is not None
    }
    views, rows = judgeable_views(models), []
    for view in views:
        ranking, reference = view.ranking, references.get(view.score_name)
        cells = discrimination(ranking, view.higher_is)
        moved = reference.measure(Spread(view.sample)) if reference else None
        rows.append(
            {
                "score": view.score_name,
                "sample": WHOLE_SAMPLE if view.sample_name is None else view.sample_name,
                "n": ranking.all.loans,
                "n_bad": ranking.bad.loans,
                "bad_rate": float(ratio(ranking.bad.weight, ranking.all.weight)),
                **cells,
                "gini": 2 * cells["auc"] - 1,
                "psi": moved.psi if moved else np.nan,
                "psi_critical": moved.critical if moved else np.nan,
                "n_unlabelled": view.sample.n_unlabelled,
                "n_missing_score": view.sample.n_missing_score,
            }
        )
    table = pd.DataFrame(rows)
    table.attrs["higher_is"] = {model.name: model.higher_is for model in models}
    table.attrs["error_bound"] = max(view.error_bound for view in views)
    return table
