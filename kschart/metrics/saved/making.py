"""Making a baseline from the development sample."""

from typing import Any

import kschart.typing as kt
from kschart.errors import InputError
from kschart.inputs.spelling import quoted
from kschart.metrics.baseline import Profile
from kschart.metrics.cutoff import cutoffs_of
from kschart.metrics.grouping import Grouping
from kschart.metrics.saved.baseline import Baseline
from kschart.metrics.saved.document import text_of
from kschart.metrics.saved.privacy import refuse_numbered_ids
from kschart.metrics.saved.writing import feature_entry, score_entry
from kschart.metrics.study import read_study
from kschart.parameters import documented


@documented
def make_baseline(
    y_true: kt.ColumnLike | None,
    y_score: kt.ColumnsLike | None,
    *,
    features: kt.ColumnsLike | None = None,
    cutoff: kt.CutoffLike | None = None,
    bins: kt.BinsLike | None = None,
    strategy: kt.Strategy = "quantile",
    right: bool = True,
    by: kt.ColumnLike | None = None,
    data: kt.TableLike | None = None,
    sample_weight: kt.ColumnLike | None = None,
    frequency: kt.ColumnLike | None = None,
    loan_id: kt.ColumnLike | None = None,
    pos_label: kt.Labels | None = None,
    neg_label: kt.Labels | None = None,
    higher_is: kt.HigherIs | None = None,
    scale: kt.ScaleLike | None = None,
    special: kt.SpecialLike | None = None,
    estimator: kt.EstimatorLike | None = None,
    progress: bool = True,
) -> Baseline:
    """The bins, counts, direction, KS and AUC of a development sample, to save and monitor against.

    Pass the result as `baseline=`. It settles `bins`, `special`, `higher_is` and `scale` for good.
    `cutoff` is kept with its approval rate, for the monthly pack.
    With `by`, it holds the first sample alone.

    Returns
    -------
    Baseline

    Examples
    --------
    >>> book = kc.datasets.make_portfolio()
    >>> saved = kc.make_baseline("bad", "champion", by="sample", data=book)
    >>> later = book[book["sample"] == "oot"]
    >>> bool(kc.trend("champion", "month", baseline=saved, data=later)["flagged"].any())
    True
    """
    study, scores = read_study(locals()), []
    if by is not None and study.reference.kind == "none":
        raise InputError(
            f"by holds {quoted(study.samples)}, which have no order, so none is the development "
            "sample. Pass its rows alone as data=."
        )
    if study.labelled and study.scores:
        first = None if by is None else study.samples[0]
        study.judged_parts(first)  # which says what KS and AUC lack
    cutoffs = cutoffs_of(study, cutoff)
    for name, profile in study.baseline.profiles.items():
        study.table.scores[name].check_ordered()
        refuse_numbered_ids(profile)
        scores.append(score_entry(profile, study.table.scores[name], cutoffs.get(name)))
    entries = study.each_feature(_feature, (), progress) if study.table.features else []
    return Baseline(text_of({"scores": scores, "features": entries}))


def _feature(grouping: Grouping, profile: Profile) -> dict[str, Any]:
    refuse_numbered_ids(profile)
    return feature_entry(profile, grouping.variable)
