import tracemalloc

import duckdb
import numpy as np
import pandas as pd
import polars as pl
import pytest
from scipy import stats
from sklearn.metrics import roc_auc_score

import kschart as kc
from kschart.stats.patterns import crossings, iv_error
from kschart.stats.rows import Mass
from tests.support import psi_of_counts


def book_of(seed, rows=4_000):
    random = np.random.default_rng(seed)
    risk = random.normal(size=rows)
    gaps = random.random(rows)
    return pd.DataFrame(
        {
            "bad": (random.random(rows) < 1 / (1 + np.exp(1 - risk))).astype(float),
            "amount": np.select(
                [gaps < 0.1, gaps < 0.2], [np.nan, -999], np.exp(-risk / 2).round(2)
            ),
            "flag": (risk + random.normal(size=rows) < 0).astype(int),
            "job": np.where(gaps > 0.9, None, np.array([*"abcd"])[(risk * 2).astype(int) % 4]),
            "opened": pd.Timestamp("2020-06-01") + pd.to_timedelta((risk * 90).round(), "D"),
            "sample": random.choice(["train", "oot"], rows),
            "month": random.integers(202301, 202306, rows),
            "weight": random.choice([0.5, 1, 3], rows),
        }
    )


FEATURES = ["amount", "flag", "job", "opened"]


def iv_of(bins, bad, weight):
    table = pd.crosstab(bins, bad, weight, aggfunc="sum")
    return psi_of_counts(table[0], table[1])


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("weighted", [False, True])
def test_figures_are_those_of_plain_pandas_and_scikit_learn(seed, weighted):
    book = book_of(seed)
    book.loc[book.index % 7 == 0, "bad"] = np.nan
    options = {"data": book, "by": "sample", "bins": {"amount": [0.8, 1.2]}, "right": seed % 2 == 0}
    options |= {"sample_weight": "weight"} if weighted else {}
    table = kc.feature_summary("bad", FEATURES, **options).set_index(["feature", "sample"])
    train = book[book["sample"] == "train"].dropna(subset="bad")
    train = train.assign(weight=train["weight"] ** weighted, rate=lambda t: t["bad"] * t["weight"])
    sums = train.groupby("job")[["rate", "weight"]].sum()
    for sample, rows in book.groupby("sample"):
        everyone, rows = rows, rows.dropna(subset="bad")
        weight, found = rows["weight"] ** weighted, table.xs(sample, level="sample")
        cut = pd.cut(rows["amount"], [-np.inf, -1, 0.8, 1.2, np.inf], right=seed % 2 == 0)
        bins = {"amount": cut.cat.codes, "flag": rows["flag"], "job": rows["job"].fillna("none")}
        risks = {
            "amount": -rows["amount"].mask(rows["amount"] == -999),
            "flag": -rows["flag"],
            "job": rows["job"].map(sums["rate"] / sums["weight"]).astype(float),
            "opened": rows["opened"].rank(),
        }
        for name, own in bins.items():
            assert found.loc[name, "iv"] == pytest.approx(iv_of(own, rows["bad"], weight))
        for name, risk in risks.items():
            bad, risk, own = (each[risk.notna()] for each in (rows["bad"], risk, weight))
            assert found.loc[name, "auc"] == pytest.approx(
                roc_auc_score(bad, risk, sample_weight=own)
            )
            if not weighted:
                ks = stats.ks_2samp(risk[bad == 1], risk[bad == 0], method="asymp").statistic
                assert found.loc[name, "ks"] == pytest.approx(ks)
        shares = [everyone["amount"].isna(), everyone["amount"] == -999]
        assert list(found.loc["amount", ["missing_rate", "special_rate"]]) == pytest.approx(
            np.average(shares, 1, everyone["weight"] ** weighted)
        )
        assert list(found["monotonic"][FEATURES]) == ["decreasing", "decreasing", "", "increasing"]
        if not weighted:
            sizes = (1 / rows["bad"].value_counts()).sum()
            assert found.loc["job", "iv_critical"] == pytest.approx(sizes * stats.chi2.ppf(0.95, 4))
    assert table["iv"].xs("train", level="sample").is_monotonic_decreasing


@pytest.mark.parametrize("split", [{"period": "month"}, {"by": "sample"}])
def test_the_tables_agree_with_each_other_and_with_csi(split):
    book, keys = book_of(0), ["feature", "period" if "period" in split else "sample"]
    book["amount"] = book["amount"].clip(upper=1)  # a heavy value
    summary = kc.feature_summary("bad", FEATURES, data=book, **split).set_index(keys).sort_index()
    bins = kc.feature_bins("bad", FEATURES, data=book, **split).groupby(keys)[["n", "iv"]].sum()
    shifts = kc.csi(FEATURES, data=book, **split).set_index(keys).sort_index()
    np.testing.assert_allclose(summary[["n", "iv"]], bins)
    np.testing.assert_allclose(summary["psi"], shifts["psi"], atol=1e-15)


def test_a_segment_is_set_against_its_own_baseline_periods():
    book = book_of(1).assign(shop=lambda b: np.where(b["flag"], "web", "branch"))
    table = kc.feature_summary("bad", "flag", by="shop", period="month", data=book)
    assert (len(table), table["psi"].max()) == (10, 0)
    assert kc.feature_summary("bad", "flag", by="shop", data=book)["psi"].isna().all()


def test_bins_are_in_the_values_own_order_with_codes_and_missing_last():
    values = [3, 1, "n/a", None, -1, 2.5, "1", "N/A"]
    table = kc.feature_bins([0, 1] * 4, {"x": values}, bins=[2, 9], special=[-1])
    assert list(table["bin"].str.lower()) == [
        *("(-inf, 2]", "(2, 9]", "(9, inf)", "n/a", "-1", "(missing)")
    ]
    assert (list(table["n"]), list(table["n_bad"])) == ([2, 2, 0, 2, 1, 1], [1, 1, 0, 1, 0, 1])
    assert table["bad_rate_high"][0] == pytest.approx(stats.beta.ppf(0.975, 1.5, 1.5))
    assert list(kc.feature_bins(None, {"x": values}))[-2:] == ["n", "share"]


def test_dates_read_alike_however_they_are_held():
    book = book_of(2)
    days = book["opened"].mask(book.index % 9 == 0)
    held = [days + pd.Timedelta(hours=5), days.dt.strftime("%Y/%m/%d"), days.dt.date]
    edges = ["2020-05-01", pd.Timestamp("2020-07-01")]
    for each in [*held, pl.from_pandas(days)]:
        table = kc.feature_bins(book["bad"], {"d": each}, bins=edges, right=False)
        assert table["bin"][1] == "[2020-05-01, 2020-07-01)"
        assert table["n"][1] == days.between("2020-05-01", "2020-06-30").sum()
        pd.testing.assert_frame_equal(
            *(kc.feature_bins(book["bad"], {"d": x}) for x in (each, days))
        )


def test_rare_categories_are_pooled_and_useless_columns_are_marked():
    book, random = book_of(3, 24_000), np.random.default_rng(0)
    book = book.assign(
        postcode=np.char.add("z", random.zipf(1.3, len(book)).clip(1, 3_000).astype(str)),
        branch=pd.Categorical(random.zipf(1.3, len(book)).clip(1, 3_000)),
        customer=[f"c{at}" for at in book.index],
        shared=[f"c{at // 4}" for at in book.index],
        row=book.index,
        same="yes",
        blank=None,
    )
    names = ["postcode", "branch", "customer", "shared", "row", "same", "blank", "flag"]
    table = kc.feature_summary("bad", names, data=book).set_index("feature")
    assert list(table["note"][names]) == ["", "", "id", "id", "id", "constant", "empty", ""]
    assert table.index[0] == "flag"
    assert table["iv"][1:].max() < 0.01
    for name in names[:2]:
        counts = book[name].value_counts()
        found = kc.feature_bins("bad", name, data=book)
        assert sorted(found["n"][:-1]) == sorted(counts[counts >= 240])
        assert list(found[["bin", "n"]].iloc[-1]) == ["(other)", counts[counts < 240].sum()]


@pytest.mark.parametrize(
    ("rates", "shape"),
    [
        ([10, 20, 19, 30], "increasing"),
        ([30, 20, 10, 11], "decreasing"),
        ([10, 30, 20, 10], "peak"),
        ([30, 10, 11, 20], "valley"),
        ([10, 30, 10, 30], "mixed"),
        ([10, 11, 9, 10], "flat"),
    ],
)
def test_the_pattern_allows_for_chance(rates, shape):
    counts = [*np.multiply(rates, 10), *(1_000 - np.multiply(rates, 10))]
    table = kc.feature_summary([1] * 4 + [0] * 4, {"x": [1, 2, 3, 4] * 2}, frequency=counts)
    assert table["monotonic"][0] == shape


def test_a_reversal_shows_in_the_auc_and_as_crossings():
    book = book_of(4)
    book["flag"] ^= book["month"] == 202305
    summary = kc.feature_summary("bad", "flag", period="month", data=book)
    assert list(summary["auc"] < 0.5) == [False] * 4 + [True]
    table = kc.feature_bins("bad", "flag", period="month", data=book)
    assert list(table["crossing"]) == [False] * 8 + [True] * 2


def test_chance_seldom_makes_a_crossing_and_the_error_of_iv_is_its_spread():
    random, rates, size = np.random.default_rng(0), np.linspace(0.1, 0.13, 5), np.full((13, 5), 300)
    size[0] = 3_000
    draws = (random.binomial(size, rates) / size for _ in range(200))
    assert np.mean([crossings(d[1:], size[1:], d[0], size[0]).any() for d in draws]) <= 0.05
    goods = random.multinomial(5_000, [0.5, 0.3, 0.2], 2_000)
    bads = random.multinomial(500, [0.2, 0.3, 0.5], 2_000)
    spread = np.std([psi_of_counts(*each) for each in zip(goods, bads, strict=True)])
    error = iv_error(Mass(*[goods] * 3), Mass(*[bads] * 3))
    assert error.mean() == pytest.approx(spread, rel=0.06)


@pytest.mark.parametrize("engine", [lambda t: pl.from_pandas(t).lazy(), duckdb.from_df])
def test_lazy_tables_give_the_same_figures(engine):
    book = book_of(5)
    options = {"period": "month", "bins": {"amount": [0.8, 1.2], "job": [["a", None], ["c"]]}}
    for function in (kc.feature_summary, kc.feature_bins):
        found = (function("bad", FEATURES, data=d, **options) for d in (engine(book), book))
        pd.testing.assert_frame_equal(*found)
    pd.testing.assert_frame_equal(*(kc.correlation(FEATURES, data=d) for d in (engine(book), book)))


def test_memory_does_not_grow_with_the_features():
    book = book_of(6, 20_000)

    def peak(count):
        columns = {f"x{at}": book[["amount", "job"][at % 2]] for at in range(count)}
        tracemalloc.start()
        kc.feature_summary(book["bad"], columns)
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    peak(2)
    assert peak(24) - peak(4) < 20 * 8 * len(book) / 4


def test_correlations_are_pandas_own():
    book = book_of(7).assign(side=lambda b: np.where(b["flag"], "yes", "no"), same=1)
    book["other"] = book["weight"].mask(book.index % 5 == 0)
    names = [*FEATURES, "side", "same", "other"]
    plain = book[names].assign(
        amount=book["amount"].mask(book["amount"] == -999),
        job=np.nan,
        opened=book["opened"].rank(),
        side=book["flag"],
    )
    np.testing.assert_allclose(kc.correlation(names, data=book), plain.corr("spearman"), atol=1e-11)
    times = book.index % 3
    np.testing.assert_allclose(
        kc.correlation(names, data=book, frequency=times.to_numpy()),
        plain.loc[book.index.repeat(times)].corr("spearman"),
        atol=1e-11,
    )
