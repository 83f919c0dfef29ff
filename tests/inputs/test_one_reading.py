"""A column is read one way, whichever function reads it."""

import datetime as dt

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from scipy.stats import ks_2samp
from sklearn.metrics import roc_auc_score

import kschart as kc
from tests.entry_points import NAMES, call, figures, takes
from tests.support import psi_of_counts

Y = [0, 0, 1, 1]


def every_psi(values, by):
    """The PSI of oot against train, from each function that gives one."""
    values, by = pd.Series(values), pd.Series(by).astype(str)
    train, oot = values[by == "train"], values[by == "oot"]
    month = np.where(by == "train", "2023-01", np.where(by == "oot", "2023-02", None))
    return [
        kc.psi(train, oot).psi,
        kc.plot_psi(values, by=by).results["oot"].psi,
        kc.csi(values, by=by)["psi"].iloc[-1],
        kc.csi(values, month)["psi"][1],
        kc.trend(values, month)["psi"][1],
        kc.trend(oot, np.ones(len(oot)), baseline_scores=train)["psi"][0],
    ]


@pytest.mark.parametrize("labels", [range(1, 21), range(20, 0, -1), list("ABCDEFGHIJKLMNOPQRST")])
def test_grades_have_one_psi(labels):
    book = kc.datasets.make_portfolio(20_000)
    grade = pd.qcut(book["champion"], 20, labels=labels)
    counts = pd.crosstab(grade, book["sample"])
    expected = psi_of_counts(counts["train"], counts["oot"])
    assert round(expected, 4) == 0.1930
    found = every_psi(grade, book["sample"])
    found.append(kc.summary(book["bad"], grade, by=book["sample"])["psi"].iloc[-1])
    assert found == pytest.approx([expected] * 7)


def test_text_among_numbers_is_a_bin_wherever_nothing_is_ranked():
    values = [1, 2, "Missing"] * 20 + [1, 2, 2, "missing ", "Missing", "Missing"] * 10
    found = every_psi(values, ["train"] * 60 + ["oot"] * 60)
    assert found == pytest.approx([psi_of_counts([1, 1, 1], [1, 2, 3])] * 6)


def test_sides_are_read_together():
    assert kc.psi(["1,200", "1,300"] * 5, ["1,200", "1,300.0"] * 5).psi == 0
    grades = pd.Categorical(["low", "high"] * 5, ["low", "high"], ordered=True)
    assert list(kc.psi(grades, ["HIGH", "low", "new"]).table["bin"]) == ["low", "high", "(unseen)"]
    with pytest.raises(kc.InputError, match="order their grades differently"):
        kc.psi(grades, grades.reorder_categories(["high", "low"]))
    with pytest.raises(kc.InputError, match="holds categories but actual holds numbers"):
        kc.psi(["a", "b"], [1, 2])


@pytest.mark.parametrize("names", [[3, 2, 1], ["c", "b", "a"], [0.3, 0.2, 0.1]])
def test_a_declared_order_holds_whatever_the_names(names):
    grades = pd.Categorical([names[at] for at in (0, 0, 2, 1)], names, ordered=True)
    assert kc.roc(Y, grades, higher_is="bad").auc == 1


def test_numbered_grades_keep_their_numbers_for_edges_and_cutoffs():
    grades = pd.Categorical([1, 2, 5, 9], [1, 2, 5, 9], ordered=True)
    assert list(kc.ks_table(Y, grades, bins=[5])["n"]) == [1, 3]
    assert kc.cutoff(Y, grades, cutoff=5).tp == 2


@pytest.mark.parametrize("single", ["scores", "baseline"])
def test_float32_on_either_side(single):
    double = np.repeat([0.1, 0.2, 0.3], 300)
    scores, baseline = (double.astype("f4"), double)[:: 1 if single == "scores" else -1]
    assert list(kc.trend(scores, [1, 2] * 450, baseline_scores=baseline)["psi"]) == [0, 0]
    assert kc.psi(baseline, scores).psi == 0


@pytest.mark.parametrize("base", [2**60, -(2**60), np.uint64(2**63)])
def test_integers_that_floats_would_tie(base):
    scores = np.arange(4).astype(np.asarray(base).dtype) + base
    assert (kc.ks(Y, scores).ks, kc.roc(Y, scores, higher_is="bad").auc) == (1, 1)
    assert str(scores[2]) in repr(kc.ks(Y, scores, higher_is="bad"))


@pytest.mark.parametrize(
    "hold",
    [
        lambda days: pd.to_timedelta(days, "D"),
        lambda days: days.astype("timedelta64[D]"),
        lambda days: [dt.timedelta(int(day)) for day in days],
        lambda days: pl.Series([dt.timedelta(int(day)) for day in days]),
        lambda days: pd.arrays.ArrowExtensionArray(pa.array(days * 86_400, pa.duration("s"))),
    ],
)
def test_durations_are_days(hold):
    before, after = np.random.default_rng(0).integers(0, 900, (2, 1_000))
    found, expected = kc.psi(hold(before), hold(after)), kc.psi(before, after)
    pd.testing.assert_frame_equal(found.table, expected.table)
    y = before + after > 900
    assert kc.roc(y, hold(before)).auc == pytest.approx(roc_auc_score(y, before))


@pytest.mark.parametrize("freq", ["2Q", "6M", "2W"])
def test_periods_of_several_units_keep_their_own_names(freq):
    periods = pd.period_range("2023-01-02", periods=3, freq=freq)
    assert list(kc.trend([1, 2, 3], periods[::-1])["period"]) == list(periods)


@pytest.mark.parametrize(
    ("by", "expected"),
    [
        (["a", None, "(missing)"], {"a": 4, "(missing)": 8}),
        (["1.10", "1.1", "1.2"], {"1.1": 4, "1.2": 4, "1.10": 4}),
        (["1e3", "1000", "1000.0"], {"1e3": 4, "1000.0": 8}),
        (pd.array([True, False, None]), {False: 4, True: 4, "(missing)": 4}),
        (pl.Series([True, False, None]), {False: 4, True: 4, "(missing)": 4}),
    ],
)
def test_samples_lose_no_row_and_keep_their_names(by, expected):
    table = kc.summary(
        np.repeat(Y, 3), range(12), by=by[[0, 1, 2] * 4] if hasattr(by, "dtype") else by * 4
    )
    assert repr(dict(zip(table["sample"], table["n"], strict=True))) == repr(expected)


def test_a_baseline_that_could_be_a_sample_or_a_count_is_refused():
    scores, period, by = range(12), np.repeat(["2023-01", "2023-02", "2023-03"], 4), [1, 2] * 6
    with pytest.raises(kc.InputError, match="baseline='2' for the sample"):
        kc.trend(scores, period, by=by, baseline=2)
    assert kc.plot_psi_trend(scores, period, by=by, baseline="2").results[1].baseline == "sample"
    assert kc.trend(scores, period, by=by, baseline=3)["in_baseline"].all()


def test_integer_column_names(book):
    data = pd.DataFrame({0: book["age"], 1: book["income"], "s": book["sample"]})
    expected = kc.csi(["age", "income"], by="sample", data=book)["psi"]
    assert list(kc.csi([0, 1], by="s", data=data)["psi"]) == list(expected)
    with pytest.raises(kc.InputError, match="names read the same"):
        kc.csi({0: "age", "0": "income"}, by="sample", data=book)


def test_a_plain_polars_categorical_has_no_order():
    with pytest.raises(kc.InputError, match="give their order"):
        kc.roc(Y, pl.Series(["low", "low", "high", "high"], dtype=pl.Categorical))


def test_errors_point_the_way(book):
    for data in (book, None):
        with pytest.raises(kc.InputError, match="pass freq="):
            kc.trend(book["champion"], book["month"], frequency="M", data=data)
    start = "Does not meet the credit policy. Status: "
    with pytest.raises(kc.InputError, match=r"Charged Off'.*Fully Paid'"):
        kc.ks([f"{start}Fully Paid", f"{start}Charged Off"], [1, 2])
    with pytest.raises(kc.InputError, match="2,500,000 groups; the limit is 50,000"):
        kc.trend(np.ones(5_000), np.arange(5_000), by=np.arange(5_000) % 500)


@pytest.mark.parametrize(
    "name", [name for name in NAMES if takes(name, "y_score") and "calibration" not in name]
)
def test_the_largest_floats_stand_for_infinity(name, book):
    rows = book.iloc[::10]
    scores = rows["points"].mask(rows["age"] < 25, -np.inf).mask(rows["age"] > 55, np.inf)
    found, expected = (
        call(name, rows["bad"], each, period=rows["month"])
        for each in (np.nan_to_num(scores), scores)
    )
    pd.testing.assert_frame_equal(figures(found), figures(expected))
    near = call(name, rows["bad"], scores.clip(-1e305, 1e305), period=rows["month"])
    assert not hasattr(near, "figure") or near.to_bytes(dpi=20)


@pytest.mark.parametrize(
    "hold",
    [lambda x: pd.array(x, "Int64"), pl.Series, lambda x: [each and str(each) for each in x]],
)
@pytest.mark.parametrize("base", [2**60, -(2**60)])
def test_such_integers_beside_missing_values_or_as_text(hold, base):
    result = kc.ks([*Y, 1], hold([base, base + 1, base + 2, base + 3, None]))
    assert (result.ks, result.n_missing_score) == (1, 1)


LONG = [
    lambda x: np.array(x, object),
    lambda x: pd.Series(x, dtype="string[pyarrow]"),
    lambda x: pd.Series(x, dtype="string[python]"),
    pl.Series,
]


@pytest.mark.parametrize("hold", LONG)
@pytest.mark.parametrize(
    ("odd", "number"), [(None, np.nan), ("", np.nan), (" 0.5", 0.5), ("50%", 0.5), ("nan", np.nan)]
)
def test_a_long_column_of_numbers_as_text(hold, odd, number):
    random = np.random.default_rng(0)
    scores = random.random(3_000)
    y = random.random(3_000) < scores
    texts, scores[7] = (
        [odd if at == 7 else repr(each) for at, each in enumerate(scores.tolist())],
        number,
    )
    pd.testing.assert_frame_equal(
        kc.ks_table(y, hold(texts)), kc.ks_table(y, scores), check_exact=True
    )


@pytest.mark.parametrize("hold", LONG)
@pytest.mark.parametrize(
    ("odd", "day"),
    [(None, None), ("", None), ("2023-1-5 10:00", "2023-01-05"), ("2023-01-05", "2023-01-05")],
)
def test_a_long_column_of_timestamps_as_text(hold, odd, day):
    times = pd.Series(pd.date_range("2023-01-01", periods=3_000, freq="37min"))
    texts, times[7] = (
        [odd if at == 7 else str(each) for at, each in enumerate(times)],
        pd.Timestamp(day),
    )
    found, expected = (kc.trend(times.index, each, freq="D") for each in (hold(texts), times))
    pd.testing.assert_frame_equal(found, expected)


@pytest.mark.parametrize("last", ["good", " GOOD", None])
def test_many_text_labels_held_by_arrow(last):
    random = np.random.default_rng(0)
    bad = np.r_[random.random(600_000) < 0.2, False]
    score = random.random(len(bad)) + bad / 2
    labels = pd.Series([*np.where(bad[:-1], "bad", "good"), last], dtype="string[pyarrow]")
    result, known = kc.ks(labels, score), labels.notna().to_numpy()
    assert result.n_unlabelled == (last is None)
    assert result.ks == pytest.approx(
        ks_2samp(score[bad], score[known & ~bad]).statistic, rel=1e-12
    )
