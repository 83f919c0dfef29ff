"""The same calls on DuckDB, lazy Polars and a local Spark give the in-memory figures."""

import duckdb
import numpy as np
import pandas as pd
import polars as pl
import pytest
from sklearn.metrics import roc_auc_score

import kschart as kc
from tests.entry_points import NAMES, call, figures
from tests.inputs.engines import ENGINE_WARNINGS

pytestmark = ENGINE_WARNINGS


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
        young=table["age"] < 35,
        renter=(table["age"] % 2 == 0).astype("boolean").mask(table["age"] == 41),
        shift=np.where(table["age"] < 35, "Shift 08:00", "Shift 16:00"),
        typed=" " + table["amount"].astype(str),
        repaid=1 - table["challenger"],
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
    "times in labels": lambda data: kc.trend("points", "shift", data=data),
    "weights as text": lambda data: kc.summary("bad", "points", sample_weight="typed", data=data),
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
        {"y_score": ["repaid", "challenger"]},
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


def test_only_a_row_that_is_empty_throughout_is_dropped(lazy):
    table = pd.DataFrame({"id": [1, 2, 3, None], "y": [0, 1, None, None], "s": [1, 2, None, None]})
    assert (
        kc.ks("y", "s", data=lazy(table)).n_unlabelled
        == kc.ks("y", "s", data=table).n_unlabelled
        == 1
    )


def test_a_report_scans_a_few_times_whatever_the_features(lazy, rows, scans):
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
    assert len(scans) == 4
    assert found.findings == expected.findings
    assert expected.tables.keys() - found.tables.keys() == {"correlation"}  # it needs the rows
    for name, table in found.tables.items():
        pd.testing.assert_frame_equal(table, expected.tables[name], rtol=1e-9)


@pytest.mark.parametrize("flag", ["young", "renter"])
def test_true_and_false_stay_so(flag, lazy, rows):
    for names in (
        lambda data: kc.summary("bad", "points", by=flag, data=data)["sample"],
        lambda data: kc.trend("points", flag, data=data)["period"],
        lambda data: kc.calibration("bad", "champion", grade=flag, data=data).table.iloc[:, 0],
    ):
        found = list(map(str, names(lazy(rows))))
        assert {*found[:2]} == {"False", "True"}
        assert found == list(map(str, names(rows)))


@pytest.mark.parametrize(
    ("text", "advice"), [("heavy", "no number: 'heavy'"), ("1,200.5", "Cast it"), ("", "missing")]
)
def test_weights_that_the_engine_cannot_read(text, advice, lazy):
    table = pd.DataFrame({"y": [0, 1, 1], "s": [1, 2, 3], "w": ["1", "2e0", text]})
    with pytest.raises(kc.InputError, match=advice):
        kc.ks("y", "s", sample_weight="w", data=lazy(table))


def test_whole_numbers_that_floats_would_tie_are_refused(lazy):
    table = pd.DataFrame({"y": [0, 0, 1, 1], "s": np.arange(4) + 2**60})
    with pytest.raises(kc.InputError, match="too large to tell apart"):
        kc.ks("y", "s", data=lazy(table))


def test_an_alphabetical_enum_is_no_order_of_samples(rows):
    table = duckdb.from_df(rows.astype({"sample": "category"}))
    found = kc.summary("bad", "points", by="sample", data=table)
    assert found["sample"].tolist() == ["train", "test", "oot"]


def graded(names):
    """The later the grade, the more bads: the AUC in this order is 17/18."""
    grades = pd.Categorical(np.repeat(names, 2), names)
    return pd.DataFrame({"y": [0, 0, 0, 1, 1, 1], "s": grades})


@pytest.mark.parametrize(
    "names",
    [
        ["low", "medium", "high"],
        ["A", "B", "C"],
        ["A1", "A2", "B1"],
        ["R1", "R2", "R3"],
        ["1", "10", "20"],
    ],
)
def test_an_enum_ranks_scores_where_its_order_is_meant(names):
    found = kc.roc("y", "s", data=duckdb.from_df(graded(names)))
    assert (found.auc, found.higher_is) == (pytest.approx(17 / 18), "bad")


@pytest.mark.parametrize(
    "names", [["high", "low", "medium"], ["H", "L", "M"], ["A", "AA", "B"], ["R1", "R10", "R2"]]
)
def test_an_alphabetical_enum_ranks_no_scores_unless_polars_declares_it(names):
    with pytest.raises(kc.InputError, match="holds text that is no number"):
        kc.roc("y", "s", data=duckdb.from_df(graded(names)))
    table = pl.from_pandas(graded(names).astype({"s": str})).cast({"s": pl.Enum(names)})
    assert kc.roc("y", "s", data=table.lazy()).auc == pytest.approx(17 / 18)


@pytest.mark.parametrize("kind", [int, str])
def test_categories_of_numbers_are_numbers(kind, rows):
    rows = rows.dropna(subset="bad")
    table = rows.assign(s=(rows["points"] // 5 - 105).astype(kind).astype("category"))
    found = kc.roc("bad", "s", data=duckdb.from_df(table))
    assert found.auc == pytest.approx(roc_auc_score(rows["bad"], -(rows["points"] // 5)))


@pytest.mark.parametrize("engine", [duckdb.from_df, lambda table: pl.from_pandas(table).lazy()])
def test_durations_are_days(engine, rows):
    days = rows[["bad"]].assign(s=rows["age"] * 1.5 - 40)
    spans = engine(days.assign(s=pd.to_timedelta(days["s"], "D")))
    assert_same(*(kc.ks_table("bad", "s", bins=[-1, 5, 35], data=data) for data in (spans, days)))


@pytest.mark.xdist_group("spark")
def test_spark_types_that_need_converting_are_told_how(spark):
    from pyspark.ml.functions import array_to_vector, vector_to_array

    table = spark.sql(
        "SELECT id % 2 AS y, array(0.5d, id % 2 / 2) AS p, make_dt_interval(int(id)) AS age "
        "FROM range(4)"
    )
    table = table.withColumn("p", array_to_vector("p"))
    with pytest.raises(kc.InputError, match=r"vector_to_array\('p'\)\[1\]"):
        kc.ks("y", "p", data=table)
    assert kc.ks("y", "pd", data=table.withColumn("pd", vector_to_array("p")[1])).ks == 1
    with pytest.raises(kc.InputError, match="datediff"):
        kc.ks("y", "age", data=table)


@pytest.mark.parametrize("kind", ["DataFrame", "Series"])
def test_pandas_on_spark_is_told_to_become_a_spark_frame(kind):
    held = type(kind, (), {"__module__": "pyspark.pandas.frame"})()  # it needs an older pandas
    for call_with_it in (lambda: kc.ks("y", "s", data=held), lambda: kc.ks([0, 1], held)):
        with pytest.raises(kc.InputError, match=r"data=frame.to_spark\(\)"):
            call_with_it()


def test_over_a_thousand_columns(lazy, scans):
    names = [f"x{at}" for at in range(1_100)]
    table = pd.DataFrame(np.random.default_rng(0).integers(0, 3, (40, len(names))), columns=names)
    table = table.astype(float).assign(month=[1.0, 2.0] * 20).reindex(range(41))
    found = kc.csi(names[:510], "month", data=lazy(table))
    assert len(scans) == 6
    assert found["n"].eq(20).all()  # the empty row is dropped
    assert_same(found[-30:].reset_index(drop=True), kc.csi(names[495:510], "month", data=table))
