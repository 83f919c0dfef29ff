import duckdb
import numpy as np
import pandas as pd
import polars as pl
import pytest
from scipy.stats import ks_2samp
from sklearn.metrics import roc_auc_score

import kschart as kc
from tests.support import psi_of_counts

LABELS, BY = ["bad", "early"], ["sample", "channel"]


@pytest.fixture(scope="module")
def data(book):
    early = (book["bad"] == 1) & (book["age"] < 40)
    return book.assign(early=early.astype(float).where(book["age"] % 5 > 0))


def rows_of(data, row):
    inside = (data["channel"] == row.segment) | (row.segment == "(all)")
    return data[inside & (data["sample"] == row.sample)]


def test_summary_against_pandas(data):
    table = kc.summary(LABELS, "grade", by=BY, data=data)
    assert list(table["segment"][:4]) == ["(all)", "branch", "online", "partner"]
    assert list(table["label"]) == ["bad"] * 12 + ["early"] * 12
    for row in table.itertuples():
        own, first = rows_of(data, row), rows_of(data, row._replace(sample="train"))
        known = own.dropna(subset=row.label)
        y, score = known[row.label], known["grade"].cat.codes
        assert (row.n, row.n_bad, row.n_unlabelled) == (len(y), y.sum(), len(own) - len(y))
        assert [row.auc, row.ks] == pytest.approx(
            [
                roc_auc_score(y, score),
                ks_2samp(score[y == 1], score[y == 0], method="asymp").statistic,
            ]
        )
        assert row.psi == pytest.approx(
            psi_of_counts(*(each["grade"].value_counts(sort=False) for each in (first, own)))
        )


def test_edges_and_direction_are_settled_once(data):
    flipped = data.assign(early=1 - data["early"])
    table = kc.ks_table(LABELS, "points", by=BY, data=flipped)
    assert table.groupby(["label", "sample", "segment"])["bin"].agg(tuple).nunique() == 1
    for row in table.iloc[::7].itertuples():
        own = rows_of(flipped, row)
        assert (
            row.n_bad == own[row.label][own["points"].between(row.lower, row.upper, "right")].sum()
        )
    assert table.attrs["n_unlabelled"] == data["bad"].isna().sum()
    assert list(kc.summary(LABELS, "points", data=flipped)["auc"] > 0.5) == [True, False]


def test_a_trend_sets_each_segment_against_itself_in_the_baseline_sample(data):
    table = kc.trend("grade", "month", LABELS, by=BY, data=data).query("sample == 'oot' and n > 0")
    assert len(table) == 2 * 4 * 3
    for row in table.itertuples():
        own, first = rows_of(data, row), rows_of(data, row._replace(sample="train"))
        own = own[own["month"] == row.period.start_time]
        assert (row.n, row.n_bad) == (len(own), own[row.label].sum())
        assert row.psi == pytest.approx(
            psi_of_counts(*(each["grade"].value_counts(sort=False) for each in (first, own)))
        )


def test_segments_cross_and_one_that_the_baseline_lacks_has_no_psi(data):
    rows = data[(data["sample"] != "train") | (data["channel"] != "online")]
    table = kc.summary("bad", "points", by=[*BY, "region"], data=rows).set_index(
        ["sample", "segment"]
    )
    assert (
        table["n"]["oot"]["online · east"]
        == rows.query("sample == 'oot' and channel == 'online' and region == 'east'")["bad"].count()
    )
    assert list(table["psi"]["oot"].isna()) == [False] * 5 + [True] * 4 + [False] * 4


@pytest.mark.parametrize("hold", [duckdb.from_df, lambda table: pl.from_pandas(table).lazy()])
def test_lazy_tables(data, hold):
    status = data["bad"].map({0: "paid", 1: "lost"}).mask(data["age"] > 60, "late")
    rows = data.assign(status=status, early=data["early"].map({0: "paid", 1: "gone"}))
    options = {"pos_label": ["lost", "gone"], "neg_label": "paid", "by": BY}
    found, expected = (
        kc.summary(["status", "early"], "points", data=each, **options)
        for each in (hold(rows), rows)
    )
    pd.testing.assert_frame_equal(found, expected)
    assert expected["n_indeterminate"][0] == len(data.query("age > 60 and sample == 'train'"))


def test_charts_name_each_result(data):
    chart = kc.plot_roc({"MOB6": "bad", "FPD": "early"}, "points", by=BY, data=data)
    known = data.query("sample == 'oot' and channel == 'online'").dropna(subset="early")
    assert chart.results["FPD", "oot", "online"].auc == pytest.approx(
        roc_auc_score(known["early"], -known["points"])
    )
    assert list(kc.plot_ks(LABELS, "points", data=data).results) == LABELS
    assert list(chart.table)[:3] == ["label", "sample", "segment"]


@pytest.mark.parametrize("function", [kc.ks, kc.plot_cutoff, kc.explore_ks])
def test_other_functions_say_who_takes_lists(data, function):
    with pytest.raises(kc.InputError, match=r"y_true has 2 columns.*summary"):
        function(LABELS, "points", data=data)
    assert kc.ks(["bad"], "points", data=data).n == data["bad"].count()


STATUS = ["Fully Paid", "Current", "Charged Off", "default", "Late (16-30 days)", None] * 2
BADS, GOODS = ["Charged Off", "Default", "Late (31-120 days)"], ["fully paid", "Current"]


def test_raw_statuses():
    score = np.arange(12) % 6
    with pytest.raises(kc.InputError, match=r"has 5 values.*neg_label="):
        kc.ks(STATUS, score, pos_label=BADS)
    chart = kc.plot_ks(STATUS, score, pos_label=BADS, neg_label=GOODS, lang="zh")
    result = chart.result
    assert (result.ks, result.n, result.n_bad, result.n_unlabelled, result.n_indeterminate) == (
        1,
        8,
        4,
        4,
        2,
    )
    assert "2 without a label, 0 without a score, 2 indeterminate" in repr(result)
    assert "无表现 2，灰样本 2" in "".join(chart.in_words())
    assert kc.ks(STATUS[1:4], [1, 2, 3], pos_label=BADS).n_bad == 2
    assert kc.ks([0, 1, 2, 0], [1, 2, 3, 1], pos_label=1, neg_label=0).n_indeterminate == 1


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"neg_label": GOODS}, "neg_label needs pos_label"),
        ({"pos_label": "Current", "neg_label": GOODS}, "that the other lacks"),
        (
            {"pos_label": ["Charged Of", "Default"], "neg_label": GOODS},
            "Did you mean 'Charged Off'",
        ),
    ],
)
def test_label_lists_that_cannot_be_meant(options, message):
    with pytest.raises(kc.InputError, match=message):
        kc.ks(STATUS, range(12), **options)


def test_the_report_finds_a_segment_that_fails_inside_a_sound_sample():
    random, rows = np.random.default_rng(0), 40_000
    data = pd.DataFrame(
        {
            "sample": np.repeat(["train", "oot"], rows // 2),
            "channel": random.choice(["app", "branch"], rows, p=[0.06, 0.94]),
            "bad": random.random(rows) < 0.2,
        }
    )
    broken = (data["sample"] == "oot") & (data["channel"] == "app")
    data["points"] = 600 - 30 * (random.normal(size=rows) + data["bad"] * ~broken)
    data["early"] = data["bad"] & (random.random(rows) < 0.5)
    report = kc.report(LABELS, "points", by=BY, data=data, progress=False)
    alerts = report.checks.query("status == 'alert' and check == 'discrimination'")
    area = roc_auc_score(data["bad"][broken], -data["points"][broken])
    (text,) = alerts["text"]
    assert f"{area:.4f}" in text
    assert "bad · app · oot" in text
    assert "branch" not in text
    table = report.tables["breakdown"]
    pd.testing.assert_frame_equal(table, kc.summary(LABELS, "points", by=BY, data=data))
    assert list(report.tables["summary"]["auc"]) == list(table["auc"][[0, 3]])
