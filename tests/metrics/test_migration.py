import numpy as np
import pandas as pd
import pytest

import kschart as kc
from kschart.stats import parallel
from tests.panels import EDGES, LAST, ROLLS, plain_steps, random_panel

PANEL = random_panel(0)


def rolls(data=PANEL, **options):
    return kc.roll_rates(*ROLLS, data=data, **{"bins": EDGES, **options})


def test_the_published_check_values():
    counts = [80, 15, 5, 10, 70, 20, 2, 18, 60]
    result = kc.migration(list("AAABBBCCC"), list("ABC") * 3, states=list("ABC"), frequency=counts)
    assert result.counts.to_numpy().ravel().tolist() == counts
    assert (result.upper_bandwidth, result.lower_bandwidth) == pytest.approx((0.75, 0.64))
    assert result.z.loc["A", "B"] == pytest.approx(8.949569, abs=1e-6)
    p, q = 2 / 80, 18 / 80
    error = np.sqrt((p * (1 - p) + q * (1 - q) + 2 * p * q) / 80)
    assert result.z.loc["C", "A"] == pytest.approx((q - p) / error)
    assert np.isnan(np.diag(result.z)).all()


@pytest.mark.parametrize("horizon", [1, 2, 5, LAST])
def test_against_pandas(horizon):
    panel = random_panel(horizon)
    results = rolls(panel, horizon=horizon, by="channel", amount="owed")
    for name, steps in plain_steps(panel, horizon).groupby("channel"):
        result, known = results[name], steps[steps["end"] < 5]
        cells = known.groupby(["state", "end"])["owed"]
        for sums, rates, plain in (
            (result.counts, result.rates, cells.size()),
            (result.amounts, result.amount_rates, cells.sum()),
        ):
            grid = plain.unstack().reindex(index=range(4), columns=range(5)).fillna(0)
            np.testing.assert_array_equal(sums, grid)
            np.testing.assert_allclose(rates, grid.div(grid.sum(axis=1), axis=0))
        beyond = (panel["channel"] == name).sum() - len(steps)
        assert result.left_out == {"gap": len(steps) - len(known), "beyond": beyond}
        move = np.sign(known["end"] - known["state"]).mask(known["end"] == 4, 2)
        overall = result.moves[["improved", "stayed", "worsened", "left"]].iloc[-1]
        assert overall.tolist() == pytest.approx([(move == each).mean() for each in (-1, 0, 1, 2)])
        forward = (move == 1).groupby([known["step"], known["state"]]).mean()
        np.testing.assert_allclose(result.by_period["worsened"].dropna(), forward)


@pytest.mark.parametrize("horizon", [1, 3])
def test_rows_beyond_one_block(horizon):
    panel = random_panel(1, 14_000)
    assert len(panel) > parallel.BLOCK
    steps = plain_steps(panel, horizon)
    expected = pd.crosstab(steps["state"], steps["end"]).iloc[:, :5]
    np.testing.assert_array_equal(rolls(panel, horizon=horizon).counts, expected)


def test_two_columns_give_what_their_panel_gives():
    pair = PANEL[PANEL["step"].isin([4, 5])]
    wide = pair.pivot(index="id", columns="step", values="dpd")
    result = kc.migration(wide[4], wide[5], bins=EDGES)
    pd.testing.assert_frame_equal(result.table, rolls(pair).table)
    assert result.left_out == {"no_state": wide[4].isna().sum()}


@pytest.mark.parametrize("period", ["month", "step", "wave"])
def test_a_month_that_the_data_lacks_is_no_step_and_no_exit(period):
    waves = pd.Categorical.from_codes(PANEL["step"], list("zyxwvutsrqponm"), ordered=True)
    panel = PANEL.assign(wave=waves).query("step != 6")
    result = rolls(panel.assign(month=panel[period]))
    steps = plain_steps(PANEL[PANEL["step"] != 6], 1).query("step != 5 and end < 5")
    np.testing.assert_array_equal(result.counts, pd.crosstab(steps["state"], steps["end"]))
    assert result.by_period["n"][20:28].sum() == 0


def test_a_row_with_no_state_is_no_row():
    blank = PANEL.assign(dpd=PANEL["dpd"].mask(PANEL.index % 7 == 0))
    pd.testing.assert_frame_equal(rolls(blank).table, rolls(blank.dropna()).table)


def test_states_keep_their_declared_order_and_the_unused_ones():
    order, before, after = ["ok", "late", "lost", "gone"], ["late", " OK"], ["Lost", "ok"]
    listed = kc.migration(before, after, states=order)
    typed = kc.migration(pd.Categorical(["late", "ok"], order, ordered=True), after)
    for result in (listed, typed):
        assert list(result.counts.index) == list(result.counts) == order
        assert result.counts.loc["late", "lost"] == result.counts.loc["ok", "ok"] == 1
    assert kc.migration(["10", "9"], [2, 9.0]).states == [2, 9, 10]


@pytest.mark.parametrize(
    ("days", "options", "expected"),
    [
        ([0, 1, 30, 31], {"bins": [0, 30]}, {"0": 1, "1–30": 2, ">30": 1}),
        ([0, 1, 30, 31], {"bins": [1, 31], "right": False}, {"0": 1, "1–30": 2, ">30": 1}),
        ([-3, 1, 2, 31], {"bins": [-np.inf, 0, 1, np.inf]}, {"≤0": 1, "1": 1, ">1": 2}),
        ([0, 0.5, 30, 30], {"bins": [0, 30]}, {"0": 1, "(0, 30]": 3, ">30": 0}),
        ([0, 0.5, 30, 30], {"bins": [0, 30], "right": False}, {"<0": 0, "[0, 30)": 2, "≥30": 2}),
    ],
)
def test_a_label_selects_the_days_that_are_counted(days, options, expected):
    assert kc.migration(days, days, **options).counts.sum(axis=1).to_dict() == expected


def test_style_gives_the_matrix():
    result = rolls()
    shown = kc.style(result.table, lang="zh").data
    assert list(shown) == ["期初状态", "样本数", "→ 0", "→ 1–30", "→ 31–60", "→ >60", "→ 退出"]
    np.testing.assert_array_equal(shown.iloc[:, 2:], result.rates)
    assert kc.style(rolls(amount="lent").table).caption == "Roll rate by amount"
    assert shown["样本数"].tolist() == result.counts.sum(axis=1).tolist()
    assert f"{result.moves['worsened'].iloc[-1]:.2%} worsen" in repr(result)
