"""Several cut-offs in one table, by count and by amount."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

import kschart.typing as kt
from kschart.errors import InputError
from kschart.inputs.declarations import own_entry
from kschart.inputs.given_bins import is_list
from kschart.inputs.source import check_name
from kschart.metrics.cutoff import CutoffResult, cutoff_at, threshold_for
from kschart.metrics.results import Result, stacked
from kschart.metrics.study import Part, read_study
from kschart.parameters import documented
from kschart.stats.arrays import Floats, ratio

APPROVAL_RATES = (0.95, 0.9, 0.8, 0.7, 0.6, 0.5)
MOST_CUTOFFS = 1_000


@documented
def cutoff_table(
    y_true: kt.ColumnLike,
    y_score: kt.ColumnsLike,
    *,
    cutoffs: kt.CutoffsLike | None = None,
    approval_rates: float | kt.EdgesLike | None = None,
    by: kt.ColumnLike | None = None,
    baseline: kt.BaselineLike | None = None,
    data: kt.TableLike | None = None,
    sample_weight: kt.ColumnLike | None = None,
    frequency: kt.ColumnLike | None = None,
    amount: kt.ColumnLike | None = None,
    bad_amount: kt.ColumnLike | None = None,
    pos_label: kt.Labels | None = None,
    neg_label: kt.Labels | None = None,
    higher_is: kt.HigherIs | None = None,
    scale: kt.ScaleLike | None = None,
    special: kt.SpecialLike | None = None,
    estimator: kt.EstimatorLike | None = None,
) -> pd.DataFrame:
    """What each of several cut-offs approves and costs, in the order given.

    They are set on the baseline and held for the other samples. Without `cutoffs` or
    `approval_rates`, they approve up to 95%, 90%, 80%, 70%, 60% and 50%. `marginal_bad_rate` is
    that of the loans which a cut-off approves and the next stricter one does not.

    Returns
    -------
    DataFrame
        `threshold rejected approval_rate labelled_share approved_bad_rate rejected_bad_rate
        marginal_bad_rate bads_caught goods_lost`, led by `score` and `sample` where there are
        several. An amount adds `amount_approval_rate` and the approved loans' `amount_bad_rate`.

    Examples
    --------
    >>> table = kc.cutoff_table([0, 0, 1, 1], [700, 650, 600, 500], cutoffs=[550, 600])
    >>> table[["rejected", "approval_rate", "marginal_bad_rate"]]
      rejected  approval_rate  marginal_bad_rate
    0    ≤ 550           0.75                1.0
    1    ≤ 600           0.50                0.0
    """
    if cutoffs is not None and approval_rates is not None:
        raise InputError("cutoffs and approval_rates each set the cut-offs. Pass one of them.")
    for own in cutoffs.values() if isinstance(cutoffs, Mapping) else [cutoffs]:
        _listed("cutoffs", own)  # before a big table is counted at them
    return cutoff_table_of(read_study(locals()).judged_parts(), cutoffs, approval_rates)


def cutoff_table_of(
    parts: Sequence[Part], cutoffs: Any = None, approval_rates: Any = None
) -> pd.DataFrame:
    profiles = {part.profile.name: part.profile for part in parts}
    for name in cutoffs if isinstance(cutoffs, Mapping) else ():
        check_name("cutoffs", str(name), list(profiles))
    thresholds = {}
    for name, profile in profiles.items():
        if cutoffs is None:
            rates = _listed("approval_rates", approval_rates) or APPROVAL_RATES
            found = [threshold_for(profile, approval_rate=rate) for rate in rates]
        elif given := _listed("cutoffs", own_entry(cutoffs, name)):
            found = [threshold_for(profile, cutoff=each) for each in given]
        else:
            raise InputError(f"cutoffs has no entry for {name!r}. Give each score its own.")
        usual = cutoffs is None and approval_rates is None
        thresholds[name] = list(dict.fromkeys(found)) if usual else found
    return stacked(
        (Result(part), _table(part, thresholds[part.profile.name], given=cutoffs is not None))
        for part in parts
    )


def _listed(argument: str, given: Any) -> list[Any]:
    if given is None:
        return []
    held = given.to_pylist() if hasattr(given, "to_pylist") else given
    listed = list(held) if is_list(held) else [held]
    if not 0 < len(listed) <= MOST_CUTOFFS or any(each is None for each in listed):
        raise InputError(
            f"{argument} must list from 1 to the limit of {MOST_CUTOFFS:,} values, with none "
            f"missing; found {given!r:.80}."
        )
    return listed


def _table(part: Part, thresholds: Sequence[float], *, given: bool) -> pd.DataFrame:
    cuts = [cutoff_at(part, each, given=given) for each in thresholds]

    def each(name: str) -> list[Any]:
        return [getattr(cut, name) for cut in cuts]

    graded = part.profile.scale.grades is not None
    money = ("amount_approval_rate", "amount_bad_rate") if part.money else ()
    return pd.DataFrame(
        {
            "threshold": [text if graded else float(text) for text in each("threshold_text")],
            **{
                name: each(name)
                for name in ("rejected", "approval_rate", "labelled_share", "approved_bad_rate")
            },
            "rejected_bad_rate": each("precision"),
            "marginal_bad_rate": _marginal(cuts),
            "bads_caught": each("tpr"),
            "goods_lost": each("fpr"),
            **{name: each(name) for name in money},
        }
    )


def _marginal(cuts: Sequence[CutoffResult]) -> Floats:
    leniency = [cut.threshold if cut.higher_is == "bad" else -cut.threshold for cut in cuts]
    _, firsts, places = np.unique(leniency, return_index=True, return_inverse=True)
    approved = np.array([(cuts[at].fn, cuts[at].tn) for at in firsts])
    bads, goods = np.maximum(np.diff(approved, axis=0, prepend=0), 0).T
    return ratio(bads, bads + goods)[places]
