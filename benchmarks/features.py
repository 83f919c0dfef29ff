"""Screening many features by month, beside the peers; and the memory that it takes."""

import resource
import warnings

import numpy as np
import pandas as pd
from harness import duration, in_fresh_process, loans, markdown, seconds

import kschart as kc

ROWS, FEATURES, TOAD_FEATURES = 500_000, 100, 10


def table(rows, count):
    """Every other feature has 5% missing."""
    base, random = loans(rows), np.random.default_rng(1)
    columns = {}
    for at in range(count):
        values = random.standard_normal(rows) + base.bad * at % 7 / 10
        values[random.random(rows) < 0.05 * (at % 2)] = np.nan
        columns[f"x{at}"] = values
    names, month = list(columns), 202301 + random.integers(0, 12, rows)
    return pd.DataFrame(columns | {"bad": base.bad, "month": month}, copy=False), names


def extra_memory(rows, count):
    """Seconds, and the rise of the peak in MB."""
    data, names = table(rows, count)
    kc.feature_summary("bad", names[:1], period="month", data=data[:1_000])
    before = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    time, _ = seconds(
        lambda: kc.feature_summary("bad", names, period="month", data=data, progress=False)
    )
    return time, (resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - before) / 1024


def contest():
    import polars as pl
    import toad
    from mars.analysis import profile_risk

    data, names = table(ROWS, FEATURES)
    monthly, frame = {"period": "month", "data": data, "progress": False}, pl.from_pandas(data)
    few = data[[*names[:TOAD_FEATURES], "bad"]]
    work = {
        "`feature_summary` by month": lambda: kc.feature_summary("bad", names, **monthly),
        "`feature_bins` by month": lambda: kc.feature_bins("bad", names, **monthly),
        "`csi` by month": lambda: kc.csi(names, **monthly),
        "`feature_summary`": lambda: kc.feature_summary("bad", names, data=data, progress=False),
        "mars-risk `profile_risk` by month": lambda: profile_risk(
            frame, target="bad", features=names, group_col="month", method="quantile", n_bins=10
        ),
    }
    times = {name: seconds(each, budget=4)[0] for name, each in work.items()}
    theirs = seconds(lambda: toad.quality(few, "bad", iv_only=True))[0] * FEATURES / TOAD_FEATURES
    times[f"toad `quality`, IV alone, scaled up from {TOAD_FEATURES} features"] = theirs
    fastest = min(time for name, time in times.items() if not name.startswith("`"))
    rows = [
        [name, duration(time), f"**{fastest / time:.1f}x**" if name.startswith("`") else ""]
        for name, time in times.items()
    ]
    return markdown([f"{FEATURES} features of {ROWS:,} rows", "time", "speed-up"], rows)


def measure():
    warnings.simplefilter("ignore")  # the peers' deprecation warnings
    rows = []
    for size, count in ((ROWS, 10), (ROWS, 200), (20_000, 5_000)):
        time, memory = in_fresh_process("features", f"extra_memory({size}, {count})")
        rows.append([f"{count:,}", f"{size:,}", duration(time), f"{memory:.0f} MB"])
    header = ["features", "rows", "`feature_summary` by month", "extra memory"]
    return f"{contest()}\n\n{markdown(header, rows)}"
