"""The same calls on DuckDB, lazy Polars and a local Spark give the in-memory figures."""

import importlib.util
import os
import shutil
from itertools import count

import duckdb
import narwhals.stable.v2 as nw
import numpy as np
import pandas as pd
import polars as pl
import pytest

import kschart as kc
from kschart.inputs.lazy import grid
from tests.entry_points import NAMES, call, figures
from tests.support import required

pytestmark = [
    pytest.mark.filterwarnings("ignore:PySpark does not yet fully support pandas"),
    pytest.mark.filterwarnings(
        "ignore::ResourceWarning", "ignore::pytest.PytestUnraisableExceptionWarning"
    ),
]


@pytest.fixture(scope="module")
def spark():
    required(importlib.util.find_spec("pyspark") and shutil.which("java"), "PySpark with Java")
    from pyspark.sql import SparkSession

    os.environ["SPARK_LOCAL_IP"] = "127.0.0.1"
    settings = {
        "spark.driver.host": "127.0.0.1",
        "spark.driver.bindAddress": "127.0.0.1",
        "spark.ui.enabled": "false",
        "spark.ui.showConsoleProgress": "false",
        "spark.sql.shuffle.partitions": "2",
        "spark.sql.session.timeZone": "UTC",
    }
    session = SparkSession.builder.master("local[2]").config(map=settings).getOrCreate()
    yield session
    session.stop()


@pytest.fixture(
    params=["duckdb", "polars", pytest.param("spark", marks=pytest.mark.xdist_group("spark"))]
)
def lazy(request, tmp_path):
    numbers, connection = count(), duckdb.connect()

    def scan(table):
        path = str(tmp_path / f"{next(numbers)}.parquet")
        table.to_parquet(path, coerce_timestamps="us", index=False)
        if request.param == "spark":
            return request.getfixturevalue("spark").read.parquet(path)
        if request.param == "duckdb":
            return connection.read_parquet(path)
        return pl.scan_parquet(path)

    yield scan
    connection.close()


@pytest.fixture(scope="module")
def rows(book):
    table = book.sample(3_000, random_state=0).astype(
        dict.fromkeys(["sample", "grade", "channel", "region"], str)
    )
    day = table["month"] + pd.to_timedelta(table["age"] % 28, "D")
    return table.assign(
        day=day.mask(table["age"] == 30),
        time=day.dt.strftime("%d/%m/%Y 10:11:12"),
        label=table["bad"].map({0: "Good", 1: " BAD"}),
        champion=table["champion"].mask(table["age"] == 40),
        single=table["utilisation"].astype(np.float32),
        text=table["income"].astype(object).fillna("Missing").astype(str),
        copies=table["age"] % 3,
    )


def assert_same(found, expected):
    pd.testing.assert_frame_equal(figures(found), figures(expected), rtol=1e-9)


@pytest.mark.parametrize("name", NAMES)
def test_every_function(name, lazy, rows):
    assert_same(
        *(call(name, "bad", "champion", period="month", data=data) for data in (lazy(rows), rows))
    )


CALLS = {
    "weights": lambda data: kc.summary(
        "label",
        ["champion", "points"],
        by="sample",
        sample_weight="amount",
        frequency="copies",
        data=data,
    ),
    "days": lambda data: kc.trend("points", "day", "bad", by="channel", data=data),
    "times as text": lambda data: kc.trend("points", "time", freq="Q", data=data),
    "features": lambda data: kc.csi(["age", "income", "channel", "text"], "month", data=data),
    "float32": lambda data: kc.ks_table("bad", "single", bins=[0.1, 0.3], data=data),
    "pairs": lambda data: pd.DataFrame(kc.compare("bad", "champion", "points", data=data).auc_ci),
    "grades": lambda data: kc.plot_calibration("bad", "champion", grade="grade", data=data),
}


@pytest.mark.parametrize("case", CALLS)
def test_same_as_in_memory(case, lazy, rows):
    assert_same(CALLS[case](lazy(rows)), CALLS[case](rows))


@pytest.mark.parametrize(
    "name", ["model.v2", 'x"; drop table t --', "^.*$", "分数 `新`", "value", "*"]
)
def test_column_names_stay_names(name, lazy, rows):
    table = rows[["bad", "points"]].assign(**{name: rows["champion"]})
    assert kc.ks("bad", name, data=lazy(table)).ks == kc.ks("bad", "champion", data=rows).ks


def test_repeated_column_names_shift_no_other_column(rows):
    table = duckdb.from_df(rows).project("bad, age AS x, income AS x, points")
    assert kc.ks("bad", "points", data=table).ks == kc.ks("bad", "points", data=rows).ks
    with pytest.raises(kc.InputError, match="names several columns"):
        kc.ks("bad", "x", data=table)


@pytest.mark.parametrize(
    "options",
    [
        {"y_true": "grade"},
        {"y_true": "copies"},
        {"y_score": "chamion"},
        {"y_score": "channel"},
        {"sample_weight": "income"},
        {"frequency": "utilisation"},
        {"by": "challenger"},
        {"y_true": "label", "pos_label": "good"},
    ],
)
def test_errors_are_those_of_memory(options, lazy, rows):
    messages = []
    for data in (lazy(rows), rows):
        with pytest.raises(kc.InputError) as caught:
            kc.summary(**{"y_true": "bad", "y_score": "champion", **options}, data=data)
        messages.append([word for word in str(caught.value).split() if word.isalpha()])
    assert messages[0] == messages[1]


SHAPES = {
    "skewed": lambda z, random: 1 / (1 + np.exp(9 - 3 * z)),
    "crowded near one": lambda z, random: 1 - 1e-7 / (1 + np.exp(z)),
    "signed, with a point mass": lambda z, random: np.where(random.random(len(z)) < 0.3, 0.5, z),
    "a narrow cluster among others": lambda z, random: np.where(
        random.random(len(z)) < 0.8, 0.02 + 1e-6 * z, np.exp(3 * z - 4)
    ),
}


@pytest.mark.parametrize("shape", SHAPES)
def test_grouped_scores_stay_within_their_stated_bound(shape, lazy, monkeypatch):
    monkeypatch.setattr(grid, "ROWS_COUNTED_EXACTLY", 1)  # so that a small table is grouped
    random = np.random.default_rng(0)
    y = (random.random(400_000) < 0.1).astype(int)
    table = pd.DataFrame({"y": y, "s": SHAPES[shape](random.normal(size=len(y)) + y, random)})
    table["by"] = np.where(random.random(len(y)) < 0.02, "test", "train")
    found, exact = (kc.summary("y", "s", by="by", data=data) for data in (lazy(table), table))
    bound = found.attrs["error_bound"]
    assert 0 < bound <= 1e-4
    assert (found[["ks", "auc"]] - exact[["ks", "auc"]]).abs().max().max() <= bound
    assert found["psi"].iloc[1] == pytest.approx(exact["psi"].iloc[1], abs=1e-3)


def test_a_block_of_equal_scores_stays_on_its_side_of_an_edge(lazy, monkeypatch):
    monkeypatch.setattr(grid, "ROWS_COUNTED_EXACTLY", 1)
    random = np.random.default_rng(0)
    table = pd.DataFrame({"s": random.normal(600, 40, 200_000), "p": np.repeat([1, 2], 100_000)})
    table.loc[160_000:, "s"] = 620
    for measure in (kc.trend, kc.csi):
        found, exact = (
            measure("s", "p", bins=[550, 620, 630], data=data) for data in (lazy(table), table)
        )
        assert found["psi"][1] == pytest.approx(exact["psi"][1], abs=0.005)


def test_only_a_row_that_is_empty_throughout_is_dropped(lazy):
    table = pd.DataFrame({"id": [1, 2, 3, None], "y": [0, 1, None, None], "s": [1, 2, None, None]})
    assert (
        kc.ks("y", "s", data=lazy(table)).n_unlabelled
        == kc.ks("y", "s", data=table).n_unlabelled
        == 1
    )


def test_the_bound_is_shown_and_a_paired_test_says_why_not(lazy, monkeypatch):
    monkeypatch.setattr(grid, "ROWS_COUNTED_EXACTLY", 1)
    a, b = np.random.default_rng(0).random((2, 150_000))
    data = lazy(
        pd.DataFrame({"y": a + b > 1.4, "a": a, "b": b, "few": (a * 49_000).round() / 7e9 + 1})
    )
    chart = kc.plot_roc("y", "a", data=data)
    assert f"within {chart.result.error_bound:.1e}" in " ".join(chart.in_words())
    assert kc.ks("y", "few", data=data).error_bound == 0
    with pytest.raises(kc.InputError, match="paired test needs each loan's two scores"):
        kc.compare("y", "a", "b", data=data)
    with pytest.raises(kc.InputError, match="must be a column name"):
        kc.ks("y", a, data=data)


def test_a_report_scans_a_few_times_whatever_the_features(lazy, rows, monkeypatch):
    scans, collect = [], nw.LazyFrame.collect
    monkeypatch.setattr(nw.LazyFrame, "collect", lambda frame: scans.append(1) or collect(frame))
    features = ["age", "income", "utilisation", "inquiries", "amount", "channel", "region"]
    found, expected = (
        kc.report(
            "bad",
            "champion",
            by="sample",
            period="month",
            features=features,
            data=data,
            progress=False,
        )
        for data in (lazy(rows), rows)
    )
    assert len(scans) == 6
    assert found.findings == expected.findings
    for name, table in expected.tables.items():
        pd.testing.assert_frame_equal(found.tables[name], table, rtol=1e-9)
