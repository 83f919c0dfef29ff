"""What particular charts must show."""

from itertools import combinations, product

import numpy as np
import pytest
from matplotlib.colors import to_hex, to_rgb

import kschart as kc
from kschart.demo import EXAMPLES
from kschart.figure.themes import THEMES
from tests.charts.looking import assert_tidy, drawn_texts, words
from tests.entry_points import NAMES, call


def lab(color):
    """CIELAB, in which a distance of about 2 is just noticeable."""
    rgb = np.array(to_rgb(color))
    linear = np.where(rgb > 0.04045, ((rgb + 0.055) / 1.055) ** 2.4, rgb / 12.92)
    xyz = [[0.434, 0.376, 0.190], [0.213, 0.715, 0.072], [0.018, 0.109, 0.873]] @ linear
    x, y, z = np.where(xyz > 0.008856, np.cbrt(xyz), 7.787 * xyz + 16 / 116)
    return np.array([116 * y - 16, 500 * (x - y), 200 * (y - z)])


@pytest.mark.parametrize("theme", THEMES.values(), ids=THEMES)
def test_twelve_colours_differ_from_each_other_and_from_those_with_a_meaning(theme):
    series = [theme.line(at)["color"] for at in range(12)]
    meaningful = (theme.bad, theme.good, *theme.flags)
    for one, other in (*combinations(series, 2), *product(series, meaningful)):
        assert np.linalg.norm(lab(one) - lab(other)) > 25, (one, other)


@pytest.mark.parametrize("figsize", [None, (16, 11, "cm")])
@pytest.mark.parametrize("lang", ["en", "zh"])
def test_twelve_samples(lang, figsize, book):
    branches = book.assign(branch=[f"branch {at % 12:02}" for at in range(len(book))])
    options = {"by": "branch", "data": branches, "lang": lang, "figsize": figsize}
    psi = kc.plot_psi("points", baseline="branch 00", **options)
    trend = kc.plot_psi_trend("champion", "month", "bad", **options)
    for chart, lines in (
        (psi, psi.ax.lines),
        (trend, trend.axes[-1].get_legend().get_lines()[:12]),
    ):
        assert_tidy(chart.figure)
        assert len({to_hex(line.get_color()) for line in lines}) == len(lines) >= 11
    for (name, result), line in zip(psi.results.items(), psi.ax.lines, strict=True):
        np.testing.assert_allclose(line.get_ydata(), result.table["actual"])
        assert line.get_label().startswith(name)
        assert f"{result.psi:.3f}" in line.get_label()


@pytest.mark.parametrize("name", ["roc", "roc_models"])
def test_roc_is_square(name):
    for ax in EXAMPLES[name].draw().axes:
        across, up = np.ptp(ax.transData.transform([(0, 0), (1, 1)]), axis=0)
        assert across == pytest.approx(up, rel=0.025)


def test_precision_uses_the_height_and_says_what_lies_above():
    chart = EXAMPLES["pr"].draw()
    assert 0.75 < chart.table["precision"].max() / chart.ax.get_ylim()[1] < 1
    score = np.linspace(1, 0, 5000)
    lucky = kc.plot_pr(np.arange(5000) % 10 == 0, score)
    assert lucky.ax.get_ylim()[1] < 0.25
    assert "reaches 1.00" in lucky.note


def test_monthly_ks_has_its_values():
    chart = EXAMPLES["psi_trend"].draw()
    written = {(*text.xy, text.get_text()) for text in chart.axes[1].texts}
    assert written == {(at, ks, f"{ks:.3f}") for at, ks in chart.table["ks"].dropna().items()}


def test_lower_panels_give_way_in_a_small_trend():
    chart = EXAMPLES["psi_trend"].draw(figsize=(7.3, 6, "cm"))
    assert chart.figure.axes == chart.axes
    assert 1 <= len(chart.axes) < 4
    assert {"PSI", "2023-01"} <= set(words(chart.figure))


def test_calibration_names_its_grades(book):
    chart = kc.plot_calibration("bad", "champion", grade="grade", data=book)
    rates = book.dropna(subset="bad").groupby("grade", observed=True)["bad"].mean()
    named = {text.get_text(): text.xy[1] for text in chart.ax.texts if len(text.get_text()) == 1}
    assert named == pytest.approx(rates.to_dict())
    assert_tidy(chart.figure)


def test_a_chart_widens_for_the_long_labels_of_a_probability(book):
    chart = kc.plot_bad_rate("bad", "champion", data=book, bins=np.arange(1, 10) * 12347 / 1e6)
    assert not any(each.get_rotation() for each in chart.ax.get_xticklabels())
    assert len(chart.ax.get_xticklabels()) == 10
    assert_tidy(chart.figure)


def test_bin_labels_lie_flat_on_two_lines():
    chart = EXAMPLES["bad_rate"].draw()
    labels = chart.ax.get_xticklabels()
    flat = [each.get_text().replace("\n", " ") for each in labels]
    assert flat == [*chart.table["bin"][:-1], "Missing"]
    assert not any(each.get_rotation() for each in labels)


@pytest.mark.parametrize("figsize", [None, (7.3, 6, "cm")])
def test_a_long_bin_label_is_never_shortened(figsize, book):
    edges = 1e9 + np.arange(450, 700, 25) + 0.125
    chart = kc.plot_bad_rate(book["bad"], book["points"] + 1e9, bins=edges, figsize=figsize)
    shown = {each.get_text().replace("\n", " ") for each in chart.ax.get_xticklabels()}
    assert len(shown) >= 2
    assert shown <= set(chart.table["bin"]) or shown == set(map(str, edges))
    assert_tidy(chart.figure)


def test_the_ks_point_is_no_cut_off():
    for lang, word in (("en", "cut-off"), ("zh", "切分")):
        assert word not in " ".join(words(EXAMPLES["ks"].draw(lang=lang).figure)).lower()


def test_a_warning_never_gives_way(book):
    chart = kc.plot_ks("bad", "points", data=book, higher_is="bad", figsize=(5, 4.5, "cm"))
    assert any("ranks backwards" in text for text in words(chart.figure))


@pytest.mark.parametrize(
    "name", [name for name in NAMES if name.startswith("plot_") and name != "plot_calibration"]
)
def test_the_largest_floats_crash_no_axis(name, book):
    score = book["points"].to_numpy(float)
    score[::40], score[1::40] = np.inf, -np.inf
    along = {"x": "score"} if name == "plot_ks" else {}
    chart = call(name, book["bad"], np.nan_to_num(score), period=book["month"], **along)
    assert not any("e+30" in text.get_text() for text in drawn_texts(chart.figure))
    assert_tidy(chart.figure)


def test_grades_are_named_and_not_called_quantile_bins(book):
    note = " ".join(words(kc.plot_bad_rate("bad", ["champion", "grade"], data=book).figure))
    assert "champion: 10 quantile bins; grade: By grade" in note
    pds = {grade: 0.02 * (at + 1) for at, grade in enumerate(book["grade"].cat.categories)}
    assert set(pds) <= set(words(kc.plot_calibration("bad", "grade", scale=pds, data=book).figure))


def test_a_baseline_sample_is_not_called_a_period(book):
    chart = kc.plot_csi(["age"], by="sample", data=book, lang="zh")
    assert "基准样本：train" in "".join(words(chart.figure))
