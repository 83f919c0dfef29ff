"""Predicted against observed bad rates."""

from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

import kschart.typing as kt
from kschart.errors import InputError
from kschart.inputs.scale import Scale
from kschart.metrics.bands import band_rates, bands_of, count_columns
from kschart.metrics.binning import each_value, span_of
from kschart.metrics.results import Result, Results, measured
from kschart.metrics.study import Part, Study, read_study
from kschart.parameters import documented
from kschart.stats.arrays import ratio
from kschart.stats.ranking import Ranking
from kschart.stats.rates import Rates, rates_of
from kschart.stats.separation import brier_score
from kschart.stats.tally import Tally
from kschart.wording import printed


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
    hosmer_lemeshow, joint_p_value : float
        The test of all bins together: χ², with a degree of freedom for each bin that has loans.
    table : DataFrame
        `bin lower upper n n_bad predicted observed observed_low observed_high p_value`, riskiest
        first. Grades have no `lower` and `upper`; weights add `weight weight_bad`.
    """

    brier: float
    predicted: float
    observed: float
    p_value: float
    hosmer_lemeshow: float
    joint_p_value: float
    table: pd.DataFrame

    def __repr__(self) -> str:
        rates = {"predicted": self.predicted, "observed": self.observed}
        return self._described(printed("calibration", **rates, p=self.p_value, brier=self.brier))


@documented
def calibration(
    y_true: kt.ColumnLike,
    y_score: kt.ColumnsLike,
    *,
    bins: kt.BinsLike | None = None,
    strategy: kt.Strategy = "quantile",
    right: bool = True,
    grade: kt.ColumnLike | None = None,
    by: kt.ColumnLike | None = None,
    baseline: kt.BaselineLike | None = None,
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
) -> CalibrationResult | Results[CalibrationResult]:
    """Predicted against observed bad rates, by bin or by grade.

    The score is a probability of bad, or has a `scale`.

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


def calibration_results(study: Study) -> Results[CalibrationResult]:
    study.check_labelled()
    if not any(map(has_outcomes, study.parts)):
        study.judged_parts()  # which says what is lacking
    for name, profile in study.baseline.profiles.items():
        if not profile.gives_probabilities:
            low, high = span_of(profile.seen)
            raise InputError(
                f"Calibration needs probabilities of bad, but {study.table.scores[name].where} "
                f"runs from {low:g} to {high:g} and higher is {profile.higher_is}. Say what "
                "it means with scale=, or take 1 - p of a probability of good."
            )
    measure = partial(_by_grade, study) if "grade" in study.groups else calibration_of
    return measured(study.parts, measure, has_outcomes)


def has_outcomes(part: Part) -> bool:
    """Calibration needs no bads: a prediction can be too high, or not too low, without any."""
    return len(part.ranking.all) > 0


def calibration_of(part: Part) -> CalibrationResult:
    profile, bins = part.profile, part.profile.bands
    if profile.rule.strategy == "quantile":  # of a master scale, each probability is a grade
        few = profile.repeated_values
        if few is not None and all(
            t.at_values(few).loans.sum() == t.loans for t in profile.counted
        ):
            bins = each_value([Tally(few)], profile.rule, profile.scale)
    bands, predicted = bands_of(part, bins), _predicted(part.ranking, profile.scale).all
    sums = [predicted.score_sum(*ends) for ends in zip(bands.cuts, bands.cuts[1:], strict=False)]
    scored = slice(bands.scored)
    named = {name: values[scored] for name, values in bands.named().items()}
    order = -1 if profile.higher_is == "bad" else 1
    return _result(part, named, band_rates(part, bands), sums[::order])


def _predicted(ranking: Ranking, scale: Scale) -> Ranking:
    """The same loans with probabilities for scores: for sums alone, as they may now descend."""
    tallies = [replace(t, values=scale.probabilities(t.values)) for t in (ranking.all, ranking.bad)]
    return Ranking(tallies[0], tallies[1], by_account=ranking.by_account)


def _by_grade(study: Study, part: Part) -> CalibrationResult:
    cells = study.scores[part.profile.name].within_samples("grade")[
        study.samples.index(part.sample)
    ]
    named = zip(
        study.groups["grade"].names,
        (_predicted(cell.ranking, part.profile.scale) for cell in cells),
        strict=True,
    )
    filled = sorted(
        ((name, ranking) for name, ranking in named if len(ranking.all)),
        key=lambda pair: -pair[1].all.score_sum() / pair[1].all.weight,
    )
    return _result(
        part,
        {"bin": [name for name, _ in filled]},
        rates_of([ranking for _, ranking in filled]),
        [ranking.all.score_sum() for _, ranking in filled],
    )


def _result(
    part: Part, named: dict[str, Any], rates: Rates, score_sums: list[float]
) -> CalibrationResult:
    bads, both = rates.bads, rates.bads + rates.goods
    predicted = ratio(score_sums, both.weight).clip(0, 1)
    low, high = rates.interval()
    table = pd.DataFrame(
        {
            **named,
            **count_columns(both, bads, weighted=part.profile.weighted),
            "predicted": predicted,
            "observed": rates.rate,
            "observed_low": low,
            "observed_high": high,
            "p_value": rates.p_value(predicted),
        }
    )
    overall = rates_of([part.ranking])
    mean = min(sum(score_sums) / float(both.weight.sum()), 1.0)
    p_value = float(overall.p_value(np.array([mean]))[0])
    return CalibrationResult(
        part,
        brier_score(_predicted(part.ranking, part.profile.scale)),
        mean,
        float(overall.rate[0]),
        p_value,
        *rates.hosmer_lemeshow(predicted),
        table,
    )
