"""Figures by amount, from memory and from engines, against plain pandas."""

import numpy as np
import pandas as pd
import pytest

import kschart as kc
from tests.inputs.engines import ENGINE_WARNINGS, local_engines

pytestmark = ENGINE_WARNINGS
MONEY = ["amount", "bad_amount", "amount_bad_rate"]


@pytest.fixture(scope="module")
def rows(book):
    table = book.sample(4_000, random_state=1).astype({"sample": str, "channel": str})
    table = table[["bad", "points", "champion", "sample", "channel", "month", "age", "amount"]]
    return table.assign(
        amount=table["amount"].mask(table["age"] % 7 == 0, 0),
        owed=(table["amount"] * table["age"] / 100).where(table["bad"] == 1),
        early=table["bad"] * (table["age"] < 40),
        champion=table["champion"].mask(table["age"] == 40),
        points=table["points"].mask(table["age"] == 41, -1),
        weight=1 + table["age"] % 4 / 2,
        copies=table["age"] % 3,
    )


def in_money(part, label="bad", owed="amount", times=1):
    known = part[label].notna()
    lent, lost = (part["amount"] * times)[known].sum(), (part[owed] * times)[part[label] == 1].sum()
    return [lent, lost, lost / lent if lent else np.nan]


CALLS = {
    "summary": lambda **more: kc.summary(
        ["bad", "early"], "champion", by=["sample", "channel"], **more
    ),
    "bins": lambda **more: kc.ks_table("bad", "points", special=[-1], by="sample", **more),
    "trend": lambda **more: kc.trend("champion", "month", "bad", by="channel", **more),
}


@pytest.mark.parametrize("case", CALLS)
def test_an_amount_moves_no_other_figure(case, rows):
    plain, both = CALLS[case](data=rows), CALLS[case](data=rows, amount="amount")
    pd.testing.assert_frame_equal(both[plain.columns], plain, check_exact=True)
    assert set(MONEY) <= set(both) - set(plain)


@pytest.mark.parametrize("owed", [None, "owed"])
def test_outcomes_and_segments(owed, rows):
    options = {"sample_weight": "weight", "frequency": "copies", "bad_amount": owed}
    for _, row in CALLS["summary"](data=rows, amount="amount", **options).iterrows():
        part = rows[(rows["sample"] == row["sample"]) & rows["champion"].notna()]
        part = part if row["segment"] == "(all)" else part[part["channel"] == row["segment"]]
        expected = in_money(part, row["label"], owed or "amount", part["weight"] * part["copies"])
        np.testing.assert_allclose(row[MONEY].astype(float), expected)


def test_bins_and_codes(rows):
    table = CALLS["bins"](data=rows, amount="amount", bad_amount="owed")
    for _, row in table.iterrows():
        own = rows[rows["sample"] == row["sample"]]
        scored = own[own["points"] != -1]
        part = scored[scored["points"].between(row["lower"], row["upper"], "right")]
        expected = in_money(own.drop(scored.index) if row["bin"] == "-1" else part, owed="owed")
        np.testing.assert_allclose(row[MONEY].astype(float), expected)
        if row["bin"] != "-1":
            assert row["amount_share"] == pytest.approx(expected[0] / in_money(scored)[0])


def test_periods(rows):
    for _, row in CALLS["trend"](data=rows, amount="amount").iterrows():
        part = rows[(rows["channel"] == row["sample"]) & rows["champion"].notna()]
        part = part[part["month"].dt.to_period("M") == row["period"]]
        np.testing.assert_allclose(row[MONEY].astype(float), in_money(part))


@pytest.mark.parametrize("case", CALLS)
def test_engines_agree(case, lazy, rows):
    options = {"amount": "amount", "bad_amount": "owed"}
    options |= {"sample_weight": "weight", "frequency": "copies"} if case == "summary" else {}
    pd.testing.assert_frame_equal(
        CALLS[case](data=lazy(rows), **options), CALLS[case](data=rows, **options), rtol=1e-9
    )


@pytest.mark.parametrize(
    ("values", "options", "message"),
    [
        ([1, None, 1, 1], {"amount": "x"}, "missing values"),
        ([1, -2, 1, 1], {"amount": "x"}, "negative or infinite value -2"),
        (["1", "ten", "1", "1"], {"amount": "x"}, "no number"),
        ([1, 1, None, 1], {"amount": "s", "bad_amount": "x"}, "missing values"),
        ([1, 1, 1, 1], {"bad_amount": "x"}, "Pass amount= too"),
        ([1, 1, 1, 1], {"amount": "x", "sample_weight": "x"}, "twice"),
    ],
)
@local_engines
def test_unusable_amounts_are_refused(values, options, message, lazy):
    table = pd.DataFrame({"y": [0, 0, 1, 1], "s": [0.1, 0.2, 0.3, 0.4], "x": values})
    for data in (table, lazy(table)):
        with pytest.raises(kc.InputError, match=message):
            kc.summary("y", "s", data=data, **options)


def test_the_report_shows_them(rows):
    options = {"by": "sample", "amount": "amount", "data": rows}
    report = kc.report("bad", "champion", period="month", **options)
    expected = kc.summary("bad", "champion", **options)
    pd.testing.assert_frame_equal(report.tables["summary"][MONEY], expected[MONEY])
    assert set(MONEY) <= set(report.tables["trend"]) & set(report.tables["ks_table"])
