"""The AUC's interval where DeLong's would be too narrow."""

import numpy as np
import pytest
from scipy.optimize import brentq
from scipy.stats import norm, t

import kschart as kc
from tests.support import delong_parts, random_loans

Z = norm.ppf(0.975)


def delong_error(y, score):
    return np.sqrt(sum(part.var(ddof=1) / len(part) for part in delong_parts(y, score)))


@pytest.mark.parametrize("seed", range(36))
def test_against_all_pairs_and_a_root_finder(seed):
    y, score, _ = random_loans(seed, 300)
    result, error = kc.roc(y, score, higher_is="bad"), delong_error(y, score)
    area, bads, goods = result.auc, y.sum(), len(y) - y.sum()
    assert result.auc_se == pytest.approx(error)
    if min(bads, goods) >= 40:
        expected = np.clip([area - Z * error, area + Z * error], 0, 1)
    else:
        spread = max(
            Z**2 * (bads + goods + 1) / (3 * bads * goods),
            (t.ppf(0.975, min(bads, goods) - 1) * error) ** 2 / (area * (1 - area)),
        )
        expected = [
            brentq(lambda true: (area - true) ** 2 - spread * true * (1 - true), area, end)
            for end in (0, 1)
        ]
    for weight in (None, np.full(len(y), 0.3)):
        found = kc.roc(y, score, higher_is="bad", sample_weight=weight).ci
        np.testing.assert_allclose(found, expected, atol=1e-9)


def test_the_standard_error_of_five_grades():
    loans = [37, 20, 3, 8, 4, 2, 12, 1, 8, 18]
    result = kc.roc([0] * 5 + [1] * 5, [1, 2, 3, 4, 5] * 2, frequency=loans, higher_is="bad")
    assert result.auc_se**2 == pytest.approx(0.00146991470882, abs=1e-14)


@pytest.mark.parametrize("weight", [None, 0.1, 0.7])
@pytest.mark.parametrize("bads", [39, 40])
def test_delong_from_forty_and_forty(bads, weight):
    y = np.repeat([1, 0], [bads, 40])
    score = np.random.default_rng(0).normal(size=len(y)) + y
    low, high = kc.roc(y, score, sample_weight=weight and np.full(len(y), weight)).ci
    assert (high - low == pytest.approx(2 * Z * delong_error(y, score))) == (bads == 40)


@pytest.mark.parametrize(
    ("bads", "true_auc", "sigma"), [(5, 0.75, 0), (10, 0.95, 0), (20, 0.9, 1.5), (60, 0.8, 1.5)]
)
def test_it_covers_with_few_bads_or_few_effective_ones(bads, true_auc, sigma):
    random, y = np.random.default_rng(bads), np.repeat([1, 0], [bads, 300])
    covered = []
    for _ in range(400):
        score = random.normal(size=len(y)) + 2**0.5 * norm.ppf(true_auc) * y
        weight = random.lognormal(0, sigma, len(y))
        low, high = kc.roc(y, score, higher_is="bad", sample_weight=weight).ci
        covered.append(low <= true_auc <= high)
    assert 0.92 <= np.mean(covered) < 1


@pytest.mark.parametrize("bads", [2, 10, 40, 500])
@pytest.mark.parametrize("case", ["perfect", "backwards", "constant", "one tie"])
def test_it_never_reads_as_a_point(bads, case):
    y = np.repeat([0, 1], [2_000, bads])
    rising = np.arange(len(y)) + 2.0
    score = {"perfect": rising, "backwards": -rising, "constant": 0 * y, "one tie": rising - y}
    for weight in (None, np.random.default_rng(0).uniform(1, 1.1, len(y))):
        result = kc.roc(y, score[case], higher_is="bad", sample_weight=weight)
        low, high = result.ci
        assert 0 <= low <= result.auc <= high <= 1
        assert high - low > 0.001


def test_one_bad_gives_no_interval():
    assert np.isnan(kc.roc([0, 0, 0, 1], [0.1, 0.2, 0.3, 0.4]).ci).all()
