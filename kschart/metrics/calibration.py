"""Predicted against observed bad rates."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce

import numpy as np
import pandas as pd

from kschart.errors import InputError
from kschart.inputs.groups import NO_SAMPLE
from kschart.inputs.options import BinRule
from kschart.inputs.spelling import shown
from kschart.metrics.binning import exact_text
from kschart.metrics.ks_table import bins_at, bins_of
from kschart.metrics.model import Model
from kschart.metrics.views import Judged, View
from kschart.stats.arrays import ratio
from kschart.stats.rates import bad_rates
from kschart.stats.rows import Mass
from kschart.stats.separation import brier_score


@dataclass(frozen=True, eq=False, repr=False)
class CalibrationResult(Judged):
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


def check_probabilities(models: Sequence[Model]) -> None:
    for model in models:
        if not model.is_probability or model.higher_is != "bad":
            low, high = model.score_range
            raise InputError(
                f"Calibration needs probabilities of bad, but {model.score.where} runs from "
                f"{low:g} to {high:g} and higher is {model.higher_is}. Convert it first: divide "
                "percents by 100, or take 1 - p of a probability of good."
            )


def calibration_by_bin(view: View, rule: BinRule) -> CalibrationResult:
    few = view.baseline.ranking.all.distinct(rule.count) if rule.strategy == "quantile" else None
    on_scale = (
        few is not None and view.ranking.all.at_values(few).loans.sum() == view.ranking.all.loans
    )
    if few is not None and on_scale:  # a master scale: each probability is a grade
        bins = bins_at(view, few[:-1], [exact_text(value, view.scale) for value in few])
    else:
        bins = bins_of(view, rule)
    sums = [
        view.ranking.all.score_sum(*ends) for ends in zip(bins.cuts, bins.cuts[1:], strict=False)
    ]
    scored = slice(bins.scored)
    return _result(view, bins.labels[scored], bins.bads[scored], bins.goods[scored], sums[::-1])


def calibration_by_grade(
    models: Sequence[Model], views: Sequence[View]
) -> dict[View, CalibrationResult]:
    results = {}
    for model in models:
        grades = model.score.context.grade
        assert grades is not None
        cells = model.within_samples(grades)
        for view in (each for each in views if each.score_name == model.name and each.judgeable):
            named = zip(
                grades.keys, (cell.ranking for cell in cells[view.sample_name]), strict=True
            )
            filled = sorted(
                ((name, ranking) for name, ranking in named if len(ranking.all)),
                key=lambda pair: -pair[1].all.score_sum() / pair[1].all.weight,
            )
            none = Mass(*np.empty((3, 0)))
            results[view] = _result(
                view,
                [NO_SAMPLE if name is None else shown(name) for name, _ in filled],
                reduce(Mass.then, (ranking.bad.total for _, ranking in filled), none),
                reduce(Mass.then, (ranking.good_total for _, ranking in filled), none),
                [ranking.all.score_sum() for _, ranking in filled],
            )
    return results


def _result(
    view: View, labels: list[str], bads: Mass, goods: Mass, score_sums: list[float]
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
        view, brier_score(view.ranking), mean, float(overall.rate[0]), p_value, table
    )
