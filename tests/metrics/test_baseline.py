"""What kschart chooses for the user: the baseline and the direction."""

import numpy as np
import pandas as pd
import pytest
from scipy.stats import chi2, mannwhitneyu, norm

import kschart as kc
from tests.support import psi_of_counts

PAIRS = "reference current|baseline actual|Expected Actual|old new|before after|initial monitoring"
PAIRS += "|prior analysis|基准 当前|参照 监控|建模 线上|train prod|2022 2023"


@pytest.mark.parametrize("names", [each.split() for each in PAIRS.split("|")])
def test_the_earlier_sample_is_the_baseline(names):
    y, score = [1, 0] * 20, [500, 800] * 10 + [700, 600] * 10
    for step in (1, -1):
        table = kc.summary(y[::step], score[::step], by=np.repeat(names, 20)[::step])
        assert (list(table["sample"]), list(table["auc"])) == (names, [1, 0])
        assert table["psi"][0] == 0 < table["psi"][1]


@pytest.mark.parametrize(
    "names",
    [["online", "branch"], ["new", "existing"], ["线上", "线下"], [0, 1], ["b", "a", "test"]],
)
def test_segments_have_no_baseline(names, book):
    data = book.assign(
        part=pd.qcut(book["champion"], len(names), labels=False).map(dict(enumerate(names)))
    )
    table = kc.summary("bad", "points", by="part", data=data)
    assert table[["psi", "psi_critical"]].isna().all(axis=None)
    parts = kc.ks_table("bad", "points", by="part", data=data).groupby("bin", sort=False)["n"].sum()
    assert list(parts.items()) == list(
        kc.ks_table("bad", "points", data=data).set_index("bin")["n"].items()
    )
    for function in (kc.csi, kc.plot_csi, kc.plot_psi):
        with pytest.raises(kc.InputError, match=r"none is the baseline.*baseline="):
            function("points", by="part", data=data)
    assert kc.csi("points", by="part", baseline=names[0], data=data)["flagged"].any()


def test_two_early_loans_do_not_set_the_direction():
    y, score = [1, 0] * 41, [700, 600] + [500, 800] * 40
    month = ["2023-01"] * 2 + ["2023-02"] * 40 + ["2023-03"] * 40
    report = kc.report(y, score, period=month, sections=["stability"], progress=False)
    for table in (kc.trend(score, month, y), report.tables["trend"]):
        assert (list(table["auc"]), list(table["in_baseline"])) == ([0, 1, 1], [True, True, False])
    (shown,) = (each.frame for each in report._document.tables if each.name == "trend")
    assert shown.loc[0].dropna().drop(["flagged", "immature", "in_baseline"]).index.tolist() == [
        "score",
        "period",
        "n",
    ]
    pinned = kc.trend(score, month, y, baseline=1)
    assert (list(pinned["auc"]), pinned.attrs["direction_from"]) == (
        [0, 1, 1],
        {"score": "all rows"},
    )


@pytest.mark.parametrize("centre", [0, 600])
def test_noise_does_not_look_like_a_signal(centre):
    random, y = np.random.default_rng(centre), np.repeat([1, 0], [30, 500])
    areas = [kc.roc(y, random.normal(centre, 30, len(y))).auc for _ in range(2_000)]
    assert np.mean(areas) == pytest.approx(0.5, abs=0.01)


@pytest.mark.parametrize(("shift", "higher_is"), [(0, "bad"), (98, "bad"), (99, "good")])
def test_an_assumed_direction_says_so(shift, higher_is):
    arguments = [0, 1, 1, 0], np.array([1, 2, 3, 4]) + shift
    result = kc.roc(*arguments)
    assert (result.higher_is, result.direction_from) == (higher_is, "assumed")
    assert "(assumed)" in repr(result)
    assert "assumed" in " ".join(kc.plot_ks(*arguments).in_words())


@pytest.mark.parametrize("periods", [[f"2023Q{q}" for q in "1234"], range(2020, 2024)])
def test_quarters_and_years_are_set_against_the_first(periods):
    counts = [[500, 500], [500, 500], [280, 720], [280, 720]]
    table = kc.trend([1, 2] * 4, np.repeat(periods, 2), frequency=np.ravel(counts))
    assert list(table["psi"]) == pytest.approx([psi_of_counts(counts[0], each) for each in counts])
    assert list(table["flagged"]) == [False, False, True, True]
    assert table["psi_critical"][3] == pytest.approx(2 / 1_000 * chi2.ppf(1 - 0.05 / 3, 1))


def test_baseline_periods_that_differ_are_found():
    counts = [[500, 500], [500, 500], [280, 720], [280, 720]]
    chart = kc.plot_psi_trend([1, 2] * 4, np.repeat([1, 2, 3, 4], 2), frequency=np.ravel(counts))
    within = chart.result.within_baseline
    assert [each.flagged for each in within.values()] == [False, False, True]
    assert within[2].psi == pytest.approx(psi_of_counts(counts[0], counts[2]))
    assert "differ among themselves" in " ".join(chart.in_words())


@pytest.mark.parametrize(
    ("sizes", "taken"), [([10] * 5 + [999], 6), ([20] * 30, 5), ([5] * 10, 5), ([999, 5, 5], 1)]
)
def test_the_default_baseline_holds_enough_loans(sizes, taken):
    table = kc.trend(np.ones(len(sizes)), range(1, len(sizes) + 1), frequency=sizes)
    assert table["in_baseline"].sum() == taken


@pytest.mark.parametrize("stray", ["1900-01-01", "1899-12-30", "1970-01-01", "2099-12-31"])
def test_placeholder_dates_are_refused(stray):
    days = pd.to_datetime([stray, "2023-01-05", "2023-02-05", "2023-03-05"])
    for options in ({}, {"freq": "Y"}):
        with pytest.raises(kc.InputError, match="placeholder"):
            kc.trend([1, 2, 3, 4], days, **options)
    with pytest.raises(kc.InputError, match="placeholder"):
        kc.summary([0, 1] * 4, range(8), by=days.repeat(2))
    assert len(kc.trend([1, 2, 3], ["1969-12", "1970-01", "1970-02"])) == 3


def test_a_report_has_one_baseline(book):
    data = book.assign(sample=book["sample"].mask(book["month"] == book["month"].min(), "train"))
    report = kc.report(
        "bad",
        "grade",
        by="sample",
        period="month",
        features=["channel"],
        data=data,
        sections=["stability"],
        progress=False,
    )
    train, others = (data[(data["sample"] == "train") == side] for side in (True, False))
    counts = pd.crosstab(others["month"], others["grade"])
    expected = [
        psi_of_counts(train["grade"].value_counts(sort=False), row) for row in counts.values
    ]
    table = report.tables["trend"]
    assert list(table["psi"][1:]) == pytest.approx(expected)
    assert list(table["psi_critical"].isna()) == [True] + [False] * 8
    assert list(table["n"]) == list(data.groupby("month").size())


@pytest.mark.parametrize(("bads", "grounds"), [(56, "assumed"), (60, "all rows"), (61, "baseline")])
def test_how_clear_a_direction_must_be(bads, grounds):
    """Train has `bads` of its 100 bads, and as few of its goods, at the higher of two scores."""
    counts = [bads, 100 - bads, 100 - bads, bads]
    y, score = np.repeat([1, 1, 0, 0], counts), np.repeat([700, 600, 700, 600], counts)
    z = norm.isf(mannwhitneyu(score[y == 1], score[y == 0], use_continuity=False).pvalue / 2)
    assert grounds == ("baseline" if z >= 3 else "all rows" if z >= 1.96 else "assumed")
    table = kc.summary([*y, 0, 1], [*score, 650, 650], by=["train"] * 200 + ["oot"] * 2)
    assert table.attrs["direction_from"]["score"] == grounds
    assert table["auc"][0] == pytest.approx(0.44 if grounds == "assumed" else bads / 100)


def test_a_segment_that_is_new_is_set_against_all_of_the_baseline():
    by, period = ["a"] * 4 + ["b"] * 2, [1, 1, 2, 2, 2, 2]
    chart = kc.plot_psi_trend([1, 2] * 3, period, by=by, frequency=[50, 50, 50, 50, 20, 80])
    assert chart.results["b"].baseline == "pooled"
    assert chart.results["b"].table["psi"][1] == pytest.approx(psi_of_counts([1, 1], [1, 4]))
