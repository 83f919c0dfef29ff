import json

import numpy as np
import pandas as pd
import pytest

import kschart as kc
from kschart.stats import parallel
from tests.panels import LAST, VINTAGE, assert_same, month_start, plain_vintage, random_panel

PANEL = random_panel(0)


def vintage(data=PANEL, **options):
    return kc.vintage(*VINTAGE, data=data, **{"past_due": 30, **options})


def last_mobs(table):
    return table.groupby("cohort")["mob"].max().tolist()


@pytest.mark.parametrize("freq", ["M", "Q", "Y"])
@pytest.mark.parametrize("measure", ["ever", "current"])
@pytest.mark.parametrize("balance", [None, "owed"])
def test_against_pandas(freq, measure, balance):
    panel = random_panel(ord(freq))
    found = vintage(panel, measure=measure, freq=freq, amount="lent", bad_amount=balance)
    assert_same([found], [plain_vintage(panel, measure, freq, balance or "lent")])


def test_segments_are_vintages_of_their_own():
    found = vintage(by="channel", amount="lent")
    for name, own in PANEL.groupby("channel"):
        part = found[found["segment"] == name].drop(columns="segment").reset_index(drop=True)
        assert_same([part], [plain_vintage(own)])


def test_labels_and_statuses_are_read_as_everywhere():
    status = PANEL["dpd"].map({0: "C", 1: "x", 30: "0", 31: "1", 60: " 1", 95: "3"})
    cases = [
        (PANEL["dpd"] > 30, {}),
        (np.where(PANEL["dpd"] > 30, "坏", "好"), {}),
        (status, {"pos_label": [1, 2, 3], "neg_label": ["C", 0]}),
    ]
    for labels, options in cases:
        assert_same([vintage(PANEL.assign(dpd=labels), past_due=None, **options)], [vintage()])


def test_a_cohort_whose_loans_have_all_closed_keeps_its_rate():
    panel = PANEL[(PANEL["start"] != 2) | (PANEL["mob"] <= 3)]
    assert_same([vintage(panel, amount="lent")], [plain_vintage(panel)])


@pytest.mark.parametrize("spell", [str, lambda each: each.start_time, lambda each: each.end_time])
def test_cohorts_given_as_quarters_wait_for_their_last_month(spell):
    quarters = PANEL["opened"].dt.to_period("Q").map(spell)
    assert_same([vintage(PANEL.assign(opened=quarters), freq="Q")], [vintage(freq="Q")])


def test_months_counted_from_the_day_of_opening_wait_for_the_last_day():
    day = PANEL["id"] // 12 % 2 * 20 + 2
    panel = PANEL.assign(opened=PANEL["opened"] + pd.to_timedelta(day, "D"))
    assert_same([vintage(panel)], [vintage()])
    cut_mid_month = panel[(panel["step"] < LAST) | (day < 15)]
    assert last_mobs(vintage(cut_mid_month)) == [each - 1 for each in last_mobs(vintage())]


@pytest.mark.parametrize("blank", [False, True])
def test_months_that_the_data_lacks_are_absent_not_zero(blank):
    kept = ~PANEL["step"].isin([7, LAST])
    panel = PANEL.assign(dpd=PANEL["dpd"].where(kept)) if blank else PANEL[kept]
    found = vintage(panel, measure="current")
    steps = {(each.year - 2023) * 12 + each.month - 1 for each in found["cohort"] + found["mob"]}
    assert steps == set(range(LAST)) - {7}
    assert found.attrs["n_unlabelled"] == blank * (~kept).sum()


def test_cohorts_that_opened_before_the_data_are_named():
    found = vintage(PANEL[PANEL["step"] >= 3])
    assert found.groupby("cohort")["mob"].min().tolist()[:5] == [3, 2, 1, 0, 0]
    assert found.attrs["late_cohorts"] == ["2023-01", "2023-02"]


def test_numbered_cohorts_run_to_their_last_row():
    found = vintage(PANEL.assign(opened=PANEL["start"] - 30))
    assert_same(
        [found.assign(cohort=month_start(found["cohort"] + 30).to_period("M"))], [vintage()]
    )


def test_young_cohorts_do_not_pull_maturity_forward():
    old = [(at, 1, mob, mob == at + 1) for at in range(10) for mob in range(11)]
    young = [(at, 2, mob, mob == 1 and at % 10 == 0) for at in range(10, 1010) for mob in range(2)]
    loan, cohort, mob, bad = zip(*old, *young, strict=True)
    assert kc.vintage(bad, loan, cohort, mob).attrs["maturity"] == 8
    assert kc.vintage([0] * len(bad), loan, cohort, mob).attrs["maturity"] is None


def test_the_table_can_be_saved_with_its_attrs():
    table = vintage(PANEL[PANEL["step"] >= 3], by="opened")
    assert json.loads(json.dumps(table.attrs)) == table.attrs


def test_rows_beyond_one_block_and_on_several_threads():
    copies = 400
    panel = pd.concat([PANEL.assign(id=PANEL["id"] + 240 * at) for at in range(copies)])
    assert len(panel) > parallel.WORTH_THREADS
    assert vintage(panel)["n_bad"].tolist() == (vintage()["n_bad"] * copies).tolist()
    with pytest.raises(kc.InputError, match="several rows"):
        vintage(pd.concat([panel, panel[-1:]]))


def test_style_gives_the_triangle():
    table = vintage(amount="lent", by="channel")
    shown = kc.style(table, lang="zh")
    grid = table.pivot(index=["segment", "cohort"], columns="mob", values="amount_bad_rate")
    np.testing.assert_array_equal(shown.data.iloc[:, 4:], grid)
    assert list(shown.data)[:5] == ["分群", "放款批次", "样本数", "金额", "MOB 0"]
    assert f">{grid.iloc[0, 5]:.2%}<" in shown.to_html()
    assert "nan" not in shown.to_html()


def test_the_synthetic_panel_fits_the_portfolio():
    book, panel = kc.datasets.make_portfolio(4_000, seed=3), kc.datasets.make_panel(4_000, seed=3)
    loans = panel.assign(bad=(panel["dpd"] > 30) & (panel["mob"] <= 12)).groupby("loan_id")
    for ours, theirs in (("opened", "month"), ("amount", "amount"), ("channel", "channel")):
        assert loans[ours].first().tolist() == book[theirs].tolist()
    mature = book["month"] < "2023-10-01"
    assert loans["bad"].max()[mature].tolist() == book["bad"][mature].tolist()
    assert panel.equals(kc.datasets.make_panel(4_000, seed=3))
