"""A saved baseline gives the figures that its rows would, stacked under the new ones."""

import io

import duckdb
import numpy as np
import pandas as pd
import polars as pl
import pytest
from sklearn.metrics import roc_auc_score

import kschart as kc
from kschart.inputs.lazy import variables
from kschart.inputs.lazy.refining import Precision
from tests.entry_points import NAMES, takes

GRADES = list("ABCDEFG")
FEATURES = ["pd", "points", "grade", "channel", "income", "count", "mixed", "town", "day"]


def drawn(seed, rows, month, shift=0.0):
    rng = np.random.default_rng(seed)
    risk = rng.normal(-2 + shift, 1, rows)
    chance = 1 / (1 + np.exp(-risk))
    some = rng.random((4, rows))
    points = np.rint(550 - 40 * risk)
    return pd.DataFrame(
        {
            "bad": np.where(some[0] < 0.05, np.nan, rng.random(rows) < chance),
            "pd": np.where(some[1] < 0.03, np.nan, chance),
            "pd32": chance.astype(np.float32),
            "points": points,
            "coded": np.where(some[2] < 0.1, -1, points),
            "master": np.array([0.01, 0.05, 0.1, 0.2, 0.4])[
                np.digitize(risk, [-3.5, -2.5, -2, -1])
            ],
            "grade": pd.Categorical.from_codes(np.clip(risk + 4.5, 0, 6).astype(int), GRADES, True),
            "channel": rng.choice(["app", "web", "门店", "agent" if shift else "post"], rows),
            "income": np.where(some[3] < 0.4, 0, rng.lognormal(9 + shift, 1, rows)),
            "count": rng.poisson(1 + shift, rows),
            "mixed": np.where(some[3] < 0.1, "none found", points.astype(str)),
            "town": np.char.add("town ", rng.geometric(0.25, rows).astype(str)),
            "day": np.datetime64("2019-01-01") + rng.integers(0, 900, rows),
            "behaviour": np.repeat(chance[::3], 3) / 2 + chance / 2,
            "account": np.arange(rows) // 3 + seed * 10_000,
            "weight": rng.uniform(0.5, 3, rows),
            "month": rng.choice(month, rows),
        }
    )


OLD = drawn(1, 1500, ["2020-01"]).assign(sample="train")
NEW = drawn(2, 1200, ["2023-01", "2023-02"], 0.5).assign(sample="oot")
BOTH = pd.concat([OLD, NEW], ignore_index=True)
CASES = {
    "pd": {},
    "pd32": {"bins": 7},
    "points": {"scale": kc.Points(600, 19, 50), "right": False},
    "coded": {"special": [-1], "bins": [560, 600.5, 640]},
    "master": {"sample_weight": "weight"},
    "grade": {},
    "behaviour": {"loan_id": "account"},
    "income": {"higher_is": "bad", "strategy": "uniform"},
}
# A histogram spans the call's own rows, and the others are set against no sample of `by`.
BY_SAMPLE = [
    name
    for name in NAMES
    if takes(name, "by") and takes(name, "baseline") and "distribution" not in name
    if not name.startswith("explore") and name not in ("report", "plot_overview")
    if "trend" not in name and not takes(name, "score_a") and not takes(name, "old")
]


def through_file(*columns, data=OLD, **options):
    file = io.StringIO()
    kc.make_baseline(*columns, data=data, **options).save(file)
    return kc.load_baseline(io.StringIO(file.getvalue()))


def table_of(name, score, **options):
    given = dict.fromkeys(("y_score", "expected", "features"), score) | {"y_true": "bad"} | options
    result = getattr(kc, name)(**{key: each for key, each in given.items() if takes(name, key)})
    table = result if isinstance(result, pd.DataFrame) else result.table
    table = table[table["sample"] == "oot"] if "sample" in table else table
    # A cut-off is written with the fewest digits that select the same of the call's own rows.
    written = ["threshold", "rejected"] * (name == "cutoff_table")
    return table.drop(columns=["sample", *written], errors="ignore").reset_index(drop=True)


def assert_same(found, expected):
    assert len(expected)
    pd.testing.assert_frame_equal(found, expected, check_dtype=False, rtol=1e-12, atol=1e-12)


@pytest.mark.parametrize(
    ("name", "score"),
    [
        (name, score)
        for name in BY_SAMPLE
        for score in (["points"] if name.startswith("plot") else CASES)
        if "calibration" not in name or score not in ("coded", "grade", "income")
    ],
)
def test_every_function_gives_the_figures_of_the_rows(name, score):
    options, saved = CASES[score], through_file("bad", score, **CASES[score])
    roles = {key: options.get(key) for key in ("sample_weight", "loan_id")}
    found = table_of(name, score, by="sample", baseline=saved, data=NEW, **roles)
    expected = table_of(name, score, by="sample", data=BOTH, **options)
    assert_same(found, expected)
    assert_same(table_of(name, score, by="sample", baseline=saved, data=NEW, **options), expected)


@pytest.mark.parametrize("name", ["swap_set", "plot_swap_set", "cross_table", "plot_cross_table"])
def test_functions_of_two_scores(name):
    saved = through_file("bad", ["pd32", "behaviour"], bins=5)
    pair = {"old": "pd32", "new": "behaviour", "score_a": "pd32", "score_b": "behaviour"}
    found = table_of(name, None, by="sample", baseline=saved, data=NEW, **pair)
    assert_same(found, table_of(name, None, by="sample", data=BOTH, **pair))


@pytest.mark.parametrize("score", CASES)
def test_trend(score):
    options = CASES[score]
    found = kc.trend(
        score, "month", "bad", baseline=through_file("bad", score, **options), data=NEW, **options
    )
    stacked = kc.trend(score, "month", "bad", baseline=["2020-01"], data=BOTH, **options).tail(2)
    # There, the development month is one more period, with which the 5% level is not shared.
    assert_same(found, stacked.reset_index(drop=True))


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"right": False},
        {
            "bins": {
                "channel": [["app", "web"], [None]],
                "grade": [GRADES[:2], GRADES[2:]],
                "count": [[0, 1], [2]],
            }
        },
    ],
)
def test_features_and_their_labels(options):
    saved = through_file("bad", None, features=FEATURES, **options)
    for name in FEATURES:
        expected = kc.psi(name, name, data=(OLD, NEW), **options).table
        assert_same(kc.psi(saved, name, data=NEW).table, expected)
    for name in ("csi", "feature_summary", "feature_bins"):
        assert_same(
            table_of(name, FEATURES, baseline=saved, by="sample", data=NEW),
            table_of(name, FEATURES, by="sample", data=BOTH, **options),
        )


def test_stored_figures_are_those_of_the_development_rows():
    row = through_file("bad", "points").summary.iloc[0]
    known = OLD.dropna(subset="bad")
    assert row["auc"] == pytest.approx(roc_auc_score(known["bad"], -known["points"]), abs=1e-12)
    assert (row["n"], row["n_bad"], row["higher_is"]) == (1500, known["bad"].sum(), "good")
    assert row["mean_score"] == pytest.approx(OLD["points"].mean())
    assert row["auc_high"] - row["auc"] == pytest.approx(1.959964 * row["auc_se"], rel=1e-6)


def test_direction_is_held_when_the_score_turns_round():
    turned = NEW.assign(points=1200 - NEW["points"])
    saved = through_file("bad", "points")
    assert kc.roc("bad", "points", baseline=saved, data=turned).auc < 0.4


def test_the_days_of_one_month_are_one_period():
    days = np.datetime64("2023-01-01") + np.arange(len(NEW)) % 31
    table = kc.trend(NEW["pd"], days, baseline=through_file("bad", "pd"))
    assert table["period"].astype(str).tolist() == ["2023-01"]


def test_an_assumed_direction_gives_way_to_labels():
    rising = {
        name: each.assign(points=1200 - each["points"])
        for name, each in (("old", OLD), ("new", NEW))
    }
    saved = through_file(None, "points", data=rising["old"])
    assert kc.roc("bad", "points", baseline=saved, data=rising["new"]).higher_is == "bad"


def test_a_cutoff_is_set_on_the_baseline():
    saved = through_file("bad", "pd")
    found = kc.cutoff("bad", "pd", approval_rate=0.83, baseline=saved, data=NEW)
    assert found.threshold == kc.cutoff("bad", "pd", approval_rate=0.83, data=OLD).threshold
    for target in ({"approval_rate": 0.835}, {"bad_rate": 0.1}):
        with pytest.raises(kc.InputError, match=r"holds no rows.*steps of 0\.01"):
            kc.cutoff("bad", "pd", baseline=saved, data=NEW, **target)


def test_a_label_gains_digits_where_new_rows_need_them():
    saved = through_file("bad", "pd")
    bins = kc.psi(saved, OLD["pd"]).bins
    between = (bins.printed + bins.edges) / 2
    table = kc.psi(saved, between).table.dropna(subset="upper")
    counted = pd.cut(between, [-np.inf, *table["upper"]]).value_counts()
    assert (bins.printed != bins.edges).all()
    assert table["n_actual"].tolist() == counted.tolist()


@pytest.mark.parametrize(
    ("name", "respelled"),
    [
        ("grade", lambda column: column.astype(str).str.lower()),
        ("channel", lambda column: " " + column.str.upper()),
        ("points", lambda column: column.astype(int).astype(str)),
        ("pd32", lambda column: column.astype(str).astype(float)),
    ],
)
def test_a_column_is_read_as_it_was(name, respelled):
    saved = through_file(None, None, features=[name])
    assert_same(kc.psi(saved, respelled(NEW[name])).table, kc.psi(saved, NEW[name]).table)


def test_a_new_code_gets_a_bin_and_is_not_ranked():
    saved, new = through_file("bad", "points"), NEW.assign(points=NEW["coded"])
    assert_same(kc.psi(saved, new["points"]).table, kc.psi(OLD["points"], new["points"]).table)
    with pytest.raises(kc.InputError, match=r"special=\[-1\]"):
        kc.ks("bad", "points", baseline=saved, data=new)
    found = kc.ks("bad", "points", baseline=saved, data=new, special=[-1])
    assert found.ks == kc.ks("bad", "coded", data=NEW, special=[-1]).ks


def test_a_month_without_any_score_is_flagged():
    saved = through_file("bad", "points", features=["channel"])
    empty = NEW.assign(points=np.nan, channel=None)
    assert kc.csi(["points", "channel"], "month", baseline=saved, data=empty)["flagged"].all()
    assert kc.trend("points", "month", baseline=saved, data=empty)["flagged"].all()


@pytest.mark.parametrize("engine", [lambda frame: pl.from_pandas(frame).lazy(), duckdb.from_df])
def test_big_tables_are_counted_exactly_at_the_saved_edges(engine, monkeypatch):
    monkeypatch.setattr(variables, "SCORES", Precision(100, 100, heaviest=0.02, tolerance=0.01))
    monkeypatch.setattr(variables, "FEATURES", Precision(100, 100, heaviest=0.02))
    columns, features = ["bad", "pd", "month", "income", "channel"], ["income", "channel"]
    saved = through_file("bad", "pd", features=features, data=engine(OLD[columns]))
    big = engine(NEW[columns])
    assert kc.ks("bad", "pd", baseline=saved, data=big).error_bound > 0
    for data, rows in ((big, NEW), (OLD, OLD)):
        found = kc.csi(["pd", *features], "month", baseline=saved, data=data)
        assert_same(found, kc.csi(["pd", *features], "month", baseline=saved, data=rows))
    assert found["psi"].max() < 1e-12
    counts = [kc.ks_table("bad", "pd", baseline=saved, data=each) for each in (big, NEW)]
    assert_same(*(each[["n", "n_bad"]] for each in counts))


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"y_score": "pd32"}, "baseline has no column 'pd32'"),
        ({"data": NEW.assign(points=NEW["pd"])}, "scale has changed"),
        ({"y_score": "pd", "data": NEW.assign(pd=NEW["pd"] * 100)}, "scale has changed"),
        ({"data": NEW.assign(points=NEW["channel"])}, "holds categories.*baseline has numbers"),
        ({"data": NEW.assign(points=NEW["grade"])}, "holds grades where the baseline has numbers"),
        ({"y_score": "channel", "data": NEW.assign(channel=1.5)}, "baseline has categories"),
        ({"y_score": "grade", "data": NEW.assign(grade=NEW["points"])}, "baseline has grades"),
        (
            {
                "y_score": "grade",
                "data": NEW.assign(grade=NEW["grade"].cat.reorder_categories(GRADES[::-1])),
            },
            "orders its grades otherwise",
        ),
        ({"bins": 5}, "conflict with the baseline"),
        ({"bins": [500, 600]}, "conflict with the baseline"),
        ({"right": False}, "conflict with the baseline"),
        ({"higher_is": "bad"}, "higher_is says 'bad'"),
        ({"scale": kc.Points(600, 19, 20)}, "scale says"),
        ({"special": [600]}, "conflicts with the baseline"),
        ({"baseline": "model.json"}, "load_baseline"),
    ],
)
def test_what_does_not_fit_is_refused(change, message):
    scale = {"points": kc.Points(600, 19, 50)}
    saved = through_file("bad", ["points", "pd", "grade"], features=["channel"], scale=scale)
    with pytest.raises(kc.InputError, match=message):
        kc.trend(
            **{"y_score": "points", "period": "month", "baseline": saved, "data": NEW} | change
        )


def test_arrays_need_no_name():
    saved = kc.make_baseline(OLD["bad"].to_numpy(), OLD["pd"].to_numpy())
    assert kc.psi(saved, "pd", data=NEW).psi == kc.psi(OLD["pd"], NEW["pd"]).psi


def test_explorers():
    saved = through_file("bad", "pd", bins=6)
    explorer = kc.explore_psi_trend("pd", "month", "bad", baseline=saved, data=NEW)
    assert_same(explorer.result.table, kc.trend("pd", "month", "bad", baseline=saved, data=NEW))
    explorer.freq.value = "Q"
    assert explorer.period_result.psi == kc.psi(OLD["pd"], NEW["pd"], bins=6).psi
    assert eval(explorer.code).result.table["psi"][0] == explorer.period_result.psi
    explorer = kc.explore_ks("bad", "pd", baseline=saved, data=NEW)
    assert explorer.result.ks == kc.ks_table("bad", "pd", baseline=saved, data=NEW)["ks"].max()
    assert eval(explorer.code).result.ks == explorer.result.ks


def test_the_trend_of_bins():
    saved = through_file("bad", "points")
    found = kc.plot_bin_trend("points", "month", "bad", baseline=saved, data=NEW).table
    stacked = kc.feature_bins("bad", "points", period="month", baseline=["2020-01"], data=BOTH)
    assert_same(found, stacked.tail(20).reset_index(drop=True))


def test_a_note_names_the_saved_bins():
    saved = through_file(None, None, features=["pd"], bins=4)
    assert "4 quantile bins" in kc.plot_csi("pd", "month", baseline=saved, data=NEW).note


@pytest.mark.parametrize("engine", [pd.DataFrame, duckdb.from_df])
def test_by_keeps_the_first_sample_alone(engine, book):
    columns = {"y_true": "bad", "y_score": ["champion", "points"], "features": ["income", "region"]}
    train = book[book["sample"] == "train"]
    found = kc.make_baseline(**columns, by="sample", data=engine(book))
    expected = kc.make_baseline(**columns, data=train)
    assert_same(found.summary, expected.summary)
    # A label has more digits where the other samples' rows need them.
    assert_same(found.table[["n", "n_bad"]], expected.table[["n", "n_bad"]])


def test_by_needs_a_first_sample_with_outcomes(book):
    with pytest.raises(kc.InputError, match="no order"):
        kc.make_baseline("bad", "points", by=book["region"].astype(str), data=book)
    with pytest.raises(kc.InputError, match="lacks bads or goods"):
        kc.make_baseline(
            book["bad"].mask(book["sample"] == "train"), book["points"], by=book["sample"]
        )
