"""No text meets other text or leaves the figure, on awkward data too."""

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest

import kschart as kc
from tests.charts.looking import assert_tidy, drawn_texts
from tests.entry_points import NAMES, call, takes

PLOTS = [name for name in NAMES if name.startswith("plot_")]
SEGMENTS = [
    "华东地区线上渠道新客户首贷（含合作机构导流）",
    "$5-$10",
    "_new",
    "$10%-$20%",
    "臺灣 とうきょう 서울",
    "no outcomes",
]


@pytest.fixture(scope="module")
def awkward(book):
    segment = np.resize(SEGMENTS, len(book))
    return book.assign(segment=segment, bad=book["bad"].mask(segment == "no outcomes"))


@pytest.mark.parametrize("name", [name for name in PLOTS if takes(name, "by")])
@pytest.mark.parametrize("lang", ["en", "zh"])
def test_six_samples_with_long_names(name, lang, awkward):
    plot, options = (
        getattr(kc, name),
        {"by": "segment", "data": awkward, "lang": lang, "title": "价格 $5-$10 " * 9},
    )
    if name in ("plot_psi", "plot_csi"):  # segments have no order, so none is the baseline
        options["baseline"] = "_new"
    if name == "plot_psi_trend":
        chart = plot("champion", "month", "bad", **options)
    else:
        rival = ["challenger"] * (takes(name, "new") or takes(name, "score_b"))
        chart = plot(*["bad"] * takes(name, "y_true"), "champion", *rival, **options)
    assert_tidy(chart.figure)
    texts = drawn_texts(chart.figure)
    assert all(any(label in text.get_text() for text in texts) for label in ("_new", "$10%-$20%"))
    assert not any(text.get_parse_math() for text in texts if "$" in text.get_text())


@pytest.mark.parametrize("name", PLOTS)
@pytest.mark.parametrize("case", ["thirty rows", "five grades", "constant", "infinite"])
def test_little_or_odd_data(name, case, book):
    rows = (
        book.dropna(subset="bad").sort_values("bad").iloc[np.r_[0:24, -6:0]]
        if case == "thirty rows"
        else book
    )
    score = {
        "five grades": rows["grade"],
        "constant": rows["champion"] * 0 + 0.05,
        "infinite": rows["points"].astype(float).mask(rows["age"] < 22, -np.inf),
    }.get(case, rows["champion"])
    if name == "plot_calibration" and case in ("five grades", "infinite"):
        score = rows["champion"].groupby(rows["grade"], observed=True).transform("mean")
    assert_tidy(call(name, rows["bad"], score, period=rows["month"], percent=True).figure)


@pytest.mark.parametrize("name", PLOTS)
@pytest.mark.parametrize("layout", ["constrained", "tight"])
def test_beside_other_axes(name, layout, book):
    figure, axes = plt.subplots(1, 2, figsize=(18, 9), layout=layout)
    for ax, lang in zip(axes, ("en", "zh"), strict=True):
        assert call(name, "bad", "champion", period="month", data=book, ax=ax, lang=lang).ax is ax
    assert plt.get_fignums() == [figure.number]
    assert_tidy(figure)


@pytest.mark.parametrize("layout", ["constrained", "tight", None])
def test_a_grid_of_charts(layout, book):
    figure, axes = plt.subplots(2, 2, figsize=(13, 10), layout=layout)
    for ax, name in zip(axes.flat, ("ks", "psi_trend", "bad_rate", "gains"), strict=True):
        call(f"plot_{name}", "bad", "champion", period="month", data=book, ax=ax)
    assert_tidy(figure)


@pytest.mark.parametrize("name", ["plot_ks", "plot_roc", "plot_psi_trend"])
def test_in_an_axes_of_the_default_size(name, book):
    assert_tidy(
        call(name, "bad", "champion", period="month", data=book, ax=plt.subplots()[1]).figure,
    )


@pytest.mark.parametrize("periods", [2, 24, 25, 100, 400])
def test_few_and_many_periods(periods, book):
    days = pd.Timestamp("2023-01-01") + pd.to_timedelta(
        np.arange(len(book)) * periods // len(book), "D"
    )
    chart = kc.plot_psi_trend(book["champion"], days.where(book.index > 4), book["bad"], freq="D")
    assert_tidy(chart.figure)
    assert chart.axes[-1].get_xticklabels()[-1].get_text() == "No period"


def test_two_hundred_features(book):
    noise = np.random.default_rng(0).normal(size=(len(book), 199))
    features = (
        pd.DataFrame(noise)
        .add_prefix("近三个月多头借贷机构数_")
        .assign(drifting=book["utilisation"])
    )
    chart = kc.plot_csi(features, book["month"])
    names = [label.get_text() for label in chart.ax.get_yticklabels()]
    assert (names[0], len(set(names))) == ("drifting", 200)
    assert_tidy(chart.figure)
