"""Predicted against observed bad rates."""

from dataclasses import dataclass
from functools import partial

import numpy as np
import pandas as pd

import kschart.typing as kt
from kschart.errors import InputError
from kschart.metrics.bands import bands_of
from kschart.metrics.baseline import Profile
from kschart.metrics.binning import span_of
from kschart.metrics.bins import Bins
from kschart.metrics.results import Result, Results, measured
from kschart.metrics.study import Part, Study, read_study
from kschart.parameters import documented
from kschart.stats.arrays import ratio
from kschart.stats.rates import bad_rates
from kschart.stats.rows import Mass, side_by_side
from kschart.stats.separation import brier_score


@dataclass(frozen=True, eq=False, repr=False)
class CalibrationResult(Result):
    """How well probabilities of bad match what happened.

    Attributes
    ----------
    brier : float
        The mean squared error.
    predicted, observed : float
        The mean probability and the bad rate of the whole sample.
    p_value : float
        Jeffreys' test on the whole sample: small where the probabilities are too low.
    table : DataFrame
        `bin n n_bad predicted observed observed_low observed_high p_value`, riskiest first.
    """

    brier: float
    predicted: float
    observed: float
    p_value: float
    table: pd.DataFrame

    def __repr__(self) -> str:
        return self._described(
            f"Predicted {self.predicted:.2%}, observed {self.observed:.2%} "
            f"(Jeffreys p = {self.p_value:.3g}); Brier score {self.brier:.4f}"
        )


@documented
def calibration(
    y_true: kt.ColumnLike,
    y_score: kt.ColumnsLike,
    *,
    bins: kt.BinsLike | None = None,
    strategy: kt.Strategy = "quantile",
    grade: kt.ColumnLike | None = None,
    by: kt.ColumnLike | None = None,
    baseline: kt.BaselineLike | None = None,
    data: kt.TableLike | None = None,
    sample_weight: kt.ColumnLike | None = None,
    frequency: kt.ColumnLike | None = None,
    pos_label: kt.Label | None = None,
    higher_is: kt.HigherIs | None = None,
    estimator: kt.EstimatorLike | None = None,
) -> CalibrationResult | Results[CalibrationResult]:
    """Predicted against observed bad rates, by bin or by grade. The score is a probability of bad.

    Returns
    -------
    CalibrationResult
        With `by` or several scores, `Results` of them.

    Examples
    --------
    >>> kc.calibration([0, 0, 0, 1], [0.125, 0.125, 0.25, 0.5]).predicted
    0.25
    """
    return calibration_results(read_study(locals())).unpacked()


def gives_probabilities(profile: Profile) -> bool:
    return profile.is_probability and profile.higher_is == "bad"


def calibration_results(study: Study) -> Results[CalibrationResult]:
    parts = study.judged_parts()
    for name, profile in study.baseline.profiles.items():
        if not gives_probabilities(profile):
            low, high = span_of(profile.seen)
            raise InputError(
                f"Calibration needs probabilities of bad, but {study.table.scores[name].where} "
                f"runs from {low:g} to {high:g} and higher is {profile.higher_is}. Convert it "
                "first: divide percents by 100, or take 1 - p of a probability of good."
            )
    return measured(parts, partial(_by_grade, study) if "grade" in study.groups else calibration_of)


def calibration_of(part: Part) -> CalibrationResult:
    profile, scores = part.profile, part.ranking.all
    rule, bins = profile.rule, profile.bands
    few = profile.ranked.ranking.all.distinct(rule.count) if rule.strategy == "quantile" else None
    if few is not None and scores.at_values(few).loans.sum() == scores.loans:
        bins = Bins(profile.scale, rule, few[:-1], few)  # a master scale: each value is a grade
    bands = bands_of(part, bins)
    sums = [scores.score_sum(*ends) for ends in zip(bands.cuts, bands.cuts[1:], strict=False)]
    scored = slice(bands.scored)
    return _result(part, bands.labels[scored], bands.bads[scored], bands.goods[scored], sums[::-1])


def _by_grade(study: Study, part: Part) -> CalibrationResult:
    cells = study.scores[part.profile.name].within_samples("grade")[
        study.samples.index(part.sample)
    ]
    named = zip(study.groups["grade"].names, (cell.ranking for cell in cells), strict=True)
    filled = sorted(
        ((name, ranking) for name, ranking in named if len(ranking.all)),
        key=lambda pair: -pair[1].all.score_sum() / pair[1].all.weight,
    )
    return _result(
        part,
        [name for name, _ in filled],
        side_by_side(ranking.bad.total for _, ranking in filled),
        side_by_side(ranking.good_total for _, ranking in filled),
        [ranking.all.score_sum() for _, ranking in filled],
    )


def _result(
    part: Part, labels: list[str], bads: Mass, goods: Mass, score_sums: list[float]
) -> CalibrationResult:
    both, rates = bads + goods, bad_rates(bads, goods)
    predicted = ratio(score_sums, both.weight).clip(0, 1)
    low, high = rates.interval()
    table = pd.DataFrame(
        {
            "bin": labels,
            "n": both.loans.astype(np.int64),
            "n_bad": bads.loans.astype(np.int64),
            "predicted": predicted,
            "observed": rates.rate,
            "observed_low": low,
            "observed_high": high,
            "p_value": rates.p_value(predicted),
        }
    )
    overall = bad_rates(bads.sum(), goods.sum())
    mean = min(sum(score_sums) / float(both.weight.sum()), 1.0)
    p_value = float(overall.p_value(np.array([mean]))[0])
    return CalibrationResult(
        part, brier_score(part.ranking), mean, float(overall.rate[0]), p_value, table
    )
