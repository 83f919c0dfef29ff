import numpy as np
import pandas as pd
import pytest
from scipy.stats import chi2, ks_2samp
from sklearn.metrics import roc_auc_score

import kschart as kc
from tests.support import psi_of_counts, quantile_cut_rows, random_loans


@pytest.mark.parametrize("seed", [0, 2, 4, 6])
def test_psi_against_pandas(seed):
    _, expected, random = random_loans(seed, 3_000)
    actual = random.choice(expected, 2_000) + expected.std() / 5
    ordered = np.sort(expected)
    edges = [-np.inf, *ordered[np.array(quantile_cut_rows(ordered, 10)[:-1]) - 1], np.inf]
    counts = [pd.cut(side, edges).value_counts().to_numpy() for side in (expected, actual)]
    for weights in (None, (np.full(3_000, 2.0), np.full(2_000, 0.1))):
        result = kc.psi(expected, actual, sample_weight=weights)
        assert result.psi == pytest.approx(psi_of_counts(*counts))
        assert result.critical == pytest.approx((1 / 3_000 + 1 / 2_000) * chi2.ppf(0.95, 9))
        assert list(result.table["n_actual"]) == list(counts[1])


def test_known_values():
    assert round(kc.psi([0, 0, 1, 1], [0, 1, 1, 1]).psi, 4) == 0.2747
    assert round(kc.psi([1] * 9 + [None], [1] * 6 + [None] * 4).psi, 4) == 0.5375


def test_scores_of_zero_and_beyond_the_baseline_are_counted():
    for options in ({}, {"strategy": "uniform"}, {"bins": [0, 0.5, 1]}):
        table = kc.psi(np.linspace(0.1, 0.9, 100), [0, 0, -5, 7, np.inf, 0.5], **options).table
        assert table["n_actual"].sum() == 6


def test_an_empty_bin_counts_as_half_a_row_and_is_marked():
    result = kc.psi(["a"] * 50 + ["b"] * 50, ["a"] * 20)
    assert result.psi == pytest.approx(0.5 * np.log(2) + (0.025 - 0.5) * np.log(0.025 / 0.5))
    assert list(result.table["empty"]) == [False, True]
    floored = kc.psi(["a"] * 50 + ["b"] * 50, ["a"] * 20, floor=1e-6)
    assert floored.psi == pytest.approx(0.5 * np.log(2) + (1e-6 - 0.5) * np.log(1e-6 / 0.5))
    assert kc.psi(["a"] * 999 + ["b"], ["a"] * 20).table["psi"].iloc[1] == 0


@pytest.mark.parametrize("rest", [[], np.arange(6, 56), np.arange(-50, 0), np.arange(-25, 25) * 9])
@pytest.mark.parametrize("moved_to", [-1_000, 4.5, 5.5, 1_000])
def test_a_mostly_constant_baseline_still_shows_a_shift(rest, moved_to):
    assert kc.psi([5] * 950 + [*rest], [moved_to] * 950 + [*rest]).psi > 1


def test_categories_ignore_case_and_collect_the_unseen():
    table = kc.psi(["Rent", "Own"] * 2, ["rent ", "OWN", "boat", "tent", ""]).table
    assert dict(zip(table["bin"], table["n_actual"], strict=True)) == {
        "Own": 1,
        "Rent": 1,
        "(unseen)": 2,
        "(missing)": 1,
    }


def test_given_edges_cut_the_same_whatever_the_baseline():
    table = kc.psi([510, 590, 610, 690] * 25, [400, 450, 750, 800] * 25, bins=[500, 600, 700]).table
    assert list(table["n_actual"]) == [50, 0, 0, 50]


def test_categories_may_be_numeric_codes_or_none():
    codes = pd.Categorical(np.repeat(np.arange(1, 31), 10))
    assert kc.psi(codes, np.repeat(np.arange(3, 31, 3), 30)).empty_bins == 20
    assert kc.psi(["None", None, "car"] * 10, ["None", "None", "car"] * 10).psi > 0.25


def test_trend_agrees_with_each_month_alone(book):
    table = kc.trend("champion", "month", "bad", data=book)
    months = [part for _, part in book.groupby("month")]
    assert list(table["in_baseline"]) == [True] * 3 + [False] * 6
    assert list(table["immature"]) == [False] * 7 + [True] * 2
    for row, month in zip(table.itertuples(), months, strict=True):
        assert row.psi == kc.psi(pd.concat(months[:3])["champion"], month["champion"]).psi
        assert row.mean_score == pytest.approx(month["champion"].mean())
        known = month.dropna(subset="bad")
        if len(known):
            assert row.auc == pytest.approx(roc_auc_score(known["bad"], known["champion"]))
            assert row.ks == pytest.approx(
                ks_2samp(*(part for _, part in known.groupby("bad")["champion"])).statistic
            )
            assert row.bad_rate_low < row.bad_rate == known["bad"].mean() < row.bad_rate_high
    assert table.iloc[-1][["ks", "auc", "bad_rate", "ks_low"]].isna().all()


def test_small_periods_are_not_flagged_for_noise():
    random = np.random.default_rng(0)
    table = kc.trend(
        random.random(30_000), np.arange(30_000) // 100, baseline_scores=random.random(50_000)
    )
    assert (table["psi"] > 0.1).mean() > 0.25
    assert table["flagged"].mean() < 0.1


@pytest.mark.parametrize(
    "baseline", [2, ["2023-01", "2023年2月"], [202301, pd.Timestamp("2023-02-17")]]
)
def test_ways_to_name_the_baseline(book, baseline):
    table = kc.trend("champion", "month", baseline=baseline, data=book)
    assert list(table["in_baseline"]) == [True] * 2 + [False] * 7


def test_each_segment_is_set_against_its_own_baseline(book):
    table = kc.trend("challenger", "month", by="channel", data=book)
    partner = [
        part["challenger"] for _, part in book[book["channel"] == "partner"].groupby("month")
    ]
    own = np.sort(pd.concat(partner[:3]))
    edges = own[np.array(quantile_cut_rows(own, 10)[:-1]) - 1]
    assert table["psi"].iloc[-1] == pytest.approx(
        kc.psi(pd.concat(partner[:3]), partner[-1], bins=edges).psi
    )
    assert table["n"].sum() == len(book)
    against_train = kc.trend("champion", "month", by="sample", baseline="train", data=book)
    train, last = book[book["sample"] == "train"], book[book["month"] == book["month"].max()]
    assert against_train["psi"].iloc[-1] == kc.psi(train["champion"], last["champion"]).psi


def test_a_small_segment_shows_a_shift_far_from_the_others():
    main, small = np.linspace(600, 800, 950), np.arange(500, 550)
    table = kc.trend(
        np.concatenate([main, small, main, small - 80]),
        np.repeat([1, 2], 1_000),
        by=np.tile(np.repeat(["main", "small"], [950, 50]), 2),
    )
    assert table["flagged"].tolist() == [False, False, False, True]


def test_csi_is_the_psi_of_each_feature(book):
    features = ["age", "income", "inquiries", "channel", "grade"]
    table = kc.csi(features, by="sample", data=book).set_index(["feature", "sample"])
    train, oot = (book[book["sample"] == name] for name in ("train", "oot"))
    for name in features:
        assert table.loc[(name, "oot"), "psi"] == pytest.approx(kc.psi(train[name], oot[name]).psi)


def test_a_text_code_among_numbers_is_a_bin_of_its_own(book):
    coded = book["income"].astype(object).fillna("Missing").astype(str)
    np.testing.assert_allclose(
        kc.csi({"income": coded}, book["month"])["psi"], kc.csi("income", "month", data=book)["psi"]
    )
