"""Vintages and roll rates of 5 million shuffled loan-months, beside hscredit and plain pandas."""

import numpy as np
import pandas as pd
from harness import duration, markdown, seconds
from hscredit.core.eda.strategy import roll_rate_matrix
from hscredit.core.eda.vintage import vintage_analysis

import kschart as kc

ROWS, EDGES = 5_000_000, [0, 30, 60, 90]


def loan_months(rows=ROWS):
    panel = kc.datasets.make_panel(rows // 14, months=36).iloc[:rows]
    assert len(panel) == rows
    # hscredit needs the flag accumulated, and pandas the months numbered. Neither is timed.
    panel["ever"] = (panel["dpd"] > 30).groupby(panel["loan_id"]).cummax().astype(int)
    panel["step"] = panel["month"].dt.year * 12 + panel["month"].dt.month
    return panel.sample(frac=1, random_state=0, ignore_index=True)


def our_vintage(panel):
    table = kc.vintage("dpd", "loan_id", "opened", "mob", past_due=30, data=panel)
    return table.loc[table["mob"] == 3, "n_bad"]


def pandas_vintage(panel):
    sizes = panel.drop_duplicates("loan_id").groupby("opened").size()
    firsts = panel[panel["dpd"] > 30].groupby(["opened", "loan_id"])["mob"].min().reset_index()
    bads = firsts.groupby(["opened", "mob"]).size().unstack(fill_value=0).cumsum(axis=1)
    return bads.div(sizes, axis=0)[3] * sizes


def hscredit_vintage(panel):
    options = {"entity_col": "loan_id", "input_mode": "panel", "label_mode": "ever"}
    table = vintage_analysis(panel, "opened", "mob", "ever", max_mob=24, **options)
    return table[table["MOB"] == 3].sort_values("Vintage批次")["当期坏账户数"]


def our_roll_rates(panel):
    return kc.roll_rates("dpd", "loan_id", "month", bins=EDGES, data=panel).counts.iloc[:, :-1]


def paired(panel):
    rows = panel[["loan_id", "step", "dpd"]]
    return rows.merge(rows.assign(step=rows["step"] - 1), on=["loan_id", "step"])


def pandas_roll_rates(panel):
    pairs = paired(panel)
    states = [np.searchsorted(EDGES, pairs[name]) for name in ("dpd_x", "dpd_y")]
    return pairs.groupby(states).size().unstack(fill_value=0)


def hscredit_roll_rates(panel):
    """It takes two columns, so pandas pairs the months first."""
    edges = [0, *np.add(EDGES, 1), np.inf]
    found = roll_rate_matrix(paired(panel), "dpd_x", "dpd_y", bins=edges, labels=list("abcde"))
    return found["计数矩阵"].iloc[:5, :5]


WORK = {
    "`vintage`": (our_vintage, hscredit_vintage, pandas_vintage),
    "`roll_rates`": (our_roll_rates, hscredit_roll_rates, pandas_roll_rates),
}


def measure():
    numbered, rows = loan_months(), []
    named = numbered.assign(loan_id=pd.Series("LN" + numbered["loan_id"].astype(str)))
    for name, works in WORK.items():
        for ids, panel in (("integers", numbered), ("text", named)):
            (ours, answer), *peers = (seconds(lambda w=w, p=panel: w(p)) for w in works)
            rows.append([name, ids, duration(ours)])
            for time, theirs in peers:
                np.testing.assert_allclose(np.asarray(theirs, float), answer)
                rows[-1] += [duration(time), f"**{time / ours:.1f}x**"]
    header = ["work", "loan IDs", "kschart", "hscredit", "speed-up", "pandas", "speed-up"]
    return markdown(header, rows)
