"""What stays exact, and what stays within bounds, when a big table's near values are merged."""

from dataclasses import replace
from functools import partial

import duckdb
import numpy as np
import pandas as pd
import pytest

import kschart as kc
from kschart.inputs.lazy import refining, variables
from kschart.inputs.reading import read_table
from kschart.inputs.request import Request
from tests.inputs.engines import ENGINE_WARNINGS

pytestmark = ENGINE_WARNINGS


@pytest.fixture(autouse=True)
def small_tables_are_merged(monkeypatch):
    for name in ("SCORES", "FEATURES"):
        monkeypatch.setattr(variables, name, replace(getattr(variables, name), exact_rows=0))
    monkeypatch.setattr(refining, "MOST_NEW_CELLS", 50_000)


@pytest.fixture(scope="module")
def loans():
    random = np.random.default_rng(0)
    y = (random.random(200_000) < 0.2).astype(int)
    s = 1 / (1 + np.exp(1 - 0.7 * random.normal(size=len(y)) - y / 2))
    s[::50] = 0.3
    return pd.DataFrame(
        {"y": y, "s": s, "single": s.astype("f4"), "w": random.lognormal(0, 1, len(y))}
    )


SHAPES = {
    "skewed": lambda z, random: 1 / (1 + np.exp(9 - 3 * z)),
    "crowded near one": lambda z, random: 1 - 1e-7 / (1 + np.exp(z)),
    "crowded at both ends": lambda z, random: 1 / (1 + np.exp(-30 * z)),
    "ever nearer to one value": lambda z, random: 600 + np.sign(z) * np.exp(-9 / abs(z)),
    "tiny and huge": lambda z, random: np.where(z < 0.5, 1e-310 * np.exp(z), 1e300 * np.exp(z)),
    "signed, with a point mass": lambda z, random: np.where(random.random(len(z)) < 0.3, 0.5, z),
    "a narrow cluster among others": lambda z, random: np.where(
        random.random(len(z)) < 0.8, 0.02 + 1e-6 * z, np.exp(3 * z - 4)
    ),
}


@pytest.mark.parametrize("shape", SHAPES)
def test_grouped_scores_stay_within_their_stated_bound(shape, lazy):
    random = np.random.default_rng(0)
    y = (random.random(400_000) < 0.1).astype(int)
    table = pd.DataFrame({"y": y, "s": SHAPES[shape](random.normal(size=len(y)) + y, random)})
    table["by"] = np.where(random.random(len(y)) < 0.02, "test", "train")
    found, exact = (kc.summary("y", "s", by="by", data=data) for data in (lazy(table), table))
    bound = found.attrs["error_bound"]
    assert 0 < bound <= 1e-4
    assert (found[["ks", "auc"]] - exact[["ks", "auc"]]).abs().max().max() <= bound
    assert found["psi"].iloc[1] == pytest.approx(exact["psi"].iloc[1], abs=1e-3)


def test_a_block_of_equal_scores_stays_on_its_side_of_an_edge(lazy):
    random = np.random.default_rng(0)
    table = pd.DataFrame({"s": random.normal(600, 40, 200_000), "p": np.repeat([1, 2], 100_000)})
    table.loc[160_000:, "s"] = 620
    for measure in (kc.trend, kc.csi):
        found, exact = (
            measure("s", "p", bins=[550, 620, 630], data=data) for data in (lazy(table), table)
        )
        assert found["psi"][1] == pytest.approx(exact["psi"][1])


def test_the_bound_is_shown_and_a_paired_test_says_why_not(lazy):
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


@pytest.mark.parametrize("score", ["s", "single"])
def test_counts_at_given_edges_and_cutoffs_are_exact(score, lazy, loans):
    data, edges = lazy(loans), [0.2, 0.3, 0.41234, 0.5]
    values, typed = loans[score].to_numpy(), loans[score].dtype.type
    table = kc.ks_table("y", score, bins=edges, data=data)
    assert table.attrs["error_bound"] > 0
    assert table["n"].tolist()[::-1] == np.bincount(typed(edges).searchsorted(values)).tolist()
    for side, rejected in (("bad", values >= typed(0.3)), ("good", values <= typed(0.3))):
        found = kc.cutoff("y", score, cutoff="30%", higher_is=side, data=data)
        assert (found.tp + found.fp, found.tp) == (rejected.sum(), loans["y"][rejected].sum())


def test_breaks_go_by_column(loans):
    request = Request(
        features=["s", "w"], data=duckdb.from_df(loans), breaks=[{"s": [0.25], "w": 1.1}, [0.4]]
    )
    s, w = (each.merged for each in read_table(request).features.values())
    assert s.holding(np.array([0.25, 0.4, 0.35]))[1].tolist() == [False, False, True]
    assert w.holding(np.array([1.1, 0.4, 1.2]))[1].tolist() == [False, False, True]


def test_a_bound_that_cannot_be_met_is_an_error(loans, monkeypatch):
    monkeypatch.setattr(refining, "MOST_RECOUNTS", 0)
    crowded = duckdb.from_df(loans).project("y, if(w < 1, w, 1 + s * 1e-9) AS s")
    with pytest.raises(kc.InputError, match="too many near values"):
        kc.ks("y", "s", data=crowded)


def test_plain_probabilities_are_counted_in_one_scan_after_the_labels(lazy, scans):
    random = np.random.default_rng(0)
    y = (random.random(300_000) < 0.3).astype(int)
    table = pd.DataFrame({"y": y, "s": 1 / (1 + np.exp(3 - random.normal(size=len(y)) - y))})
    assert kc.ks("y", "s", data=lazy(table)).error_bound > 0
    assert len(scans) == 2


def selected(label, table, column="s"):
    """How many rows a printed label selects, by SQL that knows nothing of the cells."""
    low, high = (label[1:-1].split(", ")) if ", " in label else (label, label)
    above, below = ">" if label[0] == "(" else ">=", "<" if label[-1] == ")" else "<="
    kind = "FLOAT" if column == "single" else "DOUBLE"
    return count_where(
        f"{column} {above} '{low}'::{kind} AND {column} {below} '{high}'::{kind}", table
    )


def count_where(condition, table):
    return duckdb.from_df(table).filter(condition).count("*").fetchall()[0][0]


@pytest.mark.parametrize(
    ("measure", "score"),
    [
        (kc.ks_table, "s"),
        (kc.ks_table, "single"),
        (partial(kc.ks_table, strategy="uniform"), "s"),
        (
            lambda *names, data: kc.distribution(*names, data=data).table.eval(
                "n = n_good + n_bad"
            ),
            "s",
        ),
    ],
)
def test_a_printed_label_selects_the_rows_counted(measure, score, lazy, loans):
    table = measure("y", score, data=lazy(loans))
    assert len(table) > 5
    assert table["n"].tolist() == [selected(label, loans, score) for label in table["bin"]]
    assert max(map(len, table["bin"])) <= 26


def test_uniform_bins_of_a_probability_keep_their_round_edges(loans):
    found, exact = (
        kc.ks_table("y", "s", strategy="uniform", data=data)
        for data in (duckdb.from_df(loans), loans)
    )
    pd.testing.assert_frame_equal(found[["bin", "n"]], exact[["bin", "n"]])


def test_labels_select_the_rows_counted_on_both_sides_of_a_psi(lazy, loans):
    sides = loans[:100_000], loans[100_000:].assign(s=lambda later: later["s"] * 1.1)
    table = kc.psi("s", "s", data=tuple(map(lazy, sides))).table
    for side, name in zip(sides, ("n_expected", "n_actual"), strict=True):
        assert table[name].tolist() == [selected(label, side) for label in table["bin"]]


def test_edges_from_baseline_scores_are_counted_exactly(lazy, loans):
    table, earlier = loans.assign(p=loans.index % 2), np.random.default_rng(1).beta(3, 7, 900)
    found, exact = (
        kc.trend("s", "p", baseline_scores=earlier, data=data) for data in (lazy(table), table)
    )
    assert found["psi"].tolist() == pytest.approx(exact["psi"].tolist(), rel=1e-12)


@pytest.mark.parametrize(("side", "sign"), [("bad", ">="), ("good", "<=")])
def test_a_chosen_threshold_selects_the_rows_counted(side, sign, lazy, loans):
    table = loans if side == "bad" else loans.assign(s=1 - loans["s"])
    options = {"higher_is": side, "data": lazy(table)}
    ks, cutoff = kc.ks("y", "s", **options), kc.cutoff("y", "s", approval_rate=0.7, **options)
    assert ks.error_bound > 0
    claims = [
        (ks.threshold_text, ks.population),
        (cutoff.threshold_text, 1 - cutoff.approval_rate),
    ]
    claims += [(ks.threshold, ks.population), (cutoff.threshold, 1 - cutoff.approval_rate)]
    gains, roc = kc.gains("y", "s", **options).curve, kc.roc("y", "s", **options).curve
    for curve in (
        ks.curve,
        gains,
        cutoff.curve.eval("population = 1 - approval_rate"),
        roc.assign(population=gains["population"]),
    ):
        claims += curve[["threshold", "population"]][5_000::9_000].to_numpy().tolist()
    for threshold, share in claims:
        assert count_where(f"s {sign} '{threshold}'::DOUBLE", table) == round(share * len(table))


def test_a_code_among_near_values_has_its_own_rows(lazy, loans):
    table = loans.assign(s=loans["s"].mask(loans.index < 7, 0.25))
    found = kc.ks_table("y", "s", special=[0.25], data=lazy(table))
    assert found.set_index("bin")["n"]["0.25"] == 7


def test_the_bound_holds_for_each_outcome_and_segment(loans):
    rare = (loans["y"] == 1) & (loans.index % 40 == 1)
    table = loans.assign(rare=rare, by=loans.index % 2 * 0, small=loans.index % 30 == 1)
    table["s"] = (table["s"] * 30 + 100).where(table.index % 3 > 0, table["w"])
    found, exact = (
        kc.summary(["y", "rare"], "s", by=["by", "small"], higher_is="bad", data=data)
        for data in (duckdb.from_df(table), table)
    )
    assert 0 < found.attrs["error_bound"] <= 1e-4
    assert (found[["ks", "auc"]] - exact[["ks", "auc"]]).abs().max().max() <= 1e-4


@pytest.mark.parametrize("higher_is", ["bad", "good"])
def test_the_cutoffs_of_an_explorer_are_counted_exactly(loans, higher_is):
    explorer = kc.explore_ks("y", "s", data=duckdb.from_df(loans), higher_is=higher_is)
    for box, text in [("threshold", "0.2718"), ("approval_rate", "70"), ("threshold", "0.33")]:
        getattr(explorer, box).value = text
        at, typed = explorer.cutoff_result, float(explorer.threshold.value)
        assert box != "threshold" or typed == float(text)
        rejected = loans["y"][loans["s"] >= typed if higher_is == "bad" else loans["s"] <= typed]
        assert (at.tp, at.fp) == (rejected.sum(), (1 - rejected).sum())


def test_the_bins_of_an_explorer_hold_their_rows_at_a_new_frequency(loans):
    dated = loans.assign(day=np.resize(pd.date_range("2024-01-01", "2024-12-31"), len(loans)))
    explorer = kc.explore_psi_trend("s", "day", data=duckdb.from_df(dated))
    explorer.freq.value, explorer.bins.value = "Q", 7
    table, last = explorer.period_result.table, dated["s"][dated["day"] >= "2024-10-01"]
    assert list(table["n_actual"].cumsum()) == [(last <= upper).sum() for upper in table["upper"]]
