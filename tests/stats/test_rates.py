"""Intervals and tests of bad rates, from the sums that a bin holds."""

import numpy as np
import pytest
from scipy.stats import beta, gamma

from kschart.stats.rates import bad_rates
from kschart.stats.rows import Mass

BADS, GOODS = np.array([0, 1, 7, 55, 30, 0]), np.array([90, 40, 300, 351, 0, 0])
JEFFREYS = beta(BADS + 0.5, GOODS + 0.5)


def equal(loans, weight):
    return Mass(loans, loans * weight, loans * weight**2)


def summed(y, weight):
    """A bin for each row of the arrays."""
    return bad_rates(*(Mass(*((weight**k * m).sum(axis=1) for k in range(3))) for m in (y, ~y)))


def simulated(bins, loans, sigma, goods_a_row=1):
    """Every bin's true rate is 2%."""
    random = np.random.default_rng(loans)
    y = random.random((bins, loans)) < 0.02 / (0.02 + 0.98 / goods_a_row)
    return summed(y, random.lognormal(0, sigma, y.shape) * np.where(y, 1, goods_a_row))


@pytest.mark.parametrize("weight", [1, 0.1, 35_000.7])
def test_equal_weights_give_jeffreys(weight):
    rates = bad_rates(equal(BADS, weight), equal(GOODS, weight))
    low, high = JEFFREYS.ppf([[0.025], [0.975]])
    low[0], high[4], low[5], high[5] = 0, 1, np.nan, np.nan
    np.testing.assert_allclose(rates.interval(), [low, high])
    np.testing.assert_allclose(rates.size[:5], (BADS + GOODS)[:5])
    p_values = rates.p_value(np.full(6, 0.10342906))
    np.testing.assert_allclose(p_values[:5], JEFFREYS.cdf(0.10342906)[:5])
    assert p_values[3] == pytest.approx(0.0199586, abs=1e-7)


def test_sampled_goods_divide_the_odds_of_the_unweighted_limits():
    found = np.array(bad_rates(equal(BADS, 1), equal(GOODS, 10))[1:4].interval())
    plain = JEFFREYS.ppf([[0.025], [0.975]])[:, 1:4]
    np.testing.assert_allclose(found / (1 - found), plain / (1 - plain) / 10)


def test_a_rare_rate_is_near_fay_and_feuers_gamma_interval():
    weight = np.random.default_rng(0).lognormal(0, 1, (1, 100_000))
    y = np.arange(100_000)[None] < 200
    mean, variance = weight[y].sum(), (weight[y] ** 2).sum()
    added = np.array([0, weight[y].max()])
    means, variances = mean + added, variance + added**2
    expected = gamma.ppf([0.025, 0.975], means**2 / variances, scale=variances / means)
    np.testing.assert_allclose(
        np.ravel(summed(y, weight).interval()), expected / weight.sum(), 0.05
    )


@pytest.mark.parametrize(
    ("loans", "sigma", "goods_a_row"),
    [(300, 1.5, 1), (1_500, 1.5, 1), (500, 0, 10), (500, 1.5, 10)],
)
def test_weighted_intervals_and_tests_keep_their_level(loans, sigma, goods_a_row):
    rates = simulated(3_000, loans, sigma, goods_a_row)
    low, high = rates.interval()
    assert 0.92 <= np.mean((low <= 0.02) & (high >= 0.02)) <= 0.99
    assert np.all((low <= rates.rate) & (rates.rate <= high))
    assert 0.01 <= np.mean(abs(rates.p_value(np.array(0.02)) - 0.5) > 0.475) <= 0.08
    assert np.mean([rates[at : at + 10].reversals().any() for at in range(0, 3_000, 10)]) <= 0.07


def test_a_true_reversal_is_found_through_uneven_weights():
    random = np.random.default_rng(0)
    y = random.random((4, 20_000)) < np.array([[0.06], [0.02], [0.06], [0.01]])
    found = summed(y, random.lognormal(0, 1.5, y.shape)).reversals()
    assert list(found) == [False, False, True, False]


def test_the_steps_share_one_level():
    """From 50 to 72 bads in 1,000 is z = 1.96: enough for one step, but not for one of nine."""
    bads = np.array([50, 72, *[10] * 8])
    rates = bad_rates(equal(bads, 1), equal(1_000 - bads, 1))
    assert list(rates[:2].reversals()) == [False, True]
    assert not rates.reversals().any()


def test_rounding_error_in_an_empty_class_is_ignored():
    noisy = bad_rates(equal(30, 0.1), Mass(0, 4e-16, 6e-17))
    np.testing.assert_allclose(np.ravel(noisy.interval()), [beta.ppf(0.025, 30.5, 0.5), 1])


def test_caution_changes_only_a_class_whose_weights_look_too_even():
    from_class = bad_rates(Mass(20, 20, 20), Mass(100, 1_000, 10_000))
    assert from_class.cautious().bads.square == pytest.approx(20)
    uneven = bad_rates(Mass(20, 20, 20), Mass(100, 100, 400)).cautious()
    assert uneven.bads.square == pytest.approx(20 * (20 + 400) / 120)
    assert uneven.goods.square == pytest.approx(400)
