"""Charts at the sizes that documents need."""

import re
from ast import literal_eval
from io import BytesIO

import matplotlib.pyplot as plt
import numpy as np
import pytest
from PIL import Image
from pypdf import PdfReader

import kschart as kc
from kschart.demo import EXAMPLES
from tests.charts.looking import assert_tidy, drawn_texts, panel_share, words

SIZES = {
    "half a page": (7.3, 6, "cm"),
    "strip": (14.6, 5.5, "cm"),
    "page": (16, 11, "cm"),
    "slide": (33.87, 19.05, "cm"),
}
HALF, STRIP = SIZES["half a page"], SIZES["strip"]
MOST_CELLS = {"half a page": 1, "strip": 3}


def inches(size):
    return size[0] / 2.54, size[1] / 2.54


def smallest_in(error):
    return literal_eval(re.search(r"smallest that works is figsize=(\(.*?\))", str(error))[1])


@pytest.mark.parametrize("lang", ["en", "zh"])
@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("name", EXAMPLES)
def test_every_chart_at_every_size(name, size, lang):
    figsize = SIZES[size]
    try:
        chart = EXAMPLES[name].draw(lang=lang, figsize=figsize)
    except kc.InputError as error:
        figsize = smallest_in(error)
        chart = EXAMPLES[name].draw(lang=lang, figsize=figsize)
        cells = sum(bool(ax.get_title("left")) for ax in chart.axes)
        if cells <= MOST_CELLS.get(size, np.inf):
            raise
    assert tuple(chart.figure.get_size_inches()) == inches(figsize)
    assert_tidy(chart.figure)
    assert panel_share(chart) > (0.38 if figsize == SIZES[size] else 0.29)


@pytest.mark.parametrize("layout", [None, "constrained", "tight"])
@pytest.mark.parametrize(
    ("name", "size", "count"),
    [
        ("ks", "half a page", 1),
        ("bad_rate", "half a page", 1),
        ("psi_trend", "half a page", 1),
        ("psi_trend", "page", 1),
        ("overview", "slide", 1),
        ("ks_samples", "strip", 1),
        ("ks_samples", "strip", 3),
    ],
)
def test_in_the_users_axes_of_those_sizes(name, size, count, layout):
    figure, ax = plt.subplots(1, count, figsize=inches(SIZES[size]), layout=layout)
    chart = EXAMPLES[name].draw(ax=ax, lang="zh" if layout else "en")
    assert_tidy(figure)
    assert panel_share(chart) > 0.3


@pytest.mark.parametrize("layout", [None, "constrained", "tight"])
@pytest.mark.parametrize("lang", ["en", "zh"])
def test_three_charts_share_a_strip(layout, lang):
    figure, axes = plt.subplots(1, 3, figsize=inches(STRIP), layout=layout)
    for name, ax in zip(("ks", "roc", "distribution"), axes, strict=True):
        EXAMPLES[name].draw(ax=ax, lang=lang)
    assert_tidy(figure)


def test_saved_files_have_exactly_the_size():
    chart = EXAMPLES["ks"].draw(figsize=HALF)
    page = PdfReader(BytesIO(chart.to_bytes("pdf"))).pages[0].mediabox
    svg = re.search(rb'width="([\d.]+)pt" height="([\d.]+)pt"', chart.to_bytes("svg")).groups()
    for points in ((page.width, page.height), svg):
        assert [float(side) / 72 * 2.54 for side in points] == pytest.approx([7.3, 6], abs=1e-5)
    assert Image.open(BytesIO(chart.to_bytes(dpi=254))).size == (730, 600)
    in_inches = EXAMPLES["ks"].draw(figsize=(4.1, 2.3))
    assert Image.open(BytesIO(in_inches.to_bytes(dpi=100))).size == (410, 230)


@pytest.mark.parametrize("figsize", [None, (8, 6)])
def test_font_scale_is_a_factor_on_all_text(figsize):
    plain, large = (
        {
            text.get_text(): text.get_fontsize()
            for text in drawn_texts(EXAMPLES["ks"].draw(figsize=figsize, font_scale=scale).figure)
        }
        for scale in (1, 1.3)
    )
    assert large == pytest.approx({text: size * 1.3 for text, size in plain.items()})


@pytest.mark.parametrize("name", EXAMPLES)
def test_large_text_is_tidy(name):
    assert_tidy(EXAMPLES[name].draw(font_scale=1.5).figure)


def test_lesser_details_give_way_first_and_caveats_stay():
    chart = EXAMPLES["ks_samples"].draw(figsize=STRIP, percent=True, title="Mine")
    shown = " ".join(words(chart.figure))
    assert "rows" in chart.note
    assert "rows" not in shown
    for kept in ("Mine", "oot", "Cumulative bad", "times 100"):
        assert kept in shown
    assert all(f"KS = {each.ks * 100:.2f}" in shown for each in chart.results.values())


@pytest.mark.parametrize("name", ["ks", "ks_samples", "psi_trend", "csi"])
def test_too_small_a_size_names_the_smallest_that_works(name):
    with pytest.raises(kc.InputError, match="too small") as raised:
        EXAMPLES[name].draw(figsize=(2, 1.5, "cm"))
    assert not plt.get_fignums()
    width, height, unit = smallest_in(raised.value)
    assert_tidy(EXAMPLES[name].draw(figsize=(width, height, unit)).figure)
    with pytest.raises(kc.InputError, match="too small"):
        EXAMPLES[name].draw(figsize=(width * 0.9, height * 0.9, unit))


def test_too_small_an_axes_names_a_figure_that_works():
    with pytest.raises(kc.InputError, match=r"ax, in a figure of figsize=\(2, 1\)") as raised:
        EXAMPLES["ks_samples"].draw(ax=plt.subplots(figsize=(2, 1))[1])
    figure, ax = plt.subplots(figsize=smallest_in(raised.value))
    EXAMPLES["ks_samples"].draw(ax=ax)
    assert_tidy(figure)


def test_a_tall_size_puts_the_samples_in_a_column():
    chart = EXAMPLES["ks_samples"].draw(figsize=(7.3, 16, "cm"))
    assert len({ax.get_position().x0 for ax in chart.axes}) == 1
    assert_tidy(chart.figure)


def test_a_configured_size_yields_to_the_call_and_to_an_axes():
    def size(**look):
        return tuple(EXAMPLES["ks"].draw(**look).figure.get_size_inches())

    usual = size()
    with kc.config_context(figsize=[5, 4]):
        assert (size(), size(figsize=(4, 3)), size(figsize="auto")) == ((5, 4), (4, 3), usual)
        assert size(ax=plt.subplots(figsize=(7, 5))[1]) == (7, 5)
    with pytest.raises(kc.InputError, match="Pass one"):
        size(figsize=(4, 3), ax=plt.subplots()[1])


@pytest.mark.parametrize(
    "look",
    [
        *({"figsize": each} for each in (5, "A4", (5,), (5, -1), (5, np.nan), (800, 600))),
        {"figsize": (5, 4, "px")},
        *({"font_scale": each} for each in (0, 12, np.nan, "big", True)),
    ],
    ids=str,
)
def test_nonsense_is_refused(look):
    with pytest.raises(kc.InputError, match=next(iter(look))):
        EXAMPLES["ks"].draw(**look)


def test_narrow_panels_name_every_edge_between_its_bins(book):
    chart = kc.plot_bad_rate("bad", "champion", by="sample", data=book, figsize=(6.3, 3))
    edges = chart.table["lower"][:9].tolist()
    labels = [each for each in chart.axes[0].get_xticklabels() if each.get_position()[0] < 9]
    assert [float(each.get_text()) for each in labels] == edges
    assert [each.get_position()[0] for each in labels] == [at + 0.5 for at in range(9)]
    assert_tidy(chart.figure)
