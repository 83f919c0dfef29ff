"""What a cut-off approves, and what it costs."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

import kschart.typing as kt
from kschart.errors import InputError
from kschart.inputs.numerals import read_numbers
from kschart.inputs.options import share
from kschart.inputs.scale import Scale
from kschart.inputs.source import check_name
from kschart.inputs.spelling import quoted, token
from kschart.metrics.baseline import Profile
from kschart.metrics.results import Result, Results, measured
from kschart.metrics.study import Part, Study, read_study
from kschart.parameters import documented
from kschart.stats.arrays import Floats, Ints
from kschart.stats.cuts import drawn_cuts, every_cut
from kschart.stats.ranking import Ranking, Reading
from kschart.wording import NO_VALUE, printed


@dataclass(frozen=True, eq=False, repr=False)
class CutoffResult(Result):
    """Loans at or beyond `threshold`, on the risky side, are rejected.

    Attributes
    ----------
    threshold : float
    approval_rate : float
        Of all scored loans, with an outcome or not.
    labelled_share, approved_bad_rate : float
        How many of the approved have an outcome, and the bad rate of those.
    population : float
        The share of the labelled loans that is rejected.
    tp, fp, fn, tn : float
        Rejected bads and goods, then approved bads and goods; sums of weights, if any.
    tpr, fpr, precision : float
        The shares of bads caught and of goods lost, and the bad rate of the rejected.
    """

    threshold: float
    approval_rate: float
    labelled_share: float
    approved_bad_rate: float
    population: float
    tp: float
    fp: float
    fn: float
    tn: float
    tpr: float
    fpr: float
    precision: float
    _given: bool = False  # the user named the threshold, so it keeps all its digits

    @cached_property
    def threshold_text(self) -> str:
        """The threshold, with no more digits than it takes to select the same loans."""
        return (self.scale.exact_text if self._given else self._cut_text)(self.threshold)

    @property
    def rejected(self) -> str:
        """The rule, such as "≤ 595"; a dash where it rejects nobody."""
        if np.isinf(self.threshold) and self.approval_rate == 1:
            return NO_VALUE
        return f"{'≥' if self.higher_is == 'bad' else '≤'} {self.threshold_text}"

    @property
    def amount_approval_rate(self) -> float:
        """The share of the scored loans' `amount` that is approved; NaN without an amount."""
        return float(self._own_row.get("amount_approval_rate", np.nan))

    @property
    def amount_bad_rate(self) -> float:
        """The approved bad rate by amount; NaN without an amount."""
        return float(self._own_row.get("amount_bad_rate", np.nan))

    @cached_property
    def _own_row(self) -> dict[str, float]:
        at = self._in_money(np.array([self.threshold]), np.array([self.approval_rate]))
        return {name: each[0] for name, each in at.items()}

    def _in_money(self, thresholds: Floats, approval_rates: Floats) -> dict[str, Floats]:
        money, rejecting = self._part.money, np.where(approval_rates == 1, np.nan, thresholds)
        return money.approved(rejecting, self.higher_is) if money else {}

    @cached_property
    def curve(self) -> pd.DataFrame:
        """`threshold approval_rate labelled_share approved_bad_rate bads_caught goods_lost`."""
        return self._table(every_cut(self._part.rows.scored))

    def drawn(self) -> pd.DataFrame:
        """The curve, thinned where it is long. The cut-off is always kept."""
        rows = Ranking(self._part.rows.scored, self._part.ranking.bad)
        own = rows.cut_at(self.threshold, self.higher_is)
        return self._table(np.union1d(drawn_cuts(rows), [own]))

    def _table(self, cuts: Ints) -> pd.DataFrame:
        scored, labelled = _readings(self._part, cuts)
        return pd.DataFrame(
            {
                "threshold": self._part.profile.thresholds(scored.threshold),
                "approval_rate": 1 - scored.population,
                "labelled_share": scored.approved_bad_rate,
                "approved_bad_rate": labelled.approved_bad_rate,
                "bads_caught": labelled.cum_bad,
                "goods_lost": labelled.cum_good,
                **self._in_money(scored.threshold, 1 - scored.population),
            }
        )

    def __repr__(self) -> str:
        return self._described(
            printed(
                "cutoff",
                side=self._risky_side,
                score=self.threshold_text,
                approval=self.approval_rate,
                rate=self.approved_bad_rate,
                caught=self.tpr,
                lost=self.fpr,
            )
        )


@documented
def cutoff(
    y_true: kt.ColumnLike,
    y_score: kt.ColumnsLike,
    *,
    cutoff: float | str | None = None,
    approval_rate: float | None = None,
    bad_rate: float | None = None,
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
) -> CutoffResult | Results[CutoffResult]:
    """What one cut-off approves and what it costs, and the same for every other.

    The cut-off is set on the baseline and held for the other samples. Without `cutoff`,
    `approval_rate` or `bad_rate`, it is where KS is reached.

    Returns
    -------
    CutoffResult
        With `by` or several scores, `Results` of them.

    Examples
    --------
    >>> kc.cutoff([0, 0, 1, 1], [700, 650, 600, 500], approval_rate=0.75).threshold
    500.0
    """
    parts = read_study(locals()).judged_parts()
    return cutoff_results(parts, cutoff, approval_rate, bad_rate).unpacked()


def cutoff_results(
    parts: Sequence[Part], cutoff: Any = None, approval_rate: Any = None, bad_rate: Any = None
) -> Results[CutoffResult]:
    profiles = {part.profile.name: part.profile for part in parts}
    at = {
        name: threshold_for(each, cutoff, approval_rate, bad_rate)
        for name, each in profiles.items()
    }
    return measured(
        parts, lambda part: cutoff_at(part, at[part.profile.name], given=cutoff is not None)
    )


def _readings(part: Part, cuts: Ints) -> tuple[Reading, Reading]:
    """Cuts in all scored loans, read there with the labelled in the place of bads; and in those."""
    scored, higher_is = Ranking(part.rows.scored, part.ranking.all), part.profile.higher_is
    return scored.read(cuts, higher_is), part.ranking.read(scored.bad_positions(cuts), higher_is)


def cutoff_at(part: Part, threshold: float, *, given: bool = False) -> CutoffResult:
    """A threshold of NaN rejects nobody."""
    rows, higher_is = Ranking(part.rows.scored, part.ranking.all), part.profile.higher_is
    nobody = len(rows.all) if higher_is == "bad" else 0
    cut = nobody if np.isnan(threshold) else rows.cut_at(threshold, higher_is)
    scored, at = _readings(part, np.array([cut]))
    tp, fp = float(at.bad[0]), float(at.good[0])
    return CutoffResult(
        part,
        float(
            part.profile.thresholds(
                scored.threshold if np.isnan(threshold) else np.array([threshold])
            )[0]
        ),
        1 - float(scored.population[0]),
        float(scored.approved_bad_rate[0]),
        float(at.approved_bad_rate[0]),
        float(at.population[0]),
        tp,
        fp,
        at.all_bad - tp,
        at.all_good - fp,
        float(at.cum_bad[0]),
        float(at.cum_good[0]),
        float(at.precision[0]),
        given,
    )


def threshold_for(
    profile: Profile, cutoff: Any = None, approval_rate: Any = None, bad_rate: Any = None
) -> float:
    """The threshold that meets the target on the baseline; with no target, that of its KS."""
    if sum(target is not None for target in (cutoff, approval_rate, bad_rate)) > 1:
        raise InputError(
            "cutoff, approval_rate and bad_rate each set the cut-off. Pass one of them."
        )
    if cutoff is not None:
        return given_cutoff(profile.scale, cutoff)
    if approval_rate is not None:
        return profile.threshold_approving(share("approval_rate", approval_rate))
    if bad_rate is None:
        return profile.threshold_at_ks()
    return profile.threshold_meeting(share("bad_rate", bad_rate))


def cutoffs_of(study: Study, given: Any) -> dict[str, float]:
    """A lone cut-off is the first score's. Without any, those of a saved baseline."""
    profiles = study.baseline.profiles
    if given is None:
        return {name: each.cutoff for name, each in profiles.items() if each.cutoff is not None}
    named = given if isinstance(given, Mapping) else dict.fromkeys(list(profiles)[:1], given)
    if not profiles:
        raise InputError("cutoff is a value of a score, and y_score is None. Pass both.")
    for name in named:
        check_name("cutoff", str(name), list(profiles))
    return {str(name): given_cutoff(profiles[str(name)].scale, at) for name, at in named.items()}


def given_cutoff(scale: Scale, cutoff: Any) -> float:
    grades = [token(grade) for grade in scale.grades or ()]
    if token(cutoff) in grades:
        return float(grades.index(token(cutoff)))
    if not grades and not np.isnan(number := read_numbers("cutoff", [cutoff])[0]).any():
        return float(scale.held(number)[0])
    needed = (
        "a number on the score's scale"
        if scale.grades is None
        else f"one of {quoted(scale.grades, 12)}"
    )
    raise InputError(f"cutoff={cutoff!r} must be {needed}.")
