"""Predicted against observed bad rates."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd

import kschart.typing as kt
from kschart.errors import InputError
from kschart.inputs.options import asset_correlation
from kschart.inputs.scale import Scale
from kschart.metrics.backtests import Backtest, Grades, split_part
from kschart.metrics.bands import band_rates, bands_of
from kschart.metrics.binning import each_value, span_of
from kschart.metrics.results import Result, Results, measured
from kschart.metrics.roc import AUCTest, roc_of
from kschart.metrics.study import Part, Study, read_study
from kschart.parameters import documented
from kschart.stats.arrays import Array, Floats
from kschart.stats.ranking import Ranking
from kschart.stats.rates import rates_of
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
    _backtest: Backtest
    _whole: Part  # with its immature periods, which count for the AUC

    @cached_property
    def backtest(self) -> pd.DataFrame:
        """`grade mean_pd n n_bad exposure bad_rate jeffreys_p binomial_p`, and a portfolio row.

        `exposure` needs `amount`. The bad rate has a `_low` and a `_high`.
        """
        return self._backtest.table(weighted=self.weighted)

    @property
    def correlation(self) -> float:
        """The asset correlation of the binomial test."""
        return self._backtest.correlation

    @cached_property
    def correlated_p_values(self) -> Floats:
        """For each row of `backtest`, Jeffreys' test under that correlation."""
        return self._backtest.correlated_p_values()

    @property
    def graded(self) -> bool:
        """Whether the rows of the tables are rating grades, rather than bins."""
        return bool(self._backtest.grades.on_scale)

    @property
    def herfindahl(self) -> float:
        """How far the loans crowd into a few of those, from 0 to 1."""
        return self._backtest.grades.concentration(self._backtest.grades.weights)

    @property
    def herfindahl_exposure(self) -> float:
        """The same of their exposure; NaN without `amount`."""
        grades = self._backtest.grades
        return np.nan if grades.exposures is None else grades.concentration(grades.exposures)

    @cached_property
    def auc_test(self) -> AUCTest | None:
        """As on `ROCResult`."""
        return roc_of(self._whole).auc_test if self._whole.ranking.has_both_classes else None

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
    correlation: float = 0.0,
    by: kt.ColumnLike | None = None,
    baseline: kt.BaselineLike | None = None,
    data: kt.TableLike | None = None,
    sample_weight: kt.ColumnLike | None = None,
    frequency: kt.ColumnLike | None = None,
    amount: kt.ColumnLike | None = None,
    loan_id: kt.ColumnLike | None = None,
    pos_label: kt.Labels | None = None,
    neg_label: kt.Labels | None = None,
    higher_is: kt.HigherIs | None = None,
    scale: kt.ScaleLike | None = None,
    special: kt.SpecialLike | None = None,
    estimator: kt.EstimatorLike | None = None,
) -> CalibrationResult | Results[CalibrationResult]:
    """Predicted against observed bad rates, by bin or by grade, with a validator's back-tests.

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
    correlation = asset_correlation(correlation)
    return calibration_results(read_study(locals()), correlation).unpacked()


def calibration_results(study: Study, correlation: float) -> Results[CalibrationResult]:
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
    return calibrated(study, study.parts, correlation)


def has_outcomes(part: Part) -> bool:
    """Calibration needs no bads: a prediction can be too high, or not too low, without any."""
    return len(part.ranking.all) > 0


def calibrated(
    study: Study, parts: list[Part], correlation: float = 0.0, periods: Array | None = None
) -> Results[CalibrationResult]:
    """Of the loans in the chosen `periods` alone, if any are."""
    wholes = {
        part if periods is None else split_part(study, part, "", periods)[0]: part for part in parts
    }

    def measure(part: Part) -> CalibrationResult:
        if (given := study.groups.get("grade")) is None:
            return _result(part, wholes[part], _by_bin(part), correlation)
        on_scale = sum(key is not None for key in given.keys)
        grades = _by_grade(given.names, split_part(study, part, "grade", periods), on_scale)
        return _result(part, wholes[part], grades, correlation)

    return measured(list(wholes), measure, has_outcomes)


def _by_bin(part: Part) -> Grades:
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
    lent = part.money.lent.ranking.all.binned(bins.edges).weight[::order] if part.money else None
    on_scale = len(profile.scale.grades or ()) * (bins.values is not None)
    return Grades(named, band_rates(part, bands), sums[::order], lent, on_scale)


def _predicted(ranking: Ranking, scale: Scale) -> Ranking:
    """The same loans with probabilities for scores: for sums alone, as they may now descend."""
    tallies = [replace(t, values=scale.probabilities(t.values)) for t in (ranking.all, ranking.bad)]
    return Ranking(tallies[0], tallies[1], by_account=ranking.by_account)


def _by_grade(names: list[str], cells: list[Part], on_scale: int) -> Grades:
    rankings = [_predicted(cell.ranking, cell.profile.scale) for cell in cells]
    sums = [each.all.score_sum() for each in rankings]
    order = sorted(
        (at for at, each in enumerate(rankings) if len(each.all)),
        key=lambda at: -sums[at] / rankings[at].all.weight,
    )
    lent = [cell.money.lent.ranking.all.weight for cell in cells if cell.money]
    return Grades(
        {"bin": [names[at] for at in order]},
        rates_of([rankings[at] for at in order]),
        [sums[at] for at in order],
        np.array(lent)[order] if lent else None,
        on_scale,
    )


def _result(part: Part, whole: Part, grades: Grades, correlation: float) -> CalibrationResult:
    rates, portfolio = grades.rates, grades.portfolio(rates_of([part.ranking]))
    low, high = rates.interval()
    table = pd.DataFrame(
        {
            **grades.named,
            **grades.counts(weighted=part.profile.weighted),
            "predicted": grades.predicted,
            "observed": rates.rate,
            "observed_low": low,
            "observed_high": high,
            "p_value": rates.p_value(grades.predicted),
        }
    )
    return CalibrationResult(
        part,
        brier_score(_predicted(part.ranking, part.profile.scale)),
        float(portfolio.predicted[0]),
        float(portfolio.rates.rate[0]),
        float(portfolio.rates.p_value(portfolio.predicted)[0]),
        *rates.hosmer_lemeshow(grades.predicted),
        table,
        Backtest(grades, portfolio, correlation),
        whole,
    )
