"""Whether one score is really better than another on the same loans."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

import kschart.typing as kt
from kschart.errors import InputError
from kschart.inputs.options import EXACT_SCORES
from kschart.inputs.pairs import pair_arguments
from kschart.metrics.study import Study, read_study
from kschart.parameters import documented
from kschart.stats.arrays import Z_95, Array, Direction, Interval
from kschart.stats.ks_interval import ks_error
from kschart.stats.paired import Influence, influence, paired_variance
from kschart.stats.parallel import map_in_threads
from kschart.stats.ranking import Ranking
from kschart.stats.repeats import Repeats
from kschart.stats.rows import UNKNOWN, Rows
from kschart.stats.sample import sample_of
from kschart.stats.separation import auc, ks_at, ks_cut
from kschart.wording import fixed, printed


@dataclass(frozen=True, repr=False)
class CompareResult:
    """Score a minus score b, on the loans that have a label and both scores.

    Attributes
    ----------
    auc_diff, auc_ci, z, p_value
        The paired DeLong test, two-sided, and its 95% interval.
    ks_diff, ks_ci
        The difference of the exact KS, and its paired 95% interval.
    higher_is : tuple
        The direction of a and of b.
    n, n_bad, n_unlabelled, n_missing_score : int
    """

    auc_diff: float
    auc_ci: Interval
    z: float
    p_value: float
    ks_diff: float
    ks_ci: Interval
    higher_is: tuple[Direction, Direction]
    n: int
    n_bad: int
    n_unlabelled: int
    n_missing_score: int

    def __repr__(self) -> str:
        left_out = self.n_unlabelled + self.n_missing_score
        lines = [
            printed(
                "auc_difference", **_signed(self.auc_diff, self.auc_ci), z=self.z, p=self.p_value
            ),
            printed("ks_difference", **_signed(self.ks_diff, self.ks_ci)),
            printed("rows", n=self.n, n_bad=self.n_bad),
        ]
        return "\n".join(lines) + (printed("unpaired", count=left_out) if left_out else "")


def _signed(diff: float, ci: tuple[float, float]) -> dict[str, str]:
    figures = {"diff": diff, "low": ci[0], "high": ci[1]}
    return {name: "+" * bool(each >= 5e-5) + fixed(each, 4) for name, each in figures.items()}


@documented
def compare(
    y_true: kt.ColumnLike,
    score_a: kt.ColumnLike,
    score_b: kt.ColumnLike,
    *,
    data: kt.TableLike | None = None,
    sample_weight: kt.ColumnLike | None = None,
    frequency: kt.ColumnLike | None = None,
    loan_id: kt.ColumnLike | None = None,
    pos_label: kt.Labels | None = None,
    neg_label: kt.Labels | None = None,
    higher_is: kt.HigherIs | Sequence[Direction] | None = None,
    scale: kt.ScaleLike | None = None,
    special: kt.SpecialLike | None = None,
) -> CompareResult:
    """The paired difference in AUC and in KS: `score_a` minus `score_b`.

    Each score has its own direction, so a probability can be compared with points.
    `higher_is` also takes a pair.

    Returns
    -------
    CompareResult

    Examples
    --------
    >>> loans = kc.datasets.load_lending_club()
    >>> kc.compare("Class", "int_rate", "all_util", data=loans).p_value < 0.001
    True
    """
    study = read_study(pair_arguments(locals(), "score_a", "score_b"), paired=True)
    study.judged_parts()
    a, b = study.scores
    if not study.table.paired:
        raise InputError(
            "A paired test needs each loan's two scores. A lazy table counts pairs only of scores "
            f"with up to {EXACT_SCORES:,} distinct values. Round both scores in the table, or "
            "fetch the label and the two scores."
        )
    result = compare_scores(study, a, b)
    if result is None:
        raise InputError(
            "y_true has only one class among the rows that have both scores. "
            "Pass scores of the same loans."
        )
    return result


def compare_scores(
    study: Study, a: str, b: str, members: Array | None = None
) -> CompareResult | None:
    """On all rows, or on `members`. `None` where a class is lacking."""
    rows, other = study.table.scores[a].rows, study.table.scores[b].values
    directions = study.baseline.profiles[a].higher_is, study.baseline.profiles[b].higher_is
    accounts = study.table.context.accounts
    if members is not None:
        rows, other = rows[members], other[members]
        accounts = None if accounts is None else accounts[members]
    unknown = np.asarray(rows.outcome == UNKNOWN)
    unscored = (np.isnan(rows.score) | np.isnan(other)) & ~unknown
    left_out = [
        int(m.sum() if rows.loans is None else rows.loans[m].sum()) for m in (unknown, unscored)
    ]
    if any(left_out):
        rows, other = rows[~(unknown | unscored)], other[~(unknown | unscored)]
        accounts = None if accounts is None else accounts[~(unknown | unscored)]
    untouched = members is None and not any(left_out)
    sides = [(a, rows), (b, replace(rows, score=other, span=None))]
    rankings = [
        (study.scores[name].whole if untouched else sample_of(own)).ranking for name, own in sides
    ]
    if not rankings[0].has_both_classes:
        return None
    if accounts is not None:
        rankings = [
            replace(ranking, by_account=Repeats(own, accounts))
            for (_, own), ranking in zip(sides, rankings, strict=True)
        ]
    repeats = rankings[0].repeats
    variance = repeats.variance if repeats else partial(paired_variance, rows)
    scored = list(zip((own for _, own in sides), rankings, directions, strict=True))
    one, two = map_in_threads(lambda side: _measure(*side), scored, len(rows))
    auc_diff, ks_diff = one.auc - two.auc, one.ks - two.ks
    gaps = [one.influence.auc - two.influence.auc, one.influence.ks - two.influence.ks]
    auc_error, ks_spread = map(math.sqrt, map_in_threads(variance, gaps, len(rows)))
    ks_margin = Z_95 * ks_spread
    z = (
        auc_diff / auc_error
        if auc_error
        else math.copysign(math.inf, auc_diff)
        if auc_diff
        else 0.0
    )
    centre = ks_diff - (one.ks_bias - two.ks_bias)
    return CompareResult(
        auc_diff,
        (max(auc_diff - Z_95 * auc_error, -1.0), min(auc_diff + Z_95 * auc_error, 1.0)),
        z,
        math.erfc(abs(z) / math.sqrt(2)),
        ks_diff,
        (min(max(centre - ks_margin, -1.0), ks_diff), max(min(centre + ks_margin, 1.0), ks_diff)),
        directions,
        rankings[0].all.loans,
        rankings[0].bad.loans,
        *left_out,
    )


@dataclass(frozen=True)
class _Measures:
    auc: float
    ks: float
    ks_bias: float
    influence: Influence


def _measure(rows: Rows, ranking: Ranking, higher_is: Direction) -> _Measures:
    cut = ks_cut(ranking, higher_is)
    ks = ks_at(ranking, cut, higher_is)
    return _Measures(
        auc(ranking, higher_is),
        ks,
        ks_error(ranking, cut).bias,
        influence(rows, ranking, higher_is, cut),
    )
