import time
from io import BytesIO, StringIO

import matplotlib as mpl
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from PIL import Image

import kschart as kc
from kschart.stats import tallying
from kschart.widgets.frames import QUICK_DPI, Frames


def pixels(png):
    return np.asarray(Image.open(BytesIO(png)).convert("RGB"))


def test_the_slider_gives_the_figures_of_ks(loans):
    explorer, other = (kc.explore_ks("Class", "int_rate", data=loans) for _ in range(2))
    still = other.image.value
    for strategy in ("quantile", "uniform", "rank"):
        explorer.strategy.value = strategy
        for bins in (3, 100):
            explorer.bins.value = bins
            assert (
                explorer.result.ks
                == kc.ks("Class", "int_rate", bins=bins, strategy=strategy, data=loans).ks
            )
            assert f"{explorer.result.ks:.4f}" in explorer._loss.value
    assert "overstates the exact 0.3759 by 0.0126" in explorer._loss.value
    assert (other.image.value, other.result.bins, plt.get_fignums()) == (still, 10, [])


def test_a_frame_equals_a_full_redraw_and_sharpens_at_rest(loans):
    explorer = kc.explore_ks("Class", "int_rate", data=loans, lang="zh")
    explorer.bins.value, explorer.bins.value = 50, 4
    with explorer._lock:
        quick = explorer._frames.png(explorer._moving, QUICK_DPI)
        fresh = kc.explore_ks("Class", "int_rate", data=loans, lang="zh", bins=4)
        np.testing.assert_array_equal(
            pixels(quick), pixels(Frames(fresh._frames.figure).png(fresh._moving, QUICK_DPI))
        )
    deadline = time.monotonic() + 30
    while pixels(explorer.image.value).shape[1] != 2 * pixels(quick).shape[1]:
        assert time.monotonic() < deadline
        time.sleep(0.05)


def test_the_cutoff_reads_out_the_confusion_matrix(loans):
    explorer = kc.explore_ks("Class", "int_rate", data=loans)
    explorer.cutoff.value = 0.6
    at, bad = explorer.cutoff_result, loans["Class"] == "bad"
    rejected = loans["int_rate"] >= at.threshold
    assert (at.tp, at.tn) == ((bad & rejected).sum(), (~bad & ~rejected).sum())
    (matrix,) = pd.read_html(StringIO(explorer._matrix.value), index_col=0)
    assert matrix.to_dict("index") == {
        decision: {
            "Actually bad": f"{(bad & rows).sum():,} ({names[0]})",
            "Actually good": f"{(~bad & rows).sum():,} ({names[1]})",
        }
        for decision, rows, names in (
            ("Rejected", rejected, ("TP", "FP")),
            ("Approved", ~rejected, ("FN", "TN")),
        )
    }
    for end in (0, 1):
        explorer.cutoff.value = end
        assert (explorer.cutoff_result.approval_rate, explorer.message.value) == (end, "")


@pytest.mark.parametrize("score", ["points", "grade"])
def test_the_code_reproduces_the_view(book, score, tmp_path):
    explorer = kc.explore_ks("bad", ["champion", score], by="sample", data=book, theme="paper")
    explorer.model.value, explorer.sample.value, explorer.bins.value = score, "oot", 7
    explorer.path.value = str(tmp_path / "view.png")
    explorer.save_button.click()
    chart = eval(explorer.code)
    assert f"KS chart: {score}" in chart.in_words()
    assert (
        (tmp_path / "view.png").read_bytes() == chart.to_bytes() == explorer.to_chart().to_bytes()
    )


def test_a_score_cutoff_is_held_across_samples(book):
    explorer = kc.explore_ks("bad", ["champion", "points"], by="sample", data=book, cutoff=600)
    assert explorer.model.value == "points"
    for sample in ("oot", "train"):
        explorer.sample.value = sample
        own = book[book["sample"] == sample]
        assert explorer.cutoff_result.tp == ((own["points"] <= 600) & (own["bad"] == 1)).sum()
        assert explorer.cutoff.value == round(explorer.cutoff_result.approval_rate, 3)
        assert explorer.threshold.value == "600"
    rate = explorer.cutoff.value
    explorer.model.value = "champion"
    assert explorer.cutoff_result.approval_rate == pytest.approx(rate, abs=0.005)
    explorer.model.value = "points"
    assert "cutoff=600" in explorer.code


def test_a_grade_is_a_cutoff(book):
    explorer = kc.explore_ks("bad", "grade", data=book, cutoff="D")
    explorer.threshold.value = "c"
    assert explorer.cutoff_result.tp == ((book["grade"] >= "C") & (book["bad"] == 1)).sum()
    explorer.threshold.value = "600"
    assert "Type one of A, B" in explorer.message.value
    assert (explorer.threshold.value, "cutoff='C'" in explorer.code) == ("C", True)
    explorer.threshold.value = ""
    assert (explorer.cutoff.value, "cutoff" in explorer.code) == (1, False)
    with pytest.raises(kc.InputError, match="must be one of"):
        kc.explore_ks("bad", "grade", data=book, cutoff=600)


def test_an_approval_rate_is_typed_as_people_type_it(book):
    explorer = kc.explore_ks("bad", "champion", data=book)
    for text in ("70", "70%", " 70.0 % ", "0.7", "0,7", "７０％"):
        explorer.cutoff.value, explorer.approval_rate.value = 0.5, text
        assert explorer.cutoff_result.approval_rate == pytest.approx(0.7, abs=0.001)
        assert (explorer.cutoff.value, explorer.approval_rate.value) == (0.7, "70.0%")
    for text in ("170", "-5", "most", "", "nan"):
        explorer.approval_rate.value = text
        assert "is no approval rate" in explorer.message.value
        assert (explorer.cutoff.value, explorer.approval_rate.value) == (0.7, "70.0%")
    explorer.approval_rate.value = "0.5%"
    assert (explorer.cutoff.value, explorer.message.value) == (0.005, "")


def test_a_sample_without_outcomes_shows_nothing_of_the_last(book):
    data = book.assign(part=np.where(book["bad"].isna(), "<new>", "old"))
    explorer = kc.explore_ks("bad", "champion", by="part", data=data)
    explorer.sample.value, explorer.bins.value = "<new>", 4
    assert "&lt;new&gt;: No outcomes known yet" in explorer.message.value
    assert (explorer.result, explorer.cutoff_result, explorer.code) == (None, None, "")
    assert explorer._view.layout.display == "none"
    with pytest.raises(kc.InputError, match="No outcomes"):
        explorer.to_chart()
    explorer.sample.value = "old"
    assert (explorer.message.value, explorer._view.layout.display) == ("", None)
    assert explorer.result.ks == kc.ks("bad", "champion", bins=4, data=data[data.part == "old"]).ks


def test_the_button_never_overwrites(loans, tmp_path):
    explorer = kc.explore_ks("Class", "int_rate", data=loans)
    (tmp_path / "ks.svg").write_text("mine")
    explorer.path.value = str(tmp_path / "ks.svg")
    for name in ("ks-2.svg", "ks-3.svg"):
        explorer.save_button.click()
        assert explorer.message.value == f"Saved {tmp_path / name}"
        assert (tmp_path / name).exists()
    assert (tmp_path / "ks.svg").read_text() == "mine"
    explorer.path.value = "view.gif"
    explorer.save_button.click()
    assert "file extension" in explorer.message.value


@pytest.mark.parametrize(
    ("arguments", "printed"),
    [
        ("'bad', 'points', data=df", "k.plot_ks('bad', 'points', data=df, bins"),
        ("df.bad, df['points']", "k.plot_ks(df['bad'], df['points'], bins"),
        ("df.bad, {'new': df.points, 'old': df.champion}", "(df['bad'], df['points'], bins"),
        ("df.bad, pair, higher_is={'points': 'good'}", "pair['points'], "),
        ("'bad', pair.columns, data=df, special={'champion': [-1]}", "data=df, bins"),
        (
            "'bad', pair.columns, data=df, scale={'points': k.Points(600, 19, 50)}, special=[600]",
            "scale=k.Points(600.0, 19.0, 50.0), special=[600]",
        ),
        ("'bad', 'grade', data=df, scale=rates", "scale=rates"),
        ("'bad', pair.columns, data=df", "('bad', 'points', data=df"),
        ("'bad', 'points', data=df.sample(3000)", "data=k.widgets.given['data_"),
        ("'bad', 'points', data=books['late']", "data=books['late']"),
        ("df.bad, -df.points", "(df['bad'], k.widgets.given['y_score_"),
    ],
)
def test_the_code_runs_as_pasted(book, arguments, printed):
    scope = {"k": kc, "data": book[:900], "df": book, "pair": book[["points", "champion"]]}
    scope["books"] = {"early": book[:3000], "late": book[3000:]}
    scope["rates"] = {grade: 0.01 * at for at, grade in enumerate("ABCDEFG")}
    explorer = eval(f"k.explore_ks({arguments})", scope)
    assert printed in explorer.code
    pd.testing.assert_frame_equal(eval(explorer.code, scope).table, explorer.result.curve)
    scope["df"] = scope["pair"] = book[:900]
    pd.testing.assert_frame_equal(eval(explorer.code, scope).table, explorer.result.curve)
    explorer.close()
    assert not [key for key in kc.widgets.given if explorer._call._token in key]


def test_the_code_imports_the_package_and_keeps_its_language(loans):
    scope = {"explore": kc.explore_ks, "loans": loans}
    with kc.config_context(lang="zh"):
        code = eval("explore('Class', 'int_rate', data=loans, lang='en')", scope).code
    exec(code, scope)
    assert "lang='en'" in code
    assert len(plt.get_fignums()) == 1


def test_the_baseline_outlasts_a_change_of_frequency(book):
    explorer = kc.explore_psi_trend("champion", "month", data=book, baseline=["2023-04", "2023-05"])

    def baseline_at(freq):
        explorer.freq.value = freq
        return list(map(str, explorer.result.table.query("in_baseline")["period"]))

    assert baseline_at("Q") == ["2023Q2"]
    assert baseline_at("M") == ["2023-04", "2023-05"]
    explorer.baseline.value = (5, 6)
    assert baseline_at("Q") == ["2023Q2", "2023Q3"]
    assert baseline_at("Y") == ["2023"]
    assert baseline_at("M") == ["2023-06", "2023-07"]


def test_the_trend_explorer_gives_the_figures_of_trend(book):
    before = dict(mpl.rcParams)
    explorer = kc.explore_psi_trend("champion", "month", "bad", data=book)
    for control, value in (
        ("bins", 17),
        ("baseline", (4, 7)),
        ("period", 1),
        ("freq", "Q"),
        ("baseline", (1, 1)),
    ):
        getattr(explorer, control).value = value
        assert not explorer.message.value
        chart = eval(explorer.code)
        pd.testing.assert_frame_equal(explorer.result.table, chart.table)
        assert explorer.period_result.psi == chart.table["psi"][explorer.period.value]
        assert explorer.to_chart().to_bytes(dpi=40) == chart.to_bytes(dpi=40)
    assert dict(mpl.rcParams) == before


def test_moves_sort_nothing(book, monkeypatch):
    ks = kc.explore_ks("bad", "champion", by="sample", data=book)
    trend = kc.explore_psi_trend("champion", "month", data=book)
    monkeypatch.delattr(tallying, "sort_in_place")
    monkeypatch.delattr(tallying, "sort_with_flags")
    monkeypatch.delattr(tallying, "sort_with_order")
    ks.bins.value, ks.exact.value, ks.cutoff.value, ks.sample.value = 33, True, 0.4, "oot"
    trend.bins.value, trend.baseline.value = 5, (2, 6)
    assert (ks.message.value, trend.message.value) == ("", "")
