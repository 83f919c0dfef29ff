import json
import pickle
from pathlib import Path

import numpy as np
import pytest
from scipy.stats import ks_2samp, mannwhitneyu, norm
from sklearn.metrics import roc_auc_score, roc_curve

import kschart as kc
from kschart.stats.separation import mann_whitney_z
from tests.support import delong_parts, gaps_in_risk_order, quantile_cut_rows, random_loans

# From R 4.2: `exact` by ks.test and pROC 1.18, `rank` by PlotKS_N.
R = json.loads(Path(__file__).with_name("r_values.json").read_text())
SEEDS = range(36)


def close(expected):
    return pytest.approx(expected, abs=1e-9, rel=0)


@pytest.mark.parametrize("name", ["small", "int_rate", "annual_inc"])
def test_every_value_from_r(name, loans):
    if name == "small":
        known, y, score = R[name], R[name]["y"], R[name]["probability"]
    else:
        known, y, score = R["lending_club_2016"][name], loans["Class"], loans[name]
    higher_is = known.get("higher_is", "bad")
    roc = kc.roc(y, score, higher_is=higher_is)
    assert kc.ks(y, score).ks == close(known["exact"]["ks"])
    assert roc.auc == close(known["exact"]["auc"])
    assert roc.auc - norm.ppf(0.975) * roc.auc_se == close(known["exact"]["auc_ci95_delong"][0])
    if name != "small":
        assert list(roc.ci) == close(known["exact"]["auc_ci95_delong"])
    for each in known["rank"]:
        result = kc.ks(y, score, bins=each["N"], strategy="rank", higher_is=higher_is)
        assert [result.ks, result.population] == close([each["ks"], each["population"]])
        assert list(result.curve["population"] * len(y)) == close(each["rows"])
        assert list(result.curve["cum_bad"]) == close(each["cum_bad"])
        assert list(result.curve["cum_good"]) == close(each["cum_good"])


def test_paired_delong_from_r(loans):
    known = R["lending_club_2016"]["delong_int_rate_vs_all_util"]
    result = kc.compare("Class", "int_rate", "all_util", data=loans)
    assert result.z == close(known["z"])
    assert result.p_value == pytest.approx(known["p"], rel=1e-9, abs=0)


@pytest.mark.parametrize(
    ("seed", "rows"), [*((seed, None) for seed in SEEDS), *((seed, 600_000) for seed in range(4))]
)
def test_against_scipy_and_scikit_learn(seed, rows):
    y, score, random = random_loans(seed, rows)
    weight = random.lognormal(size=len(y))
    gap = ks_2samp(score[y == 1], score[y == 0], method="asymp").statistic
    assert kc.ks(y, score).ks == close(gap)
    assert kc.roc(y, score, higher_is="bad").auc == close(roc_auc_score(y, score))
    assert kc.roc(y, score, higher_is="good").auc == close(roc_auc_score(y, -score))
    fpr, tpr, _ = roc_curve(y, score, sample_weight=weight, drop_intermediate=False)
    weighted = kc.roc(y, score, sample_weight=weight, higher_is="bad")
    assert weighted.auc == close(roc_auc_score(y, score, sample_weight=weight))
    np.testing.assert_allclose(weighted.curve[["fpr", "tpr"]].T, [fpr, tpr], atol=1e-9)
    assert kc.ks(y, score, sample_weight=weight).ks == close(np.abs(tpr - fpr).max())


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("higher_is", ["bad", "good"])
def test_the_peak_is_the_first_of_equal_maxima(seed, higher_is):
    y, score, _ = random_loans(seed)
    sign = 1 if higher_is == "bad" else -1
    levels, population, cum_bad, cum_good = gaps_in_risk_order(y, sign * score, np.ones(len(y)))
    gaps = np.abs(cum_bad - cum_good)
    at = np.argmax(gaps > gaps.max() - 1e-12)
    for weight in (None, np.full(len(y), 0.1)):
        result = kc.ks(y, score, higher_is=higher_is, sample_weight=weight)
        assert result.threshold == sign * levels[at]
        assert [result.population, result.cum_bad, result.cum_good] == close(
            [population[at], cum_bad[at], cum_good[at]]
        )
        assert list(result.curve["ks"]) == close([0, *gaps])


@pytest.mark.parametrize("seed", SEEDS)
def test_quantile_cuts_follow_their_definition(seed):
    y, score, random = random_loans(seed)
    bins = int(random.integers(2, 40))
    for higher_is, ordered in (("good", np.sort(score)), ("bad", np.sort(score)[::-1])):
        for weight in (None, np.full(len(y), 0.3)):
            result = kc.ks(y, score, bins=bins, higher_is=higher_is, sample_weight=weight)
            table = kc.ks_table(y, score, bins=bins, higher_is=higher_is, sample_weight=weight)
            values, counts = np.unique(score, return_counts=True)
            heavy = counts >= max(2 * len(y) / bins, 2)
            if heavy.any() or counts.max() > len(y) / 2:
                for value, count in zip(values[heavy], counts[heavy], strict=True):
                    assert (
                        table["n"][(table["lower"] < value) & (value <= table["upper"])].item()
                        == count
                    )
            else:
                assert list(table["n"].cumsum()) == quantile_cut_rows(ordered, bins)
            assert result.ks == table["ks"].max() <= result.exact_ks + 1e-12


@pytest.mark.parametrize("seed", SEEDS)
def test_mann_whitney_against_scipy(seed):
    y, score, _ = random_loans(seed, 300)
    result = kc.roc(y, score, higher_is="bad")
    z = mann_whitney_z(result._part.ranking, result.auc)
    assert 2 * norm.sf(abs(z)) == close(
        mannwhitneyu(score[y == 1], score[y == 0], use_continuity=False).pvalue
    )


@pytest.mark.parametrize("seed", SEEDS)
def test_paired_delong_against_all_pairs(seed):
    y, score, random = random_loans(seed, 300)
    other = np.round(-score / score.std() + random.normal(size=len(y)), 1)
    differences = [
        a - b for a, b in zip(delong_parts(y, score), delong_parts(y, -other), strict=True)
    ]
    z = differences[0].mean() / np.sqrt(sum(part.var(ddof=1) / len(part) for part in differences))
    for weight in (None, np.full(len(y), 7.0)):
        result = kc.compare(y, score, other, higher_is=("bad", "good"), sample_weight=weight)
        assert result.z == close(z)
        assert result.ks_diff == close(kc.ks(y, score).ks - kc.ks(y, other).ks)


@pytest.mark.parametrize("seed", SEEDS)
def test_row_order_changes_no_bit(seed):
    y, score, random = random_loans(seed, 2_500)
    weight, order = random.lognormal(size=len(y)), random.permutation(len(y))
    by = random.choice(["train", "test"], len(y))
    before = kc.summary(y, score, by=by, sample_weight=weight)
    assert before.equals(
        kc.summary(y[order], score[order], by=by[order], sample_weight=weight[order])
    )


@pytest.mark.parametrize("seed", range(8))
def test_scaling_weights_changes_no_interval(seed):
    y, score, random = random_loans(seed, 2_500)
    weight = random.lognormal(size=len(y))
    for measure in (kc.ks, kc.roc):
        small, large = (measure(y, score, sample_weight=weight * k).ci for k in (1e-3, 77.0))
        assert list(small) == close(list(large))


@pytest.mark.parametrize("grades", [None, 7])
def test_the_ks_interval_covers_the_truth(grades):
    random, shift = np.random.default_rng(grades or 0), 1.0
    edges = norm.ppf(np.arange(1, grades or 2_000) / (grades or 2_000))
    truth, y = (norm.cdf(edges) - norm.cdf(edges - shift)).max(), np.repeat([1, 0], [100, 1_500])
    covered = []
    for _ in range(800):
        score = random.normal(size=len(y)) + shift * y
        low, high = kc.ks(y, edges.searchsorted(score) if grades else score).ci
        covered.append(low <= truth <= high)
    assert 0.92 <= np.mean(covered) <= 0.98


def test_scores_on_which_peers_go_wrong():
    y = [0, 0, 1, 1]
    assert (kc.ks(y, [0.5] * 4).ks, kc.roc(y, [0.5] * 4).auc) == (0, 0.5)
    assert kc.ks(y, [0, 0, 0, 1]).ks == 0.5
    assert (kc.ks(y, [700, 650, 600, 500]).ks, kc.roc(y, [700, 650, 600, 500]).auc) == (1, 1)
    assert kc.roc(y, [-np.inf, 0, 3, np.inf]).auc == 1
    constant = kc.ks([1] * 5 + [0] * 95, [0.5] * 100, bins=100, strategy="rank")
    assert (round(constant.ks, 2), constant.exact_ks) == (0.47, 0)


def test_missing_rows_are_counted_and_printed():
    result = kc.ks([0, 0, 1, 1, None, 1, None], [0.1, 0.2, 0.3, 0.9, 0.5, None, None], bins=2)
    assert (result.n, result.n_bad, result.n_unlabelled, result.n_missing_score) == (4, 2, 2, 1)
    assert "left out: 2 without a label, 1 without a score" in repr(result)
    assert "the exact KS is 1.0000" in repr(result)


def test_a_result_outlives_changes_to_the_data_and_pickles():
    y, score, _ = random_loans(0, 500)
    expected, result = kc.roc(y, score).ci, kc.roc(y, score)
    y[:], score[:] = 0, 0
    assert pickle.loads(pickle.dumps(result)).ci == expected


@pytest.mark.parametrize("rows", [7, 3_000, 600_000])
def test_scores_without_a_sign_share_one_sort_with_their_labels(rows):
    random = np.random.default_rng(rows)
    score = random.choice([-0.0, 0.0, 5e-324, 0.3, 0.1 + 0.2, 1.5, 2.0, 1e300], rows)
    score = np.where(random.random(rows) < 0.5, score, random.exponential(2, rows))
    y = np.append([0, 1], random.random(rows - 2) < 0.3 + 0.2 * (score[2:] > 1))
    for higher_is, sign in (("bad", 1), ("good", -1)):
        assert kc.roc(y, score, higher_is=higher_is).auc == close(roc_auc_score(y, sign * score))
    assert kc.ks(y, score).ks == close(
        ks_2samp(score[y == 1], score[y == 0], method="asymp").statistic
    )
