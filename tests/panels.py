"""Seeded panels, and their vintages and roll rates in plain pandas."""

import numpy as np
import pandas as pd

import kschart as kc

VINTAGE, ROLLS, EDGES = ("dpd", "id", "opened", "mob"), ("dpd", "id", "month"), [0, 30, 60]
LAST = 13  # the data's last month, counted from January 2023


def month_start(count):
    return pd.date_range("2023-01-01", periods=40, freq="MS")[np.asarray(count)]


def random_panel(seed, loans=240):
    """Shuffled, with loans that close early and months that are missing."""
    random = np.random.default_rng(seed)
    start = np.resize(np.arange(12), loans)
    life = np.where(np.arange(loans) < 48, 99, random.integers(0, 16, loans))
    rows = pd.DataFrame(
        [(at, mob) for at in range(loans) for mob in range(min(life[at], LAST - start[at]) + 1)],
        columns=["id", "mob"],
    )
    rows = rows[(rows["id"] < 48) | (rows["mob"] == 0) | (random.random(len(rows)) > 0.1)]
    loan = rows["id"].to_numpy()
    return rows.assign(
        start=start[loan],
        step=start[loan] + rows["mob"],
        opened=month_start(start[loan]),
        month=month_start(start[loan] + rows["mob"]),
        dpd=random.choice([0, 1, 30, 31, 60, 95], len(rows), p=[0.7, 0.1, 0.1, 0.04, 0.03, 0.03]),
        lent=random.integers(0, 90, loans)[loan] * 100.0,
        owed=random.integers(0, 5000, len(rows)) * 1.0,
        channel=random.choice(["app", "shop"], loans)[loan],
    ).sample(frac=1, random_state=seed, ignore_index=True)


def plain_vintage(panel, measure="ever", freq="M", owed="lent"):
    rows = []
    for cohort, own in panel.groupby(panel["opened"].dt.to_period(freq)):
        loans = own.drop_duplicates("id")
        for mob in range(LAST - own["start"].max() + 1):
            window = own["mob"] <= mob if measure == "ever" else own["mob"] == mob
            bad = own[window & (own["dpd"] > 30)].sort_values("mob").drop_duplicates("id")
            counts, money = (len(loans), len(bad)), (loans["lent"].sum(), bad[owed].sum())
            rows.append((cohort, mob, *counts, counts[1] / counts[0], *money, money[1] / money[0]))
    names = "cohort mob n n_bad bad_rate amount bad_amount amount_bad_rate"
    return pd.DataFrame(rows, columns=names.split())


def plain_steps(panel, horizon):
    """Each start, with its `end`: a state, 4 for leaving, or 5 for a gap."""
    rows = panel.assign(state=pd.cut(panel["dpd"], [-1, *EDGES, 999], labels=False))
    rows["last"] = rows.groupby("id")["step"].transform("max")
    later = pd.DataFrame({"id": rows["id"], "step": rows["step"] - horizon, "end": rows["state"]})
    rows = rows[rows["step"] + horizon <= LAST].merge(later, "left", ["id", "step"])
    return rows.fillna({"end": 4 + (rows["last"] > rows["step"] + horizon)})


def both(data, **options):
    """The tables of the two functions that follow loans."""
    return (
        kc.vintage(*VINTAGE, past_due=30, data=data, **options),
        kc.roll_rates(*ROLLS, bins=EDGES, data=data, **options).table,
    )


def assert_same(found, expected):
    for one, other in zip(found, expected, strict=True):
        pd.testing.assert_frame_equal(one, other, check_dtype=False)
