import numpy as np
import pandas as pd
import pytest

import kschart as kc
from tests.charts.looking import assert_tidy, words

NAMES = ["income", "channel", "grade", "utilisation"]


@pytest.fixture(scope="module")
def small(book):
    return book.iloc[::2]


def test_a_grid_draws_the_table_and_joins_only_ordered_bins(small):
    chart = kc.plot_feature("bad", NAMES, data=small)
    table = kc.feature_bins("bad", NAMES, data=small)
    pd.testing.assert_frame_equal(chart.table, table)
    for ax, name, joined in zip(chart.axes[::2], NAMES, (10, 0, 5, 10), strict=True):
        rates = table.loc[table["feature"] == name, "bad_rate"]
        np.testing.assert_array_equal(ax.child_axes[0].lines[0].get_ydata(), rates[:joined])
    assert_tidy(chart.figure)


def test_iv_bars_are_the_strongest_and_the_table_has_all(small):
    chart = kc.plot_iv("bad", NAMES, by="sample", data=small, top=2)
    table = kc.feature_summary("bad", NAMES, by="sample", data=small)
    pd.testing.assert_frame_equal(chart.table, table)
    widths = np.reshape([bar.get_width() for bar in chart.ax.patches], (3, 2))
    np.testing.assert_allclose(widths.T.ravel(), table["iv"][:6])
    np.testing.assert_allclose(
        sorted(chart.ax.lines[0].get_xdata()[::3]), sorted(table["iv_critical"][:6])
    )
    assert "The strongest 2 of 4 features" in chart.note


def test_crossings_are_marked_and_labels_are_optional():
    book = kc.datasets.make_portfolio(30_000)
    flipped = book["utilisation"].mask(book["sample"] == "oot", 1.2 - book["utilisation"])
    chart = kc.plot_bin_trend(flipped, book["month"], book["bad"], freq="Q")
    marked = chart.table[chart.table["crossing"]]
    assert set(marked["period"].dt.year) == {2024}
    assert sorted(chart.axes[1].lines[-1].get_ydata()) == sorted(marked["bad_rate"])
    alone = kc.plot_bin_trend(flipped, book["month"], freq="Q")
    assert (len(alone.axes), list(alone.table["share"])) == (1, list(chart.table["share"]))
    with pytest.raises(kc.InputError, match="bins of one"):
        kc.plot_bin_trend(NAMES, "month", data=book)


def test_related_features_sit_together():
    x = np.random.default_rng(0).normal(size=(6, 500))
    columns = {
        "a1": x[0],
        "b1": x[1],
        "a2": x[2] - 2 * x[0],
        "b2": x[3] + 2 * x[1],
        "a3": x[0] + x[4],
    }
    chart = kc.plot_correlation(columns | {"shop": [*"wxyz"] * 125})
    order = "".join(label.get_text()[0] for label in chart.ax.get_yticklabels())
    assert order in ("aaabb", "bbaaa")
    assert any("constant: shop" in text for text in words(chart.figure))
