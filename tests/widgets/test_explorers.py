import time
from io import BytesIO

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
    assert f">{at.tn:,.0f}<" in explorer._outcome.value
    for end in (0, 1):
        explorer.cutoff.value = end
        assert (explorer.cutoff_result.approval_rate, explorer.message.value) == (end, "")


@pytest.mark.parametrize("score", ["points", "grade"])
def test_the_code_reproduces_the_view(book, score, tmp_path):
    explorer = kc.explore_ks("bad", ["champion", score], by="sample", data=book, theme="paper")
    explorer.model.value, explorer.sample.value, explorer.bins.value = score, "oot", 7
    explorer.path.value = str(tmp_path / "view.png")
    explorer.save_button.click()
    chart = eval(explorer.code, {"kc": kc, "data": book})
    assert (
        (tmp_path / "view.png").read_bytes() == chart.to_bytes() == explorer.to_chart().to_bytes()
    )


def test_errors_show_in_the_widget(book):
    data = book.assign(part=np.where(book["bad"].isna(), "<new>", "old"))
    explorer = kc.explore_ks("bad", "champion", by="part", data=data)
    explorer.sample.value = "<new>"
    assert "&lt;new&gt;: No outcomes known yet" in explorer.message.value
    assert explorer.image.layout.visibility == "hidden"
    explorer.sample.value, explorer.path.value = "old", "view.gif"
    assert not explorer.message.value
    explorer.save_button.click()
    assert "file extension" in explorer.message.value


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
        chart = eval(explorer.code, {"kc": kc, "data": book})
        pd.testing.assert_frame_equal(explorer.result.table, chart.table)
        assert explorer.period_result.psi == chart.table["psi"][explorer.period.value]
        assert explorer.to_chart().to_bytes(dpi=40) == chart.to_bytes(dpi=40)
    assert dict(mpl.rcParams) == before


def test_moves_sort_nothing(book, monkeypatch):
    ks = kc.explore_ks("bad", "champion", by="sample", data=book)
    trend = kc.explore_psi_trend("champion", "month", data=book)
    monkeypatch.delattr(tallying, "sort_in_place")
    monkeypatch.delattr(tallying, "sort_with_order")
    ks.bins.value, ks.exact.value, ks.cutoff.value, ks.sample.value = 33, True, 0.4, "oot"
    trend.bins.value, trend.baseline.value = 5, (2, 6)
    assert (ks.message.value, trend.message.value) == ("", "")
