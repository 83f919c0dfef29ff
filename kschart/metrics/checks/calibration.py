"""Whether predicted bad rates match the observed, in the periods whose outcomes are in."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from kschart.metrics.calibration import CalibrationResult
from kschart.metrics.checks.verdicts import LEVEL, Test, in_sample
from kschart.metrics.review import LEAST_SHOWN, Review
from kschart.stats.backtests import economies
from kschart.stats.rates import rates_of
from kschart.stats.sample import Sample
from kschart.stats.tally import EMPTY

# The larger of the two rates over the smaller. Parts of a book may miss by more than the whole.
MATERIAL_IN_ALL, MATERIAL_IN_PART = 1.1, 1.2
FEWEST_EXPECTED = 10  # bads; with fewer, twice the predicted rate would often pass


def of_samples(review: Review) -> Iterator[Test]:
    for each in _results(review):
        figures = each.observed, each.predicted, each.correlated_p_values[-1]
        thin = each.n * each.predicted < FEWEST_EXPECTED
        yield _miss(each.score, in_sample(each.sample), *figures, MATERIAL_IN_ALL, thin)


def of_bins(review: Review) -> Iterator[Test]:
    for each in _results(review):
        yield from _bins(each)


def jointly(review: Review) -> Iterator[Test]:
    """The size is the bads that the bins miss by, either way, as a share of those predicted."""
    from scipy.special import chdtrc, ndtri

    for each in [] if review.correlation else _results(review):  # it needs independence
        table = each.table[each.table["n"] > 0]
        loans = table["weight" if each.weighted else "n"]
        expected = loans @ table["predicted"]
        if len(table) < 2 or not expected:
            continue
        size = loans @ (table["observed"] - table["predicted"]).abs() / expected
        bins = _bins(each)
        material = size >= MATERIAL_IN_ALL - 1 or any(
            test.material and test.p_value <= LEVEL / test.among for test in bins
        )
        # χ² overstates a miss where few bads are expected; the bins' own tests do not.
        own = chdtrc(len(bins), (ndtri(np.array([test.p_value for test in bins]) / 2) ** 2).sum())
        chance = max(each.joint_p_value, float(own))
        thin = each.n * each.predicted < FEWEST_EXPECTED or each.joint_p_value <= LEVEL < chance
        details = {"chi2": each.hosmer_lemeshow, "bins": len(table), "p": each.joint_p_value}
        where = in_sample(each.sample)
        yield Test(each.score, where, size, 0.0, chance, size, material, thin, details=details)


def of_periods(review: Review) -> Iterator[Test]:
    for name in review.predictors if review.trends else ():
        profile = review.study.baseline.profiles[name]
        cells = zip(
            review.periods, review.study.scores[name].by("period"), review.immature, strict=True
        )
        mature = [
            (period, cell.ranking)
            for period, cell, immature in cells
            if not immature and cell.loans >= LEAST_SHOWN and len(cell.ranking.all)
        ]
        for period, ranking in mature:
            rates = rates_of([ranking]).cautious()
            predicted = profile.mean_probability(Sample(ranking, EMPTY))
            possible = economies(np.array([predicted]), review.correlation)
            figures = rates.rate[0], predicted, possible.expected(rates.p_value)[0]
            thin = ranking.all.loans * predicted < FEWEST_EXPECTED
            test = _miss(name, {"period": period}, *figures, MATERIAL_IN_PART, thin, len(mature))
            yield replace(test, thin=thin or (test.material and test.p_value <= LEVEL))


def _results(review: Review) -> list[CalibrationResult]:
    return [each for each in review.calibration.values() if each.sample not in review.tiny_samples]


def _bins(result: CalibrationResult) -> list[Test]:
    table = result.table.assign(p_value=result.correlated_p_values[:-1])[result.table["n"] > 0]
    columns = (table[name] for name in ("bin", "observed", "predicted", "p_value"))
    thin = result.n * result.predicted < FEWEST_EXPECTED
    score, where = result.score, in_sample(result.sample)
    kind = "grade" if result.graded else "bin"
    return [
        _miss(score, where | {kind: label}, seen, mean, chance, MATERIAL_IN_PART, thin, len(table))
        for label, seen, mean, chance in zip(*columns, strict=True)
    ]


def _miss(
    score: str,
    where: dict[str, Any],
    observed: float,
    predicted: float,
    too_low: float,
    limit: float,
    thin: bool,
    among: int = 1,
) -> Test:
    """`too_low` is Jeffreys' one-sided p-value; the test is of both sides."""
    chance = min(2 * (too_low if observed > predicted else 1 - too_low), 1.0)
    low, high = sorted((observed, predicted))
    chance = chance if high > low else 1.0
    return Test(
        score, where, observed, predicted, chance, high - low, high > limit * low, thin, among
    )
