"""Which tables and figures a report holds, and how they are divided."""

import re
from io import BytesIO

import docx
import numpy as np
import pandas as pd
import pytest

import kschart as kc
from kschart.reporting.content import A4

pytestmark = pytest.mark.xdist_group("sections")
SCORES = ["champion", "challenger", "points"]


@pytest.fixture(scope="module")
def report(book):
    return kc.report("bad", SCORES, by="sample", period="month", data=book, progress=False)


def charts(report, name):
    drawings = (each.draw for each in report._document.figures if each.name == name)
    return [each.chart(look=each.look) for each in drawings]


def test_samples_share_a_row_and_scores_share_a_figure(report):
    assert len(charts(report, "ks")) == 3
    for name in ("roc", "gains", "lift", "cutoff"):
        (chart,) = charts(report, name)
        assert (len(chart.results), len(chart.axes)) == (9, 3)
    for chart in (*charts(report, "ks"), *charts(report, "roc")):
        assert len({round(ax.get_position().y0, 3) for ax in chart.axes}) == 1
    (trend,) = charts(report, "psi_trend")
    assert list(trend.results) == SCORES


def test_no_figure_takes_half_a_page(report):
    for figure in report._document.figures:
        width, height = figure.picture("svg").inches
        assert width <= A4.width + 0.01
        assert height < 0.45 * A4.height


@pytest.mark.parametrize(
    "name", ["ks", "roc", "gains", "lift", "cutoff", "bad_rate", "calibration"]
)
def test_a_figure_drawn_later_is_the_public_chart(name, book):
    given = {"by": "sample", "data": book}
    (later,) = charts(kc.report("bad", "champion", progress=False, **given), name)
    assert later.to_bytes(dpi=50) == getattr(kc, f"plot_{name}")(
        "bad", "champion", **given
    ).to_bytes(dpi=50)


def test_a_ks_table_for_each_sample_with_shares(report, book):
    tables = [each for each in report._document.tables if each.name == "ks_table"]
    assert len(tables) == 9
    assert "champion · oot: KS table" in report._document.caption(tables[2])
    assert all("share" in each.on_page and len(each.frame) <= 12 for each in tables)
    whole = report.tables["ks_table"].query("bin != '(total)'")
    expected = kc.ks_table("bad", SCORES, by="sample", data=book)
    np.testing.assert_allclose(whole[["n", "share", "ks"]], expected[["n", "share", "ks"]])


def test_dates_bads_and_mean_pd(report, book):
    months = pd.to_datetime(book["month"].astype(str)).dt.to_period("M")
    spans = months.groupby(book["sample"], observed=True).agg(["min", "max"])
    counts = report.tables["counts"].query("score == 'points'").set_index("sample")
    assert (
        counts.loc[spans.index, ["first_period", "last_period"]].values.tolist()
        == spans.values.tolist()
    )
    trend = report.tables["trend"]
    own = trend.query("score == 'champion'")
    np.testing.assert_allclose(own["mean_pd"], book["champion"].groupby(months).mean())
    np.testing.assert_array_equal(own["n_bad"], book["bad"].groupby(months).sum())
    assert trend.query("score == 'points'")["mean_pd"].isna().all()


def test_the_mean_pd_of_points_is_a_probability(book):
    given = {"period": "month", "sample_weight": "age", "sections": ["stability"], "data": book}
    report = kc.report("bad", "points", scale=kc.Points(base=600, odds=19, pdo=50), **given)
    chance = 1 / (1 + 19 * 2 ** ((book["points"] - 600) / 50))
    sums = (
        pd.DataFrame({"pd": chance * book["age"], "all": book["age"]}).groupby(book["month"]).sum()
    )
    np.testing.assert_allclose(report.tables["trend"]["mean_pd"], sums["pd"] / sums["all"])


def test_psi_by_bin(report, book):
    table = report.tables["psi"].query("score == 'champion' and sample == 'oot'")
    bins, total = table.iloc[:-1], table.iloc[-1]
    assert (total["n_expected"], total["n_actual"]) == tuple(
        book["sample"].value_counts()[["train", "oot"]]
    )
    expected, actual = (
        bins["n_expected"] / total["n_expected"],
        bins["n_actual"] / total["n_actual"],
    )
    assert total["psi"] == pytest.approx(((actual - expected) * np.log(actual / expected)).sum())


def test_under_five_loans_show_only_their_count():
    random = np.random.default_rng(0)
    y = np.r_[random.random(2_000) < 0.3, [0, 1, 0, 1], [0, 1, 0, 1, 1]].astype(int)
    score = random.random(len(y)) / 2 + y / 4
    by = np.repeat(["train", "test", "oot1", "oot2"], [1_000, 1_000, 4, 5])
    month = np.repeat(pd.period_range("2023-01", periods=6, freq="M"), [500] * 4 + [4, 5])
    report = kc.report(y, score, by=by, period=month, features={"x": score}, lang="zh")
    word = docx.Document(report.save(BytesIO(), format="docx"))
    rows = [[cell.text for cell in row.cells] for table in word.tables for row in table.rows]
    for name in ("oot1", "2023-05"):
        own = [row for row in rows if row[0] == name]
        assert own
        assert {text for row in own for text in row[1:]} <= {"4", "–", "", "x"}
    assert any(re.fullmatch(r"0\.\d{4}", text) for row in rows if row[0] == "oot2" for text in row)
    assert "月份" in {row[0] for row in rows}
    for table in report._document.tables:
        if table.name in ("ks_table", "calibration", "cutoffs", "psi", "features_by_sample"):
            assert "oot1" not in set(table.frame["sample"])
    assert report.tables["summary"]["auc"].notna().all()
    assert [text for text in report.findings if "oot1" in text or "2023-05" in text] == [
        "oot1：不足 5 笔，未作检验。",
        "2023-05：不足 5 笔，未作检验。",
    ]
    assert "2023-05" not in set(report.tables["features"]["period"].astype(str))
    assert "oot1" not in " ".join(each.picture().note for each in report._document.figures)


def test_a_report_of_nothing_but_tiny_samples_still_saves():
    report = kc.report([0, 1] * 4, [0.1, 0.5, 0.2, 0.3] * 2, by=["train"] * 4 + ["test"] * 4)
    assert report.tables["summary"]["ks"].notna().all()
    assert not re.search(r"0\.\d{4}", " ".join(report.findings))
    for kind in ("docx", "pptx", "xlsx", "html"):
        assert report.save(BytesIO(), format=kind).getvalue()


def test_a_headline_counts_the_periods_that_were_tested(report, book):
    tested = book.loc[book["sample"] != "train", "month"].nunique()
    (figure,) = (each for each in report._document.figures if each.name == "psi_trend")
    assert f" of {tested} periods" in figure.headline


def test_the_calibration_of_one_score_among_several_names_it(book):
    report = kc.report("bad", ["points", "champion"], data=book, sections=["calibration"])
    (section,) = report._document.sections
    assert section.blocks[-1].owner == "champion"


@pytest.mark.parametrize(
    ("score", "scale", "english", "chinese"),
    [
        ("points", kc.Points(600, 19, 50), "19 goods to a bad at 600", "基准分 600，好坏比 19:1"),
        ("percent", "percent", "percent is PD in percent", "以百分数表示"),
        ("logit", "log-odds", "from its log-odds", "对数几率"),
        ("grade", {g: (at + 1) / 30 for at, g in enumerate("ABCDEFG")}, "master scale", "主标尺"),
    ],
)
def test_the_method_says_how_a_score_became_pd(score, scale, english, chinese):
    book = kc.datasets.make_portfolio(2_000)
    book = book.assign(percent=book["champion"] * 100, logit=np.log(book["champion"]))
    for lang, text in (("en", english), ("zh", chinese)):
        report = kc.report("bad", score, scale=scale, sections=["method"], lang=lang, data=book)
        assert text in report.save(BytesIO(), format="html").getvalue().decode()
