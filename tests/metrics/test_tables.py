import numpy as np
import pandas as pd
import pytest
from scipy.stats import beta
from sklearn.metrics import (
    average_precision_score,
    brier_score_loss,
    confusion_matrix,
    roc_auc_score,
)

import kschart as kc
from tests.support import random_loans

COLUMNS = "bin lower upper n n_good n_bad share bad_rate cum_n_good cum_n_bad population cum_good"
COLUMNS += " cum_bad ks lift cum_lift approved_bad_rate woe iv"


def test_ks_table_against_pandas(loans):
    table = kc.ks_table("Class", "int_rate", bins=[7.97, 11.99, 17], data=loans)
    bad = loans["Class"] == "bad"
    bins = bad.groupby(pd.cut(loans["int_rate"], [-np.inf, 7.97, 11.99, 17, np.inf]), observed=True)
    n, bads = bins.size().to_numpy()[::-1], bins.sum().to_numpy()[::-1]
    of_bads, of_goods = bads / bads.sum(), (n - bads) / (n - bads).sum()
    assert list(table) == COLUMNS.split()
    assert list(table["bin"]) == ["(17, inf)", "(11.99, 17]", "(7.97, 11.99]", "(-inf, 7.97]"]
    expected = {
        "n": n,
        "n_bad": bads,
        "ks": np.abs(of_bads.cumsum() - of_goods.cumsum()),
        "lift": bads / n / bad.mean(),
        "cum_lift": bads.cumsum() / n.cumsum() / bad.mean(),
        "approved_bad_rate": [
            *(bad[loans["int_rate"] <= x].mean() for x in (17, 11.99, 7.97)),
            np.nan,
        ],
        "woe": np.log(of_bads / of_goods),
        "iv": (of_bads - of_goods) * np.log(of_bads / of_goods),
    }
    for name, values in expected.items():
        np.testing.assert_allclose(table[name], values, atol=1e-12, err_msg=name)


@pytest.mark.parametrize("dtype", [np.float64, np.float32])
@pytest.mark.parametrize(
    "options", [{"bins": 10, "strategy": "uniform"}, {"bins": np.arange(1, 10) / 10}]
)
def test_a_score_on_an_edge_belongs_to_the_lower_bin(dtype, options):
    scores = (np.arange(11) / 10).astype(dtype)
    table = kc.ks_table([0] * 6 + [1] * 5, scores, **options)
    assert list(table["n"]) == [1] * 9 + [2]


def test_missing_scores_have_their_own_row_outside_the_curve():
    table = kc.ks_table([0, 0, 1, 1, 1, 0], [0.1, 0.2, 0.3, 0.9, None, None], bins=2)
    assert list(table["bin"])[-1] == "(missing)"
    assert (table["n"].sum(), table["ks"].max(), table["share"].sum()) == (6, 1, 1)
    assert np.isnan(table["ks"].iloc[-1])
    assert np.isfinite(table["woe"]).all()


def test_edges_and_direction_come_from_the_baseline():
    y, by = [0, 0, 1, 1] * 20, (["oot"] * 4 + ["Train"] * 4) * 10
    points = [500, 510, 520, 530, 700, 650, 600, 500] * 10
    table = kc.ks_table(y, points, by=by, bins=2)
    assert list(table["sample"]) == ["Train", "Train", "oot", "oot"]
    assert list(table["n"]) == [20, 20, 40, 0]
    assert list(kc.summary(y, points, by=by)["auc"]) == [1, 0]
    assert list(kc.summary(y, points, by=by, baseline="OOT")["auc"]) == [0, 1]


def test_summary_agrees_with_each_sample_alone(book):
    table = kc.summary("bad", ["champion", "points"], by="sample", data=book).set_index(
        ["score", "sample"]
    )
    train = book[book["sample"] == "train"]
    for (score, sample), row in table.iterrows():
        own = book[book["sample"] == sample]
        assert (row["ks_low"], row["ks_high"]) == kc.ks("bad", score, data=own).ci
        assert row["auc"] == kc.roc("bad", score, data=own).auc
        assert row["psi"] == kc.psi(train[score], own[score]).psi
        assert row["n"] + row["n_unlabelled"] + row["n_missing_score"] == len(own)


def test_bad_rates_have_jeffreys_intervals(loans):
    table = kc.plot_bad_rate("Class", "int_rate", data=loans).table
    posterior = beta(table["n_bad"] + 0.5, table["n"] - table["n_bad"] + 0.5)
    np.testing.assert_allclose(
        [table["bad_rate_low"], table["bad_rate_high"]], posterior.ppf([[0.025], [0.975]])
    )


def test_weighted_bars_agree_with_their_rates(loans):
    weights = np.where(loans["Class"] == "good", 10, 1)
    table = kc.plot_bad_rate("Class", "int_rate", data=loans, sample_weight=weights).table
    assert (table["n"].sum(), table["weight"].sum()) == (len(loans), weights.sum())
    np.testing.assert_allclose(table["weight_bad"] / table["weight"], table["bad_rate"])


def test_only_a_reversal_beyond_chance_is_marked():
    bads = np.array([300, 200, 205, 100, 180, 50])
    chart = kc.plot_bad_rate(
        [1] * 6 + [0] * 6, [*range(6, 0, -1)] * 2, frequency=[*bads, *(1_000 - bads)], bins=6
    )
    assert list(chart.table["reversal"]) == [False, False, False, False, True, False]


@pytest.mark.parametrize("grade", [None, "grade"])
def test_calibration_against_scipy_and_scikit_learn(book, grade):
    known = book.dropna(subset="bad")
    result = kc.plot_calibration("bad", "champion", grade=grade, data=book).result
    table = result.table
    assert result.brier == pytest.approx(brier_score_loss(known["bad"], known["champion"]))
    ordered = np.sort(known["champion"])[::-1]
    means = [part.mean() for part in np.split(ordered, table["n"].cumsum()[:-1].tolist())]
    np.testing.assert_allclose(table["predicted"], means)
    np.testing.assert_allclose(
        table["p_value"], beta.cdf(means, table["n_bad"] + 0.5, table["n"] - table["n_bad"] + 0.5)
    )


def test_calibration_refuses_points(book):
    with pytest.raises(kc.InputError, match="needs probabilities of bad"):
        kc.plot_calibration("bad", "points", data=book)


@pytest.mark.parametrize("seed", range(4))
def test_precision_and_gains_against_scikit_learn(seed):
    y, score, random = random_loans(seed, 500)
    weight = random.random(len(y))
    for higher_is, risk in (("bad", score), ("good", -score)):
        result = kc.plot_pr(y, score, sample_weight=weight, higher_is=higher_is).result
        assert result.average_precision == pytest.approx(
            average_precision_score(y, risk, sample_weight=weight)
        )
        assert result.accuracy_ratio == pytest.approx(
            2 * roc_auc_score(y, risk, sample_weight=weight) - 1
        )


@pytest.mark.parametrize("target", [{"cutoff": 15}, {"approval_rate": 0.7}, {"bad_rate": 0.03}, {}])
def test_cutoffs_against_a_confusion_matrix(loans, target):
    bad, rate = loans["Class"] == "bad", loans["int_rate"]
    result = kc.plot_cutoff(bad, rate, **target).result
    assert [result.tn, result.fp, result.fn, result.tp] == list(
        confusion_matrix(bad, rate >= result.threshold).ravel()
    )
    levels = np.unique(rate)[1:]
    best = {
        "cutoff": 15,
        "approval_rate": max(x for x in levels if (rate < x).mean() <= 0.7),
        "bad_rate": max(x for x in levels if bad[rate < x].mean() <= 0.03),
    }
    assert result.threshold == best.get(next(iter(target), ""), 13.99)


def test_a_distribution_loses_no_row(book):
    scores = book["champion"].mask(book.index < 3, np.inf)
    table = kc.plot_distribution(book["bad"], scores).table
    assert (table["n_bad"].sum(), table["n_good"].sum()) == (
        book["bad"].sum(),
        (book["bad"] == 0).sum(),
    )
