"""Each finding, on books whose answer is known from counts, scipy or scikit-learn."""

import sys
from dataclasses import replace
from importlib import import_module
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from sklearn.metrics import roc_auc_score

import kschart as kc
from tests.support import psi_of_counts

MONTHS = [f"2023-{month:02}" for month in range(1, 13)]


def report(*columns, **given):
    return kc.report(*columns, **{"sections": ["summary"], "progress": False} | given)


def said(found, status, check=None):
    rows = found.checks.query("status == @status")
    return " ".join(rows["text"] if check is None else rows.loc[rows["check"] == check, "text"])


def counted(scores, loans, bads, **groups):
    """Arguments for a book that is given by its counts."""
    return {
        "y_true": np.repeat([1, 0], len(scores)),
        "y_score": np.tile(scores, 2),
        "frequency": np.r_[bads, np.subtract(loans, bads)],
        **{name: np.tile(keys, 2) for name, keys in groups.items()},
    }


def monthly(months, factors=()):
    """Months of 10,000 loans in each of three grades, with as many bads as predicted."""
    pds, times = np.tile([0.01, 0.04, 0.16], months), np.ones(months)
    times[months - len(factors) :] = factors
    bads = np.rint(pds * 10_000 * times.repeat(3)).astype(int)
    return counted(pds, 10_000, bads, period=np.repeat(MONTHS[:months], 3))


def shifted(shifts, rows=4_000):
    """Groups whose bads lie so far from their goods."""
    random = np.random.default_rng(1)
    y, group = random.random(len(shifts) * rows) < 0.2, np.arange(len(shifts)).repeat(rows)
    return y, random.normal(size=len(y)) + y * np.array(shifts)[group], group


def shown(found, name):
    return pd.concat([each.frame for each in found._document.tables if each.name == name])


def test_grades_that_miss_though_their_mean_is_right():
    pds, bads = np.array([0.001, 0.01, 0.1]), np.array([100, 200, 810])
    given = counted(pds, 10_000, bads)
    chi2 = ((10_000 * pds - bads) ** 2 / (10_000 * pds * (1 - pds))).sum()
    found = report(**given, sections=["summary", "calibration"])
    alerts = found.checks.query("status == 'alert'").set_index("where")["text"]
    assert f"χ² {chi2:.1f} on 3 bins" in alerts["all loans"]
    assert f"{380 / 1_110:.2%} of predicted" in alerts["all loans"]
    assert "too low in bin 0.01 (observed 2.00%, 2.00 times" in alerts["bin 0.01, bin 0.001"]
    assert "too high in bin 0.1 (observed 8.10%, 0.81 times" in alerts["bin 0.1"]
    assert "Mean PD shows no" in said(found, "ok")
    assert list(shown(found, "calibration")["failed"]) == ["PD"] * 3
    assert list(found.checks) == ["check", "score", "where", "status", "text"]
    assert list(found.checks["status"][:4]) == ["alert"] * 3 + ["unknown"]
    assert found.findings == list(found.checks["text"])


def test_hosmer_lemeshow_is_pearsons_statistic_with_a_degree_for_each_grade():
    pds, loans, bads = (
        np.array([0.02, 0.05, 0.2]),
        np.array([900, 500, 100]),
        np.array([25, 20, 26]),
    )
    expected = stats.chisquare(np.r_[bads, loans - bads], np.r_[loans * pds, loans * (1 - pds)], 2)
    result = kc.calibration(**counted(pds, loans, bads))
    assert (result.hosmer_lemeshow, result.joint_p_value) == pytest.approx(tuple(expected))


@pytest.mark.parametrize(("times", "en", "zh"), [(1.5, "low", "低"), (0.5, "high", "高")])
def test_pd_on_the_wrong_side(times, en, zh):
    given = monthly(1, [times])
    figures = f"all loans (observed {0.07 * times:.2%}, {times:.2f} times the predicted 7.00%"
    assert f"PD is too {en} on average: {figures}" in said(report(**given), "alert")
    assert f"PD 总体偏{zh}：全部样本实际" in said(report(**given, lang="zh"), "alert")


def test_a_miss_that_is_significant_but_small_is_no_alert():
    assert stats.binomtest(2_268, 30_000, 0.07).pvalue < 0.001
    found = report(**monthly(1, [1.08]))
    assert not said(found, "alert")
    assert "beyond chance but small in all loans" in said(found, "ok")


def test_a_miscalibrated_quarter_through_a_scale():
    given = monthly(12, [1.3] * 3)
    found = report(**given | {"y_score": given["y_score"] * 100}, scale="percent", sections=None)
    assert "PD is too low in 2023-10 (observed 9.10%, 1.30 times" in said(found, "alert")
    assert list(shown(found, "trend")["failed"]) == [""] * 9 + ["PD"] * 3
    assert "failed" not in found.tables["trend"]


def test_loans_with_no_period_do_not_end_a_range():
    given = monthly(8, [1.5] * 4)
    given["period"] = np.where(given["period"] == "2023-08", None, given["period"])
    assert "too low in 2023-05 to 2023-07, No period." in said(report(**given), "alert")


def test_calibration_leaves_an_immature_month_out_of_its_sample():
    book = pd.DataFrame(monthly(6))
    young = (book["period"] == "2023-06") & (book["y_true"] == 0)
    open_ = book[young].assign(y_true=np.nan, frequency=book["frequency"] * 0.4)
    book.loc[young, "frequency"] -= open_["frequency"].astype(int)
    book = pd.concat([book, open_.astype({"frequency": int})], ignore_index=True)
    by = np.where(book["period"] < "2023-05", "train", "oot")
    found = report(**book, by=by, sections=["summary", "calibration"])
    assert not said(found, "alert")
    assert "still coming in for 2023-06: calibration leaves" in said(found, "unknown")
    assert found.tables["calibration"].query("sample == 'oot'")["n"].sum() == 30_000


def test_calibration_needs_no_bads():
    found = report([0] * 300, [0.1] * 300, sections=["summary", "calibration"])
    assert "too high on average: all loans (observed 0.00%" in said(found, "alert")


def test_inverted_grades():
    loans, bads = [4580, 6190, 6409, 4132, 1100, 300, 150], [46, 124, 256, 331, 220, 15, 2]
    given = counted(list("ABCDEFG"), loans, bads)
    given["y_score"] = pd.Categorical(given["y_score"], ordered=True)
    found = report(**given, sections=["ranking"])
    assert "bin E (20.00%, against 5.00% in F)" in said(found, "alert", "ranking")
    assert list(shown(found, "ks_table").query("failed != ''")["bin"]) == ["E"]


def test_a_reversal_too_small_for_any_one_sample():
    given = counted(
        [10, 11, 12] * 3, 1_000, [80, 50, 200] * 3, by=np.repeat(["train", "test", "oot"], 3)
    )
    alerts = said(report(**given), "alert")
    assert alerts.endswith("reverses: bin (-inf, 10] (8.00%, against 5.00% in (10, 11]).")
    assert "train" not in alerts


@pytest.mark.parametrize(("bads", "status"), [(245, "ok"), (255, "unknown"), (290, "alert")])
def test_a_reversal_shares_its_level_with_the_steps_and_then_the_report(bads, status):
    counts = [20, 40, 80, 120, bads, 200, 400, 600, 800, 1_000]
    table = [[bads, 2_000 - bads], [200, 1_800]]
    chance = stats.chi2_contingency(table)[1] / 2
    steps, rules = 9, 3  # backwards, KS and reversals
    levels = {"alert": 0.05 / steps / rules, "unknown": 0.05 / steps, "ok": 0.05}
    assert status == next(name for name, level in levels.items() if chance < level)
    given = counted(np.arange(10, 20), 2_000, counts) | {"higher_is": "bad"}
    (row,) = report(**given, lang="zh").checks.query("check == 'ranking'").itertuples()
    assert (row.status, row.where) == (status, "分箱 (13, 14]")
    assert (row.text == "1 处倒挂，不显著。") == (status == "ok")
    assert kc.bad_rate(**given).table["reversal"].any() == (status != "ok")


def test_a_fall_gives_its_baseline_and_size_but_segments_have_none():
    y, score, group = shifted([1, 0.2])
    first, last = (roc_auc_score(y[group == at], score[group == at]) for at in (0, 1))
    ks = [stats.ks_2samp(score[y & (group == at)], score[~y & (group == at)])[0] for at in (0, 1)]
    found = report(y, score, by=np.array(["train", "oot"])[group])
    alerts = said(found, "alert")
    assert (
        f"AUC falls from {first:.4f} on train: oot ({last:.4f}, down {first - last:.4f})" in alerts
    )
    assert f"KS falls from {ks[0]:.4f} on train: oot ({ks[1]:.4f}, down" in alerts
    assert f"KS is below the customary 0.20: oot ({ks[1]:.4f})" in alerts
    assert list(shown(found, "summary")["failed"]) == ["", "KS, AUC"]
    chinese = report(y, score, by=np.array(["训练集", "OOT"])[group], lang="zh")
    assert f"OOT 的 AUC 为 {last:.4f}，较训练集下降 {first - last:.4f}" in said(chinese, "alert")
    segments = " ".join(report(y, score, by=np.array(["app", "web"])[group]).findings)
    assert "segments" in segments
    assert "fall" not in segments
    assert "PSI" not in segments


def test_steady_backwards_and_thin_samples():
    def of(*arguments):
        y, score, group = shifted(*arguments)
        return report(y, score, by=np.array(["train", "oot"])[group], higher_is="bad")

    assert not said(of([1, 1]), "alert")
    assert "no clear, material fall" in said(of([1, 1]), "ok")
    assert "ranks backwards: oot" in said(of([1, -1]), "alert")
    assert not said(of([0.7, 0.7], 60), "ok", "discrimination")


def test_periods_that_stop_ranking_inside_the_baseline_or_after_it():
    y, score, group = shifted([1, 0, 1, 1, 0, -1])
    alerts = said(report(y, score, period=np.array(MONTHS)[group]), "alert")
    first = roc_auc_score(y[group < 3], score[group < 3])
    assert f"AUC is below the {first:.4f} of 2023-01 to 2023-03 in 2023-05 (" in alerts
    assert "ranks backwards in 2023-06 (" in alerts
    assert "ranks worse than the rest of it: 2023-02 (" in alerts


def test_a_period_is_tested_without_the_baseline_samples_rows():
    y, score, group = shifted([1, 1, 1, 0])
    by, period = np.array(["train", "train", "test", "test"]), np.array(MONTHS[:2] * 2)
    alerts = said(report(y, score, by=by[group], period=period[group]), "alert")
    assert f"of train in 2023-02 ({roc_auc_score(y[group == 3], score[group == 3]):.4f}," in alerts


def test_challengers():
    y, score, _ = shifted([1])
    noise = np.random.default_rng(2).normal(size=len(y))
    scores = {
        "old": score,
        "new": score + y / 4,
        "twin": score + noise / 500,
        "poor": score + noise,
    }
    gain = roc_auc_score(y, scores["new"]) - roc_auc_score(y, score)
    found = report(y, scores)
    better = f"new: AUC is higher than that of old, by more than chance: all loans (up {gain:.4f}"
    assert better in said(found, "ok")
    assert "twin: AUC differs from that of old by no more than chance" in said(found, "ok")
    assert list(found.checks.query("status == 'alert'")["score"]) == ["poor"]


@pytest.mark.parametrize(
    ("odd", "text"),
    [
        (4, "PSI against 2023-01 to 2023-03 is above 0.10 in 2023-05"),
        (1, "differ among themselves. Against the rest of it: 2023-02"),
    ],
)
def test_a_shifted_month(odd, text):
    loans = np.tile([500, 300, 200], (5, 1))
    loans[odd] = 300, 300, 400
    pds, months = np.tile([0.02, 0.1, 0.3], 5), np.repeat(MONTHS[:5], 3)
    found = report(**counted(pds, loans.ravel(), np.rint(pds * loans.ravel()), period=months))
    psi = psi_of_counts(loans[0], loans[odd])
    assert f"{text} (PSI {psi:.4f})" in said(found, "alert", "stability")


def test_live_months_alone_say_against_what():
    assert "PSI against 2023-01 to 2023-03 is within 0.10" in said(report(**monthly(6)), "ok")


def test_features_move_from_train_to_oot_and_by_period():
    y, score, group = shifted([1, 1], 1_000)
    kind = np.repeat(["a", "b", "a", "b"], [800, 200, 500, 500])
    by, period = np.array(["train", "oot"])[group], np.array(MONTHS)[group]
    found = report(y, score, by=by, period=period, features={"kind": kind, "calm": y})
    psi = psi_of_counts([800, 200], [500, 500])
    for place in ("oot", "2023-02"):
        assert f"train is above 0.10: kind · {place} (PSI {psi:.4f})." in said(found, "alert")


@pytest.mark.parametrize("lacking", [np.nan, -1])
def test_a_surge_of_missing_scores_or_codes_that_psi_passes(lacking):
    y, score, group = shifted([1] * 4)
    score = 600 - 20 * score
    score[np.arange(len(y)) % 100 < np.where(group == 3, 4, 1)] = lacking
    found = report(y, score, period=np.array(MONTHS)[group], special=[-1])
    (alert,) = found.checks.query("status == 'alert'").itertuples()
    assert (alert.check, alert.where) == ("data", "2023-04")
    assert "than on 2023-01 to 2023-03 in 2023-04 (4.00%, against 1.00%)" in alert.text


def test_the_first_page_says_what_was_chosen_and_left_out():
    y, score, _ = shifted([1], 500)
    found = report(y, 600 - 20 * score, sections=None)
    assert "Higher score is safer: this is inferred" in said(found, "ok", "data")
    for text in ("Calibration section is left out: it needs", "Stability section", "independent"):
        assert text in said(found, "unknown")
    assert "safer: this is assumed" in said(report([0, 1] * 9, [600] * 18), "unknown", "data")
    assert "Higher score" not in " ".join(report(y, score, higher_is="bad").findings)
    with pytest.raises(kc.InputError, match="'calibration', which has nothing to show: it needs"):
        report(y, score, sections=["summary", "calibration"])


@pytest.fixture
def benchmark_module(monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parents[2] / "benchmarks")
    yield import_module("findings")
    del sys.modules["findings"]


def test_planted_faults_alert_and_sound_books_seldom_do(benchmark_module):
    module = benchmark_module
    for fault, (_, book, rule) in module.FAULTS.items():
        assert module.share_alerted(replace(book, fault=fault), 2, rule) == 1, fault
    repeating = [module.Snapshots(1_000, loan_id=known) for known in (True, False)]
    allowed_for, ignored = (module.share_alerted(book, 4, "pd") for book in repeating)
    assert allowed_for == 0 < ignored
    small = [book for book in module.SOUND.values() if book.loans <= 1_000]
    assert np.mean([module.share_alerted(book, 5) for book in small]) <= 0.1


def test_a_large_fall_in_a_small_sample_is_not_cleared():
    # Of two scores, the higher holds 70% of the bads and 30% of the goods; later, 65% and 35%.
    counts = [3_500, 1_500, 1_500, 3_500, 65, 35, 35, 65]
    y, points = np.repeat([1, 1, 0, 0] * 2, counts), np.repeat([700, 600] * 4, counts)
    found = report(y, points, by=np.repeat(["train", "oot"], [10_000, 200]))
    assert "whether AUC falls from 0.7000 on train: oot (0.6500" in said(found, "unknown")
    assert "this is inferred" in found.checks.query("status == 'ok'")["text"].iloc[0]
