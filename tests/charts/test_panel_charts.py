import matplotlib.pyplot as plt
import numpy as np
import pytest
from matplotlib.colors import to_rgb

import kschart as kc
from tests.charts.looking import assert_tidy, words
from tests.charts.test_layout import SEGMENTS
from tests.panels import EDGES, ROLLS, VINTAGE, random_panel

PANEL = random_panel(0, 1_200)
PLOTS = {
    "vintage": lambda **options: kc.plot_vintage(*VINTAGE, past_due=30, **options),
    "roll rates": lambda **options: kc.plot_roll_rates(*ROLLS, bins=EDGES, **options),
    "migration": lambda **options: kc.plot_migration("dpd", "mob", bins=[0, 5], **options),
}


@pytest.mark.parametrize(("amount", "rate"), [(None, "bad_rate"), ("lent", "amount_bad_rate")])
def test_each_cohort_is_a_named_line_that_is_darker_the_newer(amount, rate):
    chart = PLOTS["vintage"](data=PANEL, amount=amount)
    *lines, mark = chart.ax.lines
    cohorts = list(chart.table.groupby("cohort"))[::-1]
    named = {text.get_text(): text.xy for text in chart.ax.texts if hasattr(text, "xy")}
    for line, (cohort, own) in zip(lines, cohorts, strict=True):
        np.testing.assert_array_equal(line.get_xydata(), own[["mob", rate]])
        assert named[str(cohort)] == tuple(line.get_xydata()[-1])
    assert (np.diff([sum(to_rgb(line.get_color())) for line in lines]) > 0).all()
    assert mark.get_xdata()[0] == chart.table.attrs["maturity"]


def test_sixty_cohorts():
    panel = kc.datasets.make_panel(6_000, months=60)
    chart = kc.plot_vintage("dpd", "loan_id", "opened", "mob", past_due=30, data=panel)
    assert_tidy(chart.figure)
    assert len(chart.ax.lines) == 61
    assert len([each for each in words(chart.figure) if each.startswith("202")]) >= 10


def test_roll_rates_show_the_cells_the_moves_and_the_forward_roll():
    chart = PLOTS["roll rates"](data=PANEL)
    result, shown = chart.result, words(chart.figure)
    assert f"{result.rates.iloc[1, 2]:.1%} {result.counts.iloc[1, 2]}" in shown
    assert f"{result.moves['improved'][2]:.1%}" in shown
    assert f"{result.left_out['gap']} that end in a gap" in chart.note
    current = result.by_period.query("from_state == '0'")
    np.testing.assert_array_equal(chart.axes[1].lines[0].get_ydata(), current["worsened"])


@pytest.mark.parametrize("name", PLOTS)
@pytest.mark.parametrize("lang", ["en", "zh"])
def test_six_segments_with_long_names(name, lang):
    segments = np.array(SEGMENTS)[PANEL["id"] // 12 % 6]
    chart = PLOTS[name](data=PANEL, by=segments, lang=lang, title="价格 $5-$10 " * 9)
    assert_tidy(chart.figure)
    assert all(label in " ".join(words(chart.figure)) for label in ("_new", "$10%-$20%"))


@pytest.mark.parametrize("name", PLOTS)
@pytest.mark.parametrize("rows", ["id == 0", "id < 2 and mob < 2", "dpd == 0 and id < 99"])
def test_little_or_odd_data(name, rows):
    assert_tidy(
        PLOTS[name](data=PANEL.assign(dpd=PANEL["dpd"] * 2).query(rows), amount="lent").figure
    )


@pytest.mark.parametrize("name", PLOTS)
@pytest.mark.parametrize("layout", ["constrained", "tight"])
def test_beside_other_axes(name, layout):
    figure, axes = plt.subplots(1, 2, figsize=(18, 9), layout=layout)
    for ax, lang in zip(axes, ("en", "zh"), strict=True):
        assert PLOTS[name](data=PANEL, ax=ax, lang=lang).ax is ax
    assert_tidy(figure)
