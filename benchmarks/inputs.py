"""Other bad rates and containers at 1 million rows. The peers always get ready-made numpy."""

import warnings
from dataclasses import replace
from functools import partial

import contests
import numpy as np
import pandas as pd
import polars as pl
from harness import duration, loans, markdown

import kschart as kc

ROWS = 1_000_000


def cases():
    for rate in (0.01, 0.5):
        d, name = loans(ROWS, rate), f"{rate:.0%} bad"
        yield "exact KS", name, contests.ks(d.bad, d.probability)
        yield "AUC", name, contests.auc(d.bad, d.probability)
        yield "AUC, integer points", name, contests.auc(d.bad, d.points, rising=False)
        yield "AUC, weighted", name, contests.auc(d.bad, d.probability, d.weight)
    d = loans(ROWS)
    yield "exact KS", "integer points", contests.ks(d.bad, d.points)
    ks, trend = contests.ks(d.bad, d.probability), contests.trend(d.bad, d.probability, d.month)
    columns = {
        **vars(d),
        "label": np.where(d.bad, "bad", "good"),
        "text": pd.Series(d.month).map(lambda month: f"{month // 100}-{month % 100}").tolist(),
        "date": pd.to_datetime(d.month, format="%Y%m").to_numpy(),
    }
    for library, frame in (("pandas", pd.DataFrame(columns)), ("Polars", pl.DataFrame(columns))):
        for label, kind in (("bad", ""), ("label", ", text labels")):
            yield "exact KS", library + kind, replace(ks, ours=_ks(label, frame))
        for period, kind in (("date", ", dates"), ("text", ", text periods")):
            yield "`trend`", library + kind, replace(trend, ours=_trend(period, frame))
    yield from _unconverted(d)
    d = loans(2 * ROWS)
    with_intervals = contests.trend(d.bad, d.probability, d.month, intervals=True)
    yield "`trend`", "2 million rows, with intervals (the peers have none)", with_intervals


def _unconverted(d):
    """Here the peer is kschart itself, after pandas has converted the column."""
    seconds = pd.to_timedelta(np.random.default_rng(0).integers(0, 6e7, ROWS), "s")
    stamps, scores = pd.Series(pd.Timestamp("2023") + seconds).astype(str), pd.Series(d.probability)
    for work, given, held, convert, measure in (
        ("exact KS", "scores as text", scores.astype(str), _floats, lambda x: kc.ks(d.bad, x).ks),
        (
            "exact KS",
            "scores as objects",
            scores.astype(object),
            _floats,
            lambda x: kc.ks(d.bad, x).ks,
        ),
        (
            "`trend`",
            "timestamps as text",
            stamps,
            pd.to_datetime,
            lambda x: kc.trend(scores, x)["psi"],
        ),
    ):
        first = {"converting first": lambda f=measure, g=convert, x=held: f(g(x))}
        yield work, given, contests.Contest(partial(measure, held), first)


def _floats(column):
    return column.astype(float)


def _ks(label, frame):
    return lambda: kc.ks(label, "probability", data=frame).ks


def _trend(period, frame):
    wanted = ["ks", "auc", "psi"]
    return lambda: kc.trend("probability", period, "bad", data=frame, intervals=False)[wanted]


def measure():
    warnings.simplefilter("ignore")  # the peers' deprecation warnings
    rows = []
    for work, given, contest in cases():
        ours, peer, theirs = contest.run()
        rows.append([work, given, duration(ours), peer, f"**{theirs / ours:.1f}x**"])
    return markdown(["work", "input", "kschart", "fastest peer", "speed-up"], rows)
