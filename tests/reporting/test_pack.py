"""The monthly pack. Expected figures come from plain pandas and scikit-learn."""

import io

import numpy as np
import pandas as pd
import polars as pl
import pytest
from docx import Document
from pptx import Presentation
from sklearn.metrics import roc_auc_score

import kschart as kc

FEATURES = ["income", "channel"]
MONTHS = ["2024-01", "2024-02", "2024-03"]


def drawn(seed, rows, months=MONTHS):
    rng = np.random.default_rng(seed)
    risk, some = rng.normal(-2, 1, rows), rng.random((3, rows))
    points = np.rint(550 - 40 * risk)
    return pd.DataFrame(
        {
            "bad": (some[0] < 1 / (1 + np.exp(-risk))).astype(float),
            "pd": 1 / (1 + np.exp(-risk)),
            "points": np.select([some[1] < 0.02, some[1] < 0.07], [np.nan, -1], points),
            "income": np.where(some[2] < 0.05, np.nan, rng.lognormal(9 - risk / 4, 1)),
            "channel": rng.choice(["app", "web"], rows),
            "month": np.resize(months, rows),
        }
    )


OLD, NEW = drawn(0, 6000, ["2020-06"]), drawn(1, 4500)
SAVED = kc.make_baseline(
    "bad", ["points", "pd"], features=FEATURES, special=[-1], cutoff=600, data=OLD
)


def pack(data, y_true=None, y_score="points", **options):
    options = {"features": FEATURES, "baseline": SAVED} | options
    return kc.report(y_true, y_score, period="month", data=data, **options)


def in_month(month, **changes):
    changed = NEW.assign(**changes)
    return NEW.mask(NEW["month"] == month, changed, axis=0)


def alerts(report):
    table = report.tables["status"].set_index("period").drop(columns="n")
    return [(str(at), name) for name in table for at in table.index[table[name] == "alert"]]


def test_a_sound_book_has_no_alert():
    report = pack(NEW, "bad", ["points", "pd"])
    assert "alert" not in set(report.checks["status"])
    assert report.sections == [
        *("summary", "data", "stability", "discrimination", "ranking", "calibration", "method")
    ]
    assert set(report.tables["status"]["stability_status"][:3]) == {"ok"}


@pytest.mark.parametrize("y_true", [None, "bad"])
@pytest.mark.parametrize("months", [MONTHS[:1], MONTHS])
def test_a_shift_of_every_month_is_flagged_without_outcomes(y_true, months):
    lower = NEW["points"].where(NEW["points"] < 0, NEW["points"] - 30)
    report = pack(NEW.assign(points=lower, bad=np.nan)[NEW["month"].isin(months)], y_true)
    assert alerts(report) == [(month, "stability_status") for month in months]
    assert report.checks.iloc[0][["check", "status"]].tolist() == ["stability", "alert"]
    assert report.sections == ["summary", "data", "stability", "alerts", "method"]
    behind = report.tables["alert_bins"].groupby("period")["psi"].sum()
    assert behind.tolist() == pytest.approx(report.tables["trend"]["psi"].tolist())


@pytest.mark.parametrize(
    ("changes", "check"),
    [
        ({"channel": "app"}, "features"),
        ({"points": NEW["points"].mask(NEW.index % 17 == 0, -1)}, "data"),
        ({"bad": NEW["bad"].to_numpy()[::-1]}, "discrimination"),
    ],
)
def test_a_fault_shows_in_its_month_and_under_its_check(changes, check):
    found = alerts(pack(in_month("2024-02", **changes), "bad"))
    assert ("2024-02", f"{check}_status") in found
    assert {month for month, _ in found} <= {"2024-02", "(all)"}


def test_volumes():
    table = pack(NEW).tables["volumes"]
    assert table["period"].astype(str).tolist() == ["(development)", *MONTHS]
    for row, (_, rows) in zip(
        table.itertuples(), pd.concat([OLD, NEW]).groupby("month"), strict=True
    ):
        points = rows["points"]
        scored = points[points > 0]
        assert (row.n, row.mean_score) == pytest.approx((len(rows), scored.mean()))
        assert (row.missing_rate, row.special_rate, row.hit_rate) == pytest.approx(
            (points.isna().mean(), (points == -1).mean(), (points > 0).mean())
        )
        assert row.approval_rate == pytest.approx((scored > 600).mean())


def test_another_cutoff_has_no_development_value():
    rates = pack(NEW, y_score="pd", cutoff=0.2).tables["volumes"]["approval_rate"]
    assert np.isnan(rates[0])
    assert rates[1:].tolist() == pytest.approx((NEW["pd"] < 0.2).groupby(NEW["month"]).mean())


def test_the_hit_rates_of_features():
    (row,) = pack(NEW).tables["coverage"].itertuples()
    latest = NEW.loc[NEW["month"] == MONTHS[-1], "income"]
    assert (row.feature, row.hit_rate) == ("income", pytest.approx(latest.notna().mean()))
    assert row.baseline_hit_rate == pytest.approx(OLD["income"].notna().mean())


@pytest.mark.parametrize("score", ["points", "pd"])
def test_outcomes_stand_beside_their_development_values(score):
    tables = pack(in_month("2024-03", bad=np.nan), "bad", score).tables
    first = NEW[NEW["month"] == MONTHS[0]]
    sides = [each[each[score] > 0] for each in (OLD, first)]
    areas = [roc_auc_score(each["bad"], each["pd" if score == "pd" else score]) for each in sides]
    areas = np.array(areas) if score == "pd" else 1 - np.array(areas)
    assert tables["performance"]["auc"][:2].tolist() == pytest.approx(areas)
    assert tables["performance"]["auc_change"][1] == pytest.approx(areas[1] - areas[0])
    assert tables["performance"]["immature"].tolist() == [False, False, False, True]
    bands = tables["bands"][tables["bands"]["period"].astype(str) == MONTHS[0]]
    special = {"special": [-1]}
    old = kc.ks_table("bad", score, data=OLD, **special)
    new = kc.ks_table("bad", score, baseline=SAVED, data=first)
    assert bands["baseline_bad_rate"].tolist() == pytest.approx(old["bad_rate"].tolist())
    assert bands["bad_rate"].tolist() == pytest.approx(new["bad_rate"].tolist())


def test_a_big_table_gives_the_same_pack():
    data = in_month("2024-02", channel="app")
    small, big = (pack(each, "bad").tables for each in (data, pl.from_pandas(data).lazy()))
    for name in ("status", "volumes", "performance", "bands", "alerts"):
        pd.testing.assert_frame_equal(big[name], small[name], check_dtype=False)


def test_without_a_saved_baseline_the_first_period_is_it():
    report = pack(in_month("2024-03", pd=NEW["pd"] / 3), y_score="pd", baseline=None)
    assert alerts(report) == [("2024-03", "stability_status")]


def test_without_periods_it_is_the_evaluation_against_the_baseline():
    worse = NEW.assign(bad=NEW["bad"].mask(NEW.index % 2 == 0, NEW["bad"].to_numpy()[::-1]))
    report = kc.report("bad", "pd", features=FEATURES, baseline=SAVED, data=worse)
    assert "cutoffs" in report.sections
    assert report.tables["summary"]["psi"][0] == kc.psi(OLD["pd"], NEW["pd"]).psi
    assert (
        "AUC"
        in report.checks.query("check == 'discrimination' and status == 'alert'")["text"].sum()
    )


def test_odd_periods_segments_and_one_class():
    months = NEW["month"].mask(NEW.index < 3, "2023-11").mask(NEW.index > 4400)
    data = NEW.assign(month=months, bad=NEW["bad"] * 0)
    report = pack(data, "bad", by="channel", loan_id=NEW.index // 2)
    status = report.tables["status"]
    assert status["n"].tolist()[:2] == [3, 0]
    assert status["data_status"].tolist()[:2] == ["unknown", None]
    html = report.save(io.BytesIO(), format="html").getvalue().decode()
    assert f"{data['points'][:3].mean():.2f}" not in html


def test_every_format_opens_with_the_status():
    report = pack(in_month("2024-02", channel="app"), lang="zh", sections=["summary", "alerts"])
    row = ["2024-02", "1,500", "√ 正常", "√ 正常", "▲ 预警"]
    word = Document(report.save(io.BytesIO(), format="docx"))
    assert [cell.text for cell in word.tables[0].rows[2].cells] == row
    slide = Presentation(report.save(io.BytesIO(), format="pptx")).slides[1]
    (table,) = (shape.table for shape in slide.shapes if shape.has_table)
    assert [cell.text for cell in table.rows[2].cells] == row
    html = report.save(io.BytesIO(), format="html").getvalue().decode()
    assert html.count('status-alert">▲ 预警</td>') == 1
    assert report.save(io.BytesIO(), format="xlsx").getvalue()


def test_what_needs_periods_says_so():
    with pytest.raises(kc.InputError, match="period="):
        kc.report(None, "pd", baseline=SAVED, data=NEW)
    with pytest.raises(kc.InputError, match="monthly pack"):
        kc.report("bad", "pd", cutoff=0.1, data=NEW)
